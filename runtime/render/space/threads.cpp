// Lines, cut into dashes and straight pieces.
#include <numeric>

#include "runtime/frame/colour.hpp"
#include "runtime/render/space/cast.hpp"

namespace appl::render::space {

void Cast::add_line(const Line& line, std::span<const Knot> knots) {
  constexpr double most_dashes = 1e5;
  if (knots.size() < 2) return;
  double total = 0;
  for (std::size_t at = 1; at < knots.size(); ++at)
    total += norm(knots[at].seen - knots[at - 1].seen);
  const std::vector<double> solid;
  const std::vector<double>& dashes = line.pen ? line.pen->dashes : solid;
  const double period = 2 * line.pen_scale * std::accumulate(dashes.begin(), dashes.end(), 0.0);
  if (!(total * static_cast<double>(dashes.size()) < most_dashes * period))
    return add_dash(line, knots);

  std::size_t phase = 0;
  const auto next_length = [&] { return line.pen_scale * dashes[phase % dashes.size()]; };
  double left =
      next_length() -
      std::fmod(std::fmod(line.pen->dash_offset * line.pen_scale, period) + period, period);
  for (; left < 0; left += next_length()) ++phase;
  std::vector<Knot> dash{knots[0]};
  for (std::size_t at = 1; at < knots.size(); ++at) {
    const auto& [from, to] = std::tie(knots[at - 1], knots[at]);
    const double run = norm(to.seen - from.seen);
    for (; left < run; left += next_length()) {
      dash.push_back(
          {part_way(from.seen, to.seen, left / run), mix(from.tint, to.tint, left / run)});
      if (phase++ % 2 == 0) add_dash(line, dash);
      dash = {dash.back()};
    }
    left -= run;
    dash.push_back(to);
  }
  if (phase % 2 == 0) add_dash(line, dash);
}

/// Where the normals, as they run across each face, are at right angles to the line of sight.
void Cast::add_silhouette(const Line& line, const Mesh& mesh, std::span<const Mesh::Face> faces,
                          const Placing& seeing) {
  if (mesh.normals.empty()) return;
  const Lens& lens = camera_->lens;
  const Placing normals = for_normals(seeing);
  const auto seen = [&](std::uint32_t index) { return seeing(widened(mesh.points[index])); };
  const auto to_eye = [&](Triple place) {
    return unit(Triple{0, 0, lens.divisor(0)} - place * lens.perspective);
  };
  std::vector<double> facing(mesh.points.size());
  for (std::uint32_t at = 0; at < facing.size(); ++at)
    facing[at] = dot(unit(normals.direction(widened(mesh.normals[at]))), to_eye(seen(at)));
  for (const Mesh::Face& face : faces) {
    std::array<Knot, 2> ends;
    std::size_t found = 0;
    double bend_radius = norm(seeing.direction(mesh.extent.size()));
    for (std::size_t side = 0; side < face.size(); ++side) {
      const std::uint32_t a = face[side];
      const std::uint32_t b = face[(side + 1) % face.size()];
      if ((facing[a] > 0) == (facing[b] > 0)) continue;
      ends[found++].seen = part_way(seen(a), seen(b), facing[a] / (facing[a] - facing[b]));
      bend_radius =
          std::min(bend_radius, norm(seen(a) - seen(b)) / std::abs(facing[a] - facing[b]));
    }
    if (found < ends.size()) continue;
    // Under the inner half of the line the surface rises steeply, so the line is brought over it.
    const double inward = line.thickness * line.pen_scale / 2 +
                          2 * lens.divisor(ends[0].seen.z) / camera_->magnification;
    const double lift = std::sqrt(3 * bend_radius * std::abs(inward));
    Line lifted = line;
    const double before = lens.divisor(ends[0].seen.z);
    for (Knot& end : ends) end.seen = end.seen + to_eye(end.seen) * lift;
    if (!line.prop.fixed_thickness) lifted.pen_scale *= lens.divisor(ends[0].seen.z) / before;
    add_thread(lifted, ends[0], ends[1], {});
  }
}

void Cast::add_dash(const Line& line, std::span<const Knot> knots) {
  const Pen::Cap cap =
      line.pen && knots.front().seen != knots.back().seen ? line.pen->cap : Pen::Cap::Round;
  const double radius = line.thickness * line.pen_scale / 2;
  for (std::size_t at = 1; at < knots.size(); ++at) {
    Knot from = knots[at - 1];
    Knot to = knots[at];
    const Triple beyond = unit(to.seen - from.seen) * (cap == Pen::Cap::Square ? radius : 0);
    if (at == 1) from.seen = from.seen - beyond;
    if (at + 1 == knots.size()) to.seen = to.seen + beyond;
    // A round joint that is so near a square end would stick out past it.
    const auto is_square = [&](const Knot& knot, const Knot& end) {
      return cap != Pen::Cap::Round && norm(knot.seen - end.seen) <= radius * (1 + 1e-9);
    };
    add_thread(line, from, to, {is_square(from, knots.front()), is_square(to, knots.back())});
  }
}

void Cast::add_thread(const Line& line, Knot from, Knot to, std::array<bool, 2> is_square) {
  constexpr double thickest = 1000;
  std::array<Camera::Beyond, 2> beyond{};
  Thread thread{
      .ends = {camera_->vertex_of(from.seen, beyond[0]), camera_->vertex_of(to.seen, beyond[1])},
      .is_square = is_square,
      .line = line.number,
      .plane = line.plane};
  if ((beyond[0] & beyond[1]) != 0) return;
  if ((beyond[0] | beyond[1]) != 0) {
    const std::vector<Vertex> left = camera_->cut({from.seen, to.seen});
    if (left.size() != 2) return;
    thread.ends = {left[0], left[1]};
  }
  for (const std::size_t end : {0, 1}) {
    const double divisor =
        line.prop.fixed_thickness ? camera_->lens.distance : thread.ends[end].divisor;
    thread.radii[end] = static_cast<float>(
        std::min(line.thickness * line.pen_scale / 2 * camera_->magnification / divisor, thickest));
    const Colour tint = (end == 0 ? from : to).tint;
    const Colour ink = line.colour;
    thread.colours[end] = {ink.red * tint.red, ink.green * tint.green, ink.blue * tint.blue,
                           ink.alpha * tint.alpha};
  }
  const auto& [a, b] = thread.ends;
  const float reach = std::max(thread.radii[0], thread.radii[1]) + 1;
  enter({Kind::Thread, threads.size()}, false, std::min(a.x, b.x) - reach,
        std::max(a.x, b.x) + reach, std::min(a.y, b.y) - reach, std::max(a.y, b.y) + reach);
  threads.push_back(thread);
}

}  // namespace appl::render::space
