#include "runtime/host/media/svg/transforms.hpp"

#include <fmt/format.h>

#include "runtime/frame/path.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

Point origin_in(const Box& box, const Style& style) {
  std::vector<std::string_view> words = pieces_of(style["transform-origin"], " \t\r\n");
  if (words.empty()) return box.low;
  if (words.size() == 1) words.emplace_back("center");
  if (words[0] == "top" || words[0] == "bottom" || words[1] == "left" || words[1] == "right")
    std::swap(words[0], words[1]);
  const auto along = [&](std::string_view word, double whole) {
    if (word == "center") return whole / 2;
    if (word == "right" || word == "bottom") return whole;
    return length_of(word, whole, style.font_size).value_or(0);
  };
  return box.low + Point{along(words[0], box.size().x), along(words[1], box.size().y)};
}

}  // namespace

bool turns_about_own_box(const Style& style) {
  return !style["transform-box"].empty() && style["transform-box"] != "view-box";
}

Transform transform_in(const Style& style, const std::optional<Box>& own_box) {
  const Box box = own_box.value_or(Box{{}, style.viewport});
  Transform whole;
  for (const char* name : {"translate", "rotate", "scale"}) {
    if (style[name].empty()) continue;
    whole =
        whole *
        transform_of(fmt::format("{}({})", name, style[name]), box.size()).value_or(Transform{});
  }
  whole = whole * transform_of(style["transform"], box.size()).value_or(Transform{});
  if (whole == Transform{} || box.empty()) return whole;
  const Point origin = origin_in(box, style);
  return shift_by(origin) * whole * shift_by(origin * -1);
}

}  // namespace appl::svg
