// Finding the parts of a formula.
#include "runtime/frame/path.hpp"
#include "stdlib/prelude/lettering/formula.hpp"

namespace appl::stdlib {
namespace {

constexpr double hair = 1e-3;

/// Where each symbol starts, since a tall bracket or a root is several glyphs; and then the end.
std::vector<std::size_t> starts_of_symbols(const std::vector<const Symbol*>& symbols) {
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at < symbols.size(); ++at) {
    if (at == 0 || symbols[at]->sign != Symbol::lengthening) starts.push_back(at);
  }
  starts.push_back(symbols.size());
  return starts;
}

int direction_between(const Symbol& from, const Symbol& to) {
  const double rise = to.level.value() - from.level.value();
  return rise > hair ? 1 : rise < -hair ? -1 : 0;
}

bool are_level(const Symbol& one, const Symbol& other) {
  return one.level && other.level && direction_between(one, other) == 0;
}

class FormulaSearch {
public:
  FormulaSearch(const Glyphs& glyphs, const Formula& query) : glyphs_(glyphs) {
    for (const Picture* glyph : glyphs) symbols_.push_back(&symbol_of(glyph));
    starts_ = starts_of_symbols(symbols_);
    for (const Formula::Glyph& glyph : query.glyphs) {
      if (glyph.symbol.sign != Symbol::lengthening) wanted_.push_back(&glyph.symbol);
    }
  }

  std::vector<Glyphs> run() {
    std::vector<Glyphs> found;
    for (std::size_t at = 0; at < count() && !wanted_.empty(); ++at) {
      allow_stop();
      const std::vector<std::size_t> match = match_from(at);
      if (match.empty() || cuts_a_script(match)) continue;
      Glyphs& glyphs = found.emplace_back();
      for (const std::size_t each : match) {
        for (std::size_t glyph = starts_[each]; glyph < starts_[each + 1]; ++glyph)
          glyphs.push_back(glyphs_[glyph]);
      }
      at = match.back();
    }
    return found;
  }

private:
  /// A symbol of the query, and the formula's that it has matched.
  struct Twins {
    const Symbol* wanted = nullptr;
    const Symbol* found = nullptr;
  };

  [[nodiscard]] std::size_t count() const { return starts_.size() - 1; }
  [[nodiscard]] const Symbol& symbol(std::size_t at) const { return *symbols_[starts_[at]]; }

  /// Whether the second stands to the first in the formula as it does in the query. A script is
  /// told from a return to the line, and from the next row, by its size and by how far it drops.
  static bool stand_alike(const Twins& first, const Twins& second, bool are_neighbours) {
    constexpr double most_growth = 1.6;
    constexpr double row = 0.9;
    const auto is_far = [](const Symbol* one, const Symbol* other) {
      return std::abs(one->level.value() - other->level.value()) > row;
    };
    const double growth =
        second.found->size / second.wanted->size * first.wanted->size / first.found->size;
    return direction_between(*first.wanted, *second.wanted) ==
               direction_between(*first.found, *second.found) &&
           !(are_neighbours &&
             (growth > most_growth || growth < 1 / most_growth ||
              (is_far(first.found, second.found) && !is_far(first.wanted, second.wanted))));
  }

  [[nodiscard]] std::vector<std::size_t> match_from(std::size_t at) const {
    std::vector<std::size_t> match;
    Twins first, last;
    bool follows_last = false;
    for (const Symbol* wanted : wanted_) {
      // An index comes after its symbol's power.
      const bool is_index =
          follows_last && wanted->level && direction_between(*last.wanted, *wanted) < 0;
      while (is_index && at < count() && symbol(at).level &&
             direction_between(*last.found, symbol(at)) > 0)
        ++at;
      if (at == count()) return {};
      const Twins next{wanted, &symbol(at)};
      if (wanted->name != next.found->name &&
          (wanted->sign.empty() || wanted->sign != next.found->sign))
        return {};
      const bool have_levels = wanted->level && next.found->level;
      if (have_levels && first.wanted &&
          !(stand_alike(first, next, false) && stand_alike(last, next, follows_last)))
        return {};
      if (have_levels && !first.wanted) first = next;
      if (have_levels) last = next;
      follows_last = have_levels;
      match.push_back(at++);
    }
    return match;
  }

  /// x^2 is not in x^{23}, nor \frac{a}{b} in \frac{ca}{b}.
  [[nodiscard]] bool cuts_a_script(const std::vector<std::size_t>& match) const {
    const auto is_script = [](const Symbol* wanted) {
      return std::abs(wanted->level.value_or(0)) > hair;
    };
    return (is_script(wanted_.front()) && match.front() > 0 &&
            are_level(symbol(match.front() - 1), symbol(match.front()))) ||
           (is_script(wanted_.back()) && match.back() + 1 < count() &&
            are_level(symbol(match.back() + 1), symbol(match.back())));
  }

  const Glyphs& glyphs_;
  std::vector<const Symbol*> symbols_;
  std::vector<std::size_t> starts_;
  std::vector<const Symbol*> wanted_;
};

}  // namespace

std::map<std::string, std::vector<Glyphs>> terms_among(const Glyphs& glyphs) {
  std::map<std::pair<std::string, int>, Glyphs> uses;
  for (Picture* glyph : glyphs) {
    for (const auto& [name, number] : symbol_of(glyph).terms) uses[{name, number}].push_back(glyph);
  }
  std::map<std::string, std::vector<Glyphs>> terms;
  for (auto& [term, own] : uses) terms[term.first].push_back(std::move(own));
  return terms;
}

std::vector<Glyphs> find_formula(const Glyphs& glyphs, const Formula& query) {
  return FormulaSearch(glyphs, query).run();
}

}  // namespace appl::stdlib
