// Where pictures are in a space, and how they are turned and carried there.
#include <numbers>

#include "runtime/frame/path.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/prelude/changes/change.hpp"
#include "stdlib/prelude/geometry/position.hpp"
#include "stdlib/prelude/shapes/courses.hpp"
#include "stdlib/prelude/shapes/polyline.hpp"
#include "stdlib/prelude/shared/simulating.hpp"

namespace appl::stdlib {
namespace {

Value orientation_value(vm::Heap& heap, Orientation turn) {
  const double way = turn.w < 0 ? -1 : 1;
  return aggregate_of(heap, std::array{turn.w, turn.v.x, turn.v.y, turn.v.z},
                      [way](double part) { return Value(without_speck(way * part, 1) + 0.0); });
}

Orientation to_orientation(Value value, std::string_view user) {
  const auto refuse = [&] {
    vm::fail_kind(value, user, "a quaternion [w, x, y, z]", "ROTATION(90deg, 0, 1, 0) gives one");
  };
  if (!value.is_aggregate() || value.as<vm::Aggregate>().items.size() != 4) refuse();
  const auto part = [&](std::size_t at) {
    return vm::to_finite(value.as<vm::Aggregate>().items[at], user);
  };
  const Orientation turn{part(0), {part(1), part(2), part(3)}};
  if (turn == Orientation{0}) refuse();
  return normalised(turn);
}

Triple axis_at(const Call& call, std::size_t index) {
  if (call.triple(index) == Triple{})
    vm::fail("nothing can turn around 0,0,0, which is no direction");
  return call.triple(index);
}

Placing turning_about(Triple pivot, Orientation turn) {
  Placing change = to_placing(turn);
  change.at = pivot - change(pivot);
  return change;
}

void orient(vm::Scene& scene, Picture& picture, Orientation turn) {
  const Orientation now = vm::orientation_of(picture);
  if (picture.is_placeless())
    vm::apply_in_place(
        scene, picture,
        turning_about(vm::triple_of(scene, picture), turn * Orientation{now.w, now.v * -1}));
  // Its ANGLE takes as much of the turn as it can, so that an upright picture has no tilt left
  // over.
  if (!picture.fixed && std::hypot(turn.w, turn.v.z) > 1e-6) {
    double& angle = picture.place().angle;
    const double whole =
        angle + std::remainder(2 * std::atan2(turn.v.z, turn.w) - angle, 2 * std::numbers::pi);
    angle = without_speck(whole, 1);
  }
  vm::set_orientation(picture, turn);
}

/// A change of one picture's stance, which ends any LET of that.
class Turning : public Change {
public:
  explicit Turning(Picture& picture) : picture_(picture) {}
  std::size_t trace(vm::Heap& heap) override {
    heap.mark(&picture_);
    return sizeof(*this);
  }
  void note(vm::Machine& machine) override { note_move(machine, picture_, vm::Tilt); }

protected:
  void release(vm::Machine& machine, vm::Facets also) {
    machine.bindings.refresh(picture_, vm::Geometry);
    vm::Bindings::release(picture_, machine.attribute("ORIENTATION").family, also);
  }

  Picture& picture_;
};

/// Such turns add up. With no pivot, it turns where it stands.
class Spinning : public Turning {
public:
  Spinning(Picture& picture, Triple axis, double angle, std::optional<Triple> pivot)
      : Turning(picture), axis_(axis), angle_(angle), pivot_(pivot) {}

  void show(vm::Machine& machine, double t) override {
    release(machine, pivot_ ? vm::Position : vm::NoFacets);
    // The middle of a collection's extent would wander as it turned.
    if (!pivot_ && picture_.is_placeless()) pivot_ = vm::triple_of(machine.scene, picture_);
    const Orientation turn = turn_around(axis_, angle_ * t - angle_ * std::exchange(shown_, t));
    if (pivot_) vm::apply_in_place(machine.scene, picture_, turning_about(*pivot_, turn));
    if (!pivot_ || picture_.is_placeless())
      vm::set_orientation(picture_, turn * vm::orientation_of(picture_));
  }

private:
  Triple axis_;
  double angle_;
  std::optional<Triple> pivot_;
  double shown_ = 0;
};

class Orienting : public Turning {
public:
  Orienting(vm::Machine& machine, Picture& picture, Orientation goal)
      : Turning(picture),
        start_(vm::orientation_of(picture)),
        goal_(goal),
        claim_(machine.claims.join({&picture, "ORIENTATION"})),
        generation_(++claim_->generation) {}

  void show(vm::Machine& machine, double t) override {
    if (claim_->generation != generation_) return;
    release(machine, vm::NoFacets);
    orient(machine.scene, picture_, part_way(start_, goal_, t));
  }

private:
  Orientation start_, goal_;
  std::shared_ptr<vm::Claim> claim_;
  int generation_;
};

/// Along the outlines of an argument, in the coordinates of the first argument's X and Y.
Track track_of(const Call& call, std::size_t index) {
  vm::Scene& scene = call.machine.scene;
  call.machine.bindings.refresh(call.picture(index), vm::Geometry);
  const Picture& own = call.picture(0);
  Track track;
  for (const std::vector<Triple>& run :
       course_in(scene, call.picture(index),
                 own.source ? *own.origin() : vm::coordinates_of(scene, own))) {
    for (const Triple place : run) track.add(place);
  }
  if (track.points.empty())
    vm::fail("there is no path to follow, since this picture has nothing in it");
  return track;
}

/// If it steers, its own x points the way, and its y stays as nearly upward as it can.
class Threading : public Turning {
public:
  Threading(vm::Machine& machine, Picture& picture, Track track, bool steers)
      : Turning(picture), track_(std::move(track)), steers_(steers) {
    for (const char* word : {"X", "Y", "Z"})
      changes_.push_back(&machine.heap.make<PlaceChange>(
          machine, attribute_place(machine, word, picture), Value(), false));
    const auto is_level = [this](Triple place) { return place.z == track_.points[0].z; };
    is_flat_ = std::ranges::all_of(track_.points, is_level);
  }

  std::size_t trace(vm::Heap& heap) override {
    for (PlaceChange* change : changes_) heap.mark(change);
    return Turning::trace(heap) + track_.points.size() * 4 * sizeof(double);
  }
  void note(vm::Machine& machine) override {
    for (PlaceChange* change : changes_) change->note(machine);
  }

  void show(vm::Machine& machine, double t) override {
    const auto [x, y, z] = track_.at(t * track_.length());
    for (std::size_t axis = 0; const double number : {x, y, z})
      changes_[axis++]->put(machine, number);
    if (!steers_) return;
    const Triple way = track_.heading_at(t * track_.length());
    release(machine, vm::NoFacets);
    orient(machine.scene, picture_,
           orientation_of(Placing{way, is_flat_ ? cross({0, 0, 1}, way) : Triple{0, 1, 0}}));
  }

private:
  Track track_;
  bool steers_;
  bool is_flat_;
  std::vector<PlaceChange*> changes_;
};

const Picture& space_or_screen(const Call& call) {
  const Picture* space = vm::space_round(call.machine.scene, call.picture(0));
  return space ? *space : call.machine.scene.system_origin();
}

void set_space_position(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  Picture& picture = call.picture(0);
  if (picture.origin())
    call.machine.bindings.refresh(*picture.origin(),
                                  vm::Position | vm::Turn | vm::Deep | vm::Tilt | vm::Origins);
  if (call[1].is_picture()) return set_position(call);
  const Triple place = vm::placing_in(
      space_or_screen(call), vm::coordinates_of(scene, picture))(vm::to_triple(call[1], call.word));
  vm::move_to(scene, picture, {place.x, place.y});
  vm::set_z(scene, picture, place.z);
}

void add_places(Library& library) {
  library
      .attribute("Z of P.0",
                 [](const Call& call) -> Value {
                   return vm::triple_of(call.machine.scene, call.picture(0)).z;
                 })
      .gives(Kind::Number)
      .keeps_points()
      .reads(vm::Deep)
      .writes(vm::Deep)
      .set_by(
          [](const Call& call) { vm::set_z(call.machine.scene, call.picture(0), call.finite(1)); })
      .help("How far a picture is toward the viewer, from its origin. It shows only in a space.");
  library.attribute("POSITION of P.0", whole_position)
      .gives(Kind::Aggregate)
      .keeps_points()
      .reads(vm::Position | vm::Deep)
      .writes(vm::Position | vm::Deep)
      .set_by(set_position)
      .help("In a space it is [X, Y, Z]. Setting it to a pair leaves the Z.");
  library
      .attribute("SPACEPOSITION of P.0",
                 [](const Call& call) {
                   return vm::make_triple(
                       call.machine.heap,
                       vm::triple_in(call.machine.scene, call.picture(0), space_or_screen(call)));
                 })
      .gives(Kind::Aggregate)
      .reads(vm::Position | vm::Deep | vm::Origins)
      .writes(vm::Position | vm::Deep)
      .set_by(set_space_position)
      .help("A picture's place in its space, through all its origins.");
  library
      .attribute(
          "EXTENT of P.0",
          [](const Call& call) {
            vm::Scene& scene = call.machine.scene;
            const Extent box =
                vm::extent_in(scene, call.picture(0), vm::coordinates_of(scene, call.picture(0)));
            return aggregate_of(scene.heap, std::array{box.low, box.high},
                                [&](Triple corner) { return vm::make_triple(scene.heap, corner); });
          })
      .gives(Kind::Aggregate)
      .reads(vm::Geometry)
      .help("The least and the greatest [x, y, z] that a picture reaches, as it is turned.");
  library
      .attribute("ORIENTATION of P.0",
                 [](const Call& call) {
                   return orientation_value(call.machine.heap, vm::orientation_of(call.picture(0)));
                 })
      .gives(Kind::Aggregate)
      .reads(vm::Tilt | vm::Angle)
      .writes(vm::Tilt | vm::Angle)
      .set_by([](const Call& call) {
        orient(call.machine.scene, call.picture(0), to_orientation(call[1], call.word));
      })
      .help("How a picture is turned, with its ANGLE, as a quaternion [w, x, y, z].");
  library
      .function("ROTATION(angle, x, y, z)",
                [](const Call& call) {
                  return orientation_value(call.machine.heap,
                                           turn_around(axis_at(call, 1), call.finite(0)));
                })
      .gives(Kind::Aggregate)
      .pure()
      .help("The ORIENTATION of a picture that has been turned by an angle around an axis.");
  library
      .function("ROTATED(TRIPLE, TURN)",
                [](const Call& call) {
                  return vm::make_triple(call.machine.heap,
                                         to_placing(to_orientation(call[1], call.word))(
                                             vm::to_triple(call[0], call.word)));
                })
      .gives(Kind::Aggregate)
      .pure()
      .help("Where a place goes when it is turned to an orientation.");
}

void add_changes(Library& library) {
  library
      .function(
          "_SPINNING(P.0, angle, x, y, z, $pivot)",
          [](const Call& call) {
            const auto pivot =
                call[5].is_none() ? std::nullopt : std::optional(vm::to_triple(call[5], call.word));
            return all_of(call, {&call.machine.heap.make<Spinning>(
                                    call.picture(0), axis_at(call, 2), call.finite(1), pivot)});
          })
      .gives(Kind::Aggregate);
  library
      .function("_ORIENTING(P.0, $goal)",
                [](const Call& call) {
                  call.machine.bindings.refresh(call.picture(0), vm::Tilt | vm::Angle);
                  return all_of(call, {&call.machine.heap.make<Orienting>(
                                          call.machine, call.picture(0),
                                          to_orientation(call[1], "ORIENTATION"))});
                })
      .gives(Kind::Aggregate);
  library
      .function("_BETWEENTURNS($from, $to, share)",
                [](const Call& call) {
                  return orientation_value(
                      call.machine.heap,
                      part_way(to_orientation(call[0], "ORIENTATION"),
                               to_orientation(call[1], "ORIENTATION"), call.finite(2)));
                })
      .gives(Kind::Aggregate);
  library
      .function("_THREADING(P.0, P.route, steers)",
                [](const Call& call) {
                  return all_of(call, {&call.machine.heap.make<Threading>(
                                          call.machine, call.picture(0), track_of(call, 1),
                                          call[2].truth())});
                })
      .gives(Kind::Aggregate);
  library
      .function("_PLACEON(P.0, share)",
                [](const Call& call) {
                  const Track track = track_of(call, 0);
                  return vm::make_triple(call.machine.heap,
                                         track.at(call.finite(1) * track.length()));
                })
      .gives(Kind::Aggregate);
}

/// Both ends may be pictures too, or this would take such a call from the prelude.
void add_deep_line(Library& library, const std::string& word, Polyline::Form form) {
  const auto add = [&](const char* ends, vm::Native native) {
    return library.maker(fmt::format("{} P.0 from {}", word, ends), std::move(native)).constructs();
  };
  add("x1,y1,z1 to x2,y2,z2",
      [form](const Call& call) {
        Polyline line(form);
        line.add(call.triple(1));
        line.add(call.triple(4));
        return make_polyline(call, std::move(line));
      })
      .help(
          "Makes one between two places in a space. Either may be a picture, which it then "
          "follows.");
  add("P.1 to x,y,z", [form](const Call& call) {
    return line_between(call, form, call.picture(1), peg(call, call.triple(2)));
  });
  add("x,y,z to P.2", [form](const Call& call) {
    return line_between(call, form, peg(call, call.triple(1)), call.picture(4));
  });
  add("P.1 to P.2", [form](const Call& call) {
    return line_between(call, form, call.picture(1), call.picture(2));
  });
}

}  // namespace

void install_placing(Library& library) {
  add_places(library);
  add_changes(library);
  add_deep_line(library, "NEWLINE", Polyline::Form::Line);
  add_deep_line(library, "NEWARROW", Polyline::Form::Arrow);
}

}  // namespace appl::stdlib
