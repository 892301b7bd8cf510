// Making words of the rows of attributes.
#include <fmt/ranges.h>

#include "lang/source/spelling.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

using vm::Attribute;
using vm::Setting;

Kind kind_of(const Setting& setting) {
  if (std::holds_alternative<double>(setting)) return Kind::Number;
  if (std::holds_alternative<bool>(setting)) return Kind::Truth;
  if (std::holds_alternative<Picture*>(setting)) return Kind::Picture;
  if (std::holds_alternative<vm::Choice>(setting) || std::holds_alternative<std::string>(setting))
    return Kind::Text;
  const bool paints =
      std::holds_alternative<Colour>(setting) || std::holds_alternative<Paint>(setting);
  return paints ? Kind::Scalar : Kind::Aggregate;
}

Value paint_value(vm::Heap& heap, const Paint& paint) {
  if (paint.gradient) return &heap.make<vm::GradientObject>(paint.gradient);
  return paint.colour == Paint{}.colour ? vm::make_text(heap, "none") : Value(paint.colour);
}

double to_number(const Attribute& row, Value value) {
  const double number = vm::to_finite(value, row.word);
  if (number < row.least && row.stops) return row.least;
  if (number < row.least || number > row.most)
    vm::fail_kind(value, row.word,
                  row.wanted.empty() ? fmt::format("a number from {} to {}", row.least, row.most)
                                     : row.wanted);
  return number;
}

vm::Choice to_choice(const Attribute& row, Value value) {
  const std::vector<std::string> all = lang::split_words(row.choices);
  const std::string& word = vm::to_text(value, row.word);
  const auto found = std::ranges::find(all, word == "center" ? "centre" : word);
  if (found == all.end())
    vm::fail_kind(value, row.word, fmt::format("one of '{}'", fmt::join(all, "', '")));
  return {static_cast<std::size_t>(found - all.begin())};
}

std::vector<double> to_lengths(const Attribute& row, Value value) {
  if (value.is_none()) return {};
  std::vector<double> lengths;
  for (const Value length :
       value.is_aggregate() ? value.as<vm::Aggregate>().items.copy() : std::vector{value}) {
    if (lengths.emplace_back(vm::to_finite(length, row.word)) < 0)
      vm::fail_kind(length, row.word, "lengths of 0 or more");
  }
  if (std::ranges::count(lengths, 0) == std::ssize(lengths)) lengths.clear();
  return lengths;
}

}  // namespace

Value to_value(vm::Heap& heap, const Attribute& row, const Setting& setting) {
  if (const auto* number = std::get_if<double>(&setting)) return *number;
  if (const auto* paint = std::get_if<Paint>(&setting)) return paint_value(heap, *paint);
  if (const auto* colour = std::get_if<Colour>(&setting)) return paint_value(heap, {*colour});
  if (const auto* truth = std::get_if<bool>(&setting)) return Value::truth(*truth);
  if (const auto* point = std::get_if<Point>(&setting)) return vm::make_pair(heap, *point);
  if (const auto* place = std::get_if<Triple>(&setting)) return vm::make_triple(heap, *place);
  if (const auto* text = std::get_if<std::string>(&setting)) return vm::make_text(heap, *text);
  if (const auto* picture = std::get_if<Picture*>(&setting)) return *picture;
  if (const auto* choice = std::get_if<vm::Choice>(&setting))
    return vm::make_text(heap, lang::split_words(row.choices).at(choice->index));
  auto& list = heap.make<vm::Aggregate>();
  for (const double length : std::get<std::vector<double>>(setting)) list.append(heap, length);
  return &list;
}

Setting to_setting(const Attribute& row, Value value) {
  const Setting& sort = row.access.first;
  if (std::holds_alternative<double>(sort)) return to_number(row, value);
  if (std::holds_alternative<Paint>(sort)) return vm::to_paint(value, row.word);
  if (std::holds_alternative<Colour>(sort))
    return value.is_none() ? Paint{}.colour : vm::to_colour(value, row.word);
  if (std::holds_alternative<Point>(sort)) return vm::to_pair(value, row.word);
  if (std::holds_alternative<Triple>(sort)) return vm::to_triple(value, row.word);
  if (std::holds_alternative<std::string>(sort)) return vm::to_text(value, row.word);
  if (std::holds_alternative<Picture*>(sort))
    return value.is_none() ? nullptr : &vm::to_picture(value, row.word);
  if (std::holds_alternative<vm::Choice>(sort)) return to_choice(row, value);
  if (!std::holds_alternative<bool>(sort)) return to_lengths(row, value);
  if (!value.is_truth()) vm::fail_kind(value, row.word, "TRUE or FALSE");
  return value.truth();
}

Library::Entry Library::add(const Attribute& row, vm::Native read) {
  Entry entry = attribute(fmt::format("{} of P.0", row.word), std::move(read));
  if (row.of_points) entry.keeps_points();
  if (is_module) entry.help(std::string(row.help));
  return entry.gives(kind_of(row.access.first)).reads(row.reads).writes(row.writes);
}

void Library::kind(const vm::ContentKind& kind) {
  machine.scene.add_kind(kind, kind.own_types.empty() ? lang::prelude_unit : unit());
  for (const Attribute& row : kind.attributes) {
    if (!row.help.empty() && !is_module) machine.scene.help.emplace_back(topic, &row);
    if (row.word.empty()) continue;
    std::shared_ptr<Rows>& rows = rows_[row.word];
    if (!rows) {
      const auto own_row = [all = rows =
                                std::make_shared<Rows>()](const Call& call) -> const Attribute& {
        const Picture& picture = call.picture(0);
        const auto found =
            std::ranges::find(*all, &picture.content().kind(), &Rows::value_type::first);
        if (found == all->end()) picture.content().refuse(picture, call.word);
        return *found->second;
      };
      add(row, [own_row](const Call& call) {
        const Attribute& own = own_row(call);
        return to_value(call.machine.heap, own, own.access.get(call.picture(0)));
      }).set_by([own_row](const Call& call) {
        const Attribute& own = own_row(call);
        own.access.set(call.picture(0), to_setting(own, call[1]));
      });
    }
    rows->emplace_back(&kind, &row);
  }
}

void Library::kind(const vm::ContentKind& kind, const std::string& constructor) {
  if (std::ranges::count(machine.scene.kinds, &kind) == 0) this->kind(kind);
  maker(constructor + " P.0 at x,y = 0,0", [&kind](const Call& call) -> Value {
    return &call.machine.scene.make_in(call.machine.context(), kind.make(), call.point(1));
  }).constructs();
}

void Library::style(const Attribute& row) {
  machine.scene.styles.push_back(&row);
  if (!row.help.empty() && !is_module) machine.scene.help.emplace_back(topic, &row);
  if (row.word.empty()) return;
  add(row,
      [&row](const Call& call) {
        // What holds other pictures reads as its first member does.
        const Picture* first = first_styled(call.machine.scene, call.picture(0), row.of_whole);
        return to_value(call.machine.heap, row, row.access.get(first ? *first : call.picture(0)));
      })
      .is_style(row)
      .set_by([&row](const Call& call) { set_style(call, row); });
}

}  // namespace appl::stdlib
