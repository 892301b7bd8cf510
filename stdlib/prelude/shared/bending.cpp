// Outlines as plain coordinates, which modules can bend with arithmetic.
#include "runtime/frame/extent.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/prelude/morphing/likeness.hpp"
#include "stdlib/prelude/shapes/bent_image.hpp"
#include "stdlib/prelude/shapes/path.hpp"
#include "stdlib/prelude/shared/simulating.hpp"

namespace appl::stdlib {
namespace {

/// The same outline in short pieces, so that straight edges can curve.
Path in_short_pieces(const Path& path, double longest) {
  Path result;
  Point start;
  const auto add = [&](const Cubic& curve, bool straight) {
    const double run =
        length(curve[1] - curve[0]) + length(curve[2] - curve[1]) + length(curve[3] - curve[2]);
    const double parts = std::ceil(std::min(200.0, run / longest));
    for (double part = 1; part <= parts; ++part) {
      const double a = (part - 1) / parts;
      const double b = part / parts;
      const Cubic piece = part_of(curve, a, b);
      if (straight) {
        result.line_to(lerp(curve[0], curve[3], b));
      } else {
        result.cubic_to(piece[1], piece[2], piece[3]);
      }
    }
  };
  path.for_each([&](Path::Verb verb, const Point* at) {
    switch (verb) {
      case Path::Verb::Move: return result.move_to(start = *at);
      case Path::Verb::Line: return add({at[-1], at[-1], *at, *at}, true);
      case Path::Verb::Cubic: return add({at[-1], at[0], at[1], at[2]}, false);
      case Path::Verb::Close: add({at[-1], at[-1], start, start}, true); return result.close();
    }
  });
  return result;
}

/// Fills a group with paths that look like a picture. Each keeps the SCALE that its pen needs, and
/// has no other placement. Groups are kept only for their effects.
class Tracer {
public:
  Tracer(vm::Scene& scene, Picture& whole, double longest)
      : scene_(scene), whole_(whole), longest_(longest) {}

  void trace(Picture& picture, Picture& into) {
    const vm::Placement placed = vm::outline_placement(scene_, picture, whole_);
    if (placed.scale == 0) return;
    if (picture.content().is_outline())
      return dress(add_path(into, *vm::outline_of(scene_, picture), picture.style, placed),
                   picture);
    Picture& holder = has_effects(picture) ? add(into, vm::Group{}, placed.scale) : into;
    if (&holder != &into) dress(holder, picture);
    if (picture.has_ink() || picture.is_space()) return trace_ink(picture, holder);
    for (Picture* member : vm::shown_in(scene_, picture)) trace(*member, holder);
  }

private:
  static bool has_effects(const Picture& picture) {
    return picture.style.opacity < 1 || picture.clip || picture.matte || picture.style.finish;
  }

  /// It follows the order of drawing already.
  static void dress(Picture& copy, const Picture& original) {
    if (copy.is_group()) copy.style = original.style;
    copy.style.layer = 0;
    vm::change_setting(copy.style.finish, &vm::Finish::stand_in, 0);
    copy.clip = original.clip;
    copy.matte = original.matte;
  }

  template <typename Own>
  Picture& add(Picture& into, Own content, double scale) {
    Picture& made = scene_.make(std::move(content));
    made.set_origin(&into);
    made.place().scale = std::abs(scale) / vm::placement_in(into, whole_).scale;
    scene_.put(into, made);
    return made;
  }

  Picture& add_path(Picture& into, const Path& outline, const vm::Style& style,
                    const vm::Placement& placed) {
    const double scale = std::abs(placed.scale);
    const Transform change = scale_by(1 / scale) * vm::to_transform(placed);
    Picture& copy = add(into,
                        Freeform(std::make_shared<const Path>(
                            in_short_pieces(*transformed(outline, change), longest_ / scale))),
                        scale);
    copy.style = style;
    for (Paint* paint : {&copy.style.fill, &copy.style.stroke})
      *paint = carried(*paint, bounds(outline), change);
    return copy;
  }

  void add_image(Picture& into, const Node& node, const vm::Placement& placed) {
    BentImage bent;
    bent.image = node.image;
    bent.sharp = node.sharp;
    bent.path = BentImage::mesh_over(own_bounds(node), vm::to_transform(placed));
    add(into, std::move(bent), 1).style = {.fill = node.fill, .opacity = node.opacity};
  }

  /// For a kind that has no one outline, such as an instance, or text in several colours.
  void trace_ink(Picture& picture, Picture& into) {
    vm::Capturer capturer(scene_);
    capturer.add_alone(picture, false);
    const vm::Placement outer = vm::placement_in(picture, whole_);
    trace_nodes(capturer.nodes, outer, into);
  }

  void trace_nodes(std::span<const Node> nodes, const vm::Placement& outer, Picture& into) {
    for_each_tree(nodes, [&](Tree tree) {
      const Node& node = tree[0];
      if (node.space) vm::fail("a space cannot be bent");
      const Transform& own = node.transform;
      vm::Placement step{own({}), std::atan2(own.yx, own.xx), scale_of(own)};
      // Only an image is stretched by its groups.
      if (!keeps_shape(own) || determinant(own) < 0) step = {own({}), 0, 1, without_shift(own)};
      const vm::Placement placed = vm::compose(outer, step);
      if (placed.scale == 0 || (node.effects && node.effects->tint)) return;
      if (node.is_group) {
        Picture& holder = node.opacity < 1 ? add(into, vm::Group{}, placed.scale) : into;
        if (&holder != &into) holder.style.opacity = node.opacity;
        return trace_nodes(members_of(tree), placed, holder);
      }
      if (node.image) return add_image(into, node, placed);
      vm::Style style{.fill = node.fill,
                      .stroke = node.stroke,
                      .thickness = node.thickness,
                      .opacity = node.opacity,
                      .pen = node.pen};
      vm::change_setting(style.finish, &vm::Finish::even_odd, node.even_odd);
      add_path(into, *own_path(node), style, placed);
    });
  }

  vm::Scene& scene_;
  Picture& whole_;
  double longest_;
};

void trace_drawing(const Call& call) {
  constexpr double pieces_across = 64;
  vm::Scene& scene = call.machine.scene;
  Picture& likeness = likeness_of(call.machine, call.picture(0));
  if (vm::has_depth(scene, likeness)) vm::fail("a picture that is not flat cannot be bent");
  Picture& group = call.picture(1);
  group.set_stance(vm::settings(likeness.stance()));
  const double size = length(vm::bounds_in(scene, likeness, group).size());
  Tracer(scene, group, size / pieces_across + 1e-12).trace(likeness, group);
}

/// Each with the scale of its coordinates.
std::vector<std::pair<Picture*, double>> paths_of(const Call& call) {
  std::vector<std::pair<Picture*, double>> paths;
  for (Picture* each : call.machine.scene.reach(call.picture(0), vm::Scene::Reach::Groups)) {
    if (each->to<Freeform>())
      paths.emplace_back(each, vm::placement_in(*each, call.picture(0)).scale);
  }
  return paths;
}

Value coordinates(vm::Heap& heap, const std::vector<Point>& points) {
  return aggregate_of(heap, std::array{&Point::x, &Point::y}, [&](double Point::*axis) {
    return aggregate_of(heap, points, [&](Point point) { return point.*axis; });
  });
}

Value vertices(const Call& call) {
  std::vector<Point> points;
  for (const auto& [each, scale] : paths_of(call)) {
    for (const Point point : each->to<Freeform>()->path->points) points.push_back(point * scale);
  }
  return coordinates(call.machine.heap, points);
}

void bend(const Call& call) {
  const vm::Items& xs = call.list(1).items;
  const vm::Items& ys = call.list(2).items;
  std::size_t at = 0;
  for (const auto& [each, scale] : paths_of(call)) {
    const std::shared_ptr<const Path> path = each->to<Freeform>()->path;
    Path bent = *path;
    if (at + bent.points.size() > std::min(xs.size(), ys.size()))
      vm::fail("a warp must give as many coordinates as it is given");
    for (Point& point : bent.points) {
      point = Point{vm::to_finite(xs[at], "a warp"), vm::to_finite(ys[at], "a warp")} *
              (scale == 0 ? 1 : 1 / scale);
      ++at;
    }
    if (bent != *path)
      each->change<Freeform>().path = std::make_shared<const Path>(std::move(bent));
  }
}

}  // namespace

void install_bending(Library& library) {
  library.command("_TRACE P.0 into P.group", trace_drawing);
  library.function("_VERTICES(P.0)", vertices).gives(Kind::Aggregate);
  library.command("_BEND P.0 to XS and YS", bend);
}

}  // namespace appl::stdlib
