// How the glyphs of one formula travel to those of another.
#include "stdlib/prelude/morphing/matching.hpp"

#include <complex>

#include "runtime/frame/path.hpp"
#include "stdlib/prelude/shapes/path.hpp"

namespace appl::stdlib {
namespace {

using Manner = Matching::Manner;

/// How far something has gone along an arc that spans `chord`.
Point along_arc(Point chord, double arc, double t) {
  if (std::abs(std::sin(arc / 2)) < 1e-6) return chord * t;
  const std::complex<double> gone = std::complex(chord.x, chord.y) *
                                    (std::polar(1.0, arc * t) - 1.0) / (std::polar(1.0, arc) - 1.0);
  return {gone.real(), gone.imag()};
}

/// All that glyphs do besides bending into their partners: they swerve, come and go. Those that go
/// are gone before those that come are seen.
class Traffic : public Morphing {
public:
  enum class Role : std::uint8_t { Stays, Merges, Goes, Comes };
  struct Traveller {
    Picture* glyph;
    Role role;
    Point chord;
    double arc;
    double opacity = glyph->style.opacity;
    double scale = glyph->placement().scale;
    Point offset{};  ///< What has been added to its place so far.
  };

  Traffic(const Matching& matching, double font_size)
      : going_(matching.going), coming_(matching.coming), font_size_(font_size) {}

  std::size_t trace(vm::Heap& heap) override {
    for (const Traveller& each : travellers) heap.mark(each.glyph);
    return sizeof(*this) + travellers.size() * sizeof(Traveller);
  }

  void show(vm::Machine& /*machine*/, double t) override {
    for (Traveller& each : travellers) {
      Point offset = along_arc(each.chord, each.arc, t);
      if (each.role == Role::Goes) offset = offset - show_part(each, going_, 1 - 2 * t);
      if (each.role == Role::Comes)
        offset = offset - each.chord + show_part(each, coming_, 2 * t - 1);
      if (each.role == Role::Stays || each.role == Role::Merges) offset = offset - each.chord * t;
      if (t == 1 && each.role != Role::Goes) offset = {};
      each.glyph->place().at =
          each.glyph->placement().at + offset - std::exchange(each.offset, offset);
    }
  }

  void arrive(vm::Machine& /*machine*/) override {
    for (const Traveller& each : travellers) {
      if (each.role == Role::Goes || each.role == Role::Merges)
        vm::Scene::remove_everywhere(*each.glyph);
    }
  }

  std::vector<Traveller> travellers;

private:
  /// Gives how far above its place one that is coming should be.
  [[nodiscard]] Point show_part(const Traveller& each, Manner manner, double share) const {
    share = std::clamp(share, 0.0, 1.0);
    if (manner == Manner::Grow) {
      each.glyph->place().scale = each.scale * share;
    } else if (manner == Manner::Draw) {
      each.glyph->style.drawn = share;
    } else {
      each.glyph->style.opacity = each.opacity * share;
    }
    return {0, manner == Manner::Slide ? 0.8 * font_size_ * (1 - share) : 0};
  }

  Manner going_, coming_;
  double font_size_;
};

Picture& copy_of_glyph(vm::Scene& scene, const Picture& glyph) {
  Picture& copy = scene.make(glyph.content().copy());
  copy.place() = glyph.placement();
  copy.style = glyph.style;
  copy.hidden = glyph.hidden;
  return copy;
}

/// Puts the glyphs that a formula will have in the place of its own.
class Recasting {
public:
  Recasting(vm::Scene& scene, Picture& formula, Picture& goal)
      : scene_(scene), formula_(formula), goal_(goal), fresh_(glyphs_of(goal)) {
    for (const auto& [name, uses] : terms_among(glyphs_of(formula))) {
      Glyphs all;
      for (std::size_t at = 0; at < uses.size(); ++at) {
        if (uses.size() > 1) note_collections_of(uses[at], name, at);
        all.insert(all.end(), uses[at].begin(), uses[at].end());
      }
      note_collections_of(all, name, std::nullopt);
    }
  }

  /// The glyph that makes a trip: the old one, or a copy if that has another to make.
  Picture& traveller_for(const Trip& trip) {
    Picture& traveller = !trip.from                       ? *trip.to
                         : used_.insert(trip.from).second ? *trip.from
                                                          : copy_of_glyph(scene_, *trip.from);
    if (&traveller != trip.from) {
      traveller.set_origin(&formula_);
      scene_.put(formula_, traveller);
    }
    if (trip.to) heirs_.emplace(trip.to, &traveller);
    return traveller;
  }

  /// False if another has become that glyph already.
  [[nodiscard]] bool becomes(const Picture& traveller, const Trip& trip) const {
    return trip.to && heirs_.at(trip.to) == &traveller;
  }

  void finish() {
    std::unordered_map<const Picture*, std::size_t> ranks;
    for (const Picture* glyph : fresh_) ranks.emplace(heirs_.at(glyph), ranks.size());
    const auto rank_at = [&](std::size_t index) {
      const auto found = ranks.find(&formula_.items[index].as<Picture>());
      return found == ranks.end() ? ranks.size() : found->second;
    };
    std::vector<std::size_t> order(formula_.members().items.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, rank_at);
    formula_.rearrange(order);
    formula_.regroup();
    formula_.set_content(goal_.content().copy());
    refill_collections();
  }

private:
  /// A collection that TERM gave, which is to hold that term still.
  struct Handle {
    Picture* collection;
    std::string name;
    std::optional<std::size_t> use;
  };

  void note_collections_of(const Glyphs& glyphs, const std::string& name,
                           std::optional<std::size_t> use) {
    const std::unordered_set<const Picture*> wanted(glyphs.begin(), glyphs.end());
    const auto is_wanted = [&](Value member) { return wanted.contains(&member.as<Picture>()); };
    for (Picture* holder : Glyphs(glyphs[0]->holders)) {
      const vm::Items& members = holder->members().items;
      if (holder->is_collection() && !scene_.is_built_in(*holder) &&
          members.size() == wanted.size() && std::ranges::all_of(members, is_wanted))
        handles_.push_back({holder, name, use});
    }
  }

  void refill_collections() {
    const auto terms = terms_among(handles_.empty() ? Glyphs() : fresh_);
    for (const auto& [collection, name, use] : handles_) {
      const auto found = terms.find(name);
      if (found == terms.end()) continue;
      while (!collection->members().items.empty())
        scene_.take(*collection, collection->items.size() - 1);
      for (std::size_t at = 0; at < found->second.size(); ++at) {
        if (use && at != std::min(*use, found->second.size() - 1)) continue;
        for (const Picture* glyph : found->second[at]) scene_.list(*collection, *heirs_.at(glyph));
      }
    }
  }

  vm::Scene& scene_;
  Picture& formula_;
  Picture& goal_;
  Glyphs fresh_;
  std::unordered_set<const Picture*> used_;
  std::unordered_map<const Picture*, Picture*> heirs_;  ///< What becomes each of the goal's glyphs.
  std::vector<Handle> handles_;
};

}  // namespace

bool is_formula(Picture& picture) {
  if (!has_form(picture, Spelled::Form::Formula)) return false;
  const Glyphs glyphs = glyphs_of(picture);
  return glyphs.size() == picture.items.size() && std::ranges::none_of(glyphs, &Picture::hidden);
}

void plan_trips(vm::Machine& machine, Picture& formula, Picture& goal,
                const std::vector<Trip>& trips, const Matching& matching, Morphings& all) {
  using Role = Traffic::Role;
  auto& traffic = machine.heap.make<Traffic>(matching, goal.to<Spelled>()->font_size);
  Recasting recasting(machine.scene, formula, goal);
  // Copies are made first, while each old glyph is still as it was.
  Glyphs travellers;
  for (const Trip& trip : trips) travellers.push_back(&recasting.traveller_for(trip));
  for (std::size_t at = 0; at < trips.size(); ++at) {
    const Trip& trip = trips[at];
    Picture& traveller = *travellers[at];
    const bool stays = recasting.becomes(traveller, trip);
    const Role role = !trip.from ? Role::Comes
                      : !trip.to ? Role::Goes
                      : stays    ? Role::Stays
                                 : Role::Merges;
    const Point chord =
        trip.from && trip.to ? trip.to->placement().at - traveller.placement().at : trip.shift;
    traffic.travellers.push_back({&traveller, role, chord, trip.arc});
    // What is on its way out is no longer found, nor paired by another morph.
    if (!stays) traveller.change<Freeform>().symbol = nullptr;
    if (!trip.from || !trip.to) continue;
    Picture& end = stays ? *trip.to : copy_of_glyph(machine.scene, *trip.to);
    if (!stays) end.change<Freeform>().symbol = nullptr;
    plan_morph(machine, traveller, end, goal, {}, all);
  }
  recasting.finish();
  all.push_back(&traffic);
}

void take_trips(vm::Machine& machine, Picture& formula, Picture& goal,
                const std::vector<Trip>& trips) {
  Recasting recasting(machine.scene, formula, goal);
  Glyphs spare;
  for (const Trip& trip : trips) {
    Picture& traveller = recasting.traveller_for(trip);
    if (!recasting.becomes(traveller, trip)) {
      spare.push_back(&traveller);
    } else if (trip.from) {
      traveller.set_content(trip.to->content().copy());
      traveller.place().at = trip.to->placement().at;
      traveller.style = trip.to->style;
    }
  }
  for (Picture* glyph : spare) vm::Scene::remove_everywhere(*glyph);
  recasting.finish();
}

}  // namespace appl::stdlib
