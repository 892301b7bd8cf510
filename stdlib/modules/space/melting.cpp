// How one solid becomes another. Each is laid out as a square, and each point travels straight to
// the place on the other that is at the same spot of the square. For the first half of the way the
// faces are those of the first solid, and then those of the second, so that both ends are exact.
#include <numbers>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/stopping.hpp"
#include "stdlib/modules/space/dressing.hpp"
#include "stdlib/modules/space/solid.hpp"

namespace appl::stdlib {
namespace {

using Spot = std::array<float, 2>;

Mesh at_full_size(const Solid::Form& form) {
  Mesh mesh = *form.mesh;
  const Placing placing = scaling(form.size);
  for (Mesh::Vector& point : mesh.points) point = narrowed(placing(widened(point)));
  for (Mesh::Vector& normal : mesh.normals)
    normal = narrowed(unit(for_normals(placing).direction(widened(normal))));
  return mesh;
}

/// Each face becomes parts² small ones, with points of its own, and each piece of a line as many as
/// `parts`.
Mesh subdivided(Mesh mesh, std::uint32_t parts) {
  for (const auto [a, b, c] : std::exchange(mesh.faces, {})) {
    allow_stop();
    std::vector<std::uint32_t> last;
    for (std::uint32_t row = 0; row <= parts; ++row) {
      const std::uint32_t left = add_between(mesh, a, b, 1.0 * row / parts);
      const std::uint32_t right = add_between(mesh, a, c, 1.0 * row / parts);
      std::vector<std::uint32_t> points{left};
      for (std::uint32_t at = 1; at <= row; ++at) {
        points.push_back(at == row ? right : add_between(mesh, left, right, 1.0 * at / row));
        mesh.faces.push_back({last[at - 1], points[at - 1], points[at]});
        if (at < row) mesh.faces.push_back({last[at - 1], points[at], last[at]});
      }
      last = std::move(points);
    }
  }
  const std::vector<std::uint32_t> lines = std::exchange(mesh.lines, {});
  const std::size_t creases = mesh.creases;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const bool goes_on = at > 0 && lines[at - 1] != Mesh::pen_up && lines[at] != Mesh::pen_up;
    for (std::uint32_t part = 1; part < parts && goes_on; ++part)
      mesh.lines.push_back(add_between(mesh, lines[at - 1], lines[at], 1.0 * part / parts));
    mesh.lines.push_back(lines[at]);
    if (at + 1 == creases) mesh.creases = static_cast<std::uint32_t>(mesh.lines.size());
  }
  return mesh;
}

/// A solid, with the spot of each of its points.
class Chart {
public:
  Chart(const Solid::Form& form, Solid::Charting charting)
      : mesh(at_full_size(form)),
        size_(form.size),
        is_from_centre_(charting == Solid::Charting::FromCentre) {
    constexpr double faces_wanted = 30'000;
    const auto parts = static_cast<std::uint32_t>(
        std::sqrt(faces_wanted / static_cast<double>(mesh.faces.size())));
    if (parts > 1) mesh = subdivided(std::move(mesh), std::min(parts, 48U));
    spots = mesh.uvs;
    if (is_from_centre_) spread_from_centre();
    for (std::uint32_t at = 0; at < mesh.faces.size(); ++at) {
      Box box;
      for (const std::uint32_t corner : mesh.faces[at])
        box.include(Point{spots[corner][0], spots[corner][1]});
      for (int row = cell_of(box.low.y); row <= cell_of(box.high.y); ++row) {
        for (int column = cell_of(box.low.x); column <= cell_of(box.high.x); ++column)
          cells_[row * side + column].push_back(at);
      }
    }
  }

  /// Adds the point, normal and colour that it has at a spot.
  void add_at(Spot spot, Mesh& found) const {
    allow_stop_at(found.points.size());
    if (is_from_centre_ && is_pole(spot)) spot[0] = 0.5F;
    const std::pair<Mesh::Face, Triple> nearest = nearest_to({spot[0], spot[1]});
    const auto mixed = [&](const std::vector<Mesh::Vector>& rows) {
      const auto& [face, shares] = nearest;
      return narrowed(widened(rows[face[0]]) * shares.x + widened(rows[face[1]]) * shares.y +
                      widened(rows[face[2]]) * shares.z);
    };
    found.points.push_back(mixed(mesh.points));
    found.normals.push_back(mixed(mesh.normals));
    if (!mesh.colours.empty()) found.colours.push_back(mesh.colours[nearest.first[0]]);
  }

  Mesh mesh;
  std::vector<Spot> spots;

private:
  static constexpr int side = 96;
  static bool is_pole(Spot spot) { return std::abs(spot[1] - 0.5F) > 0.49999F; }
  static int cell_of(double share) {
    return std::clamp(static_cast<int>(share * side), 0, side - 1);
  }

  /// By longitude and latitude. A face on the seam at the back, or at a pole, gets points of its
  /// own.
  void spread_from_centre() {
    using std::numbers::pi;
    const Placing to_round = undone(scaling(size_));
    const auto spot_of = [&](const Mesh::Vector& point) {
      const Triple way = unit(to_round(widened(point)));
      return Spot{static_cast<float>(0.5 + std::atan2(way.x, way.z) / (2 * pi)),
                  static_cast<float>(0.5 + std::asin(std::clamp(way.y, -1.0, 1.0)) / pi)};
    };
    std::ranges::transform(mesh.points, spots.begin(), spot_of);
    for (Mesh::Face& face : mesh.faces) {
      const float middle =
          spot_of(narrowed(widened(mesh.points[face[0]]) + widened(mesh.points[face[1]]) +
                           widened(mesh.points[face[2]])))[0];
      for (std::uint32_t& corner : face) {
        const auto [u, v] = spots[corner];
        if (!is_pole({u, v}) && std::abs(u - middle) <= 0.5F) continue;
        corner = add_between(mesh, corner, corner, 0);
        spots.push_back({is_pole({u, v}) ? middle : u + std::round(middle - u), v});
      }
    }
  }

  /// A face, and how much each of its corners counts.
  [[nodiscard]] std::pair<Mesh::Face, Triple> nearest_to(Point spot) const {
    std::pair<Mesh::Face, Triple> best{mesh.faces[0], {1, 0, 0}};
    double least = Box::far;
    for (int reach = 0; least == Box::far && reach < 2 * side; reach = 2 * reach + 1) {
      for (int row = std::max(cell_of(spot.y) - reach, 0);
           row <= std::min(cell_of(spot.y) + reach, side - 1); ++row) {
        for (int column = std::max(cell_of(spot.x) - reach, 0);
             column <= std::min(cell_of(spot.x) + reach, side - 1); ++column) {
          for (const std::uint32_t at : cells_[row * side + column]) {
            const auto way_to = [&](std::size_t corner) {
              return Point{spots[mesh.faces[at][corner]][0], spots[mesh.faces[at][corner]][1]} -
                     spot;
            };
            const Point a = way_to(0), b = way_to(1), c = way_to(2);
            const double way = std::copysign(1.0, cross(b - a, c - a));
            const auto share = [way](Point one, Point other) {
              return std::max(way * cross(one, other), 1e-30);
            };
            const Triple shares = Triple{share(b, c), share(c, a), share(a, b)} *
                                  (1 / (share(b, c) + share(c, a) + share(a, b)));
            const double miss = length(a * shares.x + b * shares.y + c * shares.z);
            if (miss < std::exchange(least, std::min(least, miss))) best = {mesh.faces[at], shares};
          }
        }
      }
    }
    return best;
  }

  Triple size_;
  bool is_from_centre_;
  std::vector<std::vector<std::uint32_t>> cells_{std::size_t{side} * side};
};

/// One half of the way: a mesh, and where its points are on the other solid.
struct Half {
  Mesh own, other;
  std::shared_ptr<const Bitmap> image;

  [[nodiscard]] std::unique_ptr<vm::Content> at(double t) const {
    Mesh mesh = own;
    if (!other.colours.empty()) mesh.colours.resize(mesh.points.size(), {1, 1, 1, 1});
    for (std::size_t at = 0; at < mesh.points.size(); ++at) {
      mesh.points[at] = narrowed(part_way(widened(own.points[at]), widened(other.points[at]), t));
      mesh.normals[at] =
          narrowed(part_way(widened(own.normals[at]), widened(other.normals[at]), t));
      if (!mesh.colours.empty())
        mesh.colours[at] =
            mix(mesh.colours[at], other.colours.empty() ? Colour{1, 1, 1} : other.colours[at],
                std::clamp(t, 0.0, 1.0));
    }
    auto solid = std::make_unique<Moulded>();
    solid->mesh = finished(std::move(mesh));
    solid->image = image;
    return solid;
  }
};

/// Faces are cut small where a crease of the other solid crosses them, or that would be ragged.
Half half_from(const Chart& chart, const Chart& goal, const std::shared_ptr<const Bitmap>& image) {
  constexpr double finest = 1e-3;
  constexpr std::size_t most_faces = 150'000;
  Half half{chart.mesh, {}, image};
  std::vector<Spot> spots = chart.spots;
  for (const Spot spot : spots) goal.add_at(spot, half.other);
  const auto crossing = [&](std::uint32_t a, std::uint32_t b) {
    const bool is_creased = dot(unit(widened(half.other.normals[a])),
                                unit(widened(half.other.normals[b]))) < crease_cosine;
    return is_creased ? std::hypot(spots[a][0] - spots[b][0], spots[a][1] - spots[b][1]) : 0.0F;
  };
  std::vector<Mesh::Face>& faces = half.own.faces;
  for (std::size_t at = 0; at < faces.size() && faces.size() < most_faces;) {
    const Mesh::Face face = faces[at];
    const std::array lengths{crossing(face[0], face[1]), crossing(face[1], face[2]),
                             crossing(face[2], face[0])};
    const auto side = static_cast<std::size_t>(std::ranges::max_element(lengths) - lengths.begin());
    if (!(lengths[side] > finest)) {
      ++at;
      continue;
    }
    const std::uint32_t a = face[side], b = face[(side + 1) % 3], c = face[(side + 2) % 3];
    const std::uint32_t middle = add_between(half.own, a, b, 0.5);
    spots.push_back({(spots[a][0] + spots[b][0]) / 2, (spots[a][1] + spots[b][1]) / 2});
    goal.add_at(spots.back(), half.other);
    faces[at] = {a, middle, c};
    faces.push_back({middle, b, c});
  }
  return half;
}

}  // namespace

vm::Content::Melting Solid::melting(vm::Scene& scene, Picture& picture, Picture& goal) {
  auto* other = dynamic_cast<Solid*>(&goal.content());
  // Two textures can only fade across.
  if (!other || texture() || other->texture() || image != other->image) return nullptr;
  const std::array forms{form(scene, picture), other->form(scene, goal)};
  const auto is_chartable = [](const Form& each) {
    return !each.land && !each.mesh->faces.empty() && !each.mesh->normals.empty() &&
           !each.mesh->uvs.empty();
  };
  if (!std::ranges::all_of(forms, is_chartable)) return nullptr;
  auto halves = std::make_shared<std::array<Half, 2>>();
  if (forms[0].mesh->faces == forms[1].mesh->faces &&
      forms[0].mesh->points.size() == forms[1].mesh->points.size()) {
    const std::array meshes{at_full_size(forms[0]), at_full_size(forms[1])};
    *halves = {Half{meshes[0], meshes[1], image}, Half{meshes[1], meshes[0], image}};
  } else if (charting() != Charting::None && other->charting() != Charting::None) {
    const std::array charts{Chart(forms[0], charting()), Chart(forms[1], other->charting())};
    *halves = {half_from(charts[0], charts[1], image), half_from(charts[1], charts[0], image)};
  } else {
    return nullptr;
  }
  return [halves](double t) { return t < 0.5 ? (*halves)[0].at(t) : (*halves)[1].at(1 - t); };
}

}  // namespace appl::stdlib
