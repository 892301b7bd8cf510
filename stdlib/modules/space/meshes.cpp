// Meshes from the points of a script: in a grid for a surface, or with a list of faces.
#include <map>

#include "runtime/frame/stopping.hpp"
#include "runtime/picture/depth.hpp"
#include "stdlib/modules/space/dressing.hpp"
#include "stdlib/modules/space/solid.hpp"
#include "stdlib/modules/space/sweeping.hpp"
#include "stdlib/prelude/shared/simulating.hpp"

namespace appl::stdlib {
namespace {

struct Surface final : SolidOf<Surface, Moulded> {
  static const vm::ContentKind& description() {
    static const vm::ContentKind kind = solid_kind<Surface>(
        "surface", "SOLID SURFACE", {sides_row(vm::field<&Surface::sides>(), 1)});
    return kind;
  }
  [[nodiscard]] Charting charting() const override { return Charting::ByUvs; }
  [[nodiscard]] std::size_t bytes() const override { return Moulded::bytes(); }

  double sides = 48;
};

/// A surface's points, which a script gives a row at a time.
struct Grid : vm::Object {
  Grid() : Object(Type::Opaque) {}
  std::size_t trace(vm::Heap& /*heap*/) override { return points.size() * sizeof(Mesh::Vector); }

  std::vector<Mesh::Vector> points;
  std::vector<bool> is_there;
  std::vector<bool> is_rim;  ///< It was in a hole, and has been moved to the edge of that.
  std::uint32_t columns = 0;
  Placing from_data;
  std::optional<Extent> limits;
};

/// A frame, unless it is empty, is a Placing for the points, and the corner of a box to cut them
/// to.
Value new_grid(const Call& call) {
  auto& grid = call.machine.heap.make<Grid>();
  const vm::Items& frame = call.list(0).items;
  if (frame.empty()) return &grid;
  const auto part = [&](std::size_t at) {
    return vm::to_triple(row_of(call, call[0], 5)[at], call.word);
  };
  grid.from_data = {part(0), part(1), part(2), part(3)};
  grid.limits = {part(4) * -1, part(4)};
  return &grid;
}

/// A number is the z at that x and y. NONE, and what is not finite, leave a hole.
void set_grid_point(Grid& grid, std::size_t index, Value value, Point at) {
  Triple place{Box::far, 0, 0};
  if (value.is_number()) {
    place = {at.x, at.y, value.number()};
  } else if (vm::is_triple(value)) {
    const vm::Items& parts = value.as<vm::Aggregate>().items;
    const auto part = [&](std::size_t axis) {
      return parts[axis].is_none() ? Box::far : vm::to_number(parts[axis], "a surface");
    };
    place = {part(0), part(1), part(2)};
  } else if (!value.is_none()) {
    vm::fail_kind(value, "a surface", "a height or [x, y, z] at each place");
  }
  place = grid.from_data(place);
  grid.is_there[index] = norm(place) < 1e15;
  grid.points[index] = narrowed(grid.is_there[index] ? place : Triple{});
}

void add_grid_row(const Call& call) {
  auto& grid = static_cast<Grid&>(*call[0].object());
  const vm::Items& row = call.list(1).items;
  if (grid.points.empty()) grid.columns = static_cast<std::uint32_t>(row.size());
  if (row.size() != grid.columns || row.size() != call.list(2).items.size())
    vm::fail(
        fmt::format("the rows of a surface must be equally long, but one has {} and another {}",
                    grid.columns, row.size()));
  check_triangles(2.0 * static_cast<double>(grid.points.size()));
  call.machine.heap.charge(row.size() * sizeof(Mesh::Vector));
  const std::size_t first = grid.points.size();
  grid.points.resize(first + row.size());
  grid.is_there.resize(grid.points.size());
  grid.is_rim.resize(grid.points.size());
  for (std::size_t at = 0; at < row.size(); ++at)
    set_grid_point(grid, first + at, row[at],
                   {vm::to_finite(call.list(2).items[at], call.word), call.finite(3)});
}

/// For each point of a hole that is next to the surface: its index, its column and row, those of a
/// neighbour that is there, and 1 if the surface goes on at its other side too. All are from 0.
Value points_by_rims(const Call& call) {
  const auto& grid = static_cast<Grid&>(*call[0].object());
  const std::int64_t columns = grid.columns;
  const std::int64_t count = std::ssize(grid.points);
  const auto is_there = [&](std::int64_t column, std::int64_t row) {
    return column >= 0 && column < columns && row >= 0 && row * columns < count &&
           grid.is_there[row * columns + column];
  };
  constexpr std::array<std::array<int, 2>, 8> ways{
      {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
  std::vector<std::array<std::int64_t, 6>> found;
  for (std::int64_t at = 0; at < count; ++at) {
    if (grid.is_there[at]) continue;
    const std::int64_t column = at % columns, row = at / columns;
    const auto* way = std::ranges::find_if(
        ways, [&](const auto& step) { return is_there(column + step[0], row + step[1]); });
    if (way == ways.end()) continue;
    const auto [across, upward] = *way;
    found.push_back({at, column, row, column + across, row + upward,
                     is_there(column - across, row - upward) ? 1 : 0});
  }
  vm::Heap& heap = call.machine.heap;
  return aggregate_of(heap, found, [&](const auto& each) {
    return aggregate_of(heap, each,
                        [](std::int64_t number) { return Value(static_cast<double>(number)); });
  });
}

void move_to_rim(const Call& call) {
  auto& grid = static_cast<Grid&>(*call[0].object());
  const auto index = static_cast<std::size_t>(call.finite(1));
  set_grid_point(grid, index, call[2], call.point(3));
  grid.is_rim[index] = true;
}

/// Where its borders meet, at a seam or a pole, the normals are shared. Gives those points.
std::vector<bool> smooth_seams(std::uint32_t columns, Mesh& mesh) {
  Extent extent;
  for (const Mesh::Vector& point : mesh.points) extent.include(widened(point));
  const double fineness = 3e4 / std::max(norm(extent.size()), 1e-30);
  std::map<std::array<double, 3>, std::vector<std::uint32_t>> places;
  for (std::uint32_t at = 0; at < mesh.points.size(); ++at) {
    if (at >= columns && at + columns < mesh.points.size() && (at + 1) % columns > 1) continue;
    const Triple place = widened(mesh.points[at]) * fineness + Triple{0.31, 0.27, 0.43};
    places[{std::floor(place.x), std::floor(place.y), std::floor(place.z)}].push_back(at);
  }
  std::vector<bool> is_seam(mesh.points.size());
  for (const auto& [place, points] : places) {
    if (points.size() < 2) continue;
    Triple sum;
    for (const std::uint32_t at : points)
      sum = sum + widened(mesh.normals[at]) *
                      std::copysign(1.0, dot(sum, widened(mesh.normals[at])) + 0.0);
    for (const std::uint32_t at : points) {
      const double agreement = dot(unit(sum), unit(widened(mesh.normals[at]), unit(sum)));
      mesh.points[at] = mesh.points[points[0]];
      is_seam[at] = std::abs(agreement) > crease_cosine;
      if (is_seam[at]) mesh.normals[at] = narrowed(sum * agreement);
    }
  }
  return is_seam;
}

void add_grid_lines(const Grid& grid, const std::vector<bool>& is_seam, Mesh& mesh) {
  constexpr std::uint32_t most_lines = 24;
  const std::uint32_t columns = grid.columns;
  const auto rows = static_cast<std::uint32_t>(mesh.points.size()) / columns;
  std::vector<std::uint32_t> inner;
  const auto add = [&](std::uint32_t lines, std::uint32_t apart, std::uint32_t count,
                       std::uint32_t step) {
    const std::uint32_t spacing = (lines - 2) / most_lines + 1;
    for (std::uint32_t line = 0; line < lines; ++line) {
      const bool is_end = line == 0 || line + 1 == lines;
      if (is_end || line % spacing == 0)
        add_run(line * apart, count, step,
                is_end && !is_seam[line * apart + count / 2 * step] ? mesh.lines : inner);
    }
  };
  add(rows, columns, columns, 1);
  add(columns, 1, rows, columns);
  mesh.creases = static_cast<std::uint32_t>(mesh.lines.size());
  for (std::size_t at = 0; at < inner.size(); ++at) {
    const auto is_rim = [&](std::size_t place) {
      return inner[place] != Mesh::pen_up && grid.is_rim[inner[place]];
    };
    if (at > 0 && is_rim(at - 1) && is_rim(at)) mesh.lines.push_back(Mesh::pen_up);
    mesh.lines.push_back(inner[at]);
  }
  std::ranges::replace_if(
      mesh.lines, [&](std::uint32_t at) { return at != Mesh::pen_up && !grid.is_there[at]; },
      Mesh::pen_up);
}

Mesh mesh_of(Grid& grid) {
  const std::uint32_t columns = grid.columns;
  const std::uint32_t rows =
      columns == 0 ? 0 : static_cast<std::uint32_t>(grid.points.size()) / columns;
  if (std::min(rows, columns) < 2) vm::fail("a surface needs at least two rows of two");
  const auto some = static_cast<std::size_t>(
      std::find(grid.is_there.begin(), grid.is_there.end(), true) - grid.is_there.begin());
  if (some == grid.points.size()) return {};
  Mesh mesh{.points = std::move(grid.points)};
  mesh.normals.resize(mesh.points.size());
  mesh.uvs.reserve(mesh.points.size());
  mesh.faces.reserve(2 * mesh.points.size());
  for (std::uint32_t at = 0; at < mesh.points.size(); ++at) {
    allow_stop_at(at);
    const std::uint32_t column = at % columns;
    const std::uint32_t row = at / columns;
    mesh.uvs.push_back(
        {static_cast<float>(column / (columns - 1.0)), static_cast<float>(row / (rows - 1.0))});
    if (!grid.is_there[at]) mesh.points[at] = mesh.points[some];
    if (column == 0 || row == 0) continue;
    const std::uint32_t below = at - columns;
    for (const Mesh::Face& face :
         {Mesh::Face{below - 1, below, at}, Mesh::Face{below - 1, at, at - 1}}) {
      if (!std::ranges::all_of(face, [&](std::uint32_t corner) { return grid.is_there[corner]; }))
        continue;
      if (std::ranges::all_of(face, [&](std::uint32_t corner) { return grid.is_rim[corner]; }))
        continue;
      mesh.faces.push_back(face);
      const Triple normal = face_normal(mesh, face);
      for (const std::uint32_t corner : face)
        mesh.normals[corner] = narrowed(widened(mesh.normals[corner]) + normal);
    }
  }
  add_grid_lines(grid, smooth_seams(columns, mesh), mesh);
  for (Mesh::Vector& normal : mesh.normals) normal = narrowed(unit(widened(normal)));
  return mesh;
}

void shape_surface(const Call& call) {
  auto& grid = static_cast<Grid&>(*call[1].object());
  Mesh mesh = mesh_of(grid);
  if (grid.limits) cut_to(*grid.limits, mesh);
  call.machine.heap.charge(bytes_of(mesh));
  changed_content<Surface>(call).mesh = finished(std::move(mesh));
}

Mesh mesh_from(const Call& call) {
  Mesh mesh;
  for (const Value point : call.list(1).items)
    mesh.points.push_back(narrowed(vm::to_triple(point, "each point of a mesh")));
  mesh = *finished(std::move(mesh));
  for (const Value face : call.list(2).items) {
    allow_stop();
    if (!face.is_aggregate() || face.as<vm::Aggregate>().items.size() < 3)
      vm::fail_kind(face, "each face of a mesh", "the positions of three points or more");
    std::vector<std::uint32_t> corners;
    for (const Value corner : face.as<vm::Aggregate>().items) {
      const double position = vm::to_finite(corner, "each face of a mesh");
      if (position < 1 || position > static_cast<double>(mesh.points.size()) ||
          position != std::round(position))
        vm::fail(
            fmt::format("a face has the corner {}, but this mesh's points are numbered 1 to {}",
                        position, mesh.points.size()));
      corners.push_back(static_cast<std::uint32_t>(position) - 1);
    }
    add_polygon(corners, mesh);
  }
  add_normals(mesh);
  add_plain_uvs(mesh);
  return mesh;
}

}  // namespace

void install_meshes(Library& library) {
  library.kind(Surface::description(), "NEW_SURFACE");
  library.kind(Moulded::description(), "NEW_MESH");
  library.function("_GRID(FRAME)", new_grid).gives(Kind::Scalar);
  library.command("_ADDROW grid with PLACES across XS at y", add_grid_row);
  library.function("_BYRIMS(grid)", points_by_rims).gives(Kind::Aggregate);
  library.command("_TORIM grid at index with $value over x,y", move_to_rim);
  library.command("_SHAPESURFACE P.0 from grid", shape_surface);
  library.command("_SHAPEMESH P.0 through POINTS with FACES", [](const Call& call) {
    const std::shared_ptr<const Mesh> mesh = finished(mesh_from(call));
    call.machine.heap.charge(bytes_of(*mesh));
    changed_content<Moulded>(call).mesh = mesh;
  });
}

}  // namespace appl::stdlib
