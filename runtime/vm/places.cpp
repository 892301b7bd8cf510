// Reading and setting attributes, places and names that LET has bound.
#include "runtime/vm/conversions.hpp"
#include "runtime/vm/elements.hpp"
#include "runtime/vm/machine.hpp"

namespace appl::vm {

Site& Machine::operation_site(std::unique_ptr<Site>& site, const char* word,
                              const Reference& attribute) {
  if (site) return *site;
  if (vocabulary.family(attribute.family).role != lang::Role::Attribute) {
    fail(fmt::format("{} is a function, so it cannot be set",
                     vocabulary.family(attribute.family).word));
  }
  const lang::FamilyId family =
      vocabulary.find(lang::Role::Command, word, lang::prelude_unit).value().family;
  site = std::make_unique<Site>(dispatcher.make_site(
      {family,
       attribute.view,
       lang::no_id,
       {{.passing = lang::Passing::Attribute, .attribute = attribute.family}, {.lead = "by"}}}));
  return *site;
}

void Machine::find_plain_body(Reference& attribute, Value subject) {
  attribute.plain = {dispatcher.version(), subject.as<Picture>().lineage};
  if (vocabulary.family(attribute.family).role != lang::Role::Attribute) return;
  const bool built_in =
      dispatcher.is_all_native(operation_site(attribute.replace, "REPLACE", attribute), subject) &&
      dispatcher.is_all_native(operation_site(attribute.alter, "ALTER", attribute), subject);
  const Body* body = dispatcher.best_body(site_for(attribute, 1), &subject);
  if (built_in && body && !body->code && body->setter) attribute.plain.body = body;
}

Value Machine::get(Reference& attribute, Value subject) {
  return call_now(site_for(attribute, 1), {subject});
}

Value Machine::get_to_update(Reference& attribute, Value subject) {
  if (const Body* body = plain_body(attribute, subject); body && body->field) {
    if (const double* field = body->field(subject.as<Picture>())) return *field;
  }
  const Value shown = get(attribute, subject);
  Site& site = site_for(attribute, 1);
  if (!dispatcher.choose(site, &subject).body->code) return shown;
  const std::array<Value, 3> arguments{&attribute, subject, shown};
  if (dispatcher.choose(operation_site(attribute.replace, "REPLACE", attribute), arguments.data())
          .body->code)
    return shown;
  const Target* settable = dispatcher.choose_settable(site, &subject);
  return settable ? settable->body->native({*this, {&subject, 1}, settable->body->word}) : shown;
}

void Machine::set(Reference& attribute, Value subject, Value value) {
  if (value.is_number() &&
      update_plainly(attribute, subject, [&](double /*old*/) { return value.number(); }))
    return;
  if (const Body* body = plain_body(attribute, subject)) {
    std::array arguments{subject, value};
    body->setter({*this, arguments, body->word});
    return;
  }
  Bindings::release(to_picture(subject, "setting an attribute"), attribute.family, NoFacets);
  call_now(operation_site(attribute.replace, "REPLACE", attribute), {&attribute, subject, value});
}

void Machine::store(Reference& attribute, Value subject, Value value) {
  std::array arguments{subject, value};
  const Target* target = dispatcher.choose_settable(site_for(attribute, 1), arguments.data());
  if (!target) {
    const std::string_view word = lang::spelling_of(vocabulary.family(attribute.family).word);
    fail(fmt::format("{} can be read, but not set", word),
         fmt::format("say how, with DEFINE REPLACE {} of P.0 by value", word));
  }
  Bindings::release(to_picture(subject, target->body->word), attribute.family,
                    target->body->writes);
  target->body->setter({*this, arguments, target->body->word});
}

bool Machine::is_set_by_program(Reference& attribute, Value subject) {
  return !dispatcher.is_all_native(operation_site(attribute.replace, "REPLACE", attribute),
                                   subject);
}

bool Machine::alter_by_program(Reference& attribute, Value subject, Value amount) {
  if (plain_body(attribute, subject)) return false;
  Site& site = operation_site(attribute.alter, "ALTER", attribute);
  const std::initializer_list<Value> arguments{&attribute, subject, amount};
  if (!dispatcher.choose(site, arguments.begin()).body->code) return false;
  call_now(site, arguments);
  return true;
}

Value Machine::evaluate(Closure& formula) {
  if (const auto again = std::ranges::find(formulas_, &formula); again != formulas_.end()) {
    const auto target_of = [](const Closure* each) {
      return each->code.program.name.substr(std::size("LET"));
    };
    std::string cycle;
    for (const Closure* each : std::span(again, formulas_.end()))
      cycle += target_of(each) + " needs ";
    fail(fmt::format("these LETs form a cycle: {}{}", cycle, target_of(&formula)),
         "to use a value as it is now, assign it with =");
  }
  struct Entry {
    std::vector<const Closure*>& formulas;
    ~Entry() { formulas.pop_back(); }
  };
  formulas_.push_back(&formula);
  const Entry entry{formulas_};
  return apply(&formula, {});
}

Value Machine::settle(Value held) {
  return held.is_lazy() && !held.is_unbound() ? evaluate(held.as<Closure>()) : held;
}

Value Machine::read(const Place& place) {
  switch (place.form) {
    case Place::Form::Element: return get_element(place.owner, place.key);
    case Place::Form::Attribute: return get(place.key.as<Reference>(), place.owner);
    default: break;
  }
  const Value value = peek(place);
  if (value.is_unbound()) fail("this name has no value yet", "assign it before this line runs");
  return value;
}

Value Machine::peek(const Place& place) {
  if (place.form == Place::Form::Cell) return settle(place.owner.as<Cell>().value);
  if (place.form == Place::Form::Global)
    return settle(globals_[static_cast<std::size_t>(place.key.number())]);
  return read(place);
}

void Machine::write(const Place& place, Value value) {
  switch (place.form) {
    case Place::Form::Global: globals_[static_cast<std::size_t>(place.key.number())] = value; break;
    case Place::Form::Cell:
      for (const Place* link = &place; link; link = link->key.to<Place>()) {
        if (link->form != Place::Form::Cell) return write(*link, value);
        link->owner.as<Cell>().value = value;
      }
      break;
    case Place::Form::Element: set_element(*this, place.owner, place.key, value); break;
    case Place::Form::Attribute: set(place.key.as<Reference>(), place.owner, value); break;
  }
}

}  // namespace appl::vm
