// The constructors of shapes, and the attributes that only some shapes have.
#include "lang/source/spelling.hpp"
#include "runtime/frame/path_data.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/print.hpp"
#include "stdlib/native/library.hpp"

namespace appl::stdlib {
namespace {

using vm::Lettering;
using vm::Polyline;
using Form = Polyline::Form;

Picture& make(const Call& call, vm::Shape shape, Point at) {
  return call.machine.scene.make_in(call.machine.context(), std::move(shape), at);
}

void add_placed(Library& library, const std::string& word, const vm::Shape& shape) {
  library
      .maker(word + " P.0 at x,y = 0,0",
             [shape](const Call& call) -> Value { return &make(call, shape, call.point(1)); })
      .constructs();
}

double first_smoothness(Form form) { return form == Form::Curve ? 1 : 0; }

/// A line or curve is placed at its start, and a polygon at its centre.
Value from_points(const Call& call, Form form, std::vector<Point> points) {
  Box box;
  for (const Point point : points) box.include(point);
  const Point place = form == Form::Polygon || points.empty() ? box.centre() : points[0];
  for (Point& point : points) point = point - place;
  return &make(call, Polyline{form, std::move(points), first_smoothness(form)}, place);
}

Value following(const Call& call, Form form, Picture& source) {
  Picture& line = make(call, Polyline{form, {}, first_smoothness(form)}, {});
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
  point.origin = &call.machine.scene.origin_in(call.machine.context());
  point.placement.at = at;
  return point;
}

void add_line(Library& library, const std::string& word, Form form) {
  const auto add = [&](const std::string& ends, vm::Native native) {
    library.maker(word + " P.0 from " + ends, std::move(native)).constructs();
  };
  add("x1,y1 to x2,y2", [form](const Call& call) {
    return from_points(call, form, {call.point(1), call.point(3)});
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
    const std::vector<Value>& xs = call.list(1).items;
    const std::vector<Value>& ys = call.list(2).items;
    if (xs.size() != ys.size())
      vm::fail(
          fmt::format("{} was given {} x values but {} y values", call.word, xs.size(), ys.size()));
    std::vector<Point> points(xs.size());
    for (std::size_t at = 0; at < xs.size(); ++at)
      points[at] = {vm::to_finite(xs[at], call.word), vm::to_finite(ys[at], call.word)};
    return from_points(call, form, std::move(points));
  });
  add("PAIRS", [form](const Call& call) {
    std::vector<Point> points;
    for (const Value pair : call.list(1).items) points.push_back(vm::to_pair(pair, call.word));
    return from_points(call, form, std::move(points));
  });
}

template <typename Shape>
Shape& shape_of(const Call& call) {
  auto* shape = std::get_if<Shape>(&call.picture(0).shape);
  if (!shape) {
    const Picture& picture = call.picture(0);
    vm::fail(fmt::format("this {} has no {}", picture.lineage->name, call.word),
             picture.holds_members()      ? "only styles pass to members; use FOREACH"
             : picture.is<vm::Freeform>() ? "while it morphs, any picture is a PATH"
                                          : "");
  }
  return *shape;
}

/// An attribute that is one number of a shape, which `field` finds.
void add_dimension(Library& library, const std::string& word,
                   const std::function<double&(const Call&)>& field, double (*check)(const Call&)) {
  library.attribute(word + " of P.0", [field](const Call& call) { return field(call); })
      .gives(Kind::Number)
      .writes(vm::Outline)
      .set_by([field, check](const Call& call) {
        field(call) = check(call);
        call.picture(0).outline.reset();
      });
}

/// A size that overshoots 0, as under a springy easing, stops there.
double size(const Call& call) { return std::max(call.finite(1), 0.0); }
double any_number(const Call& call) { return call.finite(1); }

double tip_count(const Call& call) {
  if (call.finite(1) < 2 || call.finite(1) > vm::Star::most_tips)
    vm::fail_kind(call[1], call.word, fmt::format("2 to {} tips", vm::Star::most_tips));
  return call.finite(1);
}

double& radius(const Call& call) {
  if (call.picture(0).is<vm::Star>()) return shape_of<vm::Star>(call).radius;
  return call.picture(0).is<vm::Arc>() ? shape_of<vm::Arc>(call).radius
                                       : shape_of<vm::Circle>(call).radius;
}

void add_dimensions(Library& library) {
  add_dimension(library, "RADIUS", radius, size);
  add_dimension(
      library, "CORNER",
      [](const Call& call) -> double& { return shape_of<vm::Rectangle>(call).corner; }, size);
  add_dimension(
      library, "TIPS", [](const Call& call) -> double& { return shape_of<vm::Star>(call).tips; },
      tip_count);
  add_dimension(
      library, "STARTANGLE",
      [](const Call& call) -> double& { return shape_of<vm::Arc>(call).start; }, any_number);
  add_dimension(
      library, "ENDANGLE", [](const Call& call) -> double& { return shape_of<vm::Arc>(call).end; },
      any_number);
  add_dimension(
      library, "SMOOTHNESS",
      [](const Call& call) -> double& { return shape_of<Polyline>(call).smoothness; }, any_number);
  add_dimension(
      library, "FONTSIZE",
      [](const Call& call) -> double& { return shape_of<Lettering>(call).size; }, size);
  library
      .attribute("INNERRADIUS of P.0",
                 [](const Call& call) { return shape_of<vm::Star>(call).inner(); })
      .gives(Kind::Number)
      .reads(vm::Outline)
      .writes(vm::Outline)
      .set_by([](const Call& call) {
        shape_of<vm::Star>(call).inner_radius = size(call);
        call.picture(0).outline.reset();
      });
}

void add_wording(Library& library, const std::string& word, std::string (*read)(const TextRequest&),
                 void (*write)(TextRequest&, const Call&)) {
  library
      .attribute(word + " of P.0",
                 [read](const Call& call) {
                   return text_value(call, read(shape_of<Lettering>(call).request));
                 })
      .gives(Kind::Text)
      .writes(vm::Outline)
      .set_by([read, write](const Call& call) {
        auto& text = shape_of<Lettering>(call);
        const std::string before = read(text.request);
        write(text.request, call);
        if (read(text.request) == before) return;
        text.shaped.reset();
        call.picture(0).outline.reset();
      });
}

void add_text(Library& library) {
  library
      .maker("NEWTEXT P.0 as words at x,y = 0,0",
             [](const Call& call) -> Value {
               // Shaping waits for the frame. A host that has no text would fail there, and at
               // every frame after.
               if (call.machine.agenda.runs_on) call.machine.host.shape_text({"", "sans-serif"});
               return &make(call, Lettering{{vm::to_string(call[1]), "sans-serif"}}, call.point(2));
             })
      .constructs();
  add_wording(
      library, "TEXT", [](const TextRequest& text) { return text.text; },
      [](TextRequest& text, const Call& call) { text.text = vm::to_string(call[1]); });
  add_wording(
      library, "FONT", [](const TextRequest& text) { return text.font; },
      [](TextRequest& text, const Call& call) { text.font = call.text(1); });
  add_wording(
      library, "ALIGN",
      [](const TextRequest& text) -> std::string {
        return text.align == 0 ? "left" : text.align == 1 ? "right" : "centre";
      },
      [](TextRequest& text, const Call& call) {
        const std::string& side = call.text(1);
        if (!lang::is_one_of(side, "left centre center right"))
          vm::fail_kind(call[1], call.word, "'left', 'centre' or 'right'");
        text.align = side == "left" ? 0 : side == "right" ? 1 : 0.5;
      });
}

}  // namespace

void add_shapes(Library& library) {
  add_placed(library, "NEWPT", vm::Dot{});
  add_placed(library, "NEWPOINT", vm::Dot{});
  add_placed(library, "NEWGROUP", vm::Group{});
  add_placed(library, "NEWCIRCLE", vm::Circle{});
  add_placed(library, "NEWELLIPSE", vm::Ellipse{});
  add_placed(library, "NEWRECTANGLE", vm::Rectangle{});
  add_placed(library, "NEWARC", vm::Arc{});
  add_placed(library, "NEWSTAR", vm::Star{});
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
  library
      .maker("NEWPATH P.0 as data at x,y = 0,0",
             [](const Call& call) -> Value {
               return &make(
                   call, vm::Freeform{std::make_shared<const Path>(parse_path_data(call.text(1)))},
                   call.point(2));
             })
      .constructs();
  add_dimensions(library);
  add_text(library);
}

}  // namespace appl::stdlib
