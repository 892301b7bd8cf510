#include "runtime/host/media/svg/paints.hpp"

#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

using enum Style::Axis;

bool is_gradient(const Element* element) {
  return element && (element->tag == "linearGradient" || element->tag == "radialGradient");
}

/// SVG mixes colours without regard to their alpha, and we do not, so such a stretch gets more
/// stops.
void unweight(Gradient& gradient) {
  constexpr int steps = 16;
  Gradient fine = gradient;
  fine.colours.resize(1);
  fine.stops.resize(1);
  for (std::size_t at = 1; at < gradient.colours.size(); ++at) {
    const Colour from = gradient.colours[at - 1];
    const Colour to = gradient.colours[at];
    for (int step = from.alpha == to.alpha ? steps : 1; step <= steps; ++step) {
      const double t = 1.0 * step / steps;
      fine.colours.push_back(
          from_rgb(std::lerp(from.red, to.red, t), std::lerp(from.green, to.green, t),
                   std::lerp(from.blue, to.blue, t), std::lerp(from.alpha, to.alpha, t)));
      fine.stops.push_back(std::lerp(gradient.stops[at - 1], gradient.stops[at], t));
    }
  }
  gradient = std::move(fine);
}

/// A gradient element, with those that it takes what it lacks from.
class GradientReader {
public:
  GradientReader(const Element* element, const Painting& shape)
      : shape_(shape), units_{{}, shape.style.font_size, shape.style.viewport} {
    for (; is_gradient(element) && std::ranges::count(chain_, element) == 0 &&
           std::ssize(chain_) < deepest_nesting;
         element = shape.document.target_of(element))
      chain_.push_back(element);
  }

  Paint read() {
    Gradient gradient;
    read_stops(gradient);
    if (gradient.colours.empty()) return {};
    const bool by_bounds = attribute("gradientUnits") != "userSpaceOnUse";
    if (by_bounds) units_.viewport = {1, 1};
    if (by_bounds && shape_.bounds.size().x * shape_.bounds.size().y == 0) return {};
    gradient.radial = chain_[0]->tag == "radialGradient";
    const Transform own = gradient.radial ? read_circle(gradient) : read_line();
    gradient.placing = shape_.transform * (by_bounds ? onto(shape_.bounds) : Transform{}) *
                       transform_of(attribute("gradientTransform")).value_or(Transform{}) * own;
    if (gradient.colours.size() == 1 || !std::isnormal(determinant(*gradient.placing)))
      return {gradient.colours.back()};
    unweight(gradient);
    if (attribute("spreadMethod") == "repeat") gradient.spread = Gradient::Spread::Repeat;
    if (attribute("spreadMethod") == "reflect") gradient.spread = Gradient::Spread::Reflect;
    return {{1, 1, 1, 1}, std::make_shared<const Gradient>(std::move(gradient))};
  }

private:
  [[nodiscard]] std::string_view attribute(const char* name) const {
    for (const Element* element : chain_) {
      const bool geometry = std::string_view(name).size() <= 2;
      if (geometry && element->tag != chain_[0]->tag) continue;
      if (element->has(name)) return element->attribute(name);
    }
    return "";
  }

  [[nodiscard]] double length(const char* name, Style::Axis axis,
                              std::string_view otherwise) const {
    return units_.length(attribute(name), axis).value_or(*units_.length(otherwise, axis));
  }

  void read_stops(Gradient& gradient) const {
    for (auto element = chain_.begin(); element != chain_.end() && gradient.colours.empty();
         ++element) {
      const Style outer = shape_.document.style_in_place(*element);
      for (const Element* stop : (*element)->children) {
        if (stop->tag != "stop") continue;
        const Style style = shape_.document.style_of(stop, outer);
        gradient.colours.push_back(style.colour(style["stop-color"]).value_or(Colour{}));
        gradient.colours.back().alpha *= style.opacity("stop-opacity");
        const double least = gradient.stops.empty() ? 0 : gradient.stops.back();
        gradient.stops.push_back(
            std::clamp(length_of(stop->attribute("offset"), 1).value_or(0), least, 1.0));
      }
    }
  }

  [[nodiscard]] Transform read_line() const {
    const Point from{length("x1", X, "0"), length("y1", Y, "0")};
    const Point along = Point{length("x2", X, "100%"), length("y2", Y, "0")} - from;
    return {along.x, along.y, -along.y, along.x, from.x, from.y};
  }

  Transform read_circle(Gradient& gradient) const {
    if (length("fr", Diagonal, "0") > 0) shape_.document.unsupported.insert("a gradient's fr");
    const Point centre{length("cx", X, "50%"), length("cy", Y, "50%")};
    const double radius = std::max(length("r", Diagonal, "50%"), 0.0);
    const Point focus{units_.length(attribute("fx"), X).value_or(centre.x),
                      units_.length(attribute("fy"), Y).value_or(centre.y)};
    gradient.focus = (focus - centre) * (1 / radius);
    return shift_by(centre) * scale_by(radius);
  }

  const Painting& shape_;
  Style units_;
  std::vector<const Element*> chain_;
};

Paint opaque_paint(std::string_view text, const Painting& shape) {
  if (!text.starts_with("url(")) return {shape.style.colour(text).value_or(Paint{}.colour)};
  const Element* server = shape.document.find(text);
  if (is_gradient(server)) return GradientReader(server, shape).read();
  if (server && server->tag == "pattern") return {};
  return {shape.style.colour(trimmed(text.substr(text.find(')') + 1))).value_or(Paint{}.colour)};
}

}  // namespace

Paint paint_of(const std::string& property, const Painting& shape) {
  const std::string_view text = shape.style[property];
  Paint paint = opaque_paint(text.empty() && property == "fill" ? "black" : text, shape);
  paint.colour.alpha *= shape.style.opacity(property + "-opacity");
  return paint;
}

}  // namespace appl::svg
