#include "runtime/vm/conversions.hpp"

#include <cmath>

#include "lang/source/spelling.hpp"
#include "runtime/frame/colour.hpp"
#include "runtime/values/error.hpp"
#include "runtime/vm/print.hpp"

namespace appl::vm {

void fail_kind(Value value, std::string_view user, std::string_view wanted, std::string help) {
  if (user.starts_with('_')) user = "this";  // The library's private words mean nothing to a user.
  fail(fmt::format("{} needs {}, but was given {}", user, wanted, describe(value)),
       std::move(help));
}

double to_finite(Value value, std::string_view user) {
  const double number = to_number(value, user);
  if (!std::isfinite(number)) {
    fail_kind(value, user, "a finite number",
              "look for the SQRT or LOG of a negative number, or an overflow");
  }
  return number;
}

const std::string& to_text(Value value, std::string_view user) {
  const Text* text = value.to<Text>();
  if (!text) fail_kind(value, user, "text");
  return text->text();
}

Colour to_colour(Value value, std::string_view user) {
  if (value.is_colour()) return value.colour();
  const Text* text = value.to<Text>();
  const std::string forms =
      "write a CSS colour like 'tomato' or '#ff6347', or use RGB, HSL or OKLCH";
  if (!text) fail_kind(value, user, "a colour", forms);
  const std::optional<Colour> colour = parse_colour(text->text());
  if (!colour)
    fail_kind(value, user, "a colour", lang::did_you_mean(text->text(), colour_names(), forms));
  return *colour;
}

Paint to_paint(Value value, std::string_view user) {
  if (const auto* gradient = value.to<GradientObject>()) return {{1, 1, 1, 1}, gradient->gradient};
  if (value.to<Closure>() || value.to<Reference>())
    fail_kind(value, user, "a colour or a gradient",
              "after USE pixels, SHADER(@f) makes a paint from a function of x and y");
  return value.is_none() ? Paint{} : Paint{to_colour(value, user)};
}

Point to_pair(Value value, std::string_view user) {
  if (!value.is_aggregate() || value.as<Aggregate>().items.size() != 2)
    fail_kind(value, user, "a pair of numbers");
  const Items& items = value.as<Aggregate>().items;
  return {to_finite(items[0], user), to_finite(items[1], user)};
}

Value make_pair(Heap& heap, Point point) {
  auto& pair = heap.make<Aggregate>();
  heap.reserve(pair.items, 2);
  pair.items.push_back(point.x);
  pair.items.push_back(point.y);
  return &pair;
}

Triple to_triple(Value value, std::string_view user) {
  if (!is_triple(value)) fail_kind(value, user, "three numbers");
  const Items& items = value.as<Aggregate>().items;
  return {to_finite(items[0], user), to_finite(items[1], user), to_finite(items[2], user)};
}

Value make_triple(Heap& heap, Triple place) {
  auto& triple = heap.make<Aggregate>();
  heap.reserve(triple.items, 3);
  for (const double number : {place.x, place.y, place.z}) triple.items.push_back(number);
  return &triple;
}

bool is_of_kind(Value value, lang::Kind kind) {
  if (kind == lang::Kind::Any || value.is_none()) return true;
  switch (kind) {
    case lang::Kind::Aggregate: return value.is_aggregate();
    case lang::Kind::Picture: return value.is_picture();
    case lang::Kind::Function:
      return value.to<Closure>() != nullptr || value.to<Reference>() != nullptr;
    default: return !value.is_list();
  }
}

}  // namespace appl::vm
