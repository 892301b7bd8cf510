#include "runtime/render/sampling.hpp"

#include <algorithm>

#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/render/fast_paths.hpp"
#include "runtime/render/shading/shading.hpp"

namespace appl::render {
namespace {

template <typename Sample>
void sample_all(const Surface& surface, const Transform& inward, Sample sample) {
  for (int y = 0; y < surface.size.height; ++y) {
    for (int x = 0; x < surface.size.width; ++x)
      surface.row(y)[x] = sample(inward({x + 0.5, y + 0.5}));
  }
}

/// A radial gradient's circles grow from its focus to the unit circle. This is the one through a
/// place.
double share_from_focus(Point focus, Point place) {
  const Point out = place - focus;
  const double slant = dot(out, focus);
  const double root = std::sqrt(slant * slant + (1 - dot(focus, focus)) * dot(out, out));
  return root > slant ? dot(out, out) / (root - slant) : 0;
}

double spread(double share, Gradient::Spread how) {
  if (how == Gradient::Spread::Repeat) return share - std::floor(share);
  return how == Gradient::Spread::Reflect ? std::abs(std::remainder(share, 2)) : share;
}

void sample_gradient(const Surface& surface, const Gradient& gradient, Colour tint,
                     const Transform& inward) {
  const std::vector<Stop> stops = plain_stops(gradient, tint);
  sample_all(surface, inward, [&](Point place) {
    const double share = spread(gradient.radial ? share_from_focus(gradient.focus, place) : place.x,
                                gradient.spread);
    const auto next = std::ranges::upper_bound(stops, share, {}, &Stop::share);
    if (next == stops.begin() || next == stops.end())
      return premultiplied((next == stops.end() ? stops.back() : stops.front()).colour, 1);
    const auto t = static_cast<float>((share - next[-1].share) / (next->share - next[-1].share));
    const auto mixed = [&](float Colour::*channel) {
      return next[-1].colour.*channel + t * (next->colour.*channel - next[-1].colour.*channel);
    };
    return premultiplied(
        {mixed(&Colour::red), mixed(&Colour::green), mixed(&Colour::blue), mixed(&Colour::alpha)},
        1);
  });
}

void mix_in(const Surface& surface, const Surface& other, double share) {
  const auto weight = static_cast<int>(std::lround(256 * share));
  for (int y = 0; y < surface.size.height; ++y) {
    auto* own = reinterpret_cast<std::uint8_t*>(surface.row(y));
    const auto* theirs = reinterpret_cast<const std::uint8_t*>(other.row(y));
    for (int at = 0; at < 4 * surface.size.width; ++at)
      own[at] = (own[at] * (256 - weight) + theirs[at] * weight + 128) >> 8;
  }
}

}  // namespace

void sample_paint(const Surface& surface, const Paint& paint, const Box& bounds,
                  const Transform& transform, float opacity) {
  if (!paint.gradient) return clear(surface, premultiplied(paint.colour, opacity));
  const Gradient& gradient = *paint.gradient;
  const Transform inward = inverse(transform * placing_of(gradient, bounds));
  Colour tint = paint.colour;
  tint.alpha *= opacity;
  if (!gradient.shading) return sample_gradient(surface, gradient, tint, inward);
  shade(surface, *gradient.shading.shader, inward, tint);
  if (!gradient.other) return;
  std::vector<std::uint32_t> pixels(static_cast<std::size_t>(surface.size.width) *
                                    surface.size.height);
  const Surface other{pixels.data(), surface.size, surface.size.width};
  sample_paint(other, *gradient.other, bounds, transform, tint.alpha);
  mix_in(surface, other, gradient.share_of_other);
}

void sample_image(const Surface& surface, const Surface& image, const Transform& inward,
                  bool sharp) {
  sample_all(surface, inward, [&](Point place) {
    if (sharp) place = {std::floor(place.x) + 0.5, std::floor(place.y) + 0.5};
    const double x = std::clamp(place.x - 0.5, 0.0, image.size.width - 1.0);
    const double y = std::clamp(place.y - 0.5, 0.0, image.size.height - 1.0);
    const int left = static_cast<int>(x);
    const int top = static_cast<int>(y);
    const int right = std::min(left + 1, image.size.width - 1);
    std::uint32_t pixel = 0;
    for (const int shift : {0, 8, 16, 24}) {
      const auto along = [&](int row) {
        const double first = image.row(row)[left] >> shift & 0xFFU;
        return first + (x - left) * ((image.row(row)[right] >> shift & 0xFFU) - first);
      };
      const double upper = along(top);
      pixel |= static_cast<std::uint32_t>(std::lrint(
                   upper + (y - top) * (along(std::min(top + 1, image.size.height - 1)) - upper)))
               << shift;
    }
    return pixel;
  });
}

}  // namespace appl::render
