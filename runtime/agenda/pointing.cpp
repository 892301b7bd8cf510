#include "runtime/agenda/pointing.hpp"

#include <algorithm>
#include <unordered_set>

#include "runtime/picture/pick.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/conversions.hpp"
#include "runtime/vm/machine.hpp"

namespace appl::vm {

using lang::Pointed;

void Pointing::mark(Heap& heap) const {
  for (const Answer& each : answers) heap.mark(each.value);
  if (!candidates) return;
  for (Picture* candidate : *candidates) heap.mark(candidate);
}

/// The shape, or the nearest picture that holds it, that has one of the types.
Picture* Pointing::meant_by(Picture& shape, std::span<const Value> types) const {
  if (types.empty()) return &shape;
  for (Picture* picture : machine_.scene.holders_of(shape)) {
    const auto fits = [picture](Value type) {
      return picture->lineage->find(static_cast<int>(type.number())) != nullptr;
    };
    if (std::ranges::any_of(types, fits)) return picture;
  }
  return nullptr;
}

Value Pointing::answer(Value recorded, Value given) {
  candidates.reset();
  if (machine_.activation().code->program.purpose == lang::Purpose::File) {
    answers.push_back({machine_.activation().span(), recorded});
  } else {
    ++machine_.devices.questions;
  }
  return given;
}

Value Pointing::ask(std::span<const Value> request) {
  Scene& scene = machine_.scene;
  const auto wanted = static_cast<Pointed>(request[0].number());
  const std::span<const Value> types = request.subspan(1);
  machine_.bindings.refresh_screen();
  std::vector<Picture*> shapes =
      wanted == Pointed::Place ? std::vector<Picture*>{} : visible_shapes(scene);
  std::erase_if(shapes, [&](Picture* shape) {
    return wanted == Pointed::PointOrPlace ? !shape->is_point() : !meant_by(*shape, types);
  });
  if (shapes.empty() && wanted == Pointed::Picture) {
    fail(types.empty() ? "there is nothing on the screen to point at"
                       : "nothing on the screen has the type that is needed here");
  }

  // Points come first, since lines end on them and they are small.
  std::vector<Picture*> points = shapes;
  std::erase_if(points, [](const Picture* shape) { return !shape->is_point(); });
  while (const std::optional<Point> touch = machine_.devices.take_fresh_touch()) {
    Picture* shape = pick(scene, points, *touch);
    if (!shape) shape = pick(scene, shapes, *touch);
    if (shape) return answer(meant_by(*shape, types), meant_by(*shape, types));
    if (wanted == Pointed::Picture) continue;
    // As a point, it is taken into the coordinates of whatever the command acts on.
    Picture& point = scene.make(Dot{});
    point.place().at = to_transform(placement_in(scene.camera(), scene.system_origin()))(*touch);
    const Value pair =
        make_pair(machine_.heap, place_in(scene, point, scene.origin_in(machine_.context())));
    return answer(pair, wanted == Pointed::Place ? &point : pair);
  }

  machine_.agenda.await_input();
  candidates.emplace();
  std::unordered_set<const Picture*> listed;
  for (Picture* shape : shapes) {
    if (Picture* meant = meant_by(*shape, types); listed.insert(meant).second)
      candidates->push_back(meant);
  }
  return request[0];
}

}  // namespace appl::vm
