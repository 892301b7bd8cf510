// The solids that are made from other pictures, and follow them.
#include <numbers>

#include "runtime/frame/extent.hpp"
#include "runtime/frame/stroking.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/modules/space/dressing.hpp"
#include "stdlib/modules/space/round.hpp"
#include "stdlib/modules/space/sweeping.hpp"
#include "stdlib/prelude/shapes/courses.hpp"

namespace appl::stdlib {
namespace {

/// The coordinates that a picture's points are in.
Picture& frame_of(vm::Scene& scene, Picture& picture) {
  if (!picture.is_collection()) return picture.origin() ? *picture.origin() : picture;
  const std::vector<Picture*> leaders = vm::leaders_among(scene, picture);
  return leaders.empty() ? scene.system_origin() : *leaders[0]->origin();
}

/// One that is swept along the outlines of its source.
class Swept : public Round {
public:
  [[nodiscard]] Charting charting() const override {
    return course_.size() == 1 ? Charting::ByUvs : Charting::None;
  }

protected:
  bool has_news(vm::Scene& scene, Picture& /*picture*/) override {
    vm::Course now = sources().empty()
                         ? vm::Course()
                         : course_in(scene, *sources()[0], frame_of(scene, *sources()[0]));
    if (now == course_) return false;
    course_ = std::move(now);
    return true;
  }

  vm::Course course_;
};

struct Lathe final : SolidOf<Lathe, Swept> {
  static const vm::ContentKind& description() {
    static const vm::ContentKind kind = solid_kind<Lathe>(
        "lathe", "SOLID LATHE",
        with_sides(
            Lathe().sides,
            {vm::dimension("SWEEP", "sweep", vm::field<&Lathe::sweep>(),
                           "How far round a lathe's profile is turned. It starts as 360deg.")}));
    return kind;
  }
  Lathe() { sides = 96; }
  [[nodiscard]] double girth(const Form& /*form*/) const override {
    double widest = 0;
    for (const std::vector<Triple>& run : course_) {
      for (const Triple place : run) widest = std::max(widest, std::abs(place.x));
    }
    return widest;
  }
  Form build_with(vm::Scene& /*scene*/, int count) override {
    Outlines profile;
    for (const std::vector<Triple>& run : course_) {
      std::vector<Point>& outline = profile.emplace_back();
      for (const Triple place : run) outline.push_back({without_speck(place.x, 1), place.y});
      // Its faces must look outward, whichever way it was drawn.
      double swept = 0;
      for (std::size_t at = 1; at < run.size(); ++at)
        swept += std::pow(run[at].x + run[at - 1].x, 2) * (run[at].y - run[at - 1].y);
      if (swept < 0) std::ranges::reverse(outline);
    }
    return {finished(revolved(profile, count, sweep))};
  }

  double sweep = 2 * std::numbers::pi;
};

struct Tube final : SolidOf<Tube, Swept> {
  static const vm::ContentKind& description() {
    static const vm::ContentKind kind = solid_kind<Tube>(
        "tube", "SOLID TUBE",
        with_sides(Tube().sides, {vm::dimension("RADIUS", "radius", vm::field<&Tube::radius>())}));
    return kind;
  }
  Tube() { sides = 20; }
  [[nodiscard]] double girth(const Form& /*form*/) const override { return radius; }
  Form build_with(vm::Scene& /*scene*/, int count) override {
    Mesh mesh;
    for (const std::vector<Triple>& run : course_) add_pipe(Track(run).points, radius, count, mesh);
    return {finished(std::move(mesh))};
  }

  double radius = 0.05;
};

/// The ink of each shape of some nodes, with its colour.
std::vector<std::pair<Colour, Outlines>> inks_of(std::span<const Node> nodes) {
  std::vector<std::pair<Colour, Outlines>> inks;
  const auto add = [&](const Paint& paint, const Path& path, const Transform& transform,
                       bool even_odd) {
    Outlines outlines;
    for (Contour& contour : flatten(*transformed(path, transform), 1e-4))
      outlines.push_back(std::move(contour.points));
    inks.emplace_back(paint.gradient ? paint.gradient->colours[0] : paint.colour,
                      untangled(outlines, even_odd));
  };
  for_each_leaf(nodes, {}, [&](const Node& shape, const Transform& transform) {
    if (shape.space) vm::fail("only what is flat can be extruded");
    if (shape.fill.visible()) add(shape.fill, *own_path(shape), transform, shape.even_odd);
    if (!shape.stroke.visible() || shape.thickness <= 0) return;
    // Strokes are worked out in pixels.
    constexpr double pixels = 40;
    const double scale = pixels / shape.thickness;
    Pen pen = shape.pen ? *shape.pen : Pen{};
    for (double& dash : pen.dashes) dash *= scale;
    pen.dash_offset *= scale;
    add(shape.stroke,
        stroke_region(*transformed(*own_path(shape), scale_by(scale)), pen, pixels,
                      reach_of(shape, own_bounds(shape), scale_by(scale))),
        transform * scale_by(1 / scale), false);
  });
  return inks;
}

bool are_of_one_colour(const std::vector<std::pair<Colour, Outlines>>& inks) {
  return std::ranges::all_of(inks, [&](const auto& ink) { return ink.first == inks[0].first; });
}

struct Extrusion final : SolidOf<Extrusion> {
  static const vm::ContentKind& description() {
    static const vm::ContentKind kind = solid_kind<Extrusion>(
        "extrusion", "SOLID EXTRUSION",
        {vm::dimension("BREADTH", "breadth", vm::field<&Extrusion::breadth>(),
                       "The size of a cuboid, an extrusion or a terrain along its own z.")});
    return kind;
  }

  bool has_news(vm::Scene& scene, Picture& /*picture*/) override {
    if (sources().empty()) return false;
    Picture& flat = *sources()[0];
    vm::Capturer capturer(scene);
    if (flat.is_placeless()) {
      capturer.add_linked(flat);
    } else {
      capturer.add_alone(flat, false);
      if (!capturer.nodes.empty())
        capturer.nodes[0].transform =
            without_shift(vm::to_transform(flat.placement())) * capturer.nodes[0].transform;
    }
    if (look_alike(capturer.nodes, nodes)) return false;
    nodes = std::move(capturer.nodes);
    slab = nullptr;
    return true;
  }

  Form build(vm::Scene& /*scene*/, Picture& /*picture*/) override {
    if (!slab) slab = finished(slab_of(inks_of(nodes)));
    return {slab, {1, 1, breadth}};
  }

  /// Of several colours, each stands a hair proud of the last, so that it shows where they overlap.
  static Mesh slab_of(const std::vector<std::pair<Colour, Outlines>>& inks) {
    Mesh mesh;
    Outlines alike;
    for (std::size_t at = 0; at < inks.size(); ++at) {
      std::ranges::copy(inks[at].second, std::back_inserter(alike));
      if (at + 1 < inks.size() && inks[at + 1].first == inks[at].first) continue;
      const bool is_whole = mesh.points.empty() && at + 1 == inks.size();
      add_slab(
          untangled(std::exchange(alike, {}), false),
          0.5 + (is_whole ? 0 : 0.01 * static_cast<double>(at) / static_cast<double>(inks.size())),
          mesh);
      if (!is_whole) mesh.colours.resize(mesh.points.size(), inks[at].first);
    }
    add_plain_uvs(mesh);
    // So that DRAW goes from left to right.
    std::ranges::stable_sort(mesh.faces, {}, [&](const Mesh::Face& face) {
      return std::max({mesh.points[face[0]][0], mesh.points[face[1]][0], mesh.points[face[2]][0]});
    });
    return mesh;
  }

  double breadth = 0.2;
  std::vector<Node> nodes;
  std::shared_ptr<const Mesh> slab;
};

/// It stands in for its source, which is hidden.
template <typename Own>
Picture& make_follower(const Call& call, Own solid, Point at) {
  vm::Scene& scene = call.machine.scene;
  Picture& source = call.picture(1);
  call.machine.bindings.refresh(source, vm::Geometry);
  solid.set_sources(std::array{&source});
  Picture& made = scene.make_in(call.machine.context(), std::move(solid), at);
  scene.set_hidden(source, true);
  return made;
}

Value new_tube(const Call& call) {
  Picture& made = make_follower(call, Tube(), {});
  vm::place_as(made, frame_of(call.machine.scene, call.picture(1)), *made.origin());
  return &made;
}

Value new_extrusion(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  Picture& flat = call.picture(1);
  if (vm::has_depth(scene, flat)) vm::fail("only what is flat can be extruded");
  call.machine.unfolding.update(flat);
  Extrusion extrusion;
  if (call.given(2)) extrusion.breadth = extent(call, 2);
  Picture& made = make_follower(call, std::move(extrusion), {});
  const Triple place = vm::triple_in(scene, flat, *made.origin());
  made.place().at = {place.x, place.y};
  made.set_stance({.z = place.z, .tilt = vm::settings(flat.stance()).tilt});
  auto& own = made.change<Extrusion>();
  own.has_news(scene, made);
  const auto inks = inks_of(own.nodes);
  if (!inks.empty())
    made.style.fill.colour = are_of_one_colour(inks) ? inks[0].first : Colour{1, 1, 1};
  return &made;
}

}  // namespace

void install_followers(Library& library) {
  for (const vm::ContentKind* kind :
       {&Lathe::description(), &Tube::description(), &Extrusion::description()})
    library.kind(*kind);
  library
      .maker("NEWLATHE P.0 from P.profile at x,y = 0,0",
             [](const Call& call) -> Value { return &make_follower(call, Lathe(), call.point(2)); })
      .constructs()
      .help(
          "Makes the solid that an outline sweeps as it turns about the line x = 0. It follows "
          "the\nprofile, which it hides.");
  library.maker("NEWTUBE P.0 along P.path", new_tube)
      .constructs()
      .help(
          "Makes a pipe along a line or an outline, with a RADIUS of 0.05. It follows the "
          "path,\nwhich it hides.");
  library.maker("NEWEXTRUSION P.0 from P.flat by breadth = 0.2", new_extrusion)
      .constructs()
      .help(
          "Makes a slab with the shape, place and colours of a flat picture, such as a text. "
          "It\nfollows that shape, and hides the picture.");
}

}  // namespace appl::stdlib
