#pragma once

#include <appl/frame.hpp>
#include <map>
#include <set>
#include <string_view>

namespace appl::svg {

/// The properties of an element, after the cascade.
struct Style {
  std::map<std::string_view, std::string_view> properties{};
  double font_size = 16;
  Point viewport{};  ///< What percentages are of.
  Colour ink{};      ///< What currentColor is, unless `color` is given.

  enum class Axis : std::uint8_t { X, Y, Diagonal };

  /// "" if it is not given.
  std::string_view operator[](std::string_view name) const;
  [[nodiscard]] std::optional<double> length(std::string_view text, Axis axis) const;
  /// From 0 to 1.
  [[nodiscard]] float opacity(std::string_view name) const;
  [[nodiscard]] std::optional<Colour> colour(std::string_view text) const;
  /// Whether what reaches outside its viewport is shown.
  [[nodiscard]] bool overflows() const;
};

struct Declaration {
  std::string_view name;
  std::string_view value;
};

/// Adds those of "name: value; …", with each shorthand spelled out.
void add_declarations(std::string_view text, std::vector<Declaration>& all);

/// The weakest declaration comes first. Values that cannot be read are added to `unsupported`.
Style cascade(const Style& parent, const std::vector<Declaration>& declarations,
              std::set<std::string>& unsupported);

}  // namespace appl::svg
