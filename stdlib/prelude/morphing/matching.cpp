// MORPH from one formula to another.
#include "runtime/frame/path.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/prelude/changes/change.hpp"

namespace appl::stdlib {
namespace {

using Glyphs = std::vector<Picture*>;

Glyphs glyphs_of(Picture& formula) {
  Glyphs glyphs;
  for (const Value member : formula.members().items) glyphs.push_back(&member.as<Picture>());
  return glyphs;
}

const std::string& symbol_of(const Picture* glyph) {
  return std::get<vm::Freeform>(glyph->shape).symbol;
}

/// For each new glyph, the old one that becomes it, or null. The longest runs that both have are
/// paired first, so a term travels whole; of equal runs, those that move least.
Glyphs pair_up(Glyphs old, const Glyphs& fresh) {
  Glyphs partners(fresh.size());
  while (true) {
    std::tuple<std::size_t, double, std::size_t, std::size_t> best{};
    std::vector<std::size_t> runs(fresh.size() + 1);
    for (std::size_t a = old.size(); a-- > 0;) {
      allow_stop();
      for (std::size_t b = 0; b < fresh.size(); ++b) {
        runs[b] = old[a] && !partners[b] && symbol_of(old[a]) == symbol_of(fresh[b])
                      ? runs[b + 1] + 1
                      : 0;
        if (runs[b] > 0)
          best = std::max(best,
                          {runs[b], -length(old[a]->placement.at - fresh[b]->placement.at), a, b});
      }
    }
    const auto [count, nearness, a, b] = best;
    if (count == 0) return partners;
    for (std::size_t at = 0; at < count; ++at)
      partners[b + at] = std::exchange(old[a + at], nullptr);
  }
}

/// Glyphs that leave are gone before those that arrive are seen.
class Fading : public Change {
public:
  struct Glyph {
    Picture* picture;
    double opacity;
    bool leaves;
  };

  std::size_t trace(vm::Heap& heap) override {
    for (const Glyph& glyph : glyphs) heap.mark(glyph.picture);
    return sizeof(*this) + glyphs.size() * sizeof(Glyph);
  }

  void show(vm::Machine& /*machine*/, double t) override {
    for (const auto& [picture, opacity, leaves] : glyphs) {
      picture->style.opacity = opacity * std::clamp(leaves ? 1 - 2 * t : 2 * t - 1, 0.0, 1.0);
      if (leaves && t == 1) vm::Scene::remove_everywhere(*picture);
    }
  }

  std::vector<Glyph> glyphs;
};

}  // namespace

bool is_formula(Picture& picture) {
  const auto* group = std::get_if<vm::Group>(&picture.shape);
  return group && group->form == vm::Group::Form::Formula &&
         std::ranges::all_of(glyphs_of(picture), &Picture::is<vm::Freeform>);
}

std::vector<Value> make_matching_morph(vm::Machine& machine, Picture& formula, Picture& model) {
  vm::Scene& scene = machine.scene;
  const Glyphs old = glyphs_of(formula);
  const Glyphs fresh = glyphs_of(model);
  const Glyphs partners = pair_up(old, fresh);

  // The formula takes the model's place at once, while its glyphs stay where they are.
  for (Picture* glyph : old) vm::measure(*glyph, *formula.origin);
  formula.placement = vm::placement_in(model, *formula.origin);
  formula.shape = model.shape;
  for (Picture* glyph : old) vm::measure(*glyph, formula);

  auto& fading = machine.heap.make<Fading>();
  std::vector<Value> changes{&fading};
  std::vector<std::size_t> order;
  for (std::size_t at = 0; at < fresh.size(); ++at) {
    if (Picture* partner = partners[at]) {
      order.push_back(std::ranges::find(old, partner) - old.begin());
      changes.emplace_back(&make_morph(machine, *partner, {fresh[at]}));
      continue;
    }
    order.push_back(formula.items.size());
    Picture& glyph = scene.make(fresh[at]->shape);
    glyph.origin = &formula;
    glyph.placement = vm::placement_in(*fresh[at], model);
    glyph.style = fresh[at]->style;
    scene.put(formula, glyph);
    fading.glyphs.push_back({&glyph, std::exchange(glyph.style.opacity, 0), false});
  }
  for (std::size_t at = 0; at < old.size(); ++at) {
    if (std::ranges::count(partners, old[at]) > 0) continue;
    order.push_back(at);
    fading.glyphs.push_back({old[at], old[at]->style.opacity, true});
  }
  formula.rearrange(order);
  return changes;
}

}  // namespace appl::stdlib
