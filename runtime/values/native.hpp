#pragma once

#include <appl/space.hpp>
#include <functional>
#include <span>

#include "runtime/values/code.hpp"

namespace appl::vm {

struct Attribute;
struct Picture;
class List;

/// The arguments of a native, one for each register of its header. Each accessor fails, naming the
/// word, if its argument is of another kind.
struct Call {
  Machine& machine;
  std::span<Value> values;
  std::string_view word;

  Value operator[](std::size_t index) const { return values[index]; }
  [[nodiscard]] bool given(std::size_t index) const { return !values[index].is_unbound(); }

  [[nodiscard]] double number(std::size_t index) const {
    if (!values[index].is_number()) refuse(index);
    return values[index].number();
  }
  /// As `number`, and refuses NaN and infinity, which no picture may hold.
  [[nodiscard]] double finite(std::size_t index) const;
  /// This argument and the next; 0,0 if they were left out.
  [[nodiscard]] Point point(std::size_t index) const;
  /// This argument and the next two.
  [[nodiscard]] Triple triple(std::size_t index) const;
  [[nodiscard]] const std::string& text(std::size_t index) const;
  [[nodiscard]] Picture& picture(std::size_t index) const;
  [[nodiscard]] List& list(std::size_t index) const;

private:
  [[noreturn]] void refuse(std::size_t index) const;
};

using Native = std::function<Value(const Call&)>;

/// The parts of a picture that an attribute is worked out from, or changes. A LET is brought up
/// to date when something reads a facet that it writes.
enum Facets : std::uint32_t {
  NoFacets = 0,
  Across = 1 << 0,
  Upward = 1 << 1,
  Radially = 1 << 2,
  Around = 1 << 3,
  Position = Across | Upward | Radially | Around,
  Angle = 1 << 4,
  Size = 1 << 5,
  StretchX = 1 << 6,
  StretchY = 1 << 7,
  Shear = 1 << 8,
  Stretch = StretchX | StretchY | Shear,
  Turn = Angle | Size | Stretch,  ///< All of its placement but its position.
  Outline = 1 << 9,
  Origins = 1 << 10,  ///< Where the pictures that it is measured from are.
  Unknown = 1 << 11,  ///< Whatever a program's own REPLACE does.
  Deep = 1 << 12,     ///< Its Z.
  Tilt = 1 << 13,     ///< The rest of its stance.
  Geometry = Position | Turn | Outline | Origins | Deep | Tilt,
};

constexpr Facets operator|(Facets a, Facets b) {
  return static_cast<Facets>(unsigned{a} | unsigned{b});
}

/// What carries out one definition.
struct Body {
  std::uint32_t order = 0;  ///< When it took effect; 0 if it has not yet.
  std::string_view word{};
  Code* code = nullptr;
  Native native{};
  Shortcut shortcut = nullptr;

  // For native attributes. The setter is given the picture and the value.
  Native setter{};
  Facets reads = NoFacets;
  Facets writes = NoFacets;
  const Attribute* style = nullptr;  ///< Its row, if every picture has it.
  bool is_pure = false;              ///< Its result depends only on its arguments.
  Value fallback{};                  ///< A stored attribute's default.
  bool restricted = false;  ///< Its setter refuses some values, so even a number must go by that.
  int slot = -1;            ///< A stored attribute's.
  /// Where a picture keeps the attribute, if reading and setting it come to no more than that; else
  /// null.
  double* (*field)(Picture&) = nullptr;
};

}  // namespace appl::vm
