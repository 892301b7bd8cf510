// Areas, lengths and distances.
#include "runtime/frame/path.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/natives/library.hpp"
#include "stdlib/prelude/shapes/courses.hpp"

namespace appl::stdlib {
namespace {

using Measures = vm::Content::Measures;

/// By Newell's formula, which is exact for an outline that lies in a plane.
double area_within(const vm::Course& course) {
  Triple twice;
  for (const std::vector<Triple>& run : course) {
    for (std::size_t at = 2; at < run.size(); ++at)
      twice = twice + cross(run[at - 1] - run[0], run[at] - run[0]);
  }
  return norm(twice) / 2;
}

/// The sum over all its shapes.
double total(const Call& call, bool areas) {
  vm::Scene& scene = call.machine.scene;
  const Picture& frame = vm::coordinates_of(scene, call.picture(0));
  const bool is_deep = scene.has_had_spaces && vm::has_depth(scene, call.picture(0));
  if (is_deep && std::ranges::any_of(scene.reach(call.picture(0), vm::Scene::Reach::Flat),
                                     [](Picture* each) { return each->content().is_solid(); }))
    vm::fail(fmt::format("a solid has no {}", call.word),
             "it has a SURFACEAREA, a VOLUME and an EXTENT");
  if (is_deep && !areas) return length_of(course_in(scene, call.picture(0), frame));
  double sum = 0;
  vm::for_each_finest_shape(
      scene, call.picture(0), frame, [&](Picture& shape, const Transform& transform) {
        const std::optional<Measures> exact = shape.content().measures();
        const std::shared_ptr<const Path> outline = vm::outline_of(scene, shape);
        if (is_deep && !shape.content().course(scene, shape).empty()) {
          sum += area_within(course_in(scene, shape, frame));
        } else if (areas) {
          sum += (exact ? exact->area : area(*outline)) * std::abs(determinant(transform));
        } else if (keeps_shape(transform) || shape.is_point()) {
          const auto measure = [&] { return exact ? exact->length : length(*outline); };
          sum += scene.known_lengths.of(outline, {}, measure) * scale_of(transform);
        } else {
          sum += length(*transformed(*outline, transform));
        }
      });
  return sum;
}

}  // namespace

void install_measures(Library& library) {
  for (const auto& [header, each] :
       {std::pair("AREA of P.0", true), std::pair("LENGTH of P.0", false)}) {
    library.attribute(header, [areas = each](const Call& call) { return total(call, areas); })
        .gives(Kind::Number)
        .reads(vm::Turn | vm::Outline);
  }
  library
      .attribute("DISTANCE of P.0 to P.1",
                 [](const Call& call) {
                   vm::Scene& scene = call.machine.scene;
                   call.machine.bindings.refresh(call.picture(1),
                                                 vm::Position | vm::Origins | vm::Deep);
                   const Picture* space = vm::space_round(scene, call.picture(0));
                   if (space && space == vm::space_round(scene, call.picture(1)))
                     return norm(vm::triple_in(scene, call.picture(0), *space) -
                                 vm::triple_in(scene, call.picture(1), *space));
                   return length(vm::place_in(scene, call.picture(0), scene.system_origin()) -
                                 vm::place_in(scene, call.picture(1), scene.system_origin()));
                 })
      .gives(Kind::Number)
      .reads(vm::Position | vm::Origins | vm::Deep);
}

}  // namespace appl::stdlib
