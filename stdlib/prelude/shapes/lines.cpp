// Making lines, arrows, curves and polygons, and their POINTS.
#include "runtime/frame/path.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/prelude/shapes/polyline.hpp"

namespace appl::stdlib {
namespace {

using Form = Polyline::Form;

/// A NONE among the pairs lifts the pen.
void take_pairs(const Call& call, std::size_t index, Polyline& line) {
  std::vector<Point> points;
  std::vector<std::size_t> breaks;
  for (const Value pair : call.list(index).items) {
    if (pair.is_none()) {
      breaks.push_back(points.size());
    } else {
      points.push_back(vm::to_pair(pair, call.word));
    }
  }
  line.points = std::move(points);
  line.breaks = std::move(breaks);
}

double first_smoothness(Form form) { return form == Form::Curve ? 1 : 0; }

/// A line or curve is placed at its start, and a polygon at its centre.
Value from_points(const Call& call, Polyline line) {
  Box box;
  for (const Point point : line.points) box.include(point);
  const Point place = line.form == Form::Polygon || box.empty() ? box.centre() : line.points[0];
  for (Point& point : line.points) point = point - place;
  line.smoothness = first_smoothness(line.form);
  return &call.machine.scene.make_in(call.machine.context(), std::move(line), place);
}

Value following(const Call& call, Form form, Picture& source) {
  Polyline shape(form);
  shape.smoothness = first_smoothness(form);
  Picture& line = call.machine.scene.make_in(call.machine.context(), std::move(shape));
  line.source = &source;
  return &line;
}

Value between(const Call& call, Form form, Picture& start, Picture& end) {
  vm::Scene& scene = call.machine.scene;
  Picture& ends = scene.make(vm::Collection{});
  scene.list(ends, start);
  scene.list(ends, end);
  return following(call, form, ends);
}

/// A point that nothing draws, for the fixed end of a line whose other end follows a picture.
Picture& peg(const Call& call, Point at) {
  Picture& point = call.machine.scene.make(vm::Dot{});
  point.set_origin(&call.machine.scene.origin_in(call.machine.context()));
  point.place().at = at;
  return point;
}

void add_line(Library& library, const std::string& word, Form form) {
  const auto add = [&](const std::string& ends, vm::Native native) {
    library.maker(word + " P.0 from " + ends, std::move(native)).constructs();
  };
  add("x1,y1 to x2,y2", [form](const Call& call) {
    return from_points(call, Polyline(form, {call.point(1), call.point(3)}));
  });
  add("P.1 to x,y", [form](const Call& call) {
    return between(call, form, call.picture(1), peg(call, call.point(2)));
  });
  add("x,y to P.2", [form](const Call& call) {
    return between(call, form, peg(call, call.point(1)), call.picture(3));
  });
  add("P.1 to P.2",
      [form](const Call& call) { return between(call, form, call.picture(1), call.picture(2)); });
}

void add_through(Library& library, const std::string& word, Form form) {
  const auto add = [&](const std::string& points, vm::Native native) {
    library.maker(word + " P.0 through " + points, std::move(native)).constructs();
  };
  add("P.points", [form](const Call& call) {
    if (!call.picture(1).holds_members())
      vm::fail_kind(call[1], call.word, "an aggregate of points");
    return following(call, form, call.picture(1));
  });
  add("XS, YS", [form](const Call& call) {
    const vm::Items& xs = call.list(1).items;
    const vm::Items& ys = call.list(2).items;
    if (xs.size() != ys.size())
      vm::fail(
          fmt::format("{} was given {} x values but {} y values", call.word, xs.size(), ys.size()));
    std::vector<Point> points(xs.size());
    for (std::size_t at = 0; at < xs.size(); ++at)
      points[at] = {vm::to_finite(xs[at], call.word), vm::to_finite(ys[at], call.word)};
    return from_points(call, Polyline(form, std::move(points)));
  });
  add("PAIRS", [form](const Call& call) {
    Polyline line{form};
    take_pairs(call, 1, line);
    return from_points(call, std::move(line));
  });
}

Value read_points(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  Picture& picture = call.picture(0);
  const Polyline line = content_of<Polyline>(call).as_it_is(scene, picture);
  const Transform placed =
      vm::to_transform(vm::outline_placement(scene, picture, vm::coordinates_of(scene, picture)));
  auto& pairs = scene.heap.make<vm::Aggregate>();
  auto gap = line.breaks.begin();
  for (std::size_t at = 0; at <= line.points.size(); ++at) {
    for (; gap != line.breaks.end() && *gap == at; ++gap) pairs.append(scene.heap, {});
    if (at < line.points.size())
      pairs.append(scene.heap, vm::make_pair(scene.heap, placed(line.points[at])));
  }
  return &pairs;
}

/// Its X and Y stay, and it follows nothing any more.
void set_points(const Call& call) {
  Picture& picture = call.picture(0);
  auto& line = changed_content<Polyline>(call);
  take_pairs(call, 1, line);
  call.machine.heap.charge(2 * line.points.size() * sizeof(Point));
  if (std::exchange(picture.source, nullptr)) picture.place() = {};
  const Transform inward = vm::to_transform(vm::placement_in(*picture.origin(), picture));
  for (Point& point : line.points) point = inward(point);
  picture.anchoring = {};
}

/// As setting POINTS does, for a list that has only grown since it last was.
void extend_points(const Call& call) {
  auto& line = changed_content<Polyline>(call);
  const Picture& picture = call.picture(0);
  const Transform inward = vm::to_transform(vm::placement_in(*picture.origin(), picture));
  const vm::Items& pairs = call.list(1).items;
  for (std::size_t at = line.points.size() + line.breaks.size(); at < pairs.size(); ++at) {
    if (pairs[at].is_none()) {
      line.breaks.push_back(line.points.size());
    } else {
      line.points.push_back(inward(vm::to_pair(pairs[at], call.word)));
    }
  }
}

}  // namespace

void install_lines(Library& library) {
  for (const vm::ContentKind& kind : Polyline::descriptions()) library.kind(kind);
  library.command("_LENGTHEN P.0 through PAIRS", extend_points);
  add_line(library, "NEWLINE", Form::Line);
  add_line(library, "NEWARROW", Form::Arrow);
  add_through(library, "NEWCURVE", Form::Curve);
  add_through(library, "NEWPOLYGON", Form::Polygon);
  library
      .maker("CONNECT P.1 to P.2",
             [](const Call& call) {
               return between(call, Form::Line, call.picture(0), call.picture(1));
             })
      .gives(Kind::Picture);
  library.attribute("POINTS of P.0", read_points)
      .gives(Kind::Aggregate)
      .reads(vm::Position | vm::Turn | vm::Outline)
      .writes(vm::Outline)
      .set_by(set_points);
}

}  // namespace appl::stdlib
