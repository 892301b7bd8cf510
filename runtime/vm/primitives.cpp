// lang/bytecode/instruction.hpp gives the arguments of each primitive.
#include "runtime/agenda/stylus.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/picture/structure.hpp"
#include "runtime/vm/conversions.hpp"
#include "runtime/vm/copy.hpp"
#include "runtime/vm/elements.hpp"
#include "runtime/vm/machine.hpp"
#include "runtime/vm/parameters.hpp"
#include "runtime/vm/print.hpp"

namespace appl::vm {
namespace {

using lang::Anchor;
using lang::Primitive;
using Values = std::span<const Value>;

int whole(Value value) { return static_cast<int>(value.number()); }
Value count(std::size_t number) { return static_cast<double>(number); }

void set_keys(Machine& machine, List& list, const List& keys) {
  for (std::size_t index = 0; index < keys.items.size(); ++index) {
    if (keys.items[index].is_none()) continue;
    const std::string& key = to_text(keys.items[index], "a key");
    if (list.find_key(key)) fail(fmt::format("two elements have the key '{}'", key));
    list.set_key(machine.heap, index, key);
  }
}

void insert(Machine& machine, Values v) {
  const List& list = to_list(v[1], "INSERT");
  if (v[2].to<Text>()) return set_element(machine, v[1], v[2], v[0]);
  const auto anchor = static_cast<Anchor>(whole(v[3]));
  const auto size = static_cast<double>(list.items.size());
  // The selector says where the element is to be once it is in.
  const double position = anchor == Anchor::End ? size + 2 - locate(list, v[2], Anchor::Start)
                                                : locate(list, v[2], anchor);
  if (position < 1 || position > size + 1) {
    fail(fmt::format("an aggregate of {} has no position {} to insert at", size, position));
  }
  insert_element(machine, v[1], static_cast<std::size_t>(position) - 1, v[0]);
}

std::size_t index_or_key(const List& list, Value where) {
  const Text* key = where.to<Text>();
  if (!key) return index_of(list, where);
  const std::optional<std::size_t> index = list.find_key(key->text());
  if (!index) fail(fmt::format("no element has the key '{}'", key->text()));
  return *index;
}

std::size_t find(Value element, Value list) {
  const std::size_t position = position_of(to_list(list, "a search"), element);
  if (position == 0) {
    fail(fmt::format("{} is not in the aggregate", describe(element)),
         element.is_number() ? "a position is written like 3TH or kTH" : "");
  }
  return position;
}

bool unchanged(Value list, Value revision) {
  return to_list(list, "FOREACH").revision == revision.number();
}

void deepen(Scene& scene, Value made, Value place) {
  Picture& picture = to_picture(made, "`at`");
  if (is_triple(place)) set_z(scene, picture, to_triple(place, "`at`").z);
  if (place.is_picture() && space_round(scene, picture))
    set_z(scene, picture, triple_in(scene, place.as<Picture>(), coordinates_of(scene, picture)).z);
}

/// Long texts are joined, and not copied.
Value concatenate(Heap& heap, Values values) {
  Text* whole = nullptr;
  std::string run;
  const auto add = [&](Text& more) { whole = whole ? &joined(heap, *whole, more) : &more; };
  const auto end_run = [&] { add(make_text(heap, std::exchange(run, {})).as<Text>()); };
  for (const Value value : values) {
    Text* text = value.to<Text>();
    if (text && text->bytes() >= Text::long_size) {
      end_run();
      add(*text);
    } else {
      text ? run.append(text->text()) : run.append(to_string(value));
      check_length(run.size());
    }
  }
  if (!whole) return make_text(heap, std::move(run));
  end_run();
  return whole;
}

/// EVERYFRAMEs stand after the strands, and count only where the strands are too few.
Value pick_strands(Machine& machine, Values v) {
  auto& picked = machine.heap.make<Aggregate>();
  const lang::FamilyId family = v[0].is_none() ? lang::no_id : whole(v[0]);
  const bool with_hooks =
      v[1].is_none() || to_number(v[1], "a selector") >
                            static_cast<double>(machine.agenda.strands_of(family, false).size());
  for (Strand* strand : machine.agenda.strands_of(family, with_hooks))
    picked.append(machine.heap, strand);
  if (v[1].is_none()) return &picked;
  const double position = locate(picked, v[1], static_cast<Anchor>(whole(v[2])));
  if (position < 1 || position > static_cast<double>(picked.items.size())) {
    fail(fmt::format("there is no such strand: the agenda has {}{}", picked.items.size(),
                     family == lang::no_id ? "" : " of " + machine.vocabulary.family(family).word));
  }
  return picked.items[static_cast<std::size_t>(position) - 1];
}

void control(Machine& machine, void (Agenda::*action)(Strand&), Value strands,
             std::string_view word) {
  for (const Value each :
       strands.is_aggregate() ? strands.as<Aggregate>().items.copy() : std::vector{strands}) {
    if (!each.to<Strand>())
      fail_kind(each, word, "a strand",
                each.is_number() ? fmt::format("write {} {}TH on AGENDA", word, to_string(each))
                                 : "keep a handle with job = SCHEDULE …");
    (machine.agenda.*action)(each.as<Strand>());
  }
}

}  // namespace

Value run_primitive(Machine& machine, Primitive primitive, Values v) {
  Heap& heap = machine.heap;
  Scene& scene = machine.scene;
  switch (primitive) {
    case Primitive::Extend:
      for (const Value element : v.subspan(1)) collect(machine, v[0], element, {});
      return v[0];
    case Primitive::Collect: return collect(machine, v[0], v[1], v[2]);
    case Primitive::SetKeys: set_keys(machine, v[0].as<List>(), v[1].as<List>()); return v[0];
    case Primitive::Contains: return Value::truth(position_of(to_list(v[1], "IN"), v[0]) > 0);
    case Primitive::PositionOf: return count(position_of(to_list(v[1], "IN"), v[0]));
    case Primitive::Insert: insert(machine, v); break;
    case Primitive::TakeAt:
      remove_element(machine, v[0], index_or_key(to_list(v[0], "TAKE"), v[1]));
      break;
    case Primitive::BeginAt: {
      List& list = to_list(v[0], "BEGINAT");
      list.pointer = static_cast<std::uint32_t>(index_or_key(list, v[1]));
      break;
    }
    case Primitive::Find: return count(find(v[0], v[1]));
    case Primitive::Order: sort(machine, to_list(v[0], "ORDER"), v[1], v[2].truth()); break;
    case Primitive::Copy: {
      const Value copy = deep_copy(machine, v[0]);
      if (copy.is_picture()) scene.join_context(copy.as<Picture>(), machine.context());
      return copy;
    }
    case Primitive::Format: return make_text(heap, to_string(v[0], v[1].as<Text>().text()));
    case Primitive::Concatenate: return concatenate(heap, v);

    case Primitive::Revision: return count(to_list(v[0], "FOREACH").revision);
    case Primitive::WalkedPosition:
      return v[0].same_as(v[4]) && unchanged(v[0], v[1])
                 ? v[2]
                 : count(position_of(to_list(v[4], "IN"), v[3]));
    case Primitive::WalkedPlace:
      if (!unchanged(v[0], v[1])) {
        fail(
            "this would write an element of an aggregate that has changed shape since FOREACH "
            "began",
            "assign to another name");
      }
      return &heap.make<Place>(Place::Form::Element, v[0], v[2]);
    case Primitive::GlobalPlace: return &heap.make<Place>(Place::Form::Global, Value(), v[0]);
    case Primitive::CellPlace: return &heap.make<Place>(Place::Form::Cell, v[0], v[1]);
    case Primitive::ElementPlace: return &heap.make<Place>(Place::Form::Element, v[0], v[1]);
    case Primitive::ReadPlace:
      if (!v[0].to<Place>()) fail_kind(v[0], "a name with &", "a place");
      return machine.read(v[0].as<Place>());
    case Primitive::WritePlace:
      if (const Place* place = v[0].to<Place>()) machine.write(*place, v[1]);
      break;
    case Primitive::PlaceOrNone: return v[0].to<Place>();
    case Primitive::PeekPlace: return v[0].to<Place>() ? machine.peek(v[0].as<Place>()) : v[0];
    case Primitive::IsAction: return Value::truth(is_action(v[0]));
    case Primitive::Formula: return Value::formula(v[0].object());
    case Primitive::Bind:
      machine.bindings.bind(to_picture(v[1], "LET"), to_attribute(v[0]), v[2].as<Closure>());
      break;

    case Primitive::IsType:
      return Value::truth(v[0].is_picture() &&
                          v[0].as<Picture>().lineage->find(whole(v[1])) != nullptr);
    case Primitive::Tag:
      if (!v[0].is_picture()) {
        fail(fmt::format("the DEFINETYPE of {} made no picture",
                         machine.vocabulary.type(whole(v[1])).name),
             "its body must make the picture that its header names, with NEWGROUP or another "
             "constructor");
      }
      scene.tag(v[0].as<Picture>(), whole(v[1]));
      break;
    case Primitive::SetPart:
      if (v[0].is_picture() && v[2].is_picture())
        v[0].as<Picture>().slot(heap, scene.slot_of(whole(v[1]))) = v[2];
      break;
    case Primitive::Fits: return Value::truth(fits_structure(v[0], v[1]));
    case Primitive::Conform:
      if (!conform_to_structure(scene, v[0], v[1])) {
        fail(fmt::format("this picture does not have the PIXSTRUCTURE of a {}",
                         machine.vocabulary.type(whole(v[2])).name),
             "each pair of brackets in the PIXSTRUCTURE needs a pair in the argument");
      }
      break;
    case Primitive::Adopt: scene.join_context(v[0].as<Picture>(), machine.context()); break;

    case Primitive::Flatten:
      if (!is_triple(v[0])) return v[0];
      return make_list(machine, std::span<const Value>(v[0].as<Aggregate>().items).first(2),
                       lang::Kind::Aggregate);
    case Primitive::Deepen: deepen(scene, v[0], v[1]); break;
    case Primitive::Raise: fail(to_string(v[0]));
    case Primitive::Parameter: return parameter_value(machine, v);
    case Primitive::Touch: return touch_stylus(machine);
    case Primitive::Pointing: return machine.pointing.ask(v);
    case Primitive::Show:
      if (!v[0].is_none() || !v[1].truth()) machine.host.print(to_string(v[0]));
      break;
    case Primitive::Delay:
      machine.agenda.delay(v[0].as<Strand>(), to_finite(v[1], "`after`"));
      return v[0];
    case Primitive::EveryFrame:
      return &machine.agenda.add_hook(v[0].as<Closure>(), v[1].to<Picture>());
    case Primitive::Strands: return pick_strands(machine, v);
    case Primitive::Suspend: control(machine, &Agenda::suspend, v[0], "SUSPEND"); break;
    case Primitive::Resume: control(machine, &Agenda::resume, v[0], "RESUME"); break;
    case Primitive::Deactivate:
      control(machine, &Agenda::deactivate, v[0], "DEACTIVATE");
      machine.processes.unwind_ended();
      break;
  }
  return {};
}

}  // namespace appl::vm
