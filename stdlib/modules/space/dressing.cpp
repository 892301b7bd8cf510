// What is worked out from the points and faces of a mesh.
#include "stdlib/modules/space/dressing.hpp"

#include <map>
#include <numeric>
#include <utility>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/stopping.hpp"

namespace appl::stdlib {
namespace {

/// For each point, the first that is in its place.
std::vector<std::uint32_t> firsts_in_place(const Mesh& mesh) {
  std::vector<std::uint32_t> order(mesh.points.size());
  std::iota(order.begin(), order.end(), 0);
  sort_stoppably(order,
                 [&](std::uint32_t a, std::uint32_t b) { return mesh.points[a] < mesh.points[b]; });
  std::vector<std::uint32_t> firsts(order.size());
  for (std::size_t at = 0; at < order.size(); ++at) {
    const bool repeats = at > 0 && mesh.points[order[at]] == mesh.points[order[at - 1]];
    firsts[order[at]] = repeats ? firsts[order[at - 1]] : order[at];
  }
  return firsts;
}

/// Keeps what is on one side of a plane, by how far each point is on that side.
template <typename Room>
void keep_side(Mesh& mesh, const Room& room) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> crossings;
  const auto crossing = [&](std::uint32_t a, std::uint32_t b) {
    const auto [entry, is_new] = crossings.try_emplace(std::minmax(a, b));
    if (is_new) entry->second = add_between(mesh, a, b, room(a) / (room(a) - room(b)));
    return entry->second;
  };
  std::vector<std::uint32_t> kept;
  std::vector<std::uint32_t> rim;
  for (const Mesh::Face& face : std::exchange(mesh.faces, {})) {
    kept.clear();
    for (std::size_t side = 0; side < face.size(); ++side) {
      const std::uint32_t next = face[(side + 1) % face.size()];
      if (room(face[side]) >= 0) kept.push_back(face[side]);
      if ((room(face[side]) >= 0) != (room(next) >= 0))
        rim.push_back(kept.emplace_back(crossing(face[side], next)));
    }
    if (!rim.empty() && rim.back() != Mesh::pen_up) rim.push_back(Mesh::pen_up);
    for (std::size_t at = 2; at < kept.size(); ++at)
      mesh.faces.push_back({kept[0], kept[at - 1], kept[at]});
  }
  const std::vector<std::uint32_t> lines = std::exchange(mesh.lines, std::move(rim));
  const std::size_t creases = mesh.creases;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const std::uint32_t last = at > 0 ? lines[at - 1] : Mesh::pen_up;
    const bool stays = lines[at] == Mesh::pen_up || room(lines[at]) >= 0;
    if (last != Mesh::pen_up && lines[at] != Mesh::pen_up && (room(last) >= 0) != stays)
      mesh.lines.push_back(crossing(last, lines[at]));
    mesh.lines.push_back(stays ? lines[at] : Mesh::pen_up);
    if (at + 1 == creases) mesh.creases = static_cast<std::uint32_t>(mesh.lines.size());
  }
}

}  // namespace

void weld(Mesh& mesh) {
  const std::vector<std::uint32_t> firsts = firsts_in_place(mesh);
  std::vector<std::uint32_t> numbers(firsts.size());
  std::uint32_t count = 0;
  for (std::size_t at = 0; at < firsts.size(); ++at) {
    numbers[at] = firsts[at] == at ? count++ : numbers[firsts[at]];
    mesh.points[numbers[at]] = mesh.points[at];
  }
  mesh.points.resize(count);
  mesh.points.shrink_to_fit();
  for (Mesh::Face& face : mesh.faces) face = {numbers[face[0]], numbers[face[1]], numbers[face[2]]};
}

void add_normals(Mesh& mesh) {
  constexpr std::size_t most_compared = 64;
  const std::vector<std::uint32_t> firsts = firsts_in_place(mesh);
  const auto point_at = [&](std::uint32_t corner) -> std::uint32_t& {
    return mesh.faces[corner / 3][corner % 3];
  };
  std::vector<std::uint32_t> corners(3 * mesh.faces.size());
  std::iota(corners.begin(), corners.end(), 0);
  sort_stoppably(corners, [&](std::uint32_t a, std::uint32_t b) {
    return firsts[point_at(a)] < firsts[point_at(b)];
  });
  mesh.normals.assign(mesh.points.size(), {});
  std::vector<bool> has_normal(mesh.points.size());
  std::vector<Triple> normals;
  std::vector<double> angles;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> copies;
  for (std::span<const std::uint32_t> rest = corners; !rest.empty();
       rest = rest.subspan(normals.size())) {
    allow_stop();
    normals.clear();
    angles.clear();
    copies.clear();
    for (const std::uint32_t corner : rest) {
      if (firsts[point_at(corner)] != firsts[point_at(rest[0])]) break;
      const Mesh::Face& face = mesh.faces[corner / 3];
      const auto side = [&](std::uint32_t step) {
        return unit(widened(mesh.points[face[(corner + step) % 3]]) -
                    widened(mesh.points[point_at(corner)]));
      };
      normals.push_back(unit(face_normal(mesh, face)));
      angles.push_back(std::acos(std::clamp(dot(side(1), side(2)), -1.0, 1.0)));
    }
    for (std::size_t at = 0; at < normals.size(); ++at) {
      Triple sum = normals.size() > most_compared ? normals[at] : Triple{};
      for (std::size_t other = 0; other < normals.size() && normals.size() <= most_compared;
           ++other) {
        if (dot(normals[at], normals[other]) >= crease_cosine)
          sum = sum + normals[other] * angles[other];
      }
      const Mesh::Vector normal = narrowed(unit(sum));
      std::uint32_t& point = point_at(rest[at]);
      if (has_normal[point] && mesh.normals[point] != normal) {
        const auto recent = std::span(copies).last(std::min(copies.size(), most_compared));
        const auto same = std::ranges::find_if(recent, [&](const auto& copy) {
          return copy.first == point && mesh.normals[copy.second] == normal;
        });
        point = same != recent.end()
                    ? same->second
                    : copies.emplace_back(point, add_between(mesh, point, point, 0)).second;
      } else {
        has_normal[point] = true;
      }
      mesh.normals[point] = normal;
    }
  }
}

void add_edges(Mesh& mesh) {
  struct Side {
    std::pair<std::uint32_t, std::uint32_t> ends;
    std::uint32_t face;
  };
  const std::vector<std::uint32_t> firsts = firsts_in_place(mesh);
  std::vector<Side> sides;
  for (std::uint32_t at = 0; at < 3 * mesh.faces.size(); ++at)
    sides.push_back(
        {std::minmax(firsts[mesh.faces[at / 3][at % 3]], firsts[mesh.faces[at / 3][(at + 1) % 3]]),
         at / 3});
  sort_stoppably(sides, [](const Side& a, const Side& b) { return a.ends < b.ends; });
  std::vector<std::uint32_t> others;
  mesh.lines.clear();
  for (std::size_t first = 0, end = 0; first < sides.size(); first = end) {
    while (end < sides.size() && sides[end].ends == sides[first].ends) ++end;
    const auto normal = [&](std::size_t at) {
      return unit(face_normal(mesh, mesh.faces[sides[at].face]));
    };
    const double bend = end - first == 2 ? dot(normal(first), normal(first + 1)) : -1;
    // A diagonal across a flat face is no edge.
    if (bend > 1 - 1e-9) continue;
    std::vector<std::uint32_t>& list = bend < crease_cosine ? mesh.lines : others;
    list.insert(list.end(), {sides[first].ends.first, sides[first].ends.second, Mesh::pen_up});
  }
  mesh.creases = static_cast<std::uint32_t>(mesh.lines.size());
  mesh.lines.insert(mesh.lines.end(), others.begin(), others.end());
}

void add_plain_uvs(Mesh& mesh) {
  if (!mesh.uvs.empty()) return;
  Extent extent;
  for (const Mesh::Vector& point : mesh.points) extent.include(widened(point));
  const auto share = [](double part, double whole) {
    return whole > 0 ? static_cast<float>(part / whole) : 0;
  };
  for (const Mesh::Vector& point : mesh.points)
    mesh.uvs.push_back({share(point[0] - extent.low.x, extent.size().x),
                        share(point[1] - extent.low.y, extent.size().y)});
}

void add_run(std::uint32_t first, std::uint32_t count, std::uint32_t step,
             std::vector<std::uint32_t>& lines) {
  for (std::uint32_t at = 0; at < count; ++at) lines.push_back(first + at * step);
  lines.push_back(Mesh::pen_up);
}

std::uint32_t add_between(Mesh& mesh, std::uint32_t from, std::uint32_t to, double share) {
  const auto extend = [&](auto& rows) {
    if (rows.empty()) return;
    auto row = rows[from];
    for (std::size_t at = 0; at < row.size(); ++at)
      row[at] = std::lerp(row[at], rows[to][at], static_cast<float>(share));
    rows.push_back(row);
  };
  extend(mesh.points);
  extend(mesh.normals);
  extend(mesh.uvs);
  if (!mesh.colours.empty())
    mesh.colours.push_back(mix(mesh.colours[from], mesh.colours[to], share));
  return static_cast<std::uint32_t>(mesh.points.size() - 1);
}

void cut_to(const Extent& extent, Mesh& mesh) {
  const std::array bounds{narrowed(extent.low), narrowed(extent.high)};
  const double slack = 1e-6 * norm(extent.size());
  for (std::size_t side = 0; side < 6; ++side) {
    const std::size_t axis = side / 2;
    const auto room_at = [&](const Mesh::Vector& point) {
      return (point[axis] - bounds[side % 2][axis]) * (side % 2 == 0 ? 1.0 : -1.0) + slack;
    };
    if (std::ranges::all_of(mesh.points,
                            [&](const Mesh::Vector& point) { return room_at(point) >= 0; }))
      continue;
    keep_side(mesh, [&](std::uint32_t index) { return room_at(mesh.points[index]); });
    // The points that are left over must not count in its extent.
    for (Mesh::Vector& point : mesh.points) {
      if (room_at(point) < 0) point[axis] = bounds[side % 2][axis];
    }
  }
}

}  // namespace appl::stdlib
