#pragma once

#include <cstdint>

namespace appl::lang {

enum class Op : std::uint8_t {
#define INSTRUCTION(name, operands, label) name,
#include "lang/bytecode/instructions.def"
#undef INSTRUCTION
};

/// The register form of an operator or test that takes a constant.
constexpr Op without_constant(Op op) {
  const bool is_test = op >= Op::Equal;
  return static_cast<Op>(static_cast<int>(op) - static_cast<int>(is_test ? Op::EqualK : Op::AddK) +
                         static_cast<int>(is_test ? Op::Equal : Op::Add));
}

/// Where a selector counts from.
enum class Anchor : std::uint8_t { Start, End, AfterThis, BeforeThis };

/// What `...` asks the stylus for.
enum class Pointed : std::uint8_t { Picture, Place, PointOrPlace };

/// Operations of the language that are too rare or slow to deserve an Op. Their arguments follow.
enum class Primitive : std::uint8_t {
  Extend,          ///< list, elements… → list
  Collect,         ///< list, element, key or NONE → list
  SetKeys,         ///< list, keys → list
  Contains,        ///< element, list
  PositionOf,      ///< element, list
  Insert,          ///< element, list, count, Anchor
  TakeAt,          ///< list, position
  BeginAt,         ///< list, position
  Find,            ///< element, list → its position; an error if absent
  Order,           ///< list, key function or NONE, descending
  Copy,            ///< value
  Format,          ///< value, format → text
  Concatenate,     ///< values… → text
  Revision,        ///< list → a number that changes when its shape does
  WalkedPosition,  ///< walked list, its revision, position, element, list
  WalkedPlace,     ///< walked list, its revision, position
  GlobalPlace,     ///< global's number
  CellPlace,       ///< cell, another place to write too or NONE
  ElementPlace,    ///< list, position or key
  ReadPlace,       ///< place
  WritePlace,      ///< place or NONE, value
  PlaceOrNone,     ///< argument → itself if it is a place
  PeekPlace,       ///< argument → what it holds if it is a place, else itself
  IsAction,        ///< value
  Formula,         ///< function → what LET stores in a name
  Bind,            ///< attribute, picture, function
  IsType,          ///< value, TypeId
  Tag,             ///< picture, TypeId
  SetPart,         ///< picture, DefinitionId, part
  Fits,            ///< value, structure
  Conform,         ///< picture, structure, TypeId
  Adopt,           ///< picture: it joins the context
  Flatten,         ///< place → its x and y if it is a triple, else itself
  Deepen,          ///< picture, place: the picture gets the z of a triple, or of a picture
  Raise,           ///< message
  Parameter,       ///< name, default, how that starts in the source, and perhaps least and most
  Touch,           ///< `at STYLUS`
  Pointing,        ///< Pointed, the TypeIds that it may have… → what `...` stands for
  Show,            ///< value, whether NONE goes unsaid: a bare expression at the prompt
  Delay,           ///< strand, frames → strand
  EveryFrame,      ///< action, picture or NONE → strand
  Strands,         ///< FamilyId or NONE, count or NONE for all, Anchor → the strands picked
  Suspend,         ///< strand or strands
  Resume,          ///< strand or strands
  Deactivate,      ///< strand or strands
};

/// The flag of an arithmetic instruction: an operand that was just made, and that nothing else
/// holds.
enum Scrap : std::uint8_t { NoScrap, LeftIsScrap, RightIsScrap };

struct Instruction {
  Op op = Op::Return;
  std::uint8_t flag = 0;
  std::uint16_t a = 0;
  std::uint16_t b = 0;
  std::uint16_t c = 0;
  const void* entry = nullptr;  ///< For the interpreter, which fills it in.

  [[nodiscard]] constexpr std::int32_t wide() const {
    return static_cast<std::int32_t>(b | std::uint32_t{c} << 16);
  }
  constexpr void set_wide(std::int32_t value) {
    b = static_cast<std::uint16_t>(value);
    c = static_cast<std::uint16_t>(static_cast<std::uint32_t>(value) >> 16);
  }
};

constexpr int max_operand = 0xFFFF;

}  // namespace appl::lang
