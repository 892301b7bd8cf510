#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/prelude/changes/change.hpp"
#include "stdlib/prelude/morphing/outlines.hpp"

namespace appl::stdlib {
namespace {

using vm::Style;

/// Changes only what differs, so that other changes can run beside a morph.
void blend_into(Style& style, const Style& from, const Style& to, double t) {
  for (const auto paint : {&Style::fill, &Style::stroke}) {
    const bool differs = (from.*paint).colour != (to.*paint).colour ||
                         (from.*paint).gradient != (to.*paint).gradient;
    if (differs) style.*paint = t == 1 ? to.*paint : blend(from.*paint, to.*paint, t);
  }
  for (const auto number : {&Style::thickness, &Style::opacity, &Style::intensity,
                            &Style::trim_start, &Style::trim_end}) {
    if (from.*number != to.*number) style.*number = std::lerp(from.*number, to.*number, t);
  }
  if (t < 0.5) return;
  if (from.pen != to.pen) style.pen = to.pen;
  if (from.finish != to.finish) style.finish = to.finish;
}

/// The picture keeps its own turn and scale on the way, so that each point travels straight, and
/// takes the model's at the end.
class MorphChange : public Change {
public:
  MorphChange(vm::Machine& machine, Picture& picture, const std::vector<Picture*>& models)
      : picture_(picture),
        claim_(machine.claims.join({&picture, "MORPH"})),
        generation_(++claim_->generation),
        from_style_(picture.style),
        to_style_(models[0]->style) {
    vm::Scene& scene = machine.scene;
    Picture& model = *models[0];
    const Path from = vm::outlines_in(scene, picture, picture);
    Path in_place;
    for (Picture* each : models) append(in_place, vm::outlines_in(scene, *each, picture));
    if (picture.source) picture.placement = {};
    // The morph sets its shape and place, which ends their LETs.
    std::erase_if(picture.bindings, [](const vm::Binding& binding) {
      return (binding.writes & (vm::Outline | vm::Position)) != 0;
    });

    const bool single = models.size() == 1 && !model.source;
    const Point place = single ? vm::placement_in(model, picture).at : bounds(in_place).centre();
    Path to;
    append(to, in_place, {.dx = -place.x, .dy = -place.y});
    morph_ = vm::Morph(from, to);
    machine.heap.charge(size());

    start_ = picture.placement;
    end_ = single ? vm::placement_in(model, *picture.origin)
                  : vm::Placement{vm::to_transform(start_)(place), start_.angle, start_.scale};
    end_shape_ = single ? model.shape : vm::Freeform{std::make_shared<const Path>(std::move(to))};
    if (single) end_anchoring_ = model.anchoring;
    end_thickness_ = to_style_.thickness;
    if (start_.scale != 0) to_style_.thickness *= std::abs(end_.scale / start_.scale);
  }

  std::size_t trace(vm::Heap& heap) override {
    heap.mark(&picture_);
    return size();
  }

  void show(vm::Machine& machine, double t) override {
    if (claim_->generation != generation_) return;
    vm::Placement& placement = picture_.placement;
    const Point planned = lerp(start_.at, end_.at, t);
    const Point drift = placement.at - lerp(start_.at, end_.at, std::exchange(shown_, t));
    blend_into(picture_.style, from_style_, to_style_, t);
    const bool arrives = t == 1;
    if (arrives != std::exchange(arrived_, arrives) && start_.scale * end_.scale != 0) {
      placement.angle += (arrives ? 1 : -1) * (end_.angle - start_.angle);
      placement.scale *= arrives ? end_.scale / start_.scale : start_.scale / end_.scale;
    }
    if (arrives && start_.scale != end_.scale) picture_.style.thickness = end_thickness_;
    if (!arrives) machine.heap.charge(size() / 2);
    machine.scene.reshape(
        picture_, arrives ? end_shape_ : vm::Freeform{std::make_shared<const Path>(morph_.at(t))});
    picture_.anchoring = arrives ? end_anchoring_ : vm::Anchoring{};
    vm::move_to(machine.scene, picture_, planned + drift);
  }

private:
  [[nodiscard]] std::size_t size() const {
    return sizeof(*this) + 2 * morph_.point_count() * sizeof(Point);
  }

  Picture& picture_;
  std::shared_ptr<vm::Claim> claim_;
  int generation_;
  Style from_style_, to_style_;
  vm::Morph morph_{{}, {}};
  vm::Placement start_, end_;
  vm::Shape end_shape_;
  vm::Anchoring end_anchoring_;
  double end_thickness_ = 0;
  double shown_ = 0;
  bool arrived_ = false;
};

}  // namespace

Change& make_morph(vm::Machine& machine, Picture& picture, const std::vector<Picture*>& models) {
  return machine.heap.make<MorphChange>(machine, picture, models);
}

}  // namespace appl::stdlib
