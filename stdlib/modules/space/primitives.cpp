// The solids that a few numbers describe.
#include <numbers>

#include "runtime/frame/path.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/modules/space/dressing.hpp"
#include "stdlib/modules/space/round.hpp"
#include "stdlib/modules/space/sweeping.hpp"

namespace appl::stdlib {
namespace {

using std::numbers::pi;

/// `what` is unlike that of any other mesh that is built here.
template <typename Build>
std::shared_ptr<const Mesh> shared_mesh(vm::Scene& scene, std::array<double, 3> what, Build build) {
  constexpr std::size_t worth_sweeping = 1024;
  if (scene.shared_meshes.size() % worth_sweeping == worth_sweeping - 1)
    std::erase_if(scene.shared_meshes, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<const Mesh> mesh = scene.shared_meshes[what].lock();
  if (!mesh) scene.shared_meshes[what] = mesh = finished(build());
  return mesh;
}

enum class Sort : std::uint8_t {
  Sphere,
  Cylinder,
  Cone,
  Torus,
  Arrow,
  Cube,
  Cuboid,
  Tetrahedron,
  Octahedron,
  Dodecahedron,
  Icosahedron
};
constexpr std::size_t sorts = 11;

/// Its seam is at the back, so that the middle of a texture faces the front.
template <typename Profile>
std::shared_ptr<const Mesh> round_mesh(vm::Scene& scene, Sort shape, int sides, double proportion,
                                       Profile profile) {
  return shared_mesh(scene, {static_cast<double>(shape), 1.0 * sides, proportion}, [&] {
    Mesh mesh =
        revolved({profile()}, sides, 2 * pi, shape == Sort::Cylinder || shape == Sort::Cone);
    for (std::vector<Mesh::Vector>* vectors : {&mesh.points, &mesh.normals}) {
      for (Mesh::Vector& v : *vectors) v = {v[2], v[1], -v[0]};
    }
    return mesh;
  });
}

std::vector<Point> arc_points(Point centre, double radius, double from, double to, int pieces) {
  std::vector<Point> points;
  for (int at = 0; at <= pieces; ++at)
    points.push_back(centre + direction(std::lerp(from, to, 1.0 * at / pieces)) * radius);
  return points;
}

/// Its rows are closer toward its point, where the normals change quickly.
std::vector<Point> cone_profile() {
  std::vector<Point> points{{0, -0.5}};
  for (const double radius : {1.0, 0.5, 0.25, 0.1, 0.03, 0.0})
    points.push_back({radius, 0.5 - radius});
  return points;
}

/// Its faces are those of the hull of its corners. A texture covers each, upright.
Mesh convex_mesh(const std::vector<Triple>& corners, std::span<const Triple> normals) {
  Mesh mesh;
  for (const Triple way : normals) {
    const Triple normal = unit(way);
    const double level = dot(
        normal, std::ranges::max(corners, {}, [&](Triple corner) { return dot(normal, corner); }));
    const Triple across =
        std::abs(normal.y) == 1 ? Triple{1, 0, 0} : unit(cross({0, 1, 0}, normal));
    const auto flat = [&](Triple corner) {
      return Point{dot(corner, across), dot(corner, cross(normal, across))};
    };
    std::vector<Triple> own = corners;
    std::erase_if(own, [&](Triple corner) { return dot(normal, corner) < level - 1e-9; });
    std::ranges::sort(own, {},
                      [&](Triple corner) { return std::atan2(flat(corner).y, flat(corner).x); });
    Box box;
    for (const Triple corner : own) box.include(flat(corner));
    std::vector<std::uint32_t> face;
    for (const Triple corner : own) {
      const Point place = flat(corner) - box.low;
      face.push_back(static_cast<std::uint32_t>(mesh.points.size()));
      mesh.points.push_back(narrowed(corner));
      mesh.normals.push_back(narrowed(normal));
      mesh.uvs.push_back(
          {static_cast<float>(place.x / box.size().x), static_cast<float>(place.y / box.size().y)});
    }
    add_polygon(face, mesh);
  }
  add_edges(mesh);
  return mesh;
}

/// Each with every choice of signs, and with its numbers passed round, at a distance of 1.
std::vector<Triple> variations_of(std::initializer_list<Triple> seeds) {
  std::vector<Triple> all;
  for (const Triple seed : seeds) {
    for (Triple corner : corners_of({unit(seed) * -1, unit(seed)})) {
      for (int turn = 0; turn < 3; ++turn, corner = {corner.y, corner.z, corner.x}) {
        if (std::ranges::count(all, corner) == 0) all.push_back(corner);
      }
    }
  }
  return all;
}

std::shared_ptr<const Mesh> regular_mesh(vm::Scene& scene, Sort shape) {
  return shared_mesh(scene, {static_cast<double>(shape)}, [shape] {
    constexpr double golden = std::numbers::phi;
    const std::vector<Triple> six = variations_of({{1, 0, 0}});
    const std::vector<Triple> twelve = variations_of({{0, 1, golden}});
    const std::vector<Triple> twenty = variations_of({{1, 1, 1}, {0, golden, 1 / golden}});
    const std::array<Triple, 8> cube = corners_of({{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}});
    if (shape == Sort::Cube) return convex_mesh({cube.begin(), cube.end()}, six);
    if (shape == Sort::Octahedron) return convex_mesh(six, cube);
    if (shape == Sort::Dodecahedron) return convex_mesh(twenty, twelve);
    if (shape == Sort::Icosahedron) return convex_mesh(twelve, twenty);
    std::vector<Triple> four{{0, 1, 0}};
    for (const double angle : {0.0, 2 * pi / 3, 4 * pi / 3})
      four.push_back(to_placing(turn_around({0, 1, 0}, angle))({0, -1.0 / 3, std::sqrt(8.0) / 3}));
    return convex_mesh(four, std::array{four[0] * -1, four[1] * -1, four[2] * -1, four[3] * -1});
  });
}

/// One class serves them all, with a table of rows for each.
class Primitive final : public Round {
public:
  explicit Primitive(Sort sort = Sort::Sphere) : sort_(sort) {}
  static const std::array<vm::ContentKind, sorts>& descriptions();

  [[nodiscard]] const vm::ContentKind& kind() const override {
    return descriptions()[static_cast<std::size_t>(sort_)];
  }
  [[nodiscard]] std::unique_ptr<Content> copy() const override {
    return std::make_unique<Primitive>(*this);
  }
  [[nodiscard]] std::size_t bytes() const override { return sizeof(*this) + held_bytes(); }
  [[nodiscard]] Charting charting() const override {
    return sort_ == Sort::Torus || sort_ == Sort::Arrow ? Charting::ByUvs : Charting::FromCentre;
  }

  bool resize(double Point::*axis, double size) override {
    const bool is_upright = sort_ == Sort::Cylinder || sort_ == Sort::Cone ||
                            sort_ == Sort::Arrow || sort_ == Sort::Cuboid;
    if (is_upright && axis == &Point::y) {
      height = size;
    } else if (sort_ == Sort::Cube || sort_ == Sort::Cuboid) {
      width = size;
    } else if (sort_ <= Sort::Cone) {
      radius = size / 2;
    } else {
      return false;
    }
    return true;
  }

  double radius = 0.5;
  double width = 1, height = 1, breadth = 1;
  double tube_radius = 0.15;
  double shaft_radius = 0.02;

private:
  [[nodiscard]] double girth(const Form& form) const override {
    return sort_ <= Sort::Arrow ? form.size.x * form.mesh->extent.high.x : 0;
  }

  Form build_with(vm::Scene& scene, int count) override {
    const int halves = std::max(count / 2, 2);
    const auto round = [&](double proportion, const auto& profile, Triple size) {
      return Form{round_mesh(scene, sort_, count, proportion, profile), size};
    };
    switch (sort_) {
      case Sort::Sphere:
        return round(0, [&] { return arc_points({}, 1, -pi / 2, pi / 2, halves); },
                     {radius, radius, radius});
      case Sort::Cylinder:
        return round(0,
                     [] {
                       return std::vector<Point>{{0, -0.5}, {1, -0.5}, {1, 0.5}, {0, 0.5}};
                     },
                     {radius, height, radius});
      case Sort::Cone: return round(0, cone_profile, {radius, height, radius});
      case Sort::Torus: {
        const double size = std::max(radius + tube_radius, 1e-12);
        const double share = tube_radius / size;
        return round(share,
                     [&] {
                       return arc_points({1 - share, 0}, share, -pi, pi, std::max(halves, 3));
                     },
                     {size, size, size});
      }
      case Sort::Arrow: {
        const double head = std::min(8 * shaft_radius / std::max(height, 1e-12), 0.6);
        return round(
            head,
            [&] {
              return std::vector<Point>{{0, 0}, {1, 0}, {1, 1 - head}, {2.8, 1 - head}, {0, 1}};
            },
            {shaft_radius, height, shaft_radius});
      }
      case Sort::Cube: return {regular_mesh(scene, sort_), {width, width, width}};
      case Sort::Cuboid: return {regular_mesh(scene, Sort::Cube), {width, height, breadth}};
      default: return {regular_mesh(scene, sort_), {radius, radius, radius}};
    }
  }

  Sort sort_;
};

template <Sort sort>
vm::ContentKind primitive_kind(std::string_view name, std::string_view types,
                               std::vector<vm::Attribute> rows) {
  vm::ContentKind kind = solid_kind<Primitive>(name, types, std::move(rows), true);
  kind.make = []() -> std::unique_ptr<vm::Content> { return std::make_unique<Primitive>(sort); };
  return kind;
}

const std::array<vm::ContentKind, sorts>& Primitive::descriptions() {
  static const std::array kinds = [] {
    const vm::Attribute radius = vm::dimension("RADIUS", "radius", vm::field<&Primitive::radius>());
    const vm::Attribute width = vm::dimension("", "width", vm::field<&Primitive::width>());
    const vm::Attribute height = vm::dimension("", "height", vm::field<&Primitive::height>());
    const double sides = Primitive().sides;
    const vm::Attribute breadth =
        vm::dimension("BREADTH", "breadth", vm::field<&Primitive::breadth>());
    const vm::Attribute tube = vm::dimension(
        "TUBERADIUS", "tubeRadius", vm::field<&Primitive::tube_radius>(),
        "The radius of a torus's tube. Its RADIUS is that of the ring through the middle of that.");
    return std::array{
        primitive_kind<Sort::Sphere>("sphere", "SOLID SPHERE", with_sides(sides, {radius})),
        primitive_kind<Sort::Cylinder>("cylinder", "SOLID CYLINDER",
                                       with_sides(sides, {radius, height})),
        primitive_kind<Sort::Cone>("cone", "SOLID CONE", with_sides(sides, {radius, height})),
        primitive_kind<Sort::Torus>("torus", "SOLID TORUS", with_sides(sides, {radius, tube})),
        primitive_kind<Sort::Arrow>(
            "solid arrow", "SOLID SOLIDARROW",
            with_sides(sides,
                       {vm::dimension("RADIUS", "radius", vm::field<&Primitive::shaft_radius>()),
                        height})),
        primitive_kind<Sort::Cube>("cube", "SOLID CUBE", {width}),
        primitive_kind<Sort::Cuboid>("cuboid", "SOLID CUBOID", {width, height, breadth}),
        primitive_kind<Sort::Tetrahedron>("tetrahedron", "SOLID TETRAHEDRON", {radius}),
        primitive_kind<Sort::Octahedron>("octahedron", "SOLID OCTAHEDRON", {radius}),
        primitive_kind<Sort::Dodecahedron>("dodecahedron", "SOLID DODECAHEDRON", {radius}),
        primitive_kind<Sort::Icosahedron>("icosahedron", "SOLID ICOSAHEDRON", {radius})};
  }();
  return kinds;
}

Value new_solid_arrow(const Call& call) {
  const Triple start = call.triple(1);
  const Triple run = call.triple(4) - start;
  auto arrow = std::make_unique<Primitive>(Sort::Arrow);
  arrow->height = norm(run);
  Picture& made = make_solid(call, std::move(arrow), 1);
  const Triple axis = cross({0, 1, 0}, run);
  made.set_stance({.z = start.z, .tilt = turn_around(axis, std::atan2(norm(axis), run.y))});
  return &made;
}

}  // namespace

void install_primitives(Library& library) {
  constexpr std::array<const char*, sorts> helps{
      "Makes a ball, with a RADIUS of 0.5.",
      "Makes an upright cylinder, with a RADIUS of 0.5 and a HEIGHT of 1.",
      "Makes a cone with its point upward, with a RADIUS of 0.5 and a HEIGHT of 1.",
      "Makes a ring that lies level, with a RADIUS of 0.5 and a TUBERADIUS of 0.15.",
      "Makes an arrow that is lit as a solid is. Its RADIUS is its shaft's, and its HEIGHT is its "
      "length.",
      "Makes a cube, with a WIDTH of 1.",
      "Makes a box with a WIDTH, a HEIGHT and a BREADTH, which are each 1 at first.",
      "Makes the regular solid with 4 faces. Its corners are a RADIUS from its centre.",
      "Makes the regular solid with 8 faces.",
      "Makes the regular solid with 12 faces.",
      "Makes the regular solid with 20 faces."};
  for (std::size_t at = 0; at < sorts; ++at) {
    const vm::ContentKind& kind = Primitive::descriptions()[at];
    library.kind(kind);
    const std::string word =
        fmt::format("NEW{} P.0", kind.own_types.substr(kind.own_types.find(' ') + 1));
    const auto make = [sort = static_cast<Sort>(at)](const Call& call) -> Value {
      return &make_solid(call, std::make_unique<Primitive>(sort), 1);
    };
    if (static_cast<Sort>(at) == Sort::Arrow) {
      library.maker(word + " from x1,y1,z1 to x2,y2,z2", new_solid_arrow)
          .constructs()
          .help(helps[at]);
    } else {
      library.maker(word + " at x,y = 0,0", make).constructs().help(helps[at]);
    }
  }
}

}  // namespace appl::stdlib
