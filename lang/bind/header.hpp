#pragma once

#include <span>
#include <string>
#include <vector>

#include "lang/bytecode/call_shape.hpp"
#include "lang/syntax/phrase.hpp"

namespace appl::lang {

/// Each role has its own words: a command and an attribute may be spelled alike.
enum class Role : std::uint8_t { Command, Function, Attribute, State };

/// How a call of a function is written.
enum class Notation : std::uint8_t {
  Brackets,  ///< HYPOT(3, 4)
  Bare,      ///< MOVIETIME
  Prefix,    ///< BUTTON 4
};

struct Parameter {
  std::string lead{};  ///< The connectives before it, or "," or "".
  std::string name{};
  Span span{};
  Kind kind = Kind::Any;
  Passing passing = Passing::Value;
  std::string attribute{};  ///< The `X` or `@attr` of `… of P.0`.
  FamilyId attribute_family = no_id;
  TypeId type = no_id;
  bool starts_pair = false;      ///< The x of `x,y`.
  bool starts_triple = false;    ///< The x of `x,y,z`, if their names start with those letters.
  bool creates = false;          ///< A NEW… command binds it, and so the caller's name too.
  std::vector<Item> fallback{};  ///< Its default, if it has one.

  [[nodiscard]] bool optional() const { return !fallback.empty(); }
};

/// The pattern that calls of a definition follow.
struct Header {
  Role role = Role::Command;
  Notation notation = Notation::Brackets;
  std::string word{};
  std::string text{};  ///< As written, for messages.
  Span span{};
  std::vector<Parameter> parameters{};
  bool variadic = false;     ///< The last parameter repeats. Only natives do this.
  bool constructor = false;  ///< It returns what its first argument is to name.
  bool elementwise = false;  ///< It gives a number for numbers, and an aggregate for aggregates.
  Kind result = Kind::Any;
};

/// Whether every call that fits one fits the other, so that the newer replaces the older.
bool same_form(const Header& a, const Header& b);

/// What the spelling of a name or word says that it holds.
Kind kind_of_name(const Item& name);

/// The `PT` of `PT.1`.
std::string prefix_of(std::string_view picture_name);

/// Reads the items that follow DEFINE or its kin. A command whose word touches a bracket turns out
/// to be a function. Types and attributes are left for the vocabulary to resolve.
Header read_header(Role role, std::span<const Item> items, Span whole);

}  // namespace appl::lang
