#include "runtime/frame/gradient.hpp"

#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"

namespace appl {
namespace {

std::vector<double> stops_of(const Paint& paint) {
  std::vector<double> stops(paint.gradient ? paint.gradient->colours.size() : 0);
  for (std::size_t at = 0; at < stops.size(); ++at) stops[at] = stop_of(*paint.gradient, at);
  return stops;
}

Colour colour_at(const Paint& paint, const std::vector<double>& stops, double share) {
  if (!paint.gradient) return paint.colour;
  const std::vector<Colour>& colours = paint.gradient->colours;
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(stops, share) - stops.begin());
  const std::size_t before = std::max<std::size_t>(next, 1) - 1;
  const auto [red, green, blue, alpha] =
      next == 0 || next == stops.size()
          ? colours[before]
          : mix(colours[before], colours[next],
                (share - stops[before]) / (stops[next] - stops[before]));
  const Colour tint = paint.colour;
  return {red * tint.red, green * tint.green, blue * tint.blue, alpha * tint.alpha};
}

bool is_shader(const Paint& paint) { return paint.gradient && paint.gradient->shading; }

/// Only two paints show at once, so a fade that is itself faded loses its second.
Paint faded_into(const Paint& shaded, Paint other, double share) {
  if (other.gradient && other.gradient->other) {
    Gradient alone = *other.gradient;
    alone.other = nullptr;
    other.gradient = std::make_shared<const Gradient>(std::move(alone));
  }
  Gradient both = *shaded.gradient;
  both.colours[0].alpha =
      std::min(both.colours[0].alpha, other.gradient ? 0.99F : other.colour.alpha);
  both.other = std::make_shared<const Paint>(std::move(other));
  both.share_of_other = share;
  return {shaded.colour, std::make_shared<const Gradient>(std::move(both))};
}

}  // namespace

double stop_of(const Gradient& gradient, std::size_t index) {
  if (!gradient.stops.empty()) return gradient.stops[index];
  return static_cast<double>(index) / static_cast<double>(gradient.colours.size() - 1);
}

Transform placing_of(const Gradient& gradient, const Box& bounds) {
  if (gradient.placing) return *gradient.placing;
  const Point size = bounds.size();
  if (gradient.radial) return shift_by(bounds.centre()) * scale_by(std::max(size.x, size.y) / 2);
  const Point unit = direction(gradient.angle);
  const Point along = unit * (std::abs(unit.x) * size.x + std::abs(unit.y) * size.y);
  return shift_by(bounds.centre() - along * 0.5) * Transform{along.x, along.y, -along.y, along.x};
}

Paint carried(const Paint& paint, const Box& bounds, const Transform& change) {
  if (!paint.gradient) return paint;
  Gradient placed = *paint.gradient;
  placed.placing = change * placing_of(placed, bounds);
  if (placed.other)
    placed.other = std::make_shared<const Paint>(carried(*placed.other, bounds, change));
  return {paint.colour, std::make_shared<const Gradient>(std::move(placed))};
}

Colour colour_along(const Paint& paint, double share) {
  return colour_at(paint, stops_of(paint), share);
}

std::vector<Stop> plain_stops(const Gradient& gradient, Colour tint) {
  const std::vector<Colour>& colours = gradient.colours;
  std::vector<Stop> stops;
  for (std::size_t at = 1; at < colours.size(); ++at) {
    const int steps = colours[at - 1].alpha == colours[at].alpha ? 1 : 8;
    for (int step = at == 1 || colours[at - 1].alpha == 0 ? 0 : 1; step <= steps; ++step) {
      const double share = 1.0 * step / steps;
      const auto [red, green, blue, alpha] =
          mix(colours[at - 1], colours[at], std::clamp(share, 1e-4, 1 - 1e-4));
      stops.push_back({std::lerp(stop_of(gradient, at - 1), stop_of(gradient, at), share),
                       {red * tint.red, green * tint.green, blue * tint.blue, alpha * tint.alpha}});
    }
  }
  return stops;
}

bool can_blend(const Paint& from, const Paint& to) {
  if (is_shader(from) || is_shader(to)) return true;
  const auto layout = [](const Gradient& gradient) {
    return std::tuple(gradient.radial, gradient.spread, gradient.placing.has_value());
  };
  return !from.gradient || !to.gradient || layout(*from.gradient) == layout(*to.gradient);
}

Paint blend(const Paint& from, const Paint& to, double t) {
  if (!from.gradient && !to.gradient) return {blend(from.colour, to.colour, t)};
  if (is_shader(from) || is_shader(to))
    return t <= 0            ? from
           : t >= 1          ? to
           : is_shader(from) ? faded_into(from, to, t)
                             : faded_into(to, from, 1 - t);
  const Gradient& start = *(from.gradient ? from : to).gradient;
  const Gradient& end = *(to.gradient ? to : from).gradient;
  Gradient between = t < 0.5 ? start : end;
  between.angle = std::lerp(start.angle, end.angle, t);
  if (start.placing && end.placing) between.placing = lerp(*start.placing, *end.placing, t);
  between.focus = lerp(start.focus, end.focus, t);
  between.stops.clear();
  const std::array stops{stops_of(from), stops_of(to)};
  std::ranges::set_union(stops[0], stops[1], std::back_inserter(between.stops));
  between.colours.clear();
  for (std::size_t at = 0; at < between.stops.size(); ++at) {
    // The first of two stops in one place is the colour just before it.
    const bool edge = at + 1 < between.stops.size() && between.stops[at + 1] == between.stops[at];
    const double share = between.stops[at] - (edge ? 1e-9 : 0);
    between.colours.push_back(
        blend(colour_at(from, stops[0], share), colour_at(to, stops[1], share), t));
  }
  return {{1, 1, 1, 1}, std::make_shared<const Gradient>(std::move(between))};
}

}  // namespace appl
