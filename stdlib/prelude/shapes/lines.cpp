// Making lines, arrows, curves and polygons, and their POINTS.
#include "runtime/frame/path.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/prelude/shapes/polyline.hpp"

namespace appl::stdlib {
namespace {

using Form = Polyline::Form;

/// Adds those from `first` on, which are pairs or triples. A NONE among them lifts the pen.
void add_places(const vm::Items& places, std::size_t first, std::string_view word, Polyline& line) {
  for (const Value place : std::span<const Value>(places).subspan(std::min(first, places.size()))) {
    if (place.is_none()) {
      line.breaks.push_back(line.points.size());
    } else if (vm::is_triple(place)) {
      line.add(vm::to_triple(place, word));
    } else {
      line.points.push_back(vm::to_pair(place, word));
    }
  }
  if (!line.depths.empty()) line.depths.resize(line.points.size());
}

/// Takes those from `first` on from the coordinates of a picture's X and Y into its own.
void take_inward(Polyline& line, std::size_t first, const Picture& picture) {
  const Transform inward = vm::to_transform(vm::placement_in(*picture.origin(), picture));
  const Placing deep = line.depths.empty() ? Placing{} : undone(vm::placing_of(picture));
  for (std::size_t at = first; at < line.points.size(); ++at) {
    if (line.depths.empty()) {
      line.points[at] = inward(line.points[at]);
      continue;
    }
    const Triple own = deep(line.place(at));
    line.points[at] = {own.x, own.y};
    line.depths[at] = own.z;
  }
}

double first_smoothness(Form form) { return form == Form::Curve ? 1 : 0; }

Value following(const Call& call, Form form, Picture& source) {
  Polyline shape(form);
  shape.smoothness = first_smoothness(form);
  Picture& line = call.machine.scene.make_in(call.machine.context(), std::move(shape));
  line.source = &source;
  return &line;
}

void add_line(Library& library, const std::string& word, Form form) {
  const auto add = [&](const std::string& ends, vm::Native native) {
    library.maker(word + " P.0 from " + ends, std::move(native)).constructs();
  };
  add("x1,y1 to x2,y2", [form](const Call& call) {
    return make_polyline(call, Polyline(form, {call.point(1), call.point(3)}));
  });
  add("P.1 to x,y", [form](const Call& call) {
    return line_between(call, form, call.picture(1),
                        peg(call, {call.finite(2), call.finite(3), 0}));
  });
  add("x,y to P.2", [form](const Call& call) {
    return line_between(call, form, peg(call, {call.finite(1), call.finite(2), 0}),
                        call.picture(3));
  });
  add("P.1 to P.2", [form](const Call& call) {
    return line_between(call, form, call.picture(1), call.picture(2));
  });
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
    return make_polyline(call, Polyline(form, std::move(points)));
  });
  add("PAIRS", [form](const Call& call) {
    Polyline line{form};
    add_places(call.list(1).items, 0, call.word, line);
    return make_polyline(call, std::move(line));
  });
}

Value read_points(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  Picture& picture = call.picture(0);
  const Polyline line = content_of<Polyline>(call).as_it_is(scene, picture);
  const Transform placed =
      vm::to_transform(vm::outline_placement(scene, picture, vm::coordinates_of(scene, picture)));
  const Point anchor = vm::outline_placement(scene, picture, picture).at;
  const Placing deep = vm::placing_of(picture) * Placing{.at = {anchor.x, anchor.y, 0}};
  auto& pairs = scene.heap.make<vm::Aggregate>();
  auto gap = line.breaks.begin();
  for (std::size_t at = 0; at <= line.points.size(); ++at) {
    for (; gap != line.breaks.end() && *gap == at; ++gap) pairs.append(scene.heap, {});
    if (at == line.points.size()) break;
    pairs.append(scene.heap, line.depths.empty()
                                 ? vm::make_pair(scene.heap, placed(line.points[at]))
                                 : vm::make_triple(scene.heap, deep(line.place(at))));
  }
  return &pairs;
}

/// Its X and Y stay, and it follows nothing any more.
void set_points(const Call& call) {
  Picture& picture = call.picture(0);
  auto& line = changed_content<Polyline>(call);
  Polyline given;
  add_places(call.list(1).items, 0, call.word, given);
  line.points = std::move(given.points);
  line.depths = std::move(given.depths);
  line.breaks = std::move(given.breaks);
  call.machine.heap.charge(2 * line.points.size() * sizeof(Point));
  if (std::exchange(picture.source, nullptr)) picture.place() = {};
  take_inward(line, 0, picture);
  picture.anchoring = {};
}

/// As setting POINTS does, for a list that has only grown since it last was.
void extend_points(const Call& call) {
  auto& line = changed_content<Polyline>(call);
  const std::size_t known = line.points.size();
  add_places(call.list(1).items, known + line.breaks.size(), call.word, line);
  take_inward(line, known, call.picture(0));
}

}  // namespace

Value make_polyline(const Call& call, Polyline line) {
  Extent extent;
  for (std::size_t at = 0; at < line.points.size(); ++at) extent.include(line.place(at));
  const Triple place =
      line.form == Form::Polygon || extent.empty() ? extent.centre() : line.place(0);
  for (Point& point : line.points) point = point - Point{place.x, place.y};
  for (double& depth : line.depths) depth -= place.z;
  line.smoothness = first_smoothness(line.form);
  Picture& made =
      call.machine.scene.make_in(call.machine.context(), std::move(line), {place.x, place.y});
  made.set_stance({.z = place.z});
  return &made;
}

Value line_between(const Call& call, Form form, Picture& start, Picture& end) {
  vm::Scene& scene = call.machine.scene;
  Picture& ends = scene.make(vm::Collection{});
  scene.list(ends, start);
  scene.list(ends, end);
  return following(call, form, ends);
}

Picture& peg(const Call& call, Triple at) {
  Picture& point = call.machine.scene.make(vm::Dot{});
  point.set_origin(&call.machine.scene.origin_in(call.machine.context()));
  point.place().at = {at.x, at.y};
  point.set_stance({.z = at.z});
  return point;
}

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
               return line_between(call, Form::Line, call.picture(0), call.picture(1));
             })
      .gives(Kind::Picture);
  library.attribute("POINTS of P.0", read_points)
      .gives(Kind::Aggregate)
      .reads(vm::Position | vm::Turn | vm::Outline | vm::Deep | vm::Tilt)
      .writes(vm::Outline)
      .set_by(set_points);
}

}  // namespace appl::stdlib
