#include "runtime/host/media/svg/values.hpp"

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

/// The arguments of one function of a transform, each a number with its unit.
class Arguments {
public:
  Arguments(std::string_view text, Point viewport) : viewport_(viewport) {
    for (std::string_view start = text; take_number(text); start = text) {
      text.remove_prefix(
          std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz%"), text.size()));
      all_.push_back(start.substr(0, start.size() - text.size()));
    }
    if (!trimmed(text).empty()) all_.clear();
  }

  [[nodiscard]] std::size_t size() const { return all_.size(); }
  // Each is NaN if it cannot be read, which spoils the whole transform.
  [[nodiscard]] double x(std::size_t at) const { return length(at, viewport_.x); }
  [[nodiscard]] double y(std::size_t at) const { return length(at, viewport_.y); }
  [[nodiscard]] double factor(std::size_t at) const { return length(at, 1); }
  [[nodiscard]] double angle(std::size_t at) const {
    static const std::map<std::string_view, double> units{
        {"", degree}, {"deg", degree}, {"grad", 0.9 * degree}, {"rad", 1}, {"turn", 360 * degree}};
    std::string_view unit = all_[at];
    const double number = take_number(unit).value_or(NAN);
    return units.contains(unit) ? number * units.at(unit) : NAN;
  }

private:
  [[nodiscard]] double length(std::size_t at, double whole) const {
    return length_of(all_[at], whole).value_or(NAN);
  }

  std::vector<std::string_view> all_;
  Point viewport_;
};

/// What CSS adds for three dimensions is seen from straight ahead.
std::optional<Transform> step_of(const std::string& name, const Arguments& n) {
  if (n.size() == 0) return std::nullopt;
  const bool pair = n.size() > 1;
  if (name == "matrix" && n.size() == 6)
    return Transform{n.factor(0), n.factor(1), n.factor(2), n.factor(3), n.x(4), n.y(5)};
  if (name == "matrix3d" && n.size() == 16)
    return Transform{n.factor(0), n.factor(1), n.factor(4), n.factor(5), n.x(12), n.y(13)};
  if (name == "translate" || name == "translate3d") return shift_by({n.x(0), pair ? n.y(1) : 0});
  if (name == "translatex") return shift_by({n.x(0), 0});
  if (name == "translatey") return shift_by({0, n.y(0)});
  if (name == "translatez" || name == "scalez") return Transform{};
  if (name == "scale" || name == "scale3d")
    return Transform{.xx = n.factor(0), .yy = n.factor(pair ? 1 : 0)};
  if (name == "scalex") return Transform{.xx = n.factor(0)};
  if (name == "scaley") return Transform{.yy = n.factor(0)};
  if (name == "skew")
    return Transform{.yx = pair ? std::tan(n.angle(1)) : 0, .xy = std::tan(n.angle(0))};
  if (name == "skewx") return Transform{.xy = std::tan(n.angle(0))};
  if (name == "skewy") return Transform{.yx = std::tan(n.angle(0))};
  if (name == "rotatex") return Transform{.yy = std::cos(n.angle(0))};
  if (name == "rotatey") return Transform{.xx = std::cos(n.angle(0))};
  if (name != "rotate" && name != "rotatez") return std::nullopt;
  const Point axis = direction(n.angle(0));
  const Point pivot = n.size() == 3 ? Point{n.x(1), n.y(2)} : Point{};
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

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  while (!(text = trimmed(text)).empty()) {
    std::size_t end = 0;
    for (int depth = 0; end < text.size() && (depth > 0 || !trimmed(text.substr(end, 1)).empty());
         ++end)
      depth += text[end] == '(' ? 1 : text[end] == ')' ? -1 : 0;
    words.push_back(text.substr(0, end));
    text.remove_prefix(end);
  }
  return words;
}

std::string_view arguments_of(std::string_view call) {
  const std::size_t open = call.find('(');
  if (open == std::string_view::npos) return {};
  call.remove_prefix(open + 1);
  return trimmed(call.substr(0, call.rfind(')')));
}

bool is_current_colour(std::string_view text) { return detail::lower_case(text) == "currentcolor"; }

std::vector<double> numbers_in(std::string_view text) {
  std::vector<double> numbers;
  while (const std::optional<double> number = take_number(text)) {
    numbers.push_back(*number);
    if (text.starts_with("px")) text.remove_prefix(2);
  }
  return numbers;
}

std::optional<double> length_of(std::string_view text, double whole, double font_size) {
  static const std::map<std::string_view, double> units{
      {"", 1},           {"px", 1},         {"in", 96}, {"cm", 96 / 2.54},
      {"mm", 96 / 25.4}, {"pt", 96.0 / 72}, {"pc", 16}, {"rem", 16}};
  const std::optional<double> number = take_number(text);
  const std::string_view unit = trimmed(text);
  if (!number) return std::nullopt;
  if (unit == "%") return *number * whole / 100;
  if (unit == "em" || unit == "ex") return *number * font_size / (unit == "ex" ? 2 : 1);
  return units.contains(unit) ? std::optional(*number * units.at(unit)) : std::nullopt;
}

std::optional<Transform> transform_of(std::string_view text, Point viewport) {
  Transform whole;
  for (const std::string_view call : pieces_of(text, ")")) {
    const std::size_t open = call.find('(');
    if (open == std::string_view::npos) return std::nullopt;
    const std::optional<Transform> step =
        step_of(detail::lower_case(trimmed(call.substr(0, open), ", \t\n")),
                Arguments(call.substr(open + 1), viewport));
    if (!step) return std::nullopt;
    whole = whole * *step;
  }
  return std::isnan(determinant(whole) + whole.dx + whole.dy) ? std::nullopt : std::optional(whole);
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
