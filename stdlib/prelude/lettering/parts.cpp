// Finding the parts of texts, formulas and drawings.
#include "lang/source/utf8.hpp"
#include "runtime/vm/elements.hpp"
#include "stdlib/prelude/lettering/letters.hpp"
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

/// Spaces do not count. A ligature is found if any of it is.
Matches find_symbols(const Call& call) {
  const bool formula = has_form(call.picture(0), Spelled::Form::Formula);
  const auto spelled = [formula](const std::string& symbol) {
    return formula ? "<" + symbol + ">" : lang::composed(symbol);
  };
  std::string wanted = formula ? "" : lang::composed(call.text(1));
  std::erase_if(wanted, [](char letter) { return letter == ' ' || letter == '\n'; });
  if (formula) {
    const Artwork query = call.machine.host.typeset_formula(call.text(1));
    for (const Artwork::Part& glyph : query.whole.members) wanted += spelled(glyph.symbol);
  }
  std::string all;
  std::vector<Picture*> owners;
  for (Picture* letter : symbols_in(call.machine.scene, call.picture(0))) {
    all += spelled(letter->to<Freeform>()->symbol);
    owners.resize(all.size(), letter);
  }
  Matches found;
  for (std::size_t at = all.find(wanted); at < all.size() && !wanted.empty();
       at = all.find(wanted, at + wanted.size()))
    std::ranges::unique_copy(std::span(owners).subspan(at, wanted.size()),
                             std::back_inserter(found.emplace_back()));
  return found;
}

Value find(const Call& call) {
  vm::Heap& heap = call.machine.heap;
  take_apart(call.machine, call.picture(0));
  const std::vector<Value> by_key = find_keys(call);
  const auto by_symbols = [&]() -> Value {
    auto& matches = heap.make<vm::Aggregate>();
    for (const std::vector<Picture*>& match : find_symbols(call))
      matches.append(heap, aggregate_with(heap, match));
    return &matches;
  };
  std::span<const Value> found = by_key;
  if (by_key.empty())
    found = searched(call, fmt::format("matches of {}", call.text(1)), by_symbols);
  if (found.empty()) vm::fail(fmt::format("this picture has no part '{}'", call.text(1)));
  if (call.given(2) && !call[2].is_none()) {
    const double which = std::round(call.finite(2));
    if (which < 1 || which > static_cast<double>(found.size()))
      vm::fail(fmt::format("there are {} of '{}' here, so none is number {}", found.size(),
                           call.text(1), which));
    found = found.subspan(static_cast<std::size_t>(which) - 1, 1);
  }
  if (!by_key.empty() && found.size() == 1) return found[0];
  std::vector<Value> parts;
  for (const Value match : found) {
    if (match.is_picture()) {
      parts.push_back(match);
    } else {
      std::ranges::copy(match.as<vm::Aggregate>().items, std::back_inserter(parts));
    }
  }
  return vm::make_list(call.machine, parts, Kind::Picture);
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
}

}  // namespace appl::stdlib
