#pragma once

#include <array>
#include <memory>
#include <span>

#include "lang/bind/match.hpp"
#include "lang/bytecode/program.hpp"
#include "runtime/values/value.hpp"

namespace appl::vm {

class Machine;
struct Body;
struct Code;
struct Lineage;

/// Does a native's common case, which cannot fail or allocate, and leaves any result in the first
/// argument. False if this is another case.
using Shortcut = bool (*)(Machine&, std::span<Value> arguments);

/// A definition that a call matches, and how its arguments reach the parameters.
struct Target {
  struct Transfer {
    enum class How : std::uint8_t {
      Copy,
      Pair,
      Triple,
      ReadPlace,
      ReadAttribute,
      PlaceOfAttribute
    };
    How how = How::Copy;
    int from = 0;
    int to = 0;
    const lang::Parameter* parameter = nullptr;
    bool attribute = false;  ///< It carries the attribute of `X of P.0`, not the picture.
  };

  lang::DefinitionId id = lang::no_id;
  const Body* body = nullptr;
  std::vector<Transfer> transfers{};
  int registers = 0;      ///< That the parameters take.
  int looseness = 0;      ///< Connectives left out, and arguments that stand for pairs.
  bool direct = false;    ///< The arguments are already where the parameters are.
  bool in_order = false;  ///< They are, but the last parameters may have been left out.
};

/// A call in the code, with what is known of where it leads.
struct Site {
  static constexpr std::size_t max_keys = 4;

  lang::CallShape shape{};
  int registers = 0;  ///< That the arguments take.
  bool reads_attribute = false;
  bool takes_triples = false;  ///< Some target does, so three numbers are not tried as a pair.

  std::uint32_t version = 0;  ///< Of the definitions, when `targets` was made.
  std::vector<Target> targets{};

  /// The inline cache. A choice holds whenever the `deciding` registers have its keys.
  struct Choice {
    std::array<std::uintptr_t, max_keys> keys{};
    const Target* target = nullptr;
  };
  std::array<int, max_keys> deciding{};
  std::size_t deciding_count = 0;  ///< If it is over `max_keys`, nothing is cached.
  Choice last{};
  std::vector<Choice> earlier{};
  /// The program to run if the `deciding` registers are of the `wanted` kinds, when no other could
  /// be.
  Code* only_code = nullptr;
  std::array<lang::Kind, max_keys> wanted{};
  Shortcut only_shortcut = nullptr;   ///< If no argument decides anything.
  const Body* direct_body = nullptr;  ///< Of `last`, if the arguments are where it wants them.
  int left_out = 0;  ///< The registers of that body's last parameters, which are not given.
  const Lineage* plain_for = nullptr;  ///< The type, if that body is an attribute that it holds.
};

/// A program, loaded.
struct Code {
  lang::Program program{};
  lang::DefinitionId definition = lang::no_id;  ///< Whose body it is.
  std::vector<Value> constants{};
  std::vector<Value> references{};
  std::vector<Value> labels{};  ///< Aggregates that have those keys.
  std::vector<Site> sites{};
  std::vector<Code*> children{};
  bool keeps_context = true;  ///< False for what starts with none.
  bool may_pause = true;
};

}  // namespace appl::vm
