#include <numeric>

#include "lang/source/spelling.hpp"
#include "lang/syntax/words.hpp"
#include "runtime/vm/copy.hpp"
#include "runtime/vm/elements.hpp"
#include "runtime/vm/operators.hpp"
#include "runtime/vm/print.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

using vm::Aggregate;
using vm::List;

/// A new aggregate of the same kind, with the same elements and keys.
List& shallow_copy(const Call& call, std::size_t index) {
  const List& from = call.list(index);
  auto& copy = vm::make_list(call.machine, from.items,
                             call[index].is_picture() ? Kind::Picture : Kind::Aggregate)
                   .as<List>();
  copy.copy_keys(call.machine.heap, from);
  return copy;
}

Aggregate& with_room(const Call& call, double count) {
  auto& list = call.machine.heap.make<Aggregate>();
  call.machine.heap.reserve(list.items, static_cast<std::size_t>(std::clamp(count, 0.0, 1e15)));
  return list;
}

Value size(const Call& call) {
  if (const auto* text = call[0].to<vm::Text>()) return static_cast<double>(text->code_points());
  if (call[0].is_picture() && !call.picture(0).source)
    return static_cast<double>(call.picture(0).items.size() - call.picture(0).dead);
  return static_cast<double>(call.list(0).items.size());
}

Value range(const Call& call) {
  const double first = call.finite(0);
  const double step = call.given(2) ? call.finite(2) : 1;
  if (step == 0) vm::fail("with a step of 0 this RANGE would never reach its end");
  const double count = std::floor((call.finite(1) - first) / step + 1e-9) + 1;
  Aggregate& list = with_room(call, count);
  while (static_cast<double>(list.items.size()) < count) {
    allow_stop_at(list.items.size());
    list.items.push_back(first + static_cast<double>(list.items.size()) * step);
  }
  return &list;
}

Value slice(const Call& call) {
  const List& from = call.list(0);
  std::span<const Value> part;
  std::size_t first = 0;
  const double last = call.given(2) ? call.finite(2) : static_cast<double>(from.items.size());
  if (std::round(call.finite(1)) <= std::round(last)) {
    first = vm::index_of(from, call[1]);
    part = std::span(from.items).subspan(first, vm::index_of(from, last) + 1 - first);
  }
  auto& list =
      vm::make_list(call.machine, part, call[0].is_picture() ? Kind::Picture : Kind::Aggregate)
          .as<List>();
  for (std::size_t index = 0; index < part.size(); ++index) {
    if (const std::string* key = from.key_at(first + index))
      list.set_key(call.machine.heap, index, *key);
  }
  return &list;
}

Value join(const Call& call) {
  Value joined = &shallow_copy(call, 0);
  for (std::size_t next = 1; next < call.values.size(); ++next) {
    const List& more = call.list(next);
    for (std::size_t index = 0; index < more.items.size(); ++index) {
      allow_stop_at(index);
      const std::string* key = more.key_at(index);
      joined = vm::collect(call.machine, joined, more.items[index],
                           key ? text_value(call, *key) : Value());
    }
  }
  return joined;
}

enum class Structure : std::uint8_t { Atomic, Nil, Unary, Multiple };
constexpr std::array structure_names{"ATOMIC", "NIL", "UNARY", "MULTIPLE"};

Structure structure_of(const Call& call) {
  if (call[0].is_picture() ? !call.picture(0).holds_members() && !call.picture(0).source
                           : !call[0].is_aggregate())
    return Structure::Atomic;
  const std::size_t count = call.list(0).items.size();
  return count == 0 ? Structure::Nil : count == 1 ? Structure::Unary : Structure::Multiple;
}

void add_structure(Library& library) {
  library
      .attribute("STRUCTURE of $value",
                 [](const Call& call) {
                   return text_value(call,
                                     structure_names[static_cast<std::size_t>(structure_of(call))]);
                 })
      .gives(Kind::Text)
      .keeps_points();
  for (std::size_t at = 0; at < structure_names.size(); ++at) {
    const std::string word = structure_names[at];
    library.function(word, [word](const Call& call) { return text_value(call, word); })
        .gives(Kind::Text);
    library.state("$value " + word, [at](const Call& call) {
      return structure_of(call) == static_cast<Structure>(at);
    });
  }
  library
      .function("ATSTART $list",
                [](const Call& call) { return Value::truth(call.list(0).pointer == 0); })
      .gives(Kind::Truth);
  library
      .function("ATEND $list",
                [](const Call& call) {
                  return Value::truth(call.list(0).pointer + 1 >= call.list(0).items.size());
                })
      .gives(Kind::Truth);
}

/// The compiler does selectors itself. These stand behind a program's attributes of the same names,
/// and serve as values, as in ORDER ROWS by FIRST.
void add_selectors(Library& library) {
  const auto add = [&](const std::string& word, double count, lang::Anchor anchor) {
    const auto position = [count, anchor](const Call& call) {
      return vm::locate(call.list(0), count, anchor);
    };
    library
        .attribute(
            word + " of $list",
            [position](const Call& call) { return vm::get_element(call[0], position(call)); })
        .set_by([position](const Call& call) {
          vm::set_element(call.machine, call[0], position(call), call[1]);
        });
  };
  double count = 0;
  for (const std::string& word : lang::split_words(lang::words::ordinals))
    add(word, ++count, lang::Anchor::Start);
  add("LAST", 1, lang::Anchor::End);
  add("THIS", 0, lang::Anchor::AfterThis);
  add("NEXT", 1, lang::Anchor::AfterThis);
  add("PREVIOUS", 1, lang::Anchor::BeforeThis);
}

void add_commands(Library& library) {
  for (const std::string word : {"NEWAGG", "NEWAGGREGATE"}) {
    library
        .maker(word + " A as B = []",
               [](const Call& call) -> Value {
                 return call.given(1) ? &shallow_copy(call, 1)
                                      : &call.machine.heap.make<Aggregate>();
               })
        .constructs();
  }
  library
      .command("PUT $element into $list",
               [](const Call& call) {
                 if (!call[1].is_list()) vm::fail_kind(call[1], call.word, "an aggregate");
                 vm::append_element(call.machine, call[1], call[0]);
               })
      .shortcut(vm::quick_append);
  library.command("TAKE $element from $list", [](const Call& call) {
    const std::size_t position = vm::position_of(call.list(1), call[0]);
    if (position == 0)
      vm::fail(fmt::format("{} is not in the aggregate", vm::describe(call[0])),
               "test first, with IF e IN A");
    vm::remove_element(call.machine, call[1], position - 1);
  });
  library.command("DELETE A", [](const Call& call) { call.list(0).rearrange({}); });
}

}  // namespace

void install_aggregates(Library& library) {
  add_structure(library);
  add_selectors(library);
  add_commands(library);
  library.attribute("SIZE of $list", size).gives(Kind::Number).shortcut(vm::quick_size);
  library.attribute("SUM of A", [](const Call& call) {
    Value sum = 0.0;
    for (std::size_t turn = 0; const Value item : call.list(0).items) {
      allow_stop_at(turn++);
      if (item.to<vm::Text>()) vm::fail_kind(item, call.word, "numbers");
      sum = vm::arithmetic(call.machine.heap, lang::Op::Add, sum, item);
    }
    return sum;
  });
  library
      .attribute("KEYS of $list",
                 [](const Call& call) -> Value {
                   const List& list = call.list(0);
                   return call.machine.loans.lend(call, list.revision, [&]() -> Value {
                     auto& keys = call.machine.heap.make<Aggregate>();
                     for (std::size_t index = 0; list.has_keys() && index < list.items.size();
                          ++index) {
                       if (const std::string* key = list.key_at(index))
                         keys.append(call.machine.heap, text_value(call, *key));
                     }
                     return &keys;
                   });
                 })
      .gives(Kind::Aggregate);
  library.attribute("REVERSE of $list", [](const Call& call) -> Value {
    List& copy = shallow_copy(call, 0);
    std::vector<std::size_t> order(vm::to_list(&copy, call.word).items.size());
    std::iota(order.rbegin(), order.rend(), 0);
    copy.rearrange(order);
    return &copy;
  });
  library.function("RANGE(first, last, step = 1)", range).gives(Kind::Aggregate);
  library.function("REPEATED($value, count)", [](const Call& call) -> Value {
    const double count = std::round(extent(call, 1));
    Aggregate& list = with_room(call, count);
    if (call[0].is_picture())
      return vm::make_list(call.machine, std::vector(static_cast<std::size_t>(count), call[0]),
                           Kind::Picture);
    while (static_cast<double>(list.items.size()) < count) {
      allow_stop_at(list.items.size());
      list.items.push_back(vm::deep_copy(call.machine, call[0]));
    }
    return &list;
  });
  library.function("SLICE($list, first, last = NONE)", slice);
  library.function("JOIN($first, $second)", join).variadic();
  library.function("SORTED($list, @key = NONE)", [](const Call& call) -> Value {
    List& copy = shallow_copy(call, 0);
    vm::sort(call.machine, copy, call.given(1) ? call[1] : Value(), false);
    return &copy;
  });
}

}  // namespace appl::stdlib
