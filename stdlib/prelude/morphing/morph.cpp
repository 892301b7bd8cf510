// The native steps of MORPH.
#include "runtime/picture/capture.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/print.hpp"
#include "stdlib/prelude/changes/surprises.hpp"
#include "stdlib/prelude/morphing/likeness.hpp"
#include "stdlib/prelude/morphing/rewording.hpp"

namespace appl::stdlib {
namespace {

/// Whether drawing its members one by one looks the same.
bool comes_apart(const Picture& goal) {
  const vm::Finish& finish = vm::settings(goal.style.finish);
  return goal.is_group() && !goal.has_ink() && !goal.is_space() && goal.style.opacity >= 1 &&
         !goal.clip && !goal.matte && !finish.tiled && !finish.isolated &&
         !finish.filter.gradient && finish.blend == Blend::Normal && finish.blur == 0 &&
         finish.shadow.alpha == 0;
}

/// At least so many, if it has them, from back to front.
std::vector<Picture*> parts_of(vm::Scene& scene, Picture& goal, std::size_t wanted) {
  std::vector<Picture*> parts{&goal};
  for (bool split = true; split && parts.size() < wanted;) {
    split = false;
    for (Picture* part : std::exchange(parts, {})) {
      const std::vector<Picture*> members =
          comes_apart(*part) ? vm::shown_in(scene, *part) : std::vector<Picture*>();
      split = split || !members.empty();
      if (members.empty()) parts.push_back(part);
      for (Picture* member : members) parts.emplace_back(member)->style.layer = goal.style.layer;
    }
  }
  return parts;
}

/// Its plan waits for the first step, when other changes have begun.
class Morph : public vm::Object {
public:
  Morph(Picture& own_picture, Matching matching)
      : Object(Type::Opaque), picture_(own_picture), matching_(std::move(matching)) {}

  std::size_t trace(vm::Heap& heap) override {
    heap.mark(&picture_);
    for (Morphing* morphing : morphings_) heap.mark(morphing);
    return sizeof(*this) + morphings_.size() * sizeof(void*);
  }

  [[nodiscard]] Picture& picture() const { return picture_; }

  void begin(vm::Machine& machine) {
    if (std::exchange(is_planned_, true)) return;
    bring_up_to_date(machine, picture_);
    plan(machine);
  }

  void show(vm::Machine& machine, double t, bool is_last) {
    begin(machine);
    for (Morphing* morphing : morphings_) morphing->show(machine, t);
    for (Morphing* morphing : morphings_) {
      if (is_last && t == 1) morphing->arrive(machine);
    }
  }

protected:
  virtual void plan(vm::Machine& machine) = 0;

  Picture& picture_;
  Matching matching_;
  Morphings morphings_;

private:
  bool is_planned_ = false;
};

class MorphIntoTex : public Morph {
public:
  MorphIntoTex(Picture& formula, std::string tex, Matching matching)
      : Morph(formula, std::move(matching)), tex_(std::move(tex)) {}

private:
  void plan(vm::Machine& machine) override {
    plan_rewording(machine, picture_, tex_, matching_, morphings_);
  }

  std::string tex_;
};

/// The model is copied at once.
class MorphIntoModel : public Morph {
public:
  MorphIntoModel(vm::Machine& machine, Picture& picture, Picture& model, Matching matching)
      : Morph(picture, std::move(matching)), model_(model), goal_(likeness_of(machine, model)) {
    // A model that has been faded out is taken as it was, as a hidden one is.
    vm::Style& style = goal_.style;
    if (style.opacity != 0 || style.faded != 0) return;
    style.opacity = std::exchange(style.unfaded, vm::Style{}.unfaded);
    style.faded = vm::Style{}.faded;
  }

  std::size_t trace(vm::Heap& heap) override {
    for (Picture* picture : {&model_, &goal_}) heap.mark(picture);
    return Morph::trace(heap);
  }

private:
  void plan(vm::Machine& machine) override {
    vm::Scene& scene = machine.scene;
    std::vector<Picture*> members = styled_pictures(scene, picture_, true);
    std::erase_if(members,
                  [&](const Picture* member) { return members.size() > 1 && member == &model_; });
    if (!std::ranges::all_of(members, &Picture::hidden))
      std::erase_if(members, std::mem_fn(&Picture::hidden));
    for (Picture* member : members) stop_following(scene, *member);
    const std::vector<Picture*> goals = shared_out(machine, members.size());
    for (std::size_t at = 0; at < members.size(); ++at) {
      vm::place_as(*goals[at], *goals[at], *members[at]->origin());
      goals[at]->set_origin(members[at]->origin());
    }
    for (std::size_t at = 0; at < members.size(); ++at)
      plan_morph(machine, *members[at], *goals[at], model_, matching_, morphings_);
  }

  /// A goal for each member of a collection. Any that there is no part for fade into a neighbour's.
  std::vector<Picture*> shared_out(vm::Machine& machine, std::size_t count) {
    vm::Scene& scene = machine.scene;
    const bool is_list = picture_.is_collection() && model_.is_collection();
    std::vector<Picture*> parts;
    for (const Value member : goal_.members().items) parts.push_back(&member.as<Picture>());
    if (!is_list || parts.size() != count) parts = parts_of(scene, goal_, count);
    std::vector<Picture*> goals;
    for (std::size_t at = 0; at < count; ++at) {
      const std::size_t first = at * parts.size() / count;
      const std::size_t end = (at + 1) * parts.size() / count;
      if (end == first + 1) {
        goals.push_back(parts[first]);
      } else if (end == first) {
        goals.emplace_back(&likeness_of(machine, *parts[first]))->style.opacity = 0;
      } else {
        Picture& run = scene.make(vm::Collection{});
        for (Picture* part : std::span(parts).subspan(first, end - first)) scene.list(run, *part);
        goals.emplace_back(&likeness_of(machine, run))->style.layer = goal_.style.layer;
      }
    }
    return goals;
  }

  Picture& model_;
  Picture& goal_;
};

Value begin_morph(const Call& call, Matching matching) {
  vm::Scene& scene = call.machine.scene;
  for (const std::size_t index : {0, 1}) {
    const std::vector<Picture*> pictures = styled_pictures(scene, call.picture(index), true);
    if (pictures.empty())
      vm::fail("MORPH was given a collection with nothing in it", "an empty group can be morphed");
    for (const Picture* picture : pictures) {
      if (picture->content().kind().is_unseen)
        vm::fail(fmt::format("a {} cannot be morphed, since it shows nothing",
                             picture->content().kind().name));
      if (index == 0 && scene.is_built_in(*picture))
        vm::fail("programs cannot morph STYLUS or SYSTEMORIGIN, or the CAMERA");
    }
  }
  return &call.machine.heap.make<MorphIntoModel>(call.machine, call.picture(0), call.picture(1),
                                                 std::move(matching));
}

Value begin_matching(const Call& call) {
  if (call[1].is_picture()) return begin_morph(call, matching_in(call, 2));
  if (!call[1].to<vm::Text>() && !call[1].is_number())
    vm::fail_kind(call[1], "MORPH", "TeX or a picture");
  auto& morph = call.machine.heap.make<MorphIntoTex>(formula_of(call), vm::to_string(call[1]),
                                                     matching_in(call, 2));
  // At once, so that what is done alongside can find the new terms.
  morph.begin(call.machine);
  return &morph;
}

}  // namespace

void install_morph(Library& library) {
  library
      .function("_MORPHING(P.0, P.model)", [](const Call& call) { return begin_morph(call, {}); })
      .gives(Kind::Scalar);
  library.function("_MATCHING(P.0, $goal, PAIRS, $arc, $manner)", begin_matching)
      .gives(Kind::Scalar);
  library.command("_CHECKSEEN morph", [](const Call& call) {
    warn_if_unseen(call.machine, static_cast<Morph*>(call[0].object())->picture());
  });
  library.command("_GIVEWAY", [](const Call& call) { call.machine.agenda.give_way(); });
  library.command("_ADVANCE morph to t as last", [](const Call& call) {
    static_cast<Morph*>(call[0].object())
        ->show(call.machine, eased_share(call, 1), call[2].truth());
  });
}

}  // namespace appl::stdlib
