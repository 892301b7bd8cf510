// Places along any outline, and travelling along one.
#include <numbers>

#include "runtime/frame/path.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/elements.hpp"
#include "stdlib/prelude/changes/change.hpp"

namespace appl::stdlib {
namespace {

using Route = std::shared_ptr<const Contour>;

/// The way along an argument's outlines, or from point to point of a collection. It is never empty.
Route route_of(const Call& call, std::size_t index, const Picture& frame) {
  vm::Scene& scene = call.machine.scene;
  call.machine.bindings.refresh(call.picture(index), vm::Geometry);
  std::vector<std::pair<std::shared_ptr<const Path>, Transform>> legs;
  vm::for_each_finest_shape(
      scene, call.picture(index), frame, [&](Picture& shape, const Transform& place) {
        legs.emplace_back(shape.is_point() ? nullptr : vm::outline_of(scene, shape), place);
      });
  const auto join = [&]() -> Route {
    Contour route;
    for (const auto& [outline, transform] : legs) {
      for (const Contour& contour :
           outline ? flatten(*outline, 1e-6) : std::vector{Contour{.points = {Point{}}}}) {
        for (const Point point : contour.points) route.add(transform(point));
      }
    }
    if (route.points.empty())
      vm::fail("there is no path to follow, since this picture has nothing in it");
    return std::make_shared<const Contour>(std::move(route));
  };
  const bool is_one_line = legs.size() == 1 && legs[0].first;
  return is_one_line ? scene.known_routes.of(legs[0].first, legs[0].second, join) : join();
}

class Travel : public Change {
public:
  Travel(vm::Machine& machine, Picture& picture, Route route, bool steers)
      : route_(std::move(route)), heading_(picture.placement().angle) {
    for (const char* word : {"X", "Y", "ANGLE"}) {
      if (changes_.size() == 2 && !steers) break;
      changes_.push_back(&machine.heap.make<PlaceChange>(
          machine, attribute_place(machine, word, picture), Value(), false));
    }
  }

  std::size_t trace(vm::Heap& heap) override {
    for (PlaceChange* change : changes_) heap.mark(change);
    return sizeof(*this) + route_->points.size() * 3 * sizeof(double);
  }

  void note(vm::Machine& machine) override {
    for (PlaceChange* change : changes_) change->note(machine);
  }

  void show(vm::Machine& machine, double t) override {
    const double distance = t * route_->length();
    const Point place = route_->at(distance);
    // The angle goes on past a half turn, without a jump.
    heading_ += std::remainder(route_->heading_at(distance) - heading_, 2 * std::numbers::pi);
    const std::array values{place.x, place.y, heading_};
    for (std::size_t at = 0; at < changes_.size(); ++at) changes_[at]->put(machine, values[at]);
  }

private:
  Route route_;
  double heading_;
  std::vector<PlaceChange*> changes_;
};

Value travel(const Call& call) {
  Route route = route_of(call, 1, vm::coordinates_of(call.machine.scene, call.picture(0)));
  return all_of(call, {&call.machine.heap.make<Travel>(call.machine, call.picture(0),
                                                       std::move(route), call[2].truth())});
}

/// For each contour, the pairs along it. A closed one ends with its first again.
Value contours_of(const Call& call) {
  vm::Machine& machine = call.machine;
  machine.bindings.refresh(call.picture(0), vm::Geometry);
  const double tolerance = std::max(call.finite(2), 1e-9);
  std::vector<Value> all;
  vm::for_each_finest_shape(
      machine.scene, call.picture(0), call.picture(1), [&](Picture& shape, const Transform& place) {
        if (shape.is_point() || (shape.hidden && &shape != &call.picture(0))) return;
        for (const Contour& contour : flatten(*vm::outline_of(machine.scene, shape), tolerance)) {
          std::vector<Value> pairs;
          for (const Point point : contour.points)
            pairs.push_back(vm::make_pair(machine.heap, place(point)));
          all.push_back(vm::make_list(machine, pairs, Kind::Aggregate));
        }
      });
  return vm::make_list(machine, all, Kind::Aggregate);
}

}  // namespace

void install_routes(Library& library) {
  library.function("_CONTOURS(P.0, P.frame, tolerance)", contours_of).gives(Kind::Aggregate);
  library.function("_ALONG(P.0, P.route, steers)", travel).gives(Kind::Aggregate);
  const auto own_route = [](const Call& call) {
    return route_of(call, 0, vm::coordinates_of(call.machine.scene, call.picture(0)));
  };
  library
      .attribute("PLACE of P.0 at share",
                 [own_route](const Call& call) {
                   const Route route = own_route(call);
                   return vm::make_pair(call.machine.heap,
                                        route->at(call.finite(1) * route->length()));
                 })
      .gives(Kind::Aggregate);
  library
      .attribute("HEADING of P.0 at share",
                 [own_route](const Call& call) {
                   const Route route = own_route(call);
                   return route->heading_at(call.finite(1) * route->length());
                 })
      .gives(Kind::Number);
}

}  // namespace appl::stdlib
