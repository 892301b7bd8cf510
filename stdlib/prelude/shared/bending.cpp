// Outlines as plain coordinates, which modules can bend with arithmetic.
#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/outline.hpp"
#include "stdlib/prelude/shared/simulating.hpp"

namespace appl::stdlib {
namespace {

using Cubic = std::array<Point, 4>;

/// The polar form of a cubic, whose values are the control points of its parts.
Point blossom(const Cubic& curve, double a, double b, double c) {
  const auto level = [&](std::size_t at) {
    return lerp(lerp(curve[at], curve[at + 1], a), lerp(curve[at + 1], curve[at + 2], a), b);
  };
  return lerp(level(0), level(1), c);
}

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
      straight ? result.line_to(lerp(curve[0], curve[3], b))
               : result.cubic_to(blossom(curve, a, a, b), blossom(curve, a, b, b),
                                 blossom(curve, b, b, b));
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

/// Fills a group with paths that look like the picture's shapes.
void trace(const Call& call) {
  constexpr double pieces_across = 64;
  vm::Scene& scene = call.machine.scene;
  Picture& group = call.picture(1);
  call.machine.bindings.refresh(call.picture(0), vm::Geometry);
  const double size = length(bounds(vm::outlines_in(scene, call.picture(0), group)).size());
  std::vector<Picture*> copies;
  vm::for_each_shape(
      scene, call.picture(0), group, [&](Picture& shape, const Transform& transform) {
        const auto* rectangle = std::get_if<vm::Rectangle>(&shape.shape);
        if (rectangle && rectangle->image) vm::fail("an image cannot be bent");
        const auto outline = vm::outline_of(scene, shape);
        Path placed;
        append(placed, *outline, transform);
        auto path =
            std::make_shared<const Path>(in_short_pieces(placed, size / pieces_across + 1e-12));
        scene.heap.charge(path->points.size() * sizeof(Point));
        Picture& copy = *copies.emplace_back(&scene.make(vm::Freeform{std::move(path)}));
        copy.origin = &group;
        copy.style = shape.style;
        copy.style.thickness *= scale_of(transform);
        for (Paint* paint : {&copy.style.fill, &copy.style.stroke})
          *paint = carried(*paint, bounds(*outline), transform);
      });
  for (Picture* copy : copies) scene.put(group, *copy);
}

std::vector<Picture*> paths_of(const Call& call) {
  std::vector<Picture*> paths;
  for (const Value member : call.list(0).items) {
    if (member.as<Picture>().is<vm::Freeform>()) paths.push_back(&member.as<Picture>());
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
  for (Picture* each : paths_of(call)) {
    const std::vector<Point>& own = std::get<vm::Freeform>(each->shape).path->points;
    points.insert(points.end(), own.begin(), own.end());
  }
  return coordinates(call.machine.heap, points);
}

void bend(const Call& call) {
  const vm::Items& xs = call.list(1).items;
  const vm::Items& ys = call.list(2).items;
  std::size_t at = 0;
  for (Picture* each : paths_of(call)) {
    auto& path = std::get<vm::Freeform>(each->shape).path;
    Path bent = *path;
    if (at + bent.points.size() > std::min(xs.size(), ys.size()))
      vm::fail("a warp must give as many coordinates as it is given");
    for (Point& point : bent.points) {
      point = {vm::to_finite(xs[at], "a warp"), vm::to_finite(ys[at], "a warp")};
      ++at;
    }
    if (bent == *path) continue;
    path = std::make_shared<const Path>(std::move(bent));
    each->outline.reset();
  }
}

}  // namespace

void install_bending(Library& library) {
  library.command("_TRACE P.0 into P.group", trace);
  library.function("_VERTICES(P.0)", vertices).gives(Kind::Aggregate);
  library.command("_BEND P.0 to XS and YS", bend);
}

}  // namespace appl::stdlib
