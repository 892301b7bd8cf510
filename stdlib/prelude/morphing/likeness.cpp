#include "stdlib/prelude/morphing/likeness.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/detail.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/values/data_path.hpp"

namespace appl::stdlib {
namespace {

/// Its 0,0 was only that of its origin.
void place_at_centre(vm::Scene& scene, Picture& line) {
  const Point centre = line.content().bounds(scene, line, {}).centre();
  line.anchoring = {vm::Anchoring::By::Offset, centre};
  line.place().at = vm::to_transform(line.placement())(centre);
}

/// A likeness has no type that could make its parts again.
void keep_parts(vm::Scene& scene, Picture& copy) {
  vm::change_setting(copy.style.finish, &vm::Finish::is_made_part, false);
  if (scene.needs_survey && copy.is_group() &&
      vm::plainest_stand_in(vm::drawn_by(scene, copy)) < Box::far)
    vm::change_setting(copy.style.finish, &vm::Finish::parts, vm::Finish::Parts::Kept);
}

class Likener {
public:
  Likener(vm::Machine& machine, Picture& whole)
      : machine_(machine), scene_(machine.scene), whole_(whole) {}

  /// The copy is measured from `origin`, which stands for `frame`.
  Picture& copy(Picture& from, const Picture& frame, Picture& origin, const vm::DataPath* above) {
    const vm::DataPath path(from, above);
    if (++made_ > vm::max_instanced && linked_ > 0) vm::fail_too_many_instanced();
    Picture& to = from.is_collection() ? scene_.make(vm::Group{})
                                       : scene_.make(from.content().still(scene_, from));
    to.set_origin(&origin);
    if (from.is_collection()) {
      const Point centre = vm::place_in(scene_, from, frame);
      for (Picture* member : scene_.reach(from, vm::Scene::Reach::Collections)) {
        if (member->is_collection()) continue;
        Picture& twin = copy(*member, frame, to, &path);
        twin.place().at = twin.placement().at - centre;
        scene_.put(to, twin);
      }
      to.place().at = centre;
      return to;
    }
    copy_built_in_types(machine_, from, to);
    vm::place_as(to, from, frame);
    to.style = from.style;
    to.anchoring = from.anchoring;
    if (from.source) place_at_centre(scene_, to);
    if (from.is_group()) copy_members(from, to, path);
    copy_links(from, to, path);
    keep_parts(scene_, to);
    return to;
  }

private:
  void copy_members(Picture& from, Picture& to, const vm::DataPath& path) {
    for (Picture* member : scene_.reach(from, vm::Scene::Reach::Collections)) {
      if (member == &from || member->is_collection() || member->group != &from) continue;
      Picture& twin = copy(*member, from, to, &path);
      twin.hidden = member->hidden;
      scene_.put(to, twin);
    }
    if (to.items.size() == from.members().items.size()) to.copy_keys(machine_.heap, from);
  }

  /// A clip or matte is shared, unless it belongs to what is being copied.
  void copy_links(Picture& from, Picture& to, const vm::DataPath& path) {
    ++linked_;
    for (const auto link : {&Picture::clip, &Picture::matte}) {
      Picture* other = from.*link;
      to.*link =
          other && vm::is_measured_from(*other, whole_) ? &copy(*other, from, to, &path) : other;
      if (other && from.source && to.*link != other)
        (to.*link)->place().at = (to.*link)->placement().at - to.anchoring.point;
    }
    for (Picture*& linked : to.content().links())
      linked = &copy(*linked, vm::coordinates_of(scene_, *linked), scene_.system_origin(), &path);
    --linked_;
  }

  vm::Machine& machine_;
  vm::Scene& scene_;
  Picture& whole_;
  std::size_t made_ = 0;
  int linked_ = 0;
};

}  // namespace

void bring_up_to_date(vm::Machine& machine, Picture& picture) {
  machine.bindings.refresh_drawn({&picture});
  machine.agenda.redraw(picture);
  machine.unfolding.update(picture);
}

Picture& likeness_of(vm::Machine& machine, Picture& picture) {
  bring_up_to_date(machine, picture);
  Picture& frame = picture.is_collection() || !picture.origin() ? machine.scene.system_origin()
                                                                : *picture.origin();
  return Likener(machine, picture).copy(picture, frame, frame, nullptr);
}

void stop_following(vm::Scene& scene, Picture& line) {
  if (!line.source) return;
  scene.reshape(line, line.content().still(scene, line));
  line.place() = {};
  place_at_centre(scene, line);
}

void copy_built_in_types(vm::Machine& machine, const Picture& from, Picture& to) {
  for (const vm::Lineage* link = from.lineage; link->base; link = link->base) {
    if (machine.vocabulary.type(link->type).unit == lang::prelude_unit)
      machine.scene.tag(to, link->type);
  }
}

}  // namespace appl::stdlib
