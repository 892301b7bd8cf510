#include "runtime/host/media/svg/properties.hpp"

#include <algorithm>
#include <array>

#include "lang/source/spelling.hpp"
#include "runtime/frame/colour.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

bool only_words(std::string_view /*value*/) { return false; }
bool is_literal(std::string_view value) { return value.find("var(") == std::string_view::npos; }
bool is_colour(std::string_view value) { return parse_colour(value) || is_current_colour(value); }
bool is_paint(std::string_view value) { return value.starts_with("url(") || is_colour(value); }
bool is_length(std::string_view value) { return length_of(value, 1).has_value(); }
bool is_size(std::string_view value) { return length_of(value, 1).value_or(-1) >= 0; }
bool are_sizes(std::string_view value) {
  return std::ranges::all_of(pieces_of(value, " ,\t\r\n"), is_size);
}
bool is_transform(std::string_view value) { return transform_of(value).has_value(); }

constexpr bool inherited = true;
constexpr bool own = false;

constexpr auto properties = std::to_array<Property>({
    {"align-items", own, is_literal},
    {"alignment-baseline", own, is_literal},
    {"background-color", own, is_colour},
    {"baseline-shift", own, is_literal},
    {"clip-path", own, is_literal},
    {"clip-rule", inherited, only_words, "nonzero evenodd"},
    {"color", inherited, is_colour},
    {"cx", own, is_literal},
    {"cy", own, is_literal},
    {"direction", inherited, is_literal},
    {"display", own, is_literal},
    {"dominant-baseline", inherited, is_literal},
    {"fill", inherited, is_paint, "context-fill context-stroke"},
    {"fill-opacity", inherited, is_length},
    {"fill-rule", inherited, only_words, "nonzero evenodd"},
    {"filter", own, is_literal},
    {"flood-color", own, is_colour},
    {"flood-opacity", own, is_length},
    {"font-family", inherited, is_literal},
    {"font-size", own, is_size,
     "xx-small x-small small medium large x-large xx-large smaller larger"},
    {"font-stretch", inherited, is_literal},
    {"font-style", inherited, is_literal},
    {"font-variant", inherited, is_literal},
    {"font-weight", inherited, is_literal},
    {"height", own, is_literal},
    {"image-rendering", inherited, is_literal},
    {"isolation", own, is_literal},
    {"justify-content", own, is_literal},
    {"letter-spacing", inherited, is_literal},
    {"line-height", inherited, is_literal},
    {"margin-left", own, is_literal},
    {"marker-end", inherited, is_literal},
    {"marker-mid", inherited, is_literal},
    {"marker-start", inherited, is_literal},
    {"mask", own, is_literal},
    {"mask-type", own, is_literal},
    {"mix-blend-mode", own, is_literal},
    {"opacity", own, is_length},
    {"overflow", own, only_words, "visible hidden scroll auto clip"},
    {"padding-top", own, is_literal},
    {"paint-order", inherited, is_literal},
    {"r", own, is_literal},
    {"rotate", own, is_literal},
    {"rx", own, is_literal},
    {"ry", own, is_literal},
    {"scale", own, is_literal},
    {"stop-color", own, is_colour},
    {"stop-opacity", own, is_length},
    {"stroke", inherited, is_paint, "context-fill context-stroke"},
    {"stroke-dasharray", inherited, are_sizes, "none"},
    {"stroke-dashoffset", inherited, is_length},
    {"stroke-linecap", inherited, only_words, "butt round square"},
    {"stroke-linejoin", inherited, only_words, "miter round bevel"},
    {"stroke-miterlimit", inherited, is_size},
    {"stroke-opacity", inherited, is_length},
    {"stroke-width", inherited, is_size},
    {"text-align", inherited, is_literal},
    {"text-anchor", inherited, is_literal},
    {"text-decoration", inherited, is_literal},
    {"transform", own, is_transform, "none"},
    {"transform-box", own, is_literal},
    {"transform-origin", own, is_literal},
    {"translate", own, is_literal},
    {"vector-effect", own, is_literal},
    {"visibility", inherited, only_words, "visible hidden collapse"},
    {"white-space", inherited, is_literal},
    {"width", own, is_literal},
    {"word-spacing", inherited, is_literal},
    {"writing-mode", inherited, is_literal},
    {"x", own, is_literal},
    {"y", own, is_literal},
});
static_assert(std::ranges::is_sorted(properties, {}, &Property::name));

}  // namespace

bool Property::can_be(std::string_view value) const {
  return is_readable(value) || lang::is_one_of(value, words);
}

const Property* find_property(std::string_view name) {
  const std::string spelling = detail::lower_case(name);
  const auto* found =
      std::ranges::lower_bound(properties, std::string_view(spelling), {}, &Property::name);
  return found != properties.end() && found->name == spelling ? found : nullptr;
}

}  // namespace appl::svg
