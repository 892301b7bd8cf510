// Areas, lengths and distances.
#include "runtime/frame/path.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

struct Measures {
  double area = 0;
  double length = 0;
};

/// Round shapes have formulas, which are exact where their outlines are only near.
std::optional<Measures> by_formula(const vm::Shape& shape) {
  using std::numbers::pi;
  if (const auto* circle = std::get_if<vm::Circle>(&shape))
    return Measures{pi * circle->radius * circle->radius, 2 * pi * circle->radius};
  if (const auto* ellipse = std::get_if<vm::Ellipse>(&shape);
      ellipse && ellipse->width * ellipse->height > 1e-12) {
    const auto [minor, major] = std::minmax(ellipse->width, ellipse->height);
    return Measures{pi * minor * major / 4,
                    2 * major * std::comp_ellint_2(std::sqrt(1 - minor * minor / (major * major)))};
  }
  if (const auto* arc = std::get_if<vm::Arc>(&shape)) {
    const double sweep = std::min(std::abs(arc->end - arc->start), 2 * pi);
    return Measures{arc->radius * arc->radius * (sweep - std::sin(sweep)) / 2, arc->radius * sweep};
  }
  if (const auto* box = std::get_if<vm::Rectangle>(&shape)) {
    const double corner = std::min({box->corner, box->width / 2, box->height / 2});
    return Measures{box->width * box->height - (4 - pi) * corner * corner,
                    2 * (box->width + box->height - (4 - pi) * corner)};
  }
  return std::holds_alternative<vm::Dot>(shape) ? std::optional(Measures{}) : std::nullopt;
}

/// The sum over all its shapes.
double total(const Call& call, double Measures::*measure) {
  vm::Scene& scene = call.machine.scene;
  const Picture& frame = vm::coordinates_of(scene, call.picture(0));
  const bool areas = measure == &Measures::area;
  double sum = 0;
  vm::for_each_shape(
      scene, call.picture(0), frame, [&](Picture& shape, const Transform& transform) {
        const std::optional<Measures> exact = by_formula(shape.shape);
        const Path& outline = *vm::outline_of(scene, shape);
        const double own = exact ? (*exact).*measure : areas ? area(outline) : length(outline);
        sum += own * std::pow(scale_of(transform), areas ? 2 : 1);
      });
  return sum;
}

}  // namespace

void install_measures(Library& library) {
  for (const auto& [header, each] :
       {std::pair("AREA of P.0", &Measures::area), std::pair("LENGTH of P.0", &Measures::length)}) {
    library.attribute(header, [measure = each](const Call& call) { return total(call, measure); })
        .gives(Kind::Number)
        .reads(vm::Turn | vm::Outline);
  }
  library
      .attribute("DISTANCE of P.0 to P.1",
                 [](const Call& call) {
                   vm::Scene& scene = call.machine.scene;
                   call.machine.bindings.refresh(call.picture(1), vm::Position | vm::Origins);
                   return length(vm::place_in(scene, call.picture(0), scene.system_origin()) -
                                 vm::place_in(scene, call.picture(1), scene.system_origin()));
                 })
      .gives(Kind::Number)
      .reads(vm::Position | vm::Origins);
}

}  // namespace appl::stdlib
