#include "runtime/frame/card.hpp"

#include "runtime/frame/extent.hpp"

namespace appl {
namespace {

/// In pixels: too little to change one by more than two levels in 255.
constexpr double unnoticed = 1.0 / 128;
/// More than this blurs small text enough to be seen.
constexpr double most_strain = 0.1;

Point divided(Triple place) { return Point{place.x, place.y} * (1 / place.z); }

}  // namespace

bool is_costly(std::span<const Node> nodes) {
  constexpr std::size_t costly = 2000;  // As many points as a hundred letters have.
  constexpr std::size_t for_a_shape = 8;
  std::size_t cost = 0;
  for (std::size_t at = 0; at < nodes.size() && cost < costly; ++at) {
    const Node& node = nodes[at];
    if (node.is_group && (node.path || node.effects)) at += node.descendants;
    if (node.fill.visible() && !node.fill.gradient && !node.stroke.gradient && !node.image &&
        !node.space)
      cost += for_a_shape + (node.path ? node.path->points.size() : 0);
  }
  return cost >= costly;
}

Pose::Pose(const Lens& lens, const Prop& prop, const Transform& to_screen)
    : low_(prop.area.low), high_(prop.area.high), least_divisor_(lens.divisor(lens.nearest)) {
  const Placing seeing = lens.seeing(prop);
  const Placing dividing{{to_screen.xx, to_screen.yx, 0},
                         {to_screen.xy, to_screen.yy, 0},
                         {to_screen.dx, to_screen.dy, 1}};
  const Placing whole = dividing * lens.projecting() * seeing;
  map_ = {whole.x, whole.y, whole.at};
  const Triple middle = seeing({prop.area.centre().x, prop.area.centre().y, 0});
  const Triple to_eye = Triple{0, 0, lens.divisor(0)} - middle * lens.perspective;
  is_edge_on_ = !(std::abs(dot(unit(cross(seeing.x, seeing.y)), unit(to_eye))) > 0.1);
  // Parallel rays are cut off at a depth, which the divisor does not show.
  for (const Triple corner : corners_of(own_extent(prop)))
    is_edge_on_ = is_edge_on_ || (lens.perspective < 1 && !lens.can_see(seeing(corner)));
  if (lens.perspective < 1) least_divisor_ = 0;
  for_each_leaf(prop.nodes, {}, [&](const Node& shape, const Transform& transform) {
    if (shape.stroke.visible())
      overhang_ = std::max(overhang_, shape.thickness * scale_of(transform));
  });
  overhang_ *= prop.pen_scale * lens.focal * scale_of(to_screen);
  is_edge_on_ = is_edge_on_ || (overhang_ > 0 && prop.fixed_thickness);
}

Point Pose::operator()(Point own) const { return divided(map_({own.x, own.y, 1})); }

std::vector<Point> Pose::corners_within(const Box& window) const {
  std::vector<Point> corners{low_, {high_.x, low_.y}, high_, {low_.x, high_.y}};
  for (const Triple inward : {Triple{1, 0, -window.low.x},
                              {-1, 0, window.high.x},
                              {0, 1, -window.low.y},
                              {0, -1, window.high.y}}) {
    const auto room = [&](Point own) { return dot(inward, map_({own.x, own.y, 1})) + overhang_; };
    std::vector<Point> kept;
    for (std::size_t at = 0; at < corners.size(); ++at) {
      const Point from = corners[at], to = corners[(at + 1) % corners.size()];
      if (room(from) >= 0) kept.push_back(from);
      if ((room(from) >= 0) != (room(to) >= 0))
        kept.push_back(lerp(from, to, room(from) / (room(from) - room(to))));
    }
    corners = std::move(kept);
  }
  const auto is_too_near = [&](Point own) { return !(map_({own.x, own.y, 1}).z > least_divisor_); };
  if (is_edge_on_ || std::ranges::any_of(corners, is_too_near)) corners.clear();
  return corners;
}

Box Pose::box_within(const Box& window) const {
  Box box;
  for (const Point own : corners_within(window)) {
    const Point place = (*this)(own);
    box.include(grown({place, place}, overhang_ / map_({own.x, own.y, 1}).z));
  }
  return overlap(box, window);
}

Drift::Drift(const Pose& then, const Pose& now, std::span<const Point> corners)
    : shift(now(corners[0]) - then(corners[0])) {
  const Placing onward = then.onto(now);
  for (const Point corner : corners) {
    const Point from = then(corner), to = now(corner);
    was.include(from);
    bend = std::max(bend, length(to - from - shift));
    const double divisor = onward({from.x, from.y, 1}).z;
    const auto step = [&](Triple way) {
      return (Point{way.x, way.y} - to * way.z) * (1 / divisor);
    };
    const Point across = step(onward.x), upward = step(onward.y);
    // The singular values are the sum and the difference of these.
    const double turning = length({across.x + upward.y, across.y - upward.x}) / 2;
    const double shearing = length({across.x - upward.y, across.y + upward.x}) / 2;
    const double own = std::abs(turning - 1) + shearing;
    strain = divisor > 0 && std::isfinite(own) ? std::max(strain, own) : Box::far;
  }
}

bool Drift::is_slight() const { return strain <= most_strain; }
bool Drift::is_shift(double pixel) const { return bend <= unnoticed * pixel; }

bool Drift::is_whole_shift(double pixel) const {
  return is_shift(pixel) && length({std::remainder(shift.x, pixel),
                                    std::remainder(shift.y, pixel)}) <= unnoticed * pixel;
}

std::optional<Transform> square_on_placing(const Prop& prop, const Lens& lens) {
  const Placing seeing = lens.seeing(prop);
  const double enlargement = lens.enlargement(seeing.at.z);
  const Transform to_view =
      lens.matrix * scale_by(enlargement) *
      Transform{seeing.x.x, seeing.x.y, seeing.y.x, seeing.y.y, seeing.at.x, seeing.at.y};
  const double pen = prop.pen_scale * enlargement;
  const bool is_square_on =
      std::hypot(seeing.x.z, seeing.y.z) <= 1e-9 * norm(seeing.x) && keeps_shape(to_view) &&
      std::abs(scale_of(to_view) - pen) <= 1e-9 * pen && !prop.fixed_thickness;
  return is_square_on ? std::optional(to_view) : std::nullopt;
}

Prop as_it_was(Prop prop, const Snapshot& snapshot) {
  prop.placing = snapshot.placing;
  prop.pen_scale = snapshot.pen_scale;
  prop.snapshot = nullptr;
  return prop;
}

}  // namespace appl
