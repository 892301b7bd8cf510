#include "runtime/picture/gauge.hpp"

#include "runtime/frame/lens.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/placement.hpp"

namespace appl::vm {
namespace {

/// How quickly one coordinate of the result changes along each axis.
Triple gradient_of(const Placing& map, double Triple::*coordinate) {
  return {map.x.*coordinate, map.y.*coordinate, map.z.*coordinate};
}

}  // namespace

Gauge::Gauge(CanvasSize size) : half_screen_{size.width / 2.0, size.height / 2.0} {
  const double unit = half_screen_.y;
  *this = with({{unit, 0, 0}, {0, unit, 0}, {}, {0, 0, 1}}, unit);
  cutoff = Finish::first_cutoff;
}

Gauge Gauge::with(const Placing& map, double pen) const {
  Gauge other = *this;
  other.map_ = map;
  other.pen_ = pen;
  other.is_deep_ = gradient_of(map, &Triple::z) != Triple{};
  // The greater singular value of the two.
  const Triple across = gradient_of(map, &Triple::x), upward = gradient_of(map, &Triple::y);
  const double mean = (dot(across, across) + dot(upward, upward)) / 2;
  other.stretch_ = std::sqrt(mean + std::hypot(dot(across, across) - mean, dot(across, upward)));
  return other;
}

Gauge Gauge::within(const Placing& placing, double pen_scale) const {
  return with(map_ * placing, pen_ * std::abs(pen_scale));
}

Gauge Gauge::within(const Placement& placement) const {
  Placing flat = in_plane(to_transform(placement));
  flat.z = {};
  return within(flat, placement.scale);
}

Gauge Gauge::through(const View& view) const {
  const Lens lens(view);
  return with(Placing{map_.x, map_.y, map_.at} * lens.projecting() * lens.to_seen,
              pen_ * lens.focal);
}

Gauge Gauge::widened(double length) const {
  Gauge other = *this;
  other.margin_ += length * stretch_;
  return other;
}

Gauge Gauge::heeding(const Picture& picture) const {
  Gauge other = *this;
  other.cutoff = cutoff_of(picture.style, cutoff);
  return other;
}

/// Beside the view and behind it, things grow smaller with their distance as they do in front.
double Gauge::distance_of(const Ball& ball) const {
  const Triple centre = map_(ball.centre);
  const double reach = ball.radius * stretch_;
  return std::max({std::abs(centre.z) - ball.radius * norm(gradient_of(map_, &Triple::z)),
                   (std::abs(centre.x) - reach) / half_screen_.x,
                   (std::abs(centre.y) - reach) / half_screen_.y, 1e-300});
}

bool Gauge::is_in_view(const Ball& ball) const {
  const Triple centre = map_(ball.centre);
  for (const auto& [axis, half] :
       {std::pair(&Triple::x, half_screen_.x), {&Triple::y, half_screen_.y}}) {
    for (const double side : {-1, 1}) {
      const Triple inward = gradient_of(map_, &Triple::z) * half + gradient_of(map_, axis) * side;
      if (centre.z * half + centre.*axis * side + margin_ < -ball.radius * norm(inward))
        return is_blind();
    }
  }
  return true;
}

std::optional<Transform> Gauge::to_screen() const {
  if (is_deep_ || is_blind()) return std::nullopt;
  const auto [x, y, z, at] = map_;
  return scale_by(pixel() / at.z) * Transform{x.x, x.y, y.x, y.y, at.x, at.y};
}

Box Gauge::screen() const { return {half_screen_ * -pixel(), half_screen_ * pixel()}; }

Gauge gauge_for(Scene& scene, Picture& picture) {
  if (Picture* space = space_round(scene, picture)) {
    return gauge_for(scene, *space)
        .through(*space->content().view())
        .within(placing_in(picture, *space), placement_in(picture, *space).scale);
  }
  return Gauge(scene.canvas())
      .within(view_of(scene, picture))
      .within(placement_in(picture, scene.system_origin()));
}

}  // namespace appl::vm
