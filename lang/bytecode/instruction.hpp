#pragma once

#include <cstdint>

namespace appl::lang {

/// R[n] is a register, K[n] a constant, and `wide` is b and c read as one signed number.
///
/// A test is always followed by a Jump, which is taken if the test's result equals `flag`.
/// A call's arguments start at R[a], which is also where its result is left; everything above
/// R[a] is lost.
enum class Op : std::uint8_t {
  Move,           ///< R[a] = R[b]
  LoadConstant,   ///< R[a] = K[wide]
  LoadSeconds,    ///< R[a] = K[wide] seconds, in frames
  LoadReference,  ///< R[a] = the attribute or function references[wide]
  Unbind,         ///< R[a] = no value

  GetGlobal,   ///< R[a] = global wide, with its LET worked out; no value is an error unless flag
  SetGlobal,   ///< global wide = R[a]
  NewCell,     ///< R[a] = a cell holding R[a], for a local that something else shares
  GetCell,     ///< R[a] = what cell R[b] holds, as for GetGlobal
  SetCell,     ///< cell R[b] = R[a]
  CheckBound,  ///< error unless R[a] has a value
  CheckKind,   ///< error unless R[a] is of Kind flag, as the name K[wide] demands

  Add,  ///< R[a] = R[b] + R[c], and likewise for the next five
  Subtract,
  Multiply,
  Divide,
  Modulo,
  Power,
  AddK,  ///< R[a] = R[b] + the number K[c], and likewise for the next five
  SubtractK,
  MultiplyK,
  DivideK,
  ModuloK,
  PowerK,
  Negate,  ///< R[a] = -R[b]

  Equal,  ///< test R[a] = R[b], and likewise for the next four
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  EqualK,  ///< test R[a] = the number K[b], and likewise for the next four
  LessK,
  LessEqualK,
  GreaterK,
  GreaterEqualK,
  IsTrue,   ///< test R[a], which must be a truth
  IsBound,  ///< test whether R[a] has a value

  Jump,  ///< skip wide instructions
  Loop,  ///< as Jump, but may go back, and so spends fuel

  CountStart,  ///< R[a..a+2] hold first, last and step: work out how many passes there are
  CountNext,  ///< if a pass is left: R[a+4] = its number, and Loop by wide; to a Move of it if flag
  WalkStart,  ///< R[a..a+2] hold a list and two positions or NONE: copy it; backwards if flag
  WalkNext,   ///< if an element is left: R[a+1] = its position, R[a+4] = it, and Loop by wide

  NewList,       ///< R[a] = a list of the b values from R[a] on; of pictures if flag is that Kind
  Locate,        ///< R[a] = the position in R[b] that is R[c] steps from Anchor flag
  GetElement,    ///< R[a] = R[b][R[c]]
  SetElement,    ///< R[b][R[c]] = R[a], or K[a] if flag
  SetAttribute,  ///< attribute R[b] of R[c] = R[a]

  Closure,    ///< R[a] = children[wide], with its captures taken from R[a] on
  Subject,    ///< as Move, before a Call of an attribute of R[a]; it may do the work of both
  Call,       ///< call the best definition for calls[wide]
  Apply,      ///< call the function R[a+b] with b arguments; if flag, it is an action
  Primitive,  ///< R[a] = Primitive flag of the b values from R[a] on
  Return,     ///< end the program with R[a], or with NONE if flag

  Spawn,        ///< R[a] = a strand for the call calls[wide]; a branch of this one if flag
  SpawnAction,  ///< R[a] = a strand for the action R[a]; likewise
  RunNative,    ///< the whole program of a strand whose command is native
  Join,         ///< wait for this strand's branches
  Poll,         ///< a WAITUNTIL is false: yield, then Loop by wide
  Wake,         ///< a WAITUNTIL is true
  Hold,         ///< a STOPIF is true: wait for input, then Loop by wide

  Define,      ///< definition wide takes effect; R[a] is a stored attribute's default
  RunUnit,     ///< run the direct commands of the file wide
  EndCommand,  ///< a direct command ends here
};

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
  Formula,         ///< function → what LET stores in a name
  Bind,            ///< attribute, picture, function
  IsType,          ///< value, TypeId
  Tag,             ///< picture, TypeId
  SetPart,         ///< picture, DefinitionId, part
  Fits,            ///< value, structure
  Conform,         ///< picture, structure, TypeId
  Adopt,           ///< picture: it joins the context
  Raise,           ///< message
  Parameter,       ///< name, default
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

struct Instruction {
  Op op = Op::Return;
  std::uint8_t flag = 0;
  std::uint16_t a = 0;
  std::uint16_t b = 0;
  std::uint16_t c = 0;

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
