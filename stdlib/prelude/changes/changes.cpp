// The native steps under the prelude's ANIMATE and its kin. Each maker gives an aggregate of
// changes, which _SHOW shows together.
#include "runtime/frame/path.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/elements.hpp"
#include "stdlib/prelude/changes/change.hpp"
#include "stdlib/prelude/shapes/lines.hpp"
#include "stdlib/prelude/style/style.hpp"

namespace appl::stdlib {
namespace {

using vm::Place;

class TurnAbout : public Change {
public:
  TurnAbout(Picture& picture, double angle, Point pivot)
      : picture_(picture), angle_(angle), pivot_(pivot) {}

  std::size_t trace(vm::Heap& heap) override {
    heap.mark(&picture_);
    return sizeof(*this);
  }

  void show(vm::Machine& machine, double t) override {
    machine.bindings.refresh(picture_, vm::Geometry);
    vm::Bindings::release(picture_, machine.attribute("ANGLE").family, vm::Position);
    vm::turn_about(machine.scene, picture_, angle_ * t - angle_ * std::exchange(shown_, t), pivot_);
  }

private:
  Picture& picture_;
  double angle_;
  Point pivot_;
  double shown_ = 0;
};

class Travel : public Change {
public:
  Travel(vm::Machine& machine, Picture& picture, Contour route, bool steers)
      : route_(std::move(route)), heading_(picture.placement.angle) {
    for (const char* word : {"X", "Y", "ANGLE"}) {
      if (changes_.size() == 2 && !steers) break;
      changes_.push_back(&machine.heap.make<PlaceChange>(
          machine, attribute_place(machine, word, picture), Value(), false));
    }
  }

  std::size_t trace(vm::Heap& heap) override {
    for (PlaceChange* change : changes_) heap.mark(change);
    return sizeof(*this) + route_.points.size() * 3 * sizeof(double);
  }

  void show(vm::Machine& machine, double t) override {
    const double distance = t * route_.length();
    const Point place = route_.at(distance);
    // The angle goes on past a half turn, without a jump.
    heading_ += std::remainder(route_.heading_at(distance) - heading_, 2 * std::numbers::pi);
    const std::array values{place.x, place.y, heading_};
    for (std::size_t at = 0; at < changes_.size(); ++at) changes_[at]->put(machine, values[at]);
  }

private:
  Contour route_;
  double heading_;
  std::vector<PlaceChange*> changes_;
};

Value all_of(const Call& call, const std::vector<Value>& changes) {
  return vm::make_list(call.machine, changes, Kind::Aggregate);
}

/// A style of a collection changes in each member from that member's own start.
Value change_place(const Call& call, bool relative) {
  vm::Machine& machine = call.machine;
  auto& place = call[0].as<Place>();
  std::vector<Value> changes;
  if (place.form == Place::Form::Attribute && place.owner.is_picture()) {
    const lang::FamilyId family = place.key.as<vm::Reference>().family;
    const std::string_view word = machine.vocabulary.is_prelude_only(family)
                                      ? lang::spelling_of(machine.vocabulary.family(family).word)
                                      : "";
    for (Picture* member : styled_pictures(machine.scene, place.owner.as<Picture>(), word)) {
      changes.emplace_back(&machine.heap.make<PlaceChange>(
          machine, machine.heap.make<Place>(place.form, member, place.key), call[1], relative));
    }
  }
  if (changes.empty())
    changes.emplace_back(&machine.heap.make<PlaceChange>(machine, place, call[1], relative));
  return all_of(call, changes);
}

std::vector<Picture*> shapes_in(const Call& call, std::size_t index, std::string_view command) {
  call.machine.bindings.refresh(call.picture(index), vm::Geometry);
  std::vector<Picture*> shapes = styled_pictures(call.machine.scene, call.picture(index), "FILL");
  if (shapes.empty()) vm::fail(fmt::format("{} was given a picture with nothing in it", command));
  return shapes;
}

Value travel(const Call& call) {
  Contour route = route_of(call, 1, vm::coordinates_of(call.machine.scene, call.picture(0)));
  return all_of(call, {&call.machine.heap.make<Travel>(call.machine, call.picture(0),
                                                       std::move(route), call[2].truth())});
}

/// The model's shapes are shared out, in order, among the picture's.
Value morph(const Call& call) {
  const std::vector<Picture*> shapes = shapes_in(call, 0, "MORPH");
  const std::vector<Picture*> models = shapes_in(call, 1, "MORPH");
  if (std::ranges::any_of(shapes, &Picture::fixed))
    vm::fail("programs cannot morph STYLUS or SYSTEMORIGIN");
  const auto is_image = [](const Picture* shape) {
    return shape->is<vm::Rectangle>() && std::get<vm::Rectangle>(shape->shape).image;
  };
  if (std::ranges::any_of(shapes, is_image) || std::ranges::any_of(models, is_image))
    vm::fail("an image cannot be morphed",
             "FADEOUT one picture and FADEIN the other, or morph the image's CLIP");
  if (is_formula(call.picture(0)) && is_formula(call.picture(1)) && !call[0].same_as(call[1]))
    return all_of(call, make_matching_morph(call.machine, call.picture(0), call.picture(1)));
  std::vector<Value> changes;
  if (call.picture(0).is<vm::Group>() && call.picture(1).is<vm::Group>()) {
    changes.emplace_back(&call.machine.heap.make<PlaceChange>(
        call.machine, attribute_place(call.machine, "OPACITY", call.picture(0)),
        call.picture(1).style.opacity, false));
  }
  for (std::size_t at = 0; at < shapes.size(); ++at) {
    const auto first = static_cast<std::ptrdiff_t>(at * models.size() / shapes.size());
    const auto end =
        std::max(first + 1, static_cast<std::ptrdiff_t>((at + 1) * models.size() / shapes.size()));
    changes.emplace_back(
        &make_morph(call.machine, *shapes[at], {models.begin() + first, models.begin() + end}));
  }
  return all_of(call, changes);
}

}  // namespace

void install_changes(Library& library) {
  library.function("_TO(&place, $goal)", [](const Call& call) { return change_place(call, false); })
      .gives(Kind::Aggregate);
  library
      .function("_BY(&place, $amount)", [](const Call& call) { return change_place(call, true); })
      .gives(Kind::Aggregate);
  library
      .function("_ABOUT(P.0, angle, x, y)",
                [](const Call& call) {
                  return all_of(call, {&call.machine.heap.make<TurnAbout>(
                                          call.picture(0), call.finite(1), call.point(2))});
                })
      .gives(Kind::Aggregate);
  library.function("_ALONG(P.0, P.route, steers)", travel).gives(Kind::Aggregate);
  library
      .function("_WRITING(P.0)",
                [](const Call& call) {
                  return all_of(call, {&make_writing(call.machine, shapes_in(call, 0, "WRITE"))});
                })
      .gives(Kind::Aggregate);
  library.function("_INTO(P.0, P.model)", morph).gives(Kind::Aggregate);
  library
      .function("_FADING(P.0)",
                [](const Call& call) {
                  const std::vector<Picture*> members =
                      styled_pictures(call.machine.scene, call.picture(0), "OPACITY");
                  return vm::make_list(call.machine,
                                       std::vector<Value>(members.begin(), members.end()),
                                       Kind::Picture);
                })
      .gives(Kind::Picture);

  library
      .function("_STEPS(frames)",
                [](const Call& call) {
                  return call.machine.agenda.spend_fraction(vm::to_number(call[0], "`over`"));
                })
      .gives(Kind::Number);
  library.command("_SHOW CHANGES at t", [](const Call& call) {
    if (call[1].to<vm::Closure>())
      vm::fail("this makes an easing, but is not one itself",
               "give it its arguments, as in using SPRINGY(0.4)");
    const double t = vm::to_finite(call[1], "the result of an easing");
    // An easing's own rounding must not keep the last frame from the goal.
    for (const Value change : call.list(0).items)
      change.as<Change>().show(call.machine, std::abs(t - 1) < 1e-9 ? 1 : t);
  });
}

}  // namespace appl::stdlib
