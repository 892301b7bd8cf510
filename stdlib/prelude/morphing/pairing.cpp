// Which glyph of one formula goes to which of another.
#include "stdlib/prelude/morphing/pairing.hpp"

#include "runtime/frame/path.hpp"

namespace appl::stdlib {
namespace {

/// A root that grows is still the same root.
const std::string& identity_of(const Picture* glyph) {
  const Symbol& symbol = symbol_of(glyph);
  return symbol.sign.empty() || symbol.sign == Symbol::lengthening ? symbol.name : symbol.sign;
}

bool are_of_a_size(const Picture* one, const Picture* other) {
  return std::abs(symbol_of(one).size - symbol_of(other).size) < 1e-3;
}

/// For each new glyph, the old one that becomes it, or null. The longest runs that both have are
/// paired first, so they travel whole; of equal runs, those of one size, and then those that move
/// least.
Glyphs pair_by_runs(Glyphs old, const Glyphs& fresh) {
  std::map<std::string_view, int> numbers;
  const auto numbered = [&](const Glyphs& glyphs) {
    std::vector<int> all;
    for (const Picture* glyph : glyphs)
      all.push_back(numbers.emplace(identity_of(glyph), numbers.size()).first->second);
    return all;
  };
  const std::vector<int> old_symbols = numbered(old);
  const std::vector<int> fresh_symbols = numbered(fresh);
  Glyphs partners(fresh.size());
  while (true) {
    std::tuple<std::size_t, bool, double, std::size_t, std::size_t> best{};
    std::vector<std::size_t> runs(fresh.size() + 1);
    for (std::size_t a = old.size(); a-- > 0;) {
      allow_stop();
      for (std::size_t b = 0; b < fresh.size(); ++b) {
        runs[b] =
            old[a] && !partners[b] && old_symbols[a] == fresh_symbols[b] ? runs[b + 1] + 1 : 0;
        if (runs[b] > 0 && runs[b] >= std::get<0>(best))
          best = std::max(best, {runs[b], are_of_a_size(old[a], fresh[b]),
                                 -length(old[a]->placement().at - fresh[b]->placement().at), a, b});
      }
    }
    const auto [count, same_size, nearness, a, b] = best;
    if (count == 0) return partners;
    for (std::size_t at = 0; at < count; ++at)
      partners[b + at] = std::exchange(old[a + at], nullptr);
  }
}

/// The same, for formulas too long for that: the first of a symbol goes to its first, and so on.
Glyphs pair_in_order(const Glyphs& old, const Glyphs& fresh) {
  std::map<std::string, Glyphs> waiting;
  for (auto glyph = old.rbegin(); glyph != old.rend(); ++glyph)
    waiting[identity_of(*glyph)].push_back(*glyph);
  Glyphs partners;
  for (const Picture* glyph : fresh) {
    Glyphs& same = waiting[identity_of(glyph)];
    partners.push_back(same.empty() ? nullptr : same.back());
    if (!same.empty()) same.pop_back();
  }
  return partners;
}

Glyphs pair_by_symbols(const Glyphs& old, const Glyphs& fresh) {
  constexpr std::size_t most_comparisons = 40'000;
  return old.size() * fresh.size() > most_comparisons ? pair_in_order(old, fresh)
                                                      : pair_by_runs(old, fresh);
}

/// Calls `visit` with one of each, in order, until all of both have had a turn.
template <typename Item, typename Visit>
void share_out(const std::vector<Item>& some, const std::vector<Item>& others, Visit visit) {
  const std::size_t count = std::max(some.size(), others.size());
  for (std::size_t at = 0; at < count; ++at)
    visit(some[at * some.size() / count], others[at * others.size() / count]);
}

Point middle_of(const Glyphs& glyphs) {
  Box box;
  for (const Picture* glyph : glyphs) box.include(glyph->placement().at);
  return box.centre();
}

bool differ_only_in_digits(std::string_view one, std::string_view other) {
  const auto is_digit = [](char byte) { return byte >= '0' && byte <= '9'; };
  return std::ranges::equal(one, other,
                            [&](char a, char b) { return a == b || (is_digit(a) && is_digit(b)); });
}

class Pairer {
public:
  Pairer(vm::Machine& machine, Picture& formula, Picture& goal)
      : machine_(machine), old_{formula}, fresh_{goal} {}

  std::vector<Trip> run(const Matching& matching) {
    for (const auto& [from, to] : matching.pairs) pair_parts(find(old_, from), find(fresh_, to));
    claim_paired();
    if (matching.pairs.empty() && only_digits_change()) {
      share_out(old_.glyphs, fresh_.glyphs, [&](Picture* from, Picture* to) {
        trips_.push_back({from, to});
      });
      claim_paired();
    }
    pair_terms();
    pair_the_rest(matching.going == Matching::Manner::Bend ||
                  matching.coming == Matching::Manner::Bend);
    std::map<const Picture*, double> arcs;
    for (const auto& [name, arc] : matching.arcs) {
      for (const Glyphs& part : find(old_, name)) {
        for (const Picture* glyph : part) arcs[glyph] = arc;
      }
    }
    for (Trip& trip : trips_) {
      const auto own = arcs.find(trip.from ? trip.from : trip.fellow);
      trip.arc = own == arcs.end() ? matching.arc : own->second;
    }
    return std::move(trips_);
  }

private:
  struct Side {
    Picture& formula;
    Glyphs glyphs = glyphs_of(formula);
    std::map<std::string, std::vector<Glyphs>> terms = terms_among(glyphs);

    [[nodiscard]] const Spelled& content() const { return *formula.to<Spelled>(); }
  };

  [[nodiscard]] bool only_digits_change() const {
    const auto names = [](const Side& side) {
      std::vector<std::string> all;
      for (const auto& [name, uses] : side.terms) all.push_back(name);
      return all;
    };
    return old_.glyphs.size() == fresh_.glyphs.size() && names(old_) == names(fresh_) &&
           differ_only_in_digits(old_.content().text, fresh_.content().text);
  }

  std::vector<Glyphs> find(const Side& side, const std::string& name) const {
    if (side.terms.contains(name)) return side.terms.at(name);
    std::vector<Glyphs> found =
        find_formula(side.glyphs, *typeset(machine_, {name, side.content().preamble}));
    if (found.empty())
      vm::fail(fmt::format("the {} formula has no term or part '{}'",
                           &side == &old_ ? "old" : "new", name));
    return found;
  }

  [[nodiscard]] Glyphs unclaimed(Glyphs glyphs) const {
    std::erase_if(glyphs, [&](const Picture* glyph) { return claimed_.contains(glyph); });
    return glyphs;
  }

  /// Until now, each could still be given another trip.
  void claim_paired() {
    for (; trips_claimed_ < trips_.size(); ++trips_claimed_)
      claimed_.insert({trips_[trips_claimed_].from, trips_[trips_claimed_].to});
  }

  /// A term inside another has the first choice.
  void pair_terms() {
    std::multimap<std::size_t, std::string, std::greater<>> by_depth;
    for (const auto& [name, uses] : old_.terms) {
      if (!fresh_.terms.contains(name)) continue;
      const auto depth_in = [&name = name](const Side& side) {
        const std::vector<Symbol::Term>& terms = symbol_of(side.terms.at(name)[0][0]).terms;
        return std::ranges::find(terms, name, &Symbol::Term::name) - terms.begin();
      };
      by_depth.emplace(depth_in(old_) + depth_in(fresh_), name);
    }
    for (const auto& [depth, name] : by_depth) {
      pair_parts(old_.terms.at(name), fresh_.terms.at(name));
      claim_paired();
    }
  }

  void pair_parts(const std::vector<Glyphs>& old, const std::vector<Glyphs>& fresh) {
    share_out(old, fresh, [&](const Glyphs& from, const Glyphs& to) {
      const Trip way{.shift = middle_of(to) - middle_of(from), .fellow = from[0]};
      pair_within(unclaimed(from), unclaimed(to), way, true);
    });
  }

  /// What has been hidden, or has faded out, is not brought back as something else.
  void pair_the_rest(bool bends) {
    Glyphs shown;
    for (Picture* glyph : unclaimed(old_.glyphs)) {
      if (glyph->hidden || glyph->style.opacity == 0) {
        trips_.push_back({glyph});
      } else {
        shown.push_back(glyph);
      }
    }
    pair_within(shown, unclaimed(fresh_.glyphs), {}, bends);
  }

  void pair_within(Glyphs old, const Glyphs& fresh, const Trip& way, bool bends) {
    const Glyphs partners = pair_by_symbols(old, fresh);
    const std::unordered_set<const Picture*> paired(partners.begin(), partners.end());
    std::erase_if(old, [&](const Picture* glyph) { return paired.contains(glyph); });
    Glyphs coming;
    for (std::size_t at = 0; at < fresh.size(); ++at) {
      if (partners[at]) trips_.push_back({partners[at], fresh[at]});
      if (!partners[at]) coming.push_back(fresh[at]);
    }
    if (bends && !old.empty() && !coming.empty())
      return share_out(old, coming, [&](Picture* from, Picture* to) {
        trips_.push_back({from, to});
      });
    for (Picture* glyph : old) trips_.emplace_back(way).from = glyph;
    for (Picture* glyph : coming) trips_.emplace_back(way).to = glyph;
  }

  vm::Machine& machine_;
  Side old_, fresh_;
  std::vector<Trip> trips_;
  std::size_t trips_claimed_ = 0;
  std::unordered_set<const Picture*> claimed_;
};

}  // namespace

std::vector<Trip> pair_glyphs(vm::Machine& machine, Picture& formula, Picture& goal,
                              const Matching& matching) {
  std::vector<Trip> trips = Pairer(machine, formula, goal).run(matching);
  // What has somewhere to go, or to come from, does not also fade.
  std::unordered_set<const Picture*> partnered, fading;
  for (const Trip& trip : trips) {
    if (trip.from && trip.to) partnered.insert({trip.from, trip.to});
  }
  std::erase_if(trips, [&](const Trip& trip) {
    const Picture* lone = trip.from ? trip.from : trip.to;
    return !(trip.from && trip.to) && (partnered.contains(lone) || !fading.insert(lone).second);
  });
  return trips;
}

}  // namespace appl::stdlib
