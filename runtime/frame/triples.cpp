#include "runtime/frame/triples.hpp"

#include "runtime/frame/path.hpp"

namespace appl {
namespace {

Placing transposed(const Placing& p) {
  return {{p.x.x, p.y.x, p.z.x}, {p.x.y, p.y.y, p.z.y}, {p.x.z, p.y.z, p.z.z}};
}

}  // namespace

Placing undone(Placing placing) {
  if (!std::isnormal(volume_of(placing))) {
    const double nudge = 1e-6 * std::max(norm(placing.x) + norm(placing.y) + norm(placing.z), 1.0);
    const Placing axes = to_placing(orientation_of(placing));
    placing = {placing.x + axes.x * nudge, placing.y + axes.y * nudge, placing.z + axes.z * nudge,
               placing.at};
  }
  const double factor = 1 / volume_of(placing);
  Placing back = transposed(for_normals(placing)) * scaling({factor, factor, factor});
  back.at = back.direction(placing.at) * -1;
  return back;
}

double stretch_of(const Placing& placing) {
  const auto [x, y, z, at] = placing;
  const double xy = std::abs(dot(x, y)), yz = std::abs(dot(y, z)), zx = std::abs(dot(z, x));
  return std::sqrt(std::max({dot(x, x) + xy + zx, dot(y, y) + xy + yz, dot(z, z) + yz + zx}));
}

void Ball::include(const Ball& other) {
  const double apart = norm(other.centre - centre);
  if (other.empty() || apart + other.radius <= radius) return;
  if (empty() || apart + radius <= other.radius) return void(*this = other);
  const double both = (apart + radius + other.radius) / 2;
  centre = centre + (other.centre - centre) * ((both - radius) / apart);
  radius = both;
}

std::array<Triple, 8> corners_of(const Extent& extent) {
  std::array<Triple, 8> corners;
  for (std::size_t at = 0; at < corners.size(); ++at) {
    const auto side = [&](std::size_t bit) { return (at & bit) != 0 ? extent.high : extent.low; };
    corners[at] = {side(1).x, side(2).y, side(4).z};
  }
  return corners;
}

Orientation turn_around(Triple axis, double angle) {
  const Point half = direction(angle / 2);
  return {half.x, unit(axis, {0, 0, 1}) * half.y};
}

Orientation normalised(Orientation turn) {
  const double size = std::hypot(turn.w, norm(turn.v));
  return std::isnormal(size) ? Orientation{turn.w / size, turn.v * (1 / size)} : Orientation{};
}

Orientation part_way(Orientation from, Orientation to, double t) {
  if (t == 1) return to;
  Orientation step = to * Orientation{from.w, from.v * -1};
  if (step.w < 0) step = {-step.w, step.v * -1};
  return turn_around(step.v, 2 * t * std::atan2(norm(step.v), step.w)) * from;
}

Placing to_placing(Orientation turn) {
  if (turn.v == Triple{}) return {};
  const auto turned = [&](Triple axis) {
    const Triple side = cross(turn.v, axis) * 2;
    const auto [x, y, z] = axis + side * turn.w + cross(turn.v, side);
    return Triple{without_speck(x, 1), without_speck(y, 1), without_speck(z, 1)};
  };
  return {turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1})};
}

Orientation orientation_of(const Placing& placing) {
  const Triple x = unit(placing.x, unit(cross(placing.y, placing.z), {1, 0, 0}));
  const Triple z =
      unit(cross(x, placing.y), unit(placing.z - x * dot(placing.z, x), across_from(x)));
  const Triple y = cross(z, x);
  // Each is the answer times one of its own parts, so the largest is the most exact.
  const std::array<Orientation, 4> multiples{
      {{1 + x.x + y.y + z.z, {y.z - z.y, z.x - x.z, x.y - y.x}},
       {y.z - z.y, {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z}},
       {z.x - x.z, {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y}},
       {x.y - y.x, {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}}}};
  return normalised(std::ranges::max(multiples, {}, [](const Orientation& each) {
    return each.w * each.w + dot(each.v, each.v);
  }));
}

Placing part_way(const Placing& from, const Placing& to, double t) {
  const std::array turns{orientation_of(from), orientation_of(to)};
  const Placing first = transposed(to_placing(turns[0])) * from;
  const Placing last = transposed(to_placing(turns[1])) * to;
  Placing whole = to_placing(part_way(turns[0], turns[1], t)) *
                  Placing{part_way(first.x, last.x, t), part_way(first.y, last.y, t),
                          part_way(first.z, last.z, t)};
  whole.at = part_way(from.at, to.at, t);
  return whole;
}

}  // namespace appl
