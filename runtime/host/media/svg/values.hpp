#pragma once

#include <appl/geometry.hpp>
#include <appl/text.hpp>
#include <optional>
#include <string_view>

/// The small notations of SVG. What cannot be read counts as not given, as it does in a browser.
namespace appl::svg {

using detail::trimmed;
/// Between any of the separators, trimmed, and leaving out those that are empty.
std::vector<std::string_view> pieces_of(std::string_view text, std::string_view separators);

/// Between spaces that are outside brackets.
std::vector<std::string_view> words_of(std::string_view text);
/// What is between the brackets of "name(…)".
std::string_view arguments_of(std::string_view call);
bool is_current_colour(std::string_view text);

/// As far as they can be read.
std::vector<double> numbers_in(std::string_view text);
/// `whole` is what 100% means.
std::optional<double> length_of(std::string_view text, double whole, double font_size = 16);
/// As SVG or CSS writes it. `viewport` is what percentages are of.
std::optional<Transform> transform_of(std::string_view text, Point viewport = {});
std::optional<Box> view_box_of(std::string_view text);
/// The id in "url(#id)" or "#id", or "".
std::string_view id_in(std::string_view reference);

/// Takes a viewBox into a viewport at 0,0, as preserveAspectRatio says.
Transform fit(const Box& view, Point viewport, std::string_view aspect);

}  // namespace appl::svg
