// `_TAKES`, with which a module says what the attribute that it has just declared may hold. A bad
// value is then refused by the line that sets it, and not by the module in some later frame.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "runtime/frame/colour.hpp"
#include "runtime/vm/print.hpp"
#include "stdlib/prelude/shared/simulating.hpp"

namespace appl::stdlib {
namespace {

struct Restriction {
  enum class Kind : std::uint8_t {
    Number,
    Amount,  ///< Once it is in use it may overshoot, as under a springy easing.
    Positive,
    Numbers,
    Pair,
    Range,
    Ranges,
    Text,
    Words,
    Truth,
    Colours,
    Function,
    Pictures,
    Place,
    Aggregate,
  };
  static constexpr std::string_view names =
      "number amount positive numbers pair range ranges text words truth colours function pictures "
      "place aggregate";

  Kind kind;
  double least;
  double most;
  bool may_be_none;

  [[nodiscard]] bool is_within(Value value) const {
    return value.is_number() && std::isfinite(value.number()) && value.number() >= least &&
           value.number() <= most;
  }

  static std::span<const Value> elements_of(const Value& value) {
    return value.is_aggregate() ? std::span<const Value>(value.as<vm::Aggregate>().items)
                                : std::span(&value, 1);
  }

  [[nodiscard]] bool is_pair(Value value) const {
    const std::span<const Value> items = elements_of(value);
    return items.size() == 2 && is_within(items[0]) && is_within(items[1]);
  }

  [[nodiscard]] bool is_range(Value value) const {
    return is_pair(value) && elements_of(value)[0].number() <= elements_of(value)[1].number();
  }

  static bool is_colour(Value value) {
    return value.is_colour() || value.is_none() || value.to<vm::GradientObject>() ||
           (value.to<vm::Text>() && parse_colour(value.as<vm::Text>().text()));
  }

  [[nodiscard]] bool admits(Value value, bool in_use) const {
    if (value.is_none()) return may_be_none;
    const std::span<const Value> items = elements_of(value);
    switch (kind) {
      case Kind::Number: return is_within(value);
      case Kind::Amount:
        return is_within(value) || (in_use && value.is_number() && std::isfinite(value.number()) &&
                                    (value.number() < least || most == 1));
      case Kind::Positive: return is_within(value) && value.number() > 0;
      case Kind::Numbers:
        return std::ranges::all_of(items, [this](Value item) { return is_within(item); });
      case Kind::Pair: return is_pair(value);
      case Kind::Range: return is_range(value);
      case Kind::Ranges:
        return is_range(value) ||
               (items.size() == 3 &&
                std::ranges::all_of(items, [this](Value item) { return is_range(item); }));
      case Kind::Text: return value.to<vm::Text>() != nullptr;
      case Kind::Words: return value.to<vm::Text>() || value.is_number();
      case Kind::Truth: return value.is_truth();
      case Kind::Colours:
        return static_cast<double>(items.size()) >= least && std::ranges::all_of(items, is_colour);
      case Kind::Function: return value.to<vm::Closure>() || value.to<vm::Reference>();
      case Kind::Pictures: return value.is_picture() || items.empty();
      case Kind::Place: return value.is_picture() || is_pair(value);
      case Kind::Aggregate: return value.is_aggregate();
    }
    return false;
  }

  [[nodiscard]] std::string wanted() const {
    const std::string span = std::isfinite(most)    ? fmt::format(" from {} to {}", least, most)
                             : std::isfinite(least) ? fmt::format(" of {} or more", least)
                                                    : "";
    switch (kind) {
      case Kind::Number:
      case Kind::Amount: return "a number" + span;
      case Kind::Positive: return "a number above 0";
      case Kind::Numbers: return "numbers" + span;
      case Kind::Pair: return "a pair of numbers" + span;
      case Kind::Range: return "a rising pair";
      case Kind::Ranges: return "a rising pair, or three";
      case Kind::Text: return "text";
      case Kind::Words: return "text or a number";
      case Kind::Truth: return "TRUE or FALSE";
      case Kind::Colours: return least > 1 ? "two or more colours" : "one colour or more";
      case Kind::Function: return "a function or an action";
      case Kind::Pictures: return "pictures";
      case Kind::Place: return "a picture or a pair";
      case Kind::Aggregate: return "an aggregate";
    }
    return "";
  }
};

vm::Body& newest_stored_attribute(vm::Machine& machine) {
  lang::DefinitionId newest = 0;
  for (lang::DefinitionId id = 0; id < machine.vocabulary.definition_count(); ++id) {
    if (machine.vocabulary.definition(id).stored &&
        machine.dispatcher.order_of(id) > machine.dispatcher.order_of(newest))
      newest = id;
  }
  return machine.dispatcher.body(newest);
}

void restrict_attribute(const Call& declaring) {
  vm::Body& body = newest_stored_attribute(declaring.machine);
  const Restriction restriction{
      static_cast<Restriction::Kind>(choice(declaring, 0, Restriction::names)),
      declaring.given(1) ? declaring.number(1) : -Box::far,
      declaring.given(2) ? declaring.number(2) : Box::far, body.fallback.is_none()};
  body.restricted = true;
  body.setter = [restriction, slot = body.slot](const Call& call) {
    Value& stored = call.picture(0).slot(call.machine.heap, slot);
    if (restriction.admits(call[1], !stored.is_unbound())) return stored = call[1];
    vm::fail(fmt::format("the {} of {} must be {}, not {:.60}", call.word,
                         name_of(call.machine, call.picture(0)), restriction.wanted(),
                         call[1].is_number() || call[1].is_aggregate() ? vm::to_string(call[1])
                                                                       : vm::describe(call[1])));
  };
}

}  // namespace

void install_restrictions(Library& library) {
  library.command("_TAKES kind from least = NONE to most = NONE", restrict_attribute);
}

}  // namespace appl::stdlib
