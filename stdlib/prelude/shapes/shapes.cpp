// The constructors of shapes, and the attributes that only some shapes have.
#include "runtime/frame/path_data.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

using vm::Lettering;
using vm::Polyline;

Picture& make(const Call& call, vm::Shape shape, Point at) {
  return call.machine.scene.make_in(call.machine.context(), std::move(shape), at);
}

void add_placed(Library& library, const std::string& word, const vm::Shape& shape) {
  library
      .maker(word + " P.0 at x,y = 0,0",
             [shape](const Call& call) -> Value { return &make(call, shape, call.point(1)); })
      .constructs();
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
  add_dimension(library, "RADIUS", radius, new_size);
  add_dimension(
      library, "CORNER",
      [](const Call& call) -> double& {
        return call.picture(0).is<Polyline>() ? shape_of<Polyline>(call).corner
                                              : shape_of<vm::Rectangle>(call).corner;
      },
      new_size);
  add_dimension(
      library, "TIPS", [](const Call& call) -> double& { return shape_of<vm::Star>(call).tips; },
      tip_count);
  add_dimension(
      library, "STARTANGLE",
      [](const Call& call) -> double& { return shape_of<vm::Arc>(call).start; }, new_number);
  add_dimension(
      library, "ENDANGLE", [](const Call& call) -> double& { return shape_of<vm::Arc>(call).end; },
      new_number);
  add_dimension(
      library, "SMOOTHNESS",
      [](const Call& call) -> double& { return shape_of<Polyline>(call).smoothness; }, new_number);
  add_dimension(
      library, "WRAPWIDTH",
      [](const Call& call) -> double& { return shape_of<Lettering>(call).wrap_width; }, new_size);
  library
      .attribute("INNERRADIUS of P.0",
                 [](const Call& call) { return shape_of<vm::Star>(call).inner(); })
      .gives(Kind::Number)
      .reads(vm::Outline)
      .writes(vm::Outline)
      .set_by([](const Call& call) {
        shape_of<vm::Star>(call).inner_radius = new_size(call);
        call.picture(0).outline.reset();
      });
}

}  // namespace

void install_shapes(Library& library) {
  add_placed(library, "NEWPT", vm::Dot{});
  add_placed(library, "NEWPOINT", vm::Dot{});
  add_placed(library, "NEWGROUP", vm::Group{});
  add_placed(library, "NEWCIRCLE", vm::Circle{});
  add_placed(library, "NEWELLIPSE", vm::Ellipse{});
  add_placed(library, "NEWRECTANGLE", vm::Rectangle{});
  add_placed(library, "NEWARC", vm::Arc{});
  add_placed(library, "NEWSTAR", vm::Star{});
  library
      .maker("NEWPATH P.0 as data at x,y = 0,0",
             [](const Call& call) -> Value {
               auto path = std::make_shared<Path>();
               read_path_data(call.text(1), *path);
               return &make(call, vm::Freeform{path}, call.point(2));
             })
      .constructs();
  add_dimensions(library);
}

}  // namespace appl::stdlib
