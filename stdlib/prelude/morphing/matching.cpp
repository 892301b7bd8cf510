// MORPH from one formula to another.
#include "runtime/frame/path.hpp"
#include "stdlib/prelude/lettering/letters.hpp"
#include "stdlib/prelude/morphing/morphing.hpp"
#include "stdlib/prelude/shapes/path.hpp"

namespace appl::stdlib {
namespace {

using Glyphs = std::vector<Picture*>;

Glyphs glyphs_of(Picture& formula) {
  Glyphs glyphs;
  for (const Value member : formula.members().items) glyphs.push_back(&member.as<Picture>());
  return glyphs;
}

const std::string& symbol_of(const Picture* glyph) { return glyph->to<Freeform>()->symbol; }

/// For each new glyph, the old one that becomes it, or null. The longest runs that both have are
/// paired first, so a term travels whole; of equal runs, those that move least.
Glyphs pair_by_runs(Glyphs old, const Glyphs& fresh) {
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
          best = std::max(
              best, {runs[b], -length(old[a]->placement().at - fresh[b]->placement().at), a, b});
      }
    }
    const auto [count, nearness, a, b] = best;
    if (count == 0) return partners;
    for (std::size_t at = 0; at < count; ++at)
      partners[b + at] = std::exchange(old[a + at], nullptr);
  }
}

/// The same, for formulas too long for that: the first of a symbol goes to its first, and so on.
Glyphs pair_in_order(const Glyphs& old, const Glyphs& fresh) {
  std::map<std::string, Glyphs> waiting;
  for (auto glyph = old.rbegin(); glyph != old.rend(); ++glyph)
    waiting[symbol_of(*glyph)].push_back(*glyph);
  Glyphs partners;
  for (const Picture* glyph : fresh) {
    Glyphs& same = waiting[symbol_of(glyph)];
    partners.push_back(same.empty() ? nullptr : same.back());
    if (!same.empty()) same.pop_back();
  }
  return partners;
}

/// Glyphs that leave are gone before those that arrive are seen.
class Fading : public Morphing {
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
    }
  }

  void arrive(vm::Machine& /*machine*/) override {
    for (const Glyph& glyph : glyphs) {
      if (glyph.leaves) vm::Scene::remove_everywhere(*glyph.picture);
    }
  }

  std::vector<Glyph> glyphs;
};

}  // namespace

bool is_formula(Picture& picture) {
  return has_form(picture, Spelled::Form::Formula) &&
         std::ranges::all_of(glyphs_of(picture), [&](const Picture* glyph) {
           return glyph->to<Freeform>() && glyph->origin() == &picture && !glyph->hidden;
         });
}

void plan_matching(vm::Machine& machine, Picture& formula, Picture& goal, const Picture& model,
                   Morphings& all) {
  constexpr std::size_t most_comparisons = 40'000;
  const Glyphs old = glyphs_of(formula);
  const Glyphs fresh = glyphs_of(goal);
  const Glyphs partners = old.size() * fresh.size() > most_comparisons ? pair_in_order(old, fresh)
                                                                       : pair_by_runs(old, fresh);
  formula.set_content(goal.content().copy());

  auto& fading = machine.heap.make<Fading>();
  all.push_back(&fading);
  std::map<const Picture*, std::size_t> unpaired;
  for (std::size_t at = 0; at < old.size(); ++at) unpaired[old[at]] = at;
  std::vector<std::size_t> order;
  for (std::size_t at = 0; at < fresh.size(); ++at) {
    Picture& glyph = *fresh[at];
    if (Picture* partner = partners[at]) {
      order.push_back(unpaired[partner]);
      unpaired.erase(partner);
      plan_morph(machine, *partner, glyph, model, all);
      continue;
    }
    order.push_back(formula.items.size());
    glyph.set_origin(&formula);
    machine.scene.put(formula, glyph);
    fading.glyphs.push_back({&glyph, std::exchange(glyph.style.opacity, 0), false});
  }
  for (std::size_t at = 0; at < old.size(); ++at) {
    if (!unpaired.contains(old[at])) continue;
    order.push_back(at);
    fading.glyphs.push_back({old[at], old[at]->style.opacity, true});
  }
  formula.rearrange(order);
  formula.regroup();
}

}  // namespace appl::stdlib
