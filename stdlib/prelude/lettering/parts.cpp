// Finding the parts of texts, formulas and drawings.
#include <fmt/ranges.h>

#include "lang/source/spelling.hpp"
#include "lang/source/utf8.hpp"
#include "runtime/vm/elements.hpp"
#include "stdlib/prelude/lettering/formula.hpp"
#include "stdlib/prelude/shapes/path.hpp"

namespace appl::stdlib {
namespace {

using Matches = std::vector<std::vector<Picture*>>;

/// What a search of a group gave, so that a loop of FINDs searches once.
const vm::Items& searched(const Call& call, std::string_view name,
                          const std::function<Value()>& search) {
  const Picture& picture = call.picture(0);
  const Value list = picture.is_group()
                         ? call.machine.loans.keep(name, call[0], picture.regroupings, search)
                         : search();
  return list.as<vm::Aggregate>().items;
}

Value aggregate_with(vm::Heap& heap, const std::vector<Picture*>& pictures) {
  auto& list = heap.make<vm::Aggregate>();
  for (Picture* picture : pictures) list.append(heap, picture);
  return &list;
}

std::vector<Value> find_keys(const Call& call) {
  std::vector<Value> found;
  const std::string wanted = lang::composed(call.text(1));
  const auto holders = [&] {
    std::vector<Picture*> all = call.machine.scene.reach(call.picture(0), vm::Scene::Reach::Groups);
    std::erase_if(all, [](Picture* each) { return !each->members().has_keys(); });
    return aggregate_with(call.machine.heap, all);
  };
  for (const Value holder : searched(call, "holders", holders)) {
    const vm::List& members = holder.as<Picture>().members();
    std::optional<std::size_t> index = members.find_key(call.text(1));
    // Only accented letters can be written in two ways.
    const bool accented = lang::count_code_points(wanted) < wanted.size();
    for (std::size_t at = 0; accented && !index && at < members.items.size(); ++at) {
      if (members.key_at(at) && lang::composed(*members.key_at(at)) == wanted) index = at;
    }
    if (index) found.push_back(members.items[*index]);
  }
  return found;
}

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
  return text;
}

/// Whether a word runs on across the start of a byte.
bool is_within_word(std::string_view text, std::size_t at) {
  if (at == 0 || at == text.size()) return false;
  std::size_t before = at - 1;
  while (before > 0 && lang::continues_code_point(text[before])) --before;
  return lang::is_part_of_word(lang::first_code_point(text.substr(before)).value) &&
         lang::is_part_of_word(lang::first_code_point(text.substr(at)).value);
}

/// Spaces count only between whole words. A ligature is found if any of it is.
Matches find_letters(const Call& call, bool whole_words) {
  std::string wanted;
  for (const std::string& word : lang::split_words(lang::composed(call.text(1))))
    wanted += (whole_words && !wanted.empty() ? " " : "") + without_spaces(word);
  std::string all;
  Glyphs owners;
  for (Picture* letter : symbols_in(call.machine.scene, call.picture(0))) {
    if (whole_words && !owners.empty() && owners.back()->group != letter->group) {
      all += ' ';
      owners.push_back(owners.back());
    }
    all += without_spaces(lang::composed(symbol_of(letter).name));
    owners.resize(all.size(), letter);
  }
  Matches found;
  for (std::size_t at = all.find(wanted); at < all.size() && !wanted.empty();) {
    const bool counts =
        !whole_words || !(is_within_word(all, at) || is_within_word(all, at + wanted.size()));
    if (counts)
      std::ranges::unique_copy(std::span(owners).subspan(at, wanted.size()),
                               std::back_inserter(found.emplace_back()));
    at = all.find(wanted, at + (counts ? wanted.size() : 1));
  }
  return found;
}

/// For a formula, or for some of its glyphs, as TERM gives. Else null.
const Spelled* formula_round(const Call& call) {
  Picture& picture = call.picture(0);
  const vm::Items& members = picture.members().items;
  const Picture* holder =
      picture.is_collection() && !members.empty() ? members[0].as<Picture>().group : &picture;
  return holder && has_form(*holder, Spelled::Form::Formula) ? holder->to<Spelled>() : nullptr;
}

Matches find_symbols(const Call& call) {
  const Spelled* formula = formula_round(call);
  if (!formula) return find_letters(call, false);
  return find_formula(symbols_in(call.machine.scene, call.picture(0)),
                      *typeset(call.machine, {call.text(1), formula->preamble}));
}

Matches find_words(const Call& call) { return find_letters(call, true); }

Matches find_terms(const Call& call) {
  if (!formula_round(call)) vm::fail_kind(call[0], call.word, "a formula");
  auto terms = terms_among(symbols_in(call.machine.scene, call.picture(0)));
  if (terms.contains(call.text(1))) return std::move(terms[call.text(1)]);
  std::vector<std::string> names;
  for (const auto& [name, uses] : terms) names.push_back(name);
  vm::fail(fmt::format("this formula has no term '{}'", call.text(1)),
           names.empty()
               ? fmt::format(R"(name one in its TeX, as in \term{{{}}}{{x + 1}})", call.text(1))
               : fmt::format("its terms are {}", fmt::join(names, ", ")));
}

/// Every match, or the one that the third argument counts to.
std::span<const Value> chosen(const Call& call, std::span<const Value> found) {
  if (found.empty()) vm::fail(fmt::format("this picture has no part '{}'", call.text(1)));
  if (!call.given(2) || call[2].is_none()) return found;
  const double which = std::round(call.finite(2));
  if (which < 1 || which > static_cast<double>(found.size()))
    vm::fail(fmt::format("there are {} of '{}' here, so none is number {}", found.size(),
                         call.text(1), which));
  return found.subspan(static_cast<std::size_t>(which) - 1, 1);
}

Value collection_of(const Call& call, Matches (*search)(const Call&)) {
  vm::Heap& heap = call.machine.heap;
  if (formula_round(call)) call.machine.bindings.refresh(call.picture(0), vm::Outline);
  take_apart(call.machine, call.picture(0));
  const auto listed = [&]() -> Value {
    complete_stored_formulas(call.machine, call.picture(0));
    auto& matches = heap.make<vm::Aggregate>();
    for (const Glyphs& match : search(call)) matches.append(heap, aggregate_with(heap, match));
    return &matches;
  };
  std::vector<Value> parts;
  for (const Value match :
       chosen(call, searched(call, fmt::format("{} {}", call.word, call.text(1)), listed)))
    std::ranges::copy(match.as<vm::Aggregate>().items, std::back_inserter(parts));
  return vm::make_list(call.machine, parts, Kind::Picture);
}

Value find(const Call& call) {
  const std::vector<Value> by_key = find_keys(call);
  if (by_key.empty()) return collection_of(call, find_symbols);
  const std::span<const Value> found = chosen(call, by_key);
  return found.size() == 1 ? found[0] : vm::make_list(call.machine, found, Kind::Picture);
}

/// With no form, its letters.
Value parts_of(const Call& call, std::optional<Spelled::Form> form) {
  vm::Scene& scene = call.machine.scene;
  Picture& picture = call.picture(0);
  const auto gather = [&] {
    for (Picture* each : scene.reach(picture, vm::Scene::Reach::Groups))
      take_apart(call.machine, *each);
    if (!picture.holds_members()) vm::fail_kind(call[0], call.word, "a TEXT");
    std::vector<Picture*> parts =
        form ? scene.reach(picture, vm::Scene::Reach::Groups) : symbols_in(scene, picture);
    std::erase_if(parts, [&](const Picture* part) { return form && !has_form(*part, *form); });
    return vm::make_list(call.machine, std::vector<Value>(parts.begin(), parts.end()),
                         Kind::Picture);
  };
  return picture.is_group() ? call.machine.loans.lend(call, picture.regroupings, gather) : gather();
}

}  // namespace

void install_parts(Library& library) {
  using Form = std::optional<Spelled::Form>;
  for (const auto& [header, each] : {std::pair("LETTERS of P.0", Form()),
                                     {"WORDS of P.0", Spelled::Form::Word},
                                     {"LINES of P.0", Spelled::Form::Line}})
    library.attribute(header, [form = each](const Call& call) { return parts_of(call, form); })
        .gives(Kind::Picture);
  library.function("FIND(P.0, name, which = NONE)", find).gives(Kind::Picture);
  for (const auto& [header, each] : {std::pair("FINDWORD(P.0, words, which = NONE)", &find_words),
                                     {"TERM(P.0, name, which = NONE)", &find_terms}})
    library
        .function(header, [search = each](const Call& call) { return collection_of(call, search); })
        .gives(Kind::Picture);
}

}  // namespace appl::stdlib
