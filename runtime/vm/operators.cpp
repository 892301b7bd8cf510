#include "runtime/vm/operators.hpp"

#include "runtime/frame/colour.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/values/data_path.hpp"
#include "runtime/vm/conversions.hpp"
#include "runtime/vm/print.hpp"

namespace appl::vm {
namespace {

using lang::Op;

Value zip(Heap& heap, Value a, Value b, const std::function<Value(Value, Value)>& combine,
          const DataPath* above) {
  if (!a.is_aggregate() && !b.is_aggregate()) return combine(a, b);
  const auto& model = (a.is_aggregate() ? a : b).as<Aggregate>();
  const DataPath path(model, above);
  const std::size_t size = model.items.size();
  if (b.is_aggregate() && b.as<Aggregate>().items.size() != size) {
    fail(fmt::format("aggregates of {} and {} elements cannot be combined element by element", size,
                     b.as<Aggregate>().items.size()),
         "JOIN(A, B) puts one after the other");
  }
  auto& result = heap.make<Aggregate>();
  heap.reserve(result.items, size);
  for (std::size_t index = 0; index < size; ++index) {
    const auto element = [index](Value side) {
      return side.is_aggregate() ? side.as<Aggregate>().items[index] : side;
    };
    const Value left = element(a);
    const Value right = element(b);
    result.items.push_back(left.is_number() && !right.is_aggregate()
                               ? combine(left, right)
                               : zip(heap, left, right, combine, &path));
  }
  result.copy_keys(heap, model);
  return &result;
}

Value scalar_arithmetic(Heap& heap, Op op, Value left, Value right) {
  if (op == Op::Add && (left.to<Text>() || right.to<Text>()) && !left.is_none() &&
      !right.is_none()) {
    return &joined(heap, as_text(heap, left), as_text(heap, right));
  }
  const double a = to_number(left, "arithmetic");
  const double b = to_number(right, "arithmetic");
  const bool divides = op == Op::Divide || op == Op::Modulo;
  if ((divides && b == 0) || (op == Op::Power && a == 0 && b < 0)) fail("division by zero");
  switch (op) {
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Divide: return a / b;
    case Op::Modulo: return modulo(a, b);
    default: return b == 2 ? a * a : std::pow(a, b);
  }
}

template <typename Operation>
[[gnu::always_inline]] inline Value combine_small(Heap& heap, Value a, Value b, Value scrap,
                                                  Operation operation) {
  if (!a.is_aggregate() && !b.is_aggregate()) return Value::unbound();
  const Aggregate& left = (a.is_aggregate() ? a : b).as<Aggregate>();
  const Aggregate& right = (b.is_aggregate() ? b : a).as<Aggregate>();
  std::array<double, 4> results;
  const std::size_t size = left.items.size();
  if (size > results.size() || size != right.items.size() || left.has_keys())
    return Value::unbound();
  for (std::size_t at = 0; at < size; ++at) {
    // Whatever is not a number is a NaN, and so makes a NaN.
    results[at] = operation((a.is_aggregate() ? left.items[at] : a).number(),
                            (b.is_aggregate() ? right.items[at] : b).number());
    if (std::isnan(results[at])) return Value::unbound();
  }
  const bool is_reused = scrap.is_aggregate() && !scrap.as<Aggregate>().has_keys();
  Aggregate& result = is_reused ? scrap.as<Aggregate>() : heap.make<Aggregate>();
  result.items.assign(results.begin(), results.begin() + static_cast<std::ptrdiff_t>(size));
  return &result;
}

bool equal_within(Value a, Value b, const DataPath* above) {
  if (a.is_number() && b.is_number()) return a.number() == b.number();
  if (a.same_as(b)) return true;
  if (a.is_colour()) std::swap(a, b);
  if (const Text* text = a.to<Text>()) {
    if (const Text* other = b.to<Text>()) return text->text() == other->text();
    const std::optional<Colour> colour = b.is_colour() ? parse_colour(text->text()) : std::nullopt;
    return colour && Value(*colour).same_as(b);
  }
  if (!a.is_aggregate() || !b.is_aggregate()) return false;
  const auto& left = a.as<Aggregate>();
  const auto& right = b.as<Aggregate>();
  const DataPath path(left, above);
  if (left.items.size() != right.items.size()) return false;
  for (std::size_t index = 0; index < left.items.size(); ++index) {
    const std::string* key = left.key_at(index);
    const bool same_key = key ? right.find_key(*key) == index : right.key_at(index) == nullptr;
    if (!same_key || !equal_within(left.items[index], right.items[index], &path)) return false;
  }
  return true;
}

template <typename T>
bool ordered(Op op, const T& a, const T& b) {
  return op == Op::Less ? a < b : op == Op::LessEqual ? a <= b : op == Op::Greater ? a > b : a >= b;
}

}  // namespace

double any_modulo(double a, double b) {
  const auto whole = [](double x) {
    return std::abs(x) < 9e15 && static_cast<double>(static_cast<std::int64_t>(x)) == x;
  };
  const double remainder =
      whole(a) && whole(b)
          ? static_cast<double>(static_cast<std::int64_t>(a) % static_cast<std::int64_t>(b))
          : std::fmod(a, b);
  return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

Value elementwise(Heap& heap, Value a, Value b, const std::function<Value(Value, Value)>& combine) {
  return zip(heap, a, b, combine, nullptr);
}

Value arithmetic(Heap& heap, Op op, Value a, Value b) {
  if (!a.is_aggregate() && !b.is_aggregate()) return scalar_arithmetic(heap, op, a, b);
  return elementwise(heap, a, b, [&](Value left, Value right) -> Value {
    const double x = left.number();
    const double y = right.number();
    const double quick = op == Op::Add        ? x + y
                         : op == Op::Multiply ? x * y
                         : op == Op::Subtract ? x - y
                                              : std::nan("");
    return std::isnan(quick) ? scalar_arithmetic(heap, op, left, right) : quick;
  });
}

[[gnu::flatten]] Value small_arithmetic(Heap& heap, Op op, Value a, Value b, Value scrap) {
  switch (op) {
    case Op::Add: return combine_small(heap, a, b, scrap, std::plus());
    case Op::Subtract: return combine_small(heap, a, b, scrap, std::minus());
    case Op::Multiply: return combine_small(heap, a, b, scrap, std::multiplies());
    case Op::Divide:
      return combine_small(heap, a, b, scrap,
                           [](double x, double y) { return y != 0 ? x / y : std::nan(""); });
    default: return Value::unbound();
  }
}

bool equal(Value a, Value b) { return equal_within(a, b, nullptr); }

bool compare(Op op, Value a, Value b) {
  if (op == Op::Equal) return equal(a, b);
  if (a.is_number() && b.is_number()) return ordered(op, a.number(), b.number());
  if (a.to<Text>() && b.to<Text>()) return ordered(op, a.as<Text>().text(), b.as<Text>().text());
  fail(fmt::format("{} and {} have no order", describe(a), describe(b)),
       "compare two numbers, or two texts");
}

Value interpolate(Heap& heap, Value from, Value to, double t) {
  if (from.is_number() && to.is_number()) return std::lerp(from.number(), to.number(), t);
  return elementwise(heap, from, to, [&heap, t](Value a, Value b) -> Value {
    if (a.is_number() && b.is_number()) return std::lerp(a.number(), b.number(), t);
    if (a.is_none() && b.is_none()) return a;
    if (t == 1 && b.to<GradientObject>()) return b;
    if (t <= 0 && b.to<GradientObject>() && b.as<GradientObject>().gradient->shading) return a;
    if (t >= 1 && a.to<GradientObject>() && a.as<GradientObject>().gradient->shading) return b;
    if (a.to<GradientObject>() || b.to<GradientObject>())
      return &heap.make<GradientObject>(
          blend(to_paint(a, "blending"), to_paint(b, "blending"), t).gradient);
    const auto is_colour = [](Value value) {
      return value.is_colour() || (value.to<Text>() && parse_colour(value.as<Text>().text()));
    };
    if (is_colour(a) && (b.is_colour() || b.to<Text>()))
      return blend(to_colour(a, "blending"), to_colour(b, "blending"), t);
    fail(fmt::format("there is nothing between {} and {}", describe(a), describe(b)),
         "only numbers, colours and aggregates of them change gradually");
  });
}

}  // namespace appl::vm
