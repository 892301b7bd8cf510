// The ways in which one flat picture becomes another, and the choice among all the ways.
#include "stdlib/prelude/morphing/morphing.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/prelude/morphing/by_attributes.hpp"
#include "stdlib/prelude/morphing/drawings.hpp"
#include "stdlib/prelude/morphing/likeness.hpp"
#include "stdlib/prelude/morphing/matching.hpp"
#include "stdlib/prelude/pictures/drawn.hpp"
#include "stdlib/prelude/shapes/path.hpp"

namespace appl::stdlib {
namespace {

using vm::Finish;

OutlineMorph::Look look_in(const vm::Style& style) {
  const Finish& finish = vm::settings(style.finish);
  const bool has_heads = finish.heads != Finish::Heads::None && finish.head_size > 0;
  return {style.stroke.visible(),
          style.stroke.visible() && (has_heads || !vm::settings(style.pen).dashes.empty()),
          style.fill.gradient || style.stroke.gradient};
}

/// One outline into another. Each point travels straight, however the picture turns and grows.
class ByOutline : public ByAttributes {
public:
  /// `heads` is what the goal had, before it was given heads of no size to shrink to.
  ByOutline(vm::Machine& machine, Picture& picture, Picture& goal, const Finish& heads)
      : ByAttributes(machine, picture, goal, false),
        heads_(heads.heads),
        head_size_(heads.head_size) {
    const auto turned = [&](Picture& each, double t) {
      return transformed(vm::outlines_in(machine.scene, each, each), blending_.turn_at(t));
    };
    outlines_ = OutlineMorph(*turned(picture, 0), look_in(picture.style), *turned(goal, 1),
                             look_in(goal.style));
    machine.heap.charge(outlines_.bytes());
  }

  std::size_t trace(vm::Heap& heap) override {
    return ByAttributes::trace(heap) + outlines_.bytes();
  }

private:
  void show_content(vm::Machine& machine, double t) override {
    machine.heap.charge(outlines_.bytes() / 2);
    const auto* glyph = goal_.to<Freeform>();
    machine.scene.reshape(picture_, std::make_unique<Freeform>(
                                        transformed(outlines_.at(t), inverse(blending_.turn_at(t))),
                                        glyph ? glyph->symbol : nullptr));
    picture_.anchoring = {};
  }

  void take_content(vm::Machine& machine) override {
    take_goal_content(machine);
    if (heads_ == vm::settings(goal_.style.finish).heads) return;
    vm::change_setting(picture_.style.finish, &Finish::heads, heads_);
    vm::change_setting(picture_.style.finish, &Finish::head_size, head_size_);
  }

  OutlineMorph outlines_;
  Finish::Heads heads_;
  double head_size_;
};

/// Anything into anything, by what each draws. The members go, and at the end the goal's come.
class ByDrawing : public ByAttributes {
public:
  ByDrawing(vm::Machine& machine, Picture& picture, Picture& goal, const Picture& model)
      : ByAttributes(machine, picture, goal, false),
        with_effects_(cuts_of(picture) != cuts_of(goal) || picture.content().has_own_effects() ||
                      goal.content().has_own_effects()),
        drawings_(nodes_of(machine, picture, 0), nodes_of(machine, goal, 1)) {
    machine.heap.charge(drawings_.bytes());
    if (picture.is_group()) empty_out(machine, std::make_unique<Drawn>(), model);
  }

  std::size_t trace(vm::Heap& heap) override {
    return ByAttributes::trace(heap) + drawings_.bytes();
  }

private:
  static std::tuple<Blend, const Gradient*, Picture*, Picture*> cuts_of(const Picture& picture) {
    const Finish& finish = vm::settings(picture.style.finish);
    return {finish.blend, finish.filter.gradient.get(), picture.clip, picture.matte};
  }

  [[nodiscard]] std::vector<Node> nodes_of(vm::Machine& machine, Picture& picture, double t) const {
    vm::Detail detail(machine.scene);
    vm::Gauge gauge = vm::gauge_for(machine.scene, picture);
    gauge.cutoff = 0;  // What is too small now may grow.
    vm::Capturer capturer(detail, gauge);
    capturer.add_alone(picture, with_effects_);
    if (!capturer.nodes.empty())
      capturer.nodes[0].transform = blending_.turn_at(t) * capturer.nodes[0].transform;
    return std::move(capturer.nodes);
  }

  void show_content(vm::Machine& machine, double t) override {
    std::vector<Node> nodes = drawings_.at(t);
    const Transform undoing = inverse(blending_.turn_at(t));
    for (std::size_t at = 0; at < nodes.size(); at += 1 + nodes[at].descendants)
      nodes[at].transform = undoing * nodes[at].transform;
    machine.heap.charge(drawings_.bytes() / 2);
    machine.scene.reshape(picture_, std::make_unique<Drawn>(std::move(nodes), with_effects_));
    picture_.anchoring = {};
    // How far it was drawn is in the nodes.
    picture_.style.drawn = 1;
  }

  void take_content(vm::Machine& machine) override { take_goal_whole(machine); }

  bool with_effects_;
  DrawingMorph drawings_;
};

/// Whether every style that differs can change gradually. Arrowheads can, by growing from nothing.
bool styles_are_gradual(const vm::Scene& scene, const Picture& picture, const Picture& goal,
                        bool only_of_whole) {
  return std::ranges::all_of(scene.styles, [&](const vm::Attribute* row) {
    if (row->word.empty() || (only_of_whole && !row->of_whole)) return true;
    const vm::Setting from = row->access.get(picture);
    const vm::Setting to = row->access.get(goal);
    return vm::is_same(from, to) || row->is_gradual(from, to);
  });
}

/// If only one has arrowheads, the other gets them too, with no size.
void share_heads(Picture& picture, Picture& goal) {
  for (const auto& [bare, other] : {std::pair(&picture, &goal), std::pair(&goal, &picture)}) {
    const Finish::Heads heads = vm::settings(other->style.finish).heads;
    if (vm::settings(bare->style.finish).heads != Finish::Heads::None ||
        heads == Finish::Heads::None)
      continue;
    vm::change_setting(bare->style.finish, &Finish::heads, heads);
    vm::change_setting(bare->style.finish, &Finish::head_size, 0);
  }
}

/// A head stands at the end of a whole path, which would move if the path gained an outline.
bool keeps_its_heads(vm::Scene& scene, Picture& picture) {
  return vm::settings(picture.style.finish).heads == Finish::Heads::None ||
         std::ranges::count(vm::outline_of(scene, picture)->verbs, Path::Verb::Move) <= 1;
}

bool is_bare_outline(const Picture& picture) {
  return picture.content().is_outline() && picture.style.is_whole() &&
         vm::settings(picture.style.finish).written == Box::far;
}

bool differ_only_in_rows(const Picture& picture, const Picture& goal) {
  const vm::ContentKind& kind = picture.content().kind();
  return &kind == &goal.content().kind() && kind.is_all_rows &&
         picture.anchoring == goal.anchoring &&
         std::ranges::equal(picture.content().links(), goal.content().links());
}

bool is_shaped_by_library(const vm::Machine& machine, const Picture& picture) {
  for (const vm::Lineage* link = picture.lineage; link->base; link = link->base) {
    if (is_of_library(machine, link->type)) return true;
  }
  return false;
}

/// Whether each member of a plain group can become one of the goal's, and so live on.
bool members_correspond(const vm::Machine& machine, Picture& picture, Picture& goal) {
  const auto is_plain = [&](const Picture& group) {
    return &group.content().kind() == &vm::Group::description() &&
           !vm::settings(group.style.finish).tiled;
  };
  if (!is_plain(picture) || !is_plain(goal) || goal.lineage->base ||
      is_shaped_by_library(machine, picture))
    return false;
  std::unordered_set<const Picture*> met;
  return std::ranges::equal(
      picture.members().items, goal.members().items, [&](Value one, Value other) {
        const auto& member = one.as<Picture>();
        const auto& twin = other.as<Picture>();
        return !member.is_collection() && member.group == &picture && member.origin() == &picture &&
               !member.fixed && met.insert(&member).second && member.hidden == twin.hidden &&
               member.style.layer == twin.style.layer && vm::gives_way_at(member) == Box::far &&
               vm::gives_way_at(twin) == Box::far && !member.content().kind().is_unseen &&
               !twin.content().kind().is_unseen;
      });
}

/// What gave it its shape and place ends. It is still a body, if it was one.
void set_free(vm::Machine& machine, Picture& picture) {
  std::erase_if(picture.bindings, [](const vm::Binding& binding) {
    return (binding.writes & (vm::Outline | vm::Position | vm::Deep)) != 0 ||
           binding.formula->code.program.source.file->library;
  });
  for (vm::Object* behaviour : std::vector(picture.behaviours)) {
    auto& hook = static_cast<vm::Strand&>(*behaviour);
    if (hook.duty >= vm::Strand::Duty::Steps) machine.agenda.deactivate(hook);
  }
  stop_following(machine.scene, picture);
}

}  // namespace

void plan_morph(vm::Machine& machine, Picture& picture, Picture& goal, const Picture& model,
                const Matching& matching, Morphings& all) {
  vm::Heap& heap = machine.heap;
  allow_stop();
  set_free(machine, picture);
  const bool wholes_blend =
      picture.is_group() && styles_are_gradual(machine.scene, picture, goal, true);
  if (wholes_blend && is_formula(picture) && is_formula(goal)) {
    all.push_back(&heap.make<ByAttributes>(machine, picture, goal, false));
    return plan_trips(machine, picture, goal, pair_glyphs(machine, picture, goal, matching),
                      matching, all);
  }
  if (wholes_blend && members_correspond(machine, picture, goal)) {
    all.push_back(&heap.make<ByAttributes>(machine, picture, goal, false));
    // Lines first, before the points that they follow have moved.
    for (const Value member : picture.items) stop_following(machine.scene, member.as<Picture>());
    for (std::size_t at = 0; at < picture.items.size(); ++at)
      plan_morph(machine, picture.items[at].as<Picture>(), goal.items[at].as<Picture>(), model,
                 matching, all);
    return;
  }
  if (vm::has_depth(machine.scene, picture) || vm::has_depth(machine.scene, goal)) {
    if (!differ_only_in_rows(picture, goal))
      return all.push_back(&deep_morphing(machine, picture, goal, model));
    return all.push_back(&heap.make<ByAttributes>(machine, picture, goal, true));
  }
  if (is_bare_outline(picture) && is_bare_outline(goal)) {
    const std::array finishes{picture.style.finish, goal.style.finish};
    if (differ_only_in_rows(picture, goal) &&
        styles_are_gradual(machine.scene, picture, goal, false))
      return all.push_back(&heap.make<ByAttributes>(machine, picture, goal, true));
    share_heads(picture, goal);
    if (styles_are_gradual(machine.scene, picture, goal, false) &&
        keeps_its_heads(machine.scene, picture) && keeps_its_heads(machine.scene, goal))
      return all.push_back(
          &heap.make<ByOutline>(machine, picture, goal, vm::settings(finishes[1])));
    picture.style.finish = finishes[0];
    goal.style.finish = finishes[1];
  }
  all.push_back(&heap.make<ByDrawing>(machine, picture, goal, model));
}

}  // namespace appl::stdlib
