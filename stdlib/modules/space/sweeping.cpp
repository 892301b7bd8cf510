// Meshes that are swept out by an outline.
#include "stdlib/modules/space/sweeping.hpp"

#include <fmt/format.h>

#include <appl/result.hpp>
#include <numbers>

#include "runtime/frame/path.hpp"
#include "runtime/frame/stopping.hpp"
#include "stdlib/modules/space/dressing.hpp"

namespace appl::stdlib {
namespace {

constexpr double whole_turn = 2 * std::numbers::pi;

/// A place on an outline. At a corner there are two, with the normals of its two sides.
struct Station {
  Point at, normal;
  double along;
  bool is_crease, joins_last;
};

/// The normals point to the right of the way that it runs. A closed one ends with its first point.
std::vector<Station> stations_of(std::vector<Point> points) {
  points.erase(std::unique(points.begin(), points.end()), points.end());
  std::vector<Station> stations;
  if (points.size() < 2) return stations;
  const std::size_t last = points.size() - 1;
  const bool closed = points[0] == points[last];
  const auto normal_of = [&](std::size_t side) {
    const Point run = points[side + 1] - points[side];
    return Point{run.y, -run.x} * (1 / length(run));
  };
  double along = 0;
  for (std::size_t at = 0; at <= last; ++at) {
    if (at > 0) along += length(points[at] - points[at - 1]);
    const std::size_t before = at > 0 ? at - 1 : closed ? last - 1 : 0;
    const std::size_t after = at < last ? at : closed ? 0 : last - 1;
    if (before != after && dot(normal_of(before), normal_of(after)) >= crease_cosine) {
      // The longer side counts for more, so that a straight stretch stays flat.
      const Point sum = normal_of(before) * length(points[before + 1] - points[before]) +
                        normal_of(after) * length(points[after + 1] - points[after]);
      stations.push_back({points[at], sum * (1 / length(sum)), along, false, at > 0});
      continue;
    }
    if (at > 0) stations.push_back({points[at], normal_of(before), along, true, true});
    if (at < last)
      stations.push_back({points[at], normal_of(after), along, at == 0 && !closed, false});
  }
  return stations;
}

/// Between two rows of so many points. A face whose corners meet is left out.
void join_rows(std::uint32_t lower, std::uint32_t upper, std::uint32_t count, Mesh& mesh) {
  for (std::uint32_t at = 1; at < count; ++at) {
    if (mesh.points[lower + at - 1] != mesh.points[lower + at])
      mesh.faces.push_back({lower + at - 1, lower + at, upper + at});
    if (mesh.points[upper + at - 1] != mesh.points[upper + at])
      mesh.faces.push_back({lower + at - 1, upper + at, upper + at - 1});
  }
}

/// Puts creases before the lines that the mesh has.
void add_creases(const std::vector<std::uint32_t>& creases, Mesh& mesh) {
  mesh.lines.insert(mesh.lines.begin(), creases.begin(), creases.end());
  mesh.creases += static_cast<std::uint32_t>(creases.size());
}

/// So few of a solid's sides have a line that they can be told apart.
std::uint32_t spacing_of_lines(std::size_t sides, std::size_t most_lines) {
  return static_cast<std::uint32_t>((sides + most_lines - 1) / most_lines);
}

void add_revolved(const std::vector<Point>& outline, std::uint32_t sides, double sweep,
                  bool by_height, Mesh& mesh) {
  const std::vector<Station> stations = stations_of(outline);
  if (stations.empty()) return;
  const bool is_whole = sweep >= whole_turn;
  const auto steps =
      static_cast<std::uint32_t>(std::max(std::ceil(sides * sweep / whole_turn - 1e-9), 1.0));
  check_triangles(2.0 * steps * static_cast<double>(stations.size()) +
                  static_cast<double>(mesh.faces.size()));
  const Box box = bounds(polyline_path(outline, false));
  const auto first = static_cast<std::uint32_t>(mesh.points.size());
  std::vector<std::uint32_t> creases;
  double last_line = 0;
  for (const Station& station : stations) {
    allow_stop();
    const auto row = static_cast<std::uint32_t>(mesh.points.size());
    const bool is_pole = station.at.x == 0 && std::abs(station.normal.y) > 0.98;
    const Point normal = is_pole ? Point{0, std::copysign(1.0, station.normal.y)} : station.normal;
    const double v = by_height ? (station.at.y - box.low.y) / box.size().y
                               : station.along / stations.back().along;
    for (std::uint32_t step = 0; step <= steps; ++step) {
      const double angle = std::min(whole_turn * step / sides, sweep);
      const Point way = direction(is_whole && step == steps ? 0 : angle);
      mesh.points.push_back(
          narrowed({station.at.x * way.x, station.at.y, -station.at.x * way.y + 0.0}));
      mesh.normals.push_back(narrowed({normal.x * way.x, normal.y, -normal.x * way.y}));
      mesh.uvs.push_back({static_cast<float>(angle / whole_turn), static_cast<float>(v)});
    }
    if (station.joins_last) join_rows(row - steps - 1, row, steps + 1, mesh);
    const bool is_due = station.along - last_line >= stations.back().along / 12 * (1 - 1e-6);
    if (station.at.x == 0 || !(station.is_crease || is_due)) continue;
    add_run(row, steps + 1, 1, station.is_crease ? creases : mesh.lines);
    last_line = station.along;
  }
  const auto count = static_cast<std::uint32_t>(stations.size());
  const bool is_angular = std::cos(whole_turn / sides) < crease_cosine;
  for (std::uint32_t step = 0; step < steps; step += spacing_of_lines(sides, 24))
    add_run(first + step, count, steps + 1, is_angular ? creases : mesh.lines);
  for (const std::uint32_t step : {0U, steps}) {
    if (!is_whole) add_run(first + step, count, steps + 1, creases);
  }
  add_creases(creases, mesh);
  if (is_whole ||
      (outline.front() != outline.back() && (outline.front().x != 0 || outline.back().x != 0)))
    return;
  for (const double angle : {0.0, sweep})
    add_inside({outline}, false, to_placing(turn_around({0, 1, 0}, angle)), mesh);
  mesh.uvs.resize(mesh.points.size());
}

}  // namespace

void check_triangles(double count) {
  if (count > most_triangles)
    throw Failure(fmt::format(
        "this solid would have {:.0f} triangles, but the most is {}; give it fewer SIDES", count,
        most_triangles));
}

Mesh revolved(const Outlines& profile, int sides, double sweep, bool by_height) {
  Mesh mesh;
  for (const std::vector<Point>& outline : profile) {
    if (sweep > 0) add_revolved(outline, sides, std::min(sweep, whole_turn), by_height, mesh);
  }
  // With so few sides it is meant to have corners.
  if (std::cos(whole_turn / sides) < crease_cosine) add_normals(mesh);
  return mesh;
}

void add_slab(const Outlines& outlines, double half, Mesh& mesh) {
  add_inside(outlines, false, {.at = {0, 0, half}}, mesh);
  std::vector<std::uint32_t> creases;
  for (std::vector<Point> outline : outlines) {
    outline.push_back(outline[0]);
    const auto first = static_cast<std::uint32_t>(mesh.points.size());
    for (const Station& station : stations_of(outline)) {
      const auto row = static_cast<std::uint32_t>(mesh.points.size());
      for (const double z : {half, -half}) {
        mesh.points.push_back(narrowed({station.at.x, station.at.y, z}));
        mesh.normals.push_back(narrowed({station.normal.x, station.normal.y, 0}));
      }
      if (station.joins_last) join_rows(row - 2, row, 2, mesh);
      if (station.is_crease) add_run(row, 2, 1, creases);
    }
    for (const std::uint32_t end : {0, 1})
      add_run(first + end, (static_cast<std::uint32_t>(mesh.points.size()) - first) / 2, 2,
              creases);
  }
  const std::size_t front_faces = mesh.faces.size();
  const std::size_t front_points = mesh.points.size();
  add_inside(outlines, false, {.at = {0, 0, -half}}, mesh);
  for (Mesh::Face& face : std::span(mesh.faces).subspan(front_faces)) std::swap(face[0], face[1]);
  for (Mesh::Vector& normal : std::span(mesh.normals).subspan(front_points)) normal = {0, 0, -1};
  mesh.lines.insert(mesh.lines.end(), creases.begin(), creases.end());
  mesh.creases = static_cast<std::uint32_t>(mesh.lines.size());
}

void add_pipe(std::span<const Triple> run, double radius, int sides, Mesh& mesh) {
  if (run.size() < 2) return;
  check_triangles(2.0 * sides * static_cast<double>(run.size() + 2) +
                  static_cast<double>(mesh.faces.size()));
  const std::size_t last = run.size() - 1;
  const bool closed = run[0] == run[last];
  const auto way_of = [&](std::size_t piece) { return unit(run[piece + 1] - run[piece]); };
  // Each piece's axes are those of the last, turned no more than they must be.
  const auto carried = [](Triple side, Triple from, Triple to) {
    return to_placing(turn_around(unit(cross(from, to), side),
                                  std::atan2(norm(cross(from, to)), dot(from, to))))
        .direction(side);
  };
  std::vector<Triple> acrosses{across_from(way_of(0))};
  for (std::size_t at = 1; at <= last; ++at)
    acrosses.push_back(carried(acrosses.back(), way_of(at - 1),
                               way_of(at < last ? at
                                      : closed  ? 0
                                                : at - 1)));
  const double twist = closed ? std::atan2(dot(cross(acrosses[last], acrosses[0]), way_of(0)),
                                           dot(acrosses[last], acrosses[0]))
                              : 0;

  const auto count = static_cast<std::uint32_t>(sides) + 1;
  std::vector<std::uint32_t> creases;
  const auto add_ring = [&](std::size_t at, double size, Triple end_normal, bool joins_last) {
    const Triple way = way_of(at < last ? at : closed ? 0 : last - 1);
    const Triple mitre = unit(way + way_of(at > 0 ? at - 1 : closed ? last - 1 : 0), way);
    const double v = static_cast<double>(at) / static_cast<double>(last);
    const auto row = static_cast<std::uint32_t>(mesh.points.size());
    for (std::uint32_t step = 0; step < count; ++step) {
      const Point turn = direction(whole_turn * (step % sides) / sides + twist * v);
      const Triple out = acrosses[at] * turn.x + cross(way, acrosses[at]) * turn.y;
      const Triple slanted = out - way * (dot(out, mitre) / std::max(dot(way, mitre), 0.3));
      mesh.points.push_back(narrowed(run[at] + slanted * size));
      mesh.normals.push_back(narrowed(unit(end_normal, unit(slanted))));
      mesh.uvs.push_back(
          {static_cast<float>(step) / static_cast<float>(sides), static_cast<float>(v)});
    }
    if (joins_last) join_rows(row - count, row, count, mesh);
    return row;
  };
  if (!closed) {
    add_ring(0, 0, way_of(0) * -1, false);
    add_run(add_ring(0, radius, way_of(0) * -1, true), count, 1, creases);
  }
  const auto first = static_cast<std::uint32_t>(mesh.points.size());
  for (std::size_t at = 0; at <= last; ++at) {
    allow_stop();
    const std::uint32_t row = add_ring(at, radius, {}, at > 0);
    if (at % spacing_of_lines(last, 48) == 0) add_run(row, count, 1, mesh.lines);
  }
  for (std::uint32_t step = 0; step + 1 < count; step += spacing_of_lines(sides, 8))
    add_run(first + step, static_cast<std::uint32_t>(run.size()), count, mesh.lines);
  if (!closed) {
    add_run(add_ring(last, radius, way_of(last - 1), false), count, 1, creases);
    add_ring(last, 0, way_of(last - 1), true);
  }
  add_creases(creases, mesh);
}

}  // namespace appl::stdlib
