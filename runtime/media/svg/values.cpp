#include "runtime/media/svg/values.hpp"

#include <charconv>
#include <map>
#include <numbers>

#include "runtime/frame/path.hpp"

namespace appl::svg {
namespace {

constexpr double degree = std::numbers::pi / 180;

std::optional<double> take_number(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n,+"), text.size()));
  double number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure != std::errc() || !(std::abs(number) < 1e30)) return std::nullopt;
  text.remove_prefix(end - text.data());
  return number;
}

std::optional<Transform> step_of(std::string_view name, const std::vector<double>& n) {
  if (n.empty()) return std::nullopt;
  if (name == "matrix" && n.size() == 6) return Transform{n[0], n[1], n[2], n[3], n[4], n[5]};
  if (name == "translate") return shift_by({n[0], n.size() > 1 ? n[1] : 0});
  if (name == "scale") return Transform{.xx = n[0], .yy = n.back()};
  if (name == "skewX") return Transform{.xy = std::tan(n[0] * degree)};
  if (name == "skewY") return Transform{.yx = std::tan(n[0] * degree)};
  if (name != "rotate") return std::nullopt;
  const Point axis = direction(n[0] * degree);
  const Point pivot = n.size() == 3 ? Point{n[1], n[2]} : Point{};
  return shift_by(pivot) * Transform{axis.x, axis.y, -axis.y, axis.x} * shift_by(pivot * -1);
}

}  // namespace

std::vector<std::string_view> pieces_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (const std::string_view piece = trimmed(text.substr(0, end)); !piece.empty())
      pieces.push_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::vector<double> numbers_in(std::string_view text) {
  std::vector<double> numbers;
  while (const std::optional<double> number = take_number(text)) {
    numbers.push_back(*number);
    if (text.starts_with("px")) text.remove_prefix(2);
    if (text.starts_with("deg")) text.remove_prefix(3);
  }
  return numbers;
}

std::optional<double> length_of(std::string_view text, double whole, double font_size) {
  static const std::map<std::string_view, double> units{
      {"", 1},           {"px", 1},         {"in", 96}, {"cm", 96 / 2.54},
      {"mm", 96 / 25.4}, {"pt", 96.0 / 72}, {"pc", 16}};
  const std::optional<double> number = take_number(text);
  const std::string_view unit = trimmed(text);
  if (!number) return std::nullopt;
  if (unit == "%") return *number * whole / 100;
  if (unit == "em" || unit == "ex") return *number * font_size / (unit == "ex" ? 2 : 1);
  return units.contains(unit) ? std::optional(*number * units.at(unit)) : std::nullopt;
}

Transform transform_of(std::string_view text) {
  Transform whole;
  for (const std::string_view call : pieces_of(text, ")")) {
    const std::size_t open = call.find('(');
    if (open == std::string_view::npos) return {};
    const std::string_view name =
        trimmed(call.substr(0, open).substr(call.starts_with(',') ? 1 : 0));
    const std::optional<Transform> step = step_of(name, numbers_in(call.substr(open + 1)));
    if (!step) return {};
    whole = whole * *step;
  }
  return whole;
}

std::optional<Box> view_box_of(std::string_view text) {
  const std::vector<double> n = numbers_in(text);
  if (n.size() != 4 || n[2] <= 0 || n[3] <= 0) return std::nullopt;
  return Box{{n[0], n[1]}, {n[0] + n[2], n[1] + n[3]}};
}

std::string_view id_in(std::string_view reference) {
  const std::size_t hash = reference.find('#');
  if (hash == std::string_view::npos || reference.find_first_not_of("url('\" ") != hash) return {};
  reference.remove_prefix(hash + 1);
  return reference.substr(0, reference.find_first_of(")'\" "));
}

Transform fit(const Box& view, Point viewport, std::string_view aspect) {
  const auto says = [aspect](std::string_view word) {
    return aspect.find(word) != std::string_view::npos;
  };
  Point scale{viewport.x / view.size().x, viewport.y / view.size().y};
  if (!says("none"))
    scale.x = scale.y = says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
  const Point share{says("xMin")   ? 0
                    : says("xMax") ? 1
                                   : 0.5,
                    says("YMin")   ? 0
                    : says("YMax") ? 1
                                   : 0.5};
  return Transform{scale.x,
                   0,
                   0,
                   scale.y,
                   share.x * (viewport.x - view.size().x * scale.x),
                   share.y * (viewport.y - view.size().y * scale.y)} *
         shift_by(view.low * -1);
}

}  // namespace appl::svg
