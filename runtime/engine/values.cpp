// Values on their way between script and host.
#include <fmt/format.h>

#include "runtime/engine/state.hpp"
#include "runtime/frame/colour.hpp"
#include "runtime/vm/elements.hpp"

namespace appl {
namespace {

detail::EngineState& engine_of(const Handle& handle) {
  if (!handle.anchor()) throw Error("this handle is empty");
  if (!*handle.anchor()->engine) throw Error("this handle's engine has been destroyed");
  return **handle.anchor()->engine;
}

/// Since the word is about to be written into code.
void check_attribute(const Handle& picture, const std::string& word) {
  const vm::Machine& machine = engine_of(picture).machine;
  if (!machine.vocabulary.find(lang::Role::Attribute, word, machine.main_unit))
    throw Error(fmt::format("{} is not an attribute", word));
}

/// Values are hidden in NaNs, so a host's NaN must not be taken for one.
double plain(double number) {
  return std::isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number;
}

}  // namespace

namespace detail {

Anchor::Anchor(const std::shared_ptr<EngineState*>& own_engine, vm::Value own_value)
    : engine(own_engine), value(own_value) {
  (*engine)->machine.held_by_host.insert(&value);
}

Anchor::~Anchor() {
  if (*engine) (*engine)->machine.held_by_host.erase(&value);
}

Value EngineState::to_host(vm::Value value, const vm::DataPath* above) {
  if (value.is_number()) return value.number();
  if (value.is_truth()) return value.truth();
  if (value.is_colour()) return value.colour();
  if (!value.object()) return {};
  if (const auto* text = value.to<vm::Text>()) return text->text();
  if (!value.is_aggregate()) {
    auto anchor = std::make_shared<Anchor>(self, value);
    return value.is_picture()       ? Value(Picture(anchor))
           : value.to<vm::Strand>() ? Value(Job(anchor))
                                    : Value(Handle(anchor));
  }
  return elements_of(value.as<vm::Aggregate>(), above);
}

Value::List EngineState::elements_of(const vm::List& elements, const vm::DataPath* above) {
  const vm::DataPath path(elements, above);
  // What is shared is copied each time, so a small aggregate can make a vast list.
  copied_bytes = (above ? copied_bytes : 0) + elements.items.size() * sizeof(Value);
  Value::List list;
  for (std::size_t at = 0; at < elements.items.size(); ++at) {
    if (const auto* text = elements.items[at].to<vm::Text>()) copied_bytes += text->text().size();
    if (copied_bytes / (sizeof(Value) / sizeof(vm::Value)) >
        std::min(machine.limits.memory, Limits{}.memory / 4))
      vm::abort_script("this aggregate is too large to give to the host");
    list.items.push_back(to_host(elements.items[at], &path));
    if (elements.has_keys())
      list.keys.push_back(elements.key_at(at) ? std::optional(*elements.key_at(at)) : std::nullopt);
  }
  return list;
}

vm::Value EngineState::to_script(const Value& value, int depth) {
  switch (value.kind()) {
    case Value::Kind::None: return {};
    case Value::Kind::Truth: return vm::Value::truth(value.as<bool>());
    case Value::Kind::Number: return plain(value.as<double>());
    case Value::Kind::Text: return vm::make_text(machine.heap, value.text());
    case Value::Kind::Colour: {
      const auto [red, green, blue, alpha] = value.as<Colour>();
      if (!std::isfinite(red + green + blue + alpha))
        throw Error("a colour's channels must be numbers");
      return from_rgb(red, green, blue, alpha);
    }
    case Value::Kind::List: break;
    default:
      const auto handle = value.as<Handle>();
      if (&engine_of(handle) != this) throw Error("this handle belongs to another engine");
      return handle.anchor()->value;
  }
  if (depth > vm::max_data_depth) throw Error("this list is nested too deeply");
  const auto& [items, keys] = value.list();
  vm::Value list = vm::make_list(machine, {}, lang::Kind::Aggregate);
  for (std::size_t at = 0; at < items.size(); ++at) {
    const vm::Value key =
        at < keys.size() && keys[at] ? vm::make_text(machine.heap, *keys[at]) : vm::Value();
    list = vm::collect(machine, list, to_script(items[at], depth + 1), key);
  }
  return list;
}

}  // namespace detail

bool Handle::operator==(const Handle& other) const {
  if (!anchor_ || !other.anchor_) return anchor_ == other.anchor_;
  return anchor_->engine == other.anchor_->engine && anchor_->value.same_as(other.anchor_->value);
}

Result<Value> Picture::read(const std::string& attribute) const {
  try {
    check_attribute(*this, attribute);
    return engine_of(*this).evaluate(attribute + " of $1", {*this});
  } catch (const Error& error) {
    return error;
  }
}

Result<> Picture::set(const std::string& attribute, const Value& value) const {
  try {
    check_attribute(*this, attribute);
    detail::EngineState& state = engine_of(*this);
    vm::Machine& machine = state.machine;
    return detail::result_as<std::monostate>(state.serve([&] {
      machine.set(machine.reference(*machine.vocabulary.find(lang::Role::Attribute, attribute,
                                                             machine.main_unit)),
                  anchor()->value, state.to_script(value));
      return Value();
    }));
  } catch (const Error& error) {
    return error;
  }
}

std::uint64_t Picture::number() const {
  return anchor() && *anchor()->engine ? anchor()->value.as<vm::Picture>().id : 0;
}

bool Job::is_done() const {
  return !anchor() || !*anchor()->engine || anchor()->value.as<vm::Strand>().is_done();
}

void Job::stop() const {
  if (is_done()) return;
  vm::Machine& machine = engine_of(*this).machine;
  engine_of(*this).serve([&] {
    machine.agenda.deactivate(anchor()->value.as<vm::Strand>());
    machine.processes.unwind_ended();
    return Value();
  });
}

bool Value::List::operator==(const List& other) const {
  return items == other.items && keys == other.keys;
}

void Value::refuse(std::string_view wanted) const {
  constexpr std::array names{"NONE",      "a truth",  "a number",
                             "text",      "a colour", "an aggregate",
                             "a picture", "a strand", "a function or a gradient"};
  const auto* number = std::get_if<double>(&content_);
  throw Error(
      fmt::format("expected {}, but this is {}", wanted,
                  number ? fmt::format("the number {}", *number) : names[content_.index()]));
}

Colour Value::convert(Colour* /*as*/) const {
  const std::optional<Colour> named = kind() == Kind::Text ? parse_colour(text()) : std::nullopt;
  return named ? *named : expect<Colour>("a colour");
}

Point Value::convert(Point* /*as*/) const {
  if (kind() == Kind::Picture) return *as<Picture>().get<Point>("POSITION");
  if (kind() != Kind::List || list().items.size() != 2) refuse("a pair of numbers");
  return {list().items[0].as<double>(), list().items[1].as<double>()};
}

Handle Value::convert(Handle* /*as*/) const {
  if (kind() == Kind::Picture) return as<Picture>();
  return kind() == Kind::Job ? as<Job>() : expect<Handle>("a picture, a strand or a function");
}

Value::List Value::elements() const {
  if (kind() != Kind::Picture) return list();
  const auto picture = as<Picture>();
  return engine_of(picture).elements_of(picture.anchor()->value.as<vm::Picture>().members(),
                                        nullptr);
}

}  // namespace appl
