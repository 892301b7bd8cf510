#include "runtime/vm/elements.hpp"

#include <numeric>

#include "runtime/frame/stopping.hpp"
#include "runtime/vm/conversions.hpp"
#include "runtime/vm/machine.hpp"
#include "runtime/vm/operators.hpp"
#include "runtime/vm/print.hpp"

namespace appl::vm {
namespace {

void check_scalar(Value element) {
  if (element.is_picture()) {
    fail("a scalar aggregate cannot hold a picture",
         "collect pictures in a picture: NEWPIX P.all, then PUT P.one into P.all");
  }
}

/// The picture whose members `list` shows, if they can be changed.
Picture& holder_of(Value list) {
  auto& picture = to_picture(list, "a change of elements");
  Picture& holder = picture.source ? *picture.source : picture;
  if (!holder.holds_members()) {
    fail(fmt::format("a {} cannot hold other pictures", holder.lineage->name),
         "make a holder with NEWPIX or NEWGROUP");
  }
  holder.members();
  return holder;
}

Picture& member_from(Value element) { return to_picture(element, "an aggregate of pictures"); }

}  // namespace

Value make_list(Machine& machine, std::span<const Value> elements, lang::Kind kind) {
  const bool pictures =
      kind == lang::Kind::Picture ||
      (kind == lang::Kind::Any && std::ranges::any_of(elements, &Value::is_picture));
  if (pictures) {
    Picture& list = machine.scene.make(Collection{});
    for (const Value element : elements) {
      const bool empty = element.is_aggregate() && element.as<Aggregate>().items.empty();
      machine.scene.list(list, empty ? machine.scene.make(Collection{}) : member_from(element));
    }
    return &list;
  }
  for (const Value element : elements) check_scalar(element);
  return &make_aggregate(machine.heap, elements);
}

std::size_t index_of(const List& list, Value position) {
  const double rounded = std::round(to_number(position, "a position"));
  const std::size_t size = list.items.size();
  if (!(rounded >= 1 && rounded <= static_cast<double>(size))) {
    fail(fmt::format("there is no element {} in {}", to_string(rounded),
                     size == 0 ? "an empty aggregate" : fmt::format("an aggregate of {}", size)),
         rounded == 0 && size > 0 ? "positions count from 1" : "");
  }
  return static_cast<std::size_t>(rounded) - 1;
}

double locate(const List& list, Value count, lang::Anchor anchor) {
  const double steps = std::round(to_finite(count, "a selector"));
  const auto size = static_cast<double>(list.items.size());
  if (anchor == lang::Anchor::Start) return steps;
  if (size == 0) return 1;
  if (anchor == lang::Anchor::End) return size + 1 - steps;
  return 1 + modulo(list.pointer + (anchor == lang::Anchor::AfterThis ? steps : -steps), size);
}

Value get_element(Value list, Value where) {
  List& elements = to_list(list, "a selector");
  const Text* key = where.to<Text>();
  if (!key) return elements.items[index_of(elements, where)];
  const Value* element = elements.element_for(*key);
  return element ? *element : Value();
}

void set_element(Machine& machine, Value list, Value where, Value element) {
  List& elements = to_list(list, "a selector");
  const Text* key = where.to<Text>();
  const std::optional<std::size_t> index =
      key ? elements.find_key(key->text()) : index_of(elements, where);
  if (!index) {
    append_element(machine, list, element);
    elements.set_key(machine.heap, elements.items.size() - 1, key->text());
  } else if (list.is_picture()) {
    machine.scene.replace(holder_of(list), *index, member_from(element));
  } else {
    check_scalar(element);
    elements.items[*index] = element;
  }
}

void insert_element(Machine& machine, Value list, std::size_t index, Value element) {
  if (!list.is_aggregate())
    return machine.scene.insert(holder_of(list), index, member_from(element));
  check_scalar(element);
  list.as<Aggregate>().insert(machine.heap, index, element);
}

void append_element(Machine& machine, Value list, Value element) {
  if (!list.is_aggregate()) return machine.scene.put(holder_of(list), member_from(element));
  check_scalar(element);
  list.as<Aggregate>().append(machine.heap, element);
}

Value collect(Machine& machine, Value list, Value element, Value key) {
  List* items = &to_list(list, "[…]");
  if (items->items.empty() && element.is_picture() && list.is_aggregate()) {
    list = make_list(machine, {}, lang::Kind::Picture);
    items = &list.as<Picture>();
  }
  if (!key.is_none() && items->find_key(to_text(key, "a key"))) {
    set_element(machine, list, key, element);
    return list;
  }
  if (list.is_picture()) {
    machine.scene.list(list.as<Picture>(), to_picture(element, "an aggregate of pictures"));
  } else {
    append_element(machine, list, element);
  }
  if (!key.is_none()) items->set_key(machine.heap, items->items.size() - 1, key.as<Text>().text());
  return list;
}

void remove_element(Machine& machine, Value list, std::size_t index) {
  if (!list.is_aggregate()) return machine.scene.take(holder_of(list), index);
  list.as<Aggregate>().erase(index);
}

std::size_t position_of(const List& list, Value element) {
  const auto found = std::ranges::find_if(list.items, [element](Value each) {
    return element.is_picture() ? each.same_as(element) : equal(each, element);
  });
  return found == list.items.end() ? 0 : found - list.items.begin() + 1;
}

void sort(Machine& machine, List& list, Value key, bool descending) {
  std::vector<Value> keys = list.items.copy();
  const std::uint32_t revision = list.revision;
  for (Value& each : keys) {
    allow_stop();
    if (!key.is_none()) each = machine.apply(key, {each});
    if (each.is_number() && std::isnan(each.number())) fail("nan has no place in an order");
    compare(lang::Op::Less, keys[0], each);
  }
  if (list.revision != revision) fail("the aggregate changed while it was being ordered");
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  const lang::Op op = descending ? lang::Op::Greater : lang::Op::Less;
  if (!keys.empty() && keys[0].is_number()) {
    const double sign = descending ? -1 : 1;
    sort_stoppably(order, [&](std::size_t a, std::size_t b) {
      return sign * keys[a].number() < sign * keys[b].number();
    });
  } else {
    sort_stoppably(order,
                   [&](std::size_t a, std::size_t b) { return compare(op, keys[a], keys[b]); });
  }
  list.rearrange(order);
  if (auto* holder = Value(&list).to<Picture>()) holder->regroup();
}

}  // namespace appl::vm
