#include "stdlib/modules/pixels/terms.hpp"

#include "runtime/frame/colour.hpp"
#include "runtime/vm/elements.hpp"
#include "runtime/vm/operators.hpp"

namespace appl::stdlib::shading {
namespace {

using Form = Bundle::Form;

constexpr int deepest_list = 32;
constexpr std::size_t most_elements = 5'000'000;

bool is_number(const Term& term) {
  return term.to<Number>() || (term.to<Known>() && term.to<Known>()->value.is_number());
}

bool is_truth(const Term& term) {
  return term.to<Truth>() || (term.to<Known>() && term.to<Known>()->value.is_truth());
}

bool is_colour(const Term& term) {
  const Known* known = term.to<Known>();
  const vm::Text* text = known ? known->value.to<vm::Text>() : nullptr;
  return term.to<Tint>() || (known && known->value.is_colour()) ||
         (text && parse_colour(text->text()));
}

/// Terms share their parts, so one may stand for far more than it cost to make.
class Descent {
public:
  Descent(int& depth, std::size_t& work) : depth_(depth) {
    if (depth >= deepest_list || ++work > most_elements)
      vm::fail("the aggregates in this shader are too large, or too deeply nested");
    ++depth;
  }
  ~Descent() { --depth_; }
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;

private:
  int& depth_;
};

}  // namespace

std::optional<Value> Algebra::value_of(const Term& term) {
  if (const Known* known = term.to<Known>()) return known->value;
  const Bundle* own = term.to(Form::List);
  if (!own) return std::nullopt;
  const Descent descent(depth_, work);
  std::vector<Value> values;
  for (const Term& part : *own->parts) {
    const std::optional<Value> value = value_of(part);
    if (!value) return std::nullopt;
    values.push_back(*value);
  }
  const Value made = vm::make_list(machine, values, Kind::Any);
  for (std::size_t at = 0; at < own->keys.size(); ++at) {
    if (!own->keys[at].empty()) made.as<vm::List>().set_key(machine.heap, at, own->keys[at]);
  }
  return made;
}

Value Algebra::example_of(const Term& term) {
  if (term.to<Muddle>())
    vm::fail("this is not the same kind of value at every place",
             "in a shader, each branch of an IF must give a name a number, a truth, a colour, or "
             "an aggregate of one size");
  if (const Known* known = term.to<Known>()) return known->value;
  if (term.to<Truth>()) return Value::truth(true);
  if (term.to<Tint>()) return Colour{};
  if (const Bundle* function = term.to(Form::Function))
    return &machine.heap.make<vm::Closure>(*function->code);
  if (const Bundle* own = term.to(Form::List))
    return vm::make_list(machine, std::vector<Value>(own->parts->size(), 0.0), Kind::Aggregate);
  return 0.0;
}

Number Algebra::number(const Term& term, std::string_view user) {
  if (const Number* own = term.to<Number>()) return *own;
  return assembler.constant(vm::to_number(example_of(term), user));
}

Tint Algebra::tint(const Term& term, std::string_view user) {
  if (const Tint* own = term.to<Tint>()) return *own;
  const Colour colour = vm::to_colour(example_of(term), user);
  const auto [lightness, a, b] = to_oklab(colour);
  const auto constant = [this](double value) { return assembler.constant(value); };
  return {
      {constant(colour.red), constant(colour.green), constant(colour.blue), constant(colour.alpha)},
      std::array{constant(lightness), constant(a), constant(b)}};
}

Terms Algebra::elements(const Term& term, std::string_view user) {
  if (const Bundle* own = term.to(Form::List)) return *own->parts;
  const vm::Items& items = vm::to_list(example_of(term), user).items;
  work += items.size();
  return {items.begin(), items.end()};
}

std::vector<std::string> Algebra::keys_of(const Term& list) {
  if (const Bundle* own = list.to<Bundle>()) return own->keys;
  const auto& known = list.to<Known>()->value.as<vm::List>();
  std::vector<std::string> keys(known.has_keys() ? known.items.size() : 0);
  for (std::size_t at = 0; at < keys.size(); ++at)
    keys[at] = known.key_at(at) ? *known.key_at(at) : "";
  return keys;
}

Term Algebra::list(Terms elements, std::vector<std::string> keys) {
  work += elements.size();
  for (Term& element : elements) {
    if (auto* inner = std::get_if<Bundle>(&element.held)) inner->identity = 0;
  }
  return Bundle{Form::List, std::make_shared<const Terms>(std::move(elements)), std::move(keys),
                nullptr, ++identities};
}

Term Algebra::elementwise(const Term& a, const Term& b, const Combination& combine) {
  if (!a.is_list() && !b.is_list()) return combine(a, b);
  const Descent descent(depth_, work);
  Terms results = elements(a.is_list() ? a : b, "");
  const Terms others = a.is_list() && b.is_list() ? elements(b, "") : Terms();
  if (a.is_list() && b.is_list() && others.size() != results.size())
    vm::fail(fmt::format("aggregates of {} and {} elements cannot be combined element by element",
                         results.size(), others.size()));
  for (std::size_t at = 0; at < results.size(); ++at)
    results[at] = !a.is_list() ? elementwise(a, results[at], combine)
                               : elementwise(results[at], b.is_list() ? others[at] : b, combine);
  return list(std::move(results), keys_of(a.is_list() ? a : b));
}

Number Algebra::power(Number base, Number exponent) {
  const double fixed = exponent.is_constant ? assembler.value_of(exponent) : 0;
  if (fixed == 0.5) return assembler.step(Op::Sqrt, {base});
  if (fixed == 1) return base;
  if (fixed < 1 || fixed > 64 || fixed != std::floor(fixed))
    return assembler.step(Op::Power, {base, exponent});
  const Number root = power(base, assembler.constant(std::floor(fixed / 2)));
  const Number square = assembler.step(Op::Multiply, {root, root});
  return std::fmod(fixed, 2) == 0 ? square : assembler.step(Op::Multiply, {square, base});
}

Term Algebra::arithmetic(lang::Op op, const Term& a, const Term& b) {
  if (a.to<Known>() && b.to<Known>())
    return vm::arithmetic(machine.heap, op, a.to<Known>()->value, b.to<Known>()->value);
  if (a.is_list() || b.is_list())
    return elementwise(
        a, b, [&](const Term& left, const Term& right) { return arithmetic(op, left, right); });
  const Number left = number(a, "arithmetic");
  const Number right = number(b, "arithmetic");
  if (op == lang::Op::Power) return power(left, right);
  const bool divides = op == lang::Op::Divide || op == lang::Op::Modulo;
  if (divides && right.is_constant && assembler.value_of(right) == 0) vm::fail("division by zero");
  // The two lists of operators are in one order.
  return assembler.step(static_cast<Op>(static_cast<int>(op) - static_cast<int>(lang::Op::Add)),
                        {left, right});
}

Term Algebra::compare(lang::Op op, const Term& a, const Term& b) {
  if (a.to<Known>() && b.to<Known>())
    return Value::truth(vm::compare(op, a.to<Known>()->value, b.to<Known>()->value));
  if (is_number(a) && is_number(b)) {
    const bool is_reversed = op == lang::Op::Greater || op == lang::Op::GreaterEqual;
    const bool is_strict = op == lang::Op::Greater || op == lang::Op::Less;
    return Truth{
        assembler.step(op == lang::Op::Equal ? Op::Equal
                       : is_strict           ? Op::Less
                                             : Op::LessEqual,
                       {number(is_reversed ? b : a, ""), number(is_reversed ? a : b, "")})};
  }
  vm::compare(op, example_of(a), example_of(b));  // It fails if they have no order.
  if (const auto one = value_of(a), other = value_of(b); one && other)
    return Value::truth(vm::equal(*one, *other));
  // Two terms are equal if all the numbers in which they could differ are.
  Number all = assembler.constant(1);
  const Term both = blended({a, b}, [&](std::span<const Number> pair) {
    // Colours are kept to twelve bits.
    const Number apart =
        assembler.step(Op::Abs, {assembler.step(Op::Subtract, {pair[0], pair[1]})});
    return all = assembler.step(
               Op::Min,
               {all, assembler.step(Op::LessEqual,
                                    {apart, assembler.constant(is_colour(a) ? 1.0 / 4080 : 0)})});
  });
  return both.to<Muddle>() ? Term(Value::truth(false)) : Term(Truth{all});
}

Term Algebra::element(const Term& list, const Term& position) {
  const Bundle* own = list.to(Form::List);
  if (const Known* where = position.to<Known>()) {
    if (!own) return vm::get_element(example_of(list), where->value);
    if (const vm::Text* key = where->value.to<vm::Text>()) {
      const auto found = std::ranges::find(own->keys, key->text());
      return found == own->keys.end() ? Value() : (*own->parts)[found - own->keys.begin()];
    }
    const double at = std::round(vm::to_number(where->value, "a position"));
    if (!(at >= 1 && at <= static_cast<double>(own->parts->size())))
      vm::get_element(example_of(list), at);
    return (*own->parts)[static_cast<std::size_t>(at) - 1];
  }
  const Number where = number(position, "a position");
  const Terms all = elements(list, "a selector");
  if (all.empty()) vm::get_element(example_of(list), 1.0);
  // A pixel cannot raise an error. With no number for its colour it is clear, and the mistake
  // shows.
  const Number middle = assembler.constant((static_cast<double>(all.size()) + 1) / 2);
  const Number is_in_range = assembler.step(
      Op::LessEqual, {assembler.step(Op::Abs, {assembler.step(Op::Subtract, {where, middle})}),
                      assembler.constant(static_cast<double>(all.size()) / 2)});
  const auto checked = [&](Number element) {
    return assembler.step(Op::Choose, {is_in_range, element, assembler.constant(NAN)});
  };
  Term chosen = blended(all, [&](std::span<const Number> numbers) {
    if (std::ranges::all_of(numbers, &Number::is_constant)) {
      std::vector<double> table;
      for (const Number each : numbers) table.push_back(assembler.value_of(each));
      return checked(assembler.lookup(where, std::move(table)));
    }
    Number so_far = numbers[0];
    for (std::size_t at = 1; at < numbers.size(); ++at) {
      const Number is_reached =
          assembler.step(Op::LessEqual, {assembler.constant(static_cast<double>(at) + 0.5), where});
      so_far = assembler.step(Op::Choose, {is_reached, numbers[at], so_far});
    }
    return checked(so_far);
  });
  if (chosen.to<Muddle>())
    vm::fail("a shader can choose by its place only among elements of one kind",
             "they must be all numbers, all colours, or all aggregates of one size");
  return chosen;
}

Term Algebra::blended(const Terms& terms, const Pick& pick, int depth) {
  if (std::ranges::count(terms, terms[0]) == std::ssize(terms)) return terms[0];
  const bool are_truths = std::ranges::all_of(terms, is_truth);
  if (are_truths || std::ranges::all_of(terms, is_number)) {
    std::vector<Number> numbers;
    for (const Term& term : terms) {
      numbers.push_back(!are_truths ? number(term, "")
                        : term.to<Truth>()
                            ? term.to<Truth>()->number
                            : assembler.constant(term.to<Known>()->value.truth() ? 1 : 0));
    }
    return are_truths ? Term(Truth{pick(numbers)}) : Term(pick(numbers));
  }
  if (std::ranges::all_of(terms, is_colour)) return blended_tints(terms, pick);
  return depth < deepest_list ? blended_bundles(terms, pick, depth + 1) : Muddle();
}

Term Algebra::blended_tints(const Terms& terms, const Pick& pick) {
  std::vector<Tint> tints;
  for (const Term& term : terms) tints.push_back(tint(term, ""));
  const auto picked = [&](auto part_of) {
    std::vector<Number> numbers;
    std::ranges::transform(tints, std::back_inserter(numbers), part_of);
    return pick(numbers);
  };
  Tint result;
  for (std::size_t at = 0; at < 4; ++at)
    result.channels[at] = picked([at](const Tint& each) { return each.channels[at]; });
  if (!std::ranges::all_of(terms, [](const Term& term) { return term.to<Known>(); })) return result;
  result.oklab.emplace();
  for (std::size_t at = 0; at < 3; ++at)
    (*result.oklab)[at] =
        picked([at](const Tint& each) { return each.oklab.value_or(std::array<Number, 3>{})[at]; });
  return result;
}

Term Algebra::blended_bundles(const Terms& terms, const Pick& pick, int depth) {
  const Bundle* first = terms[0].to<Bundle>();
  const bool are_lists = std::ranges::all_of(terms, &Term::is_list);
  const auto is_like_first = [&](const Term& term) {
    return are_lists ? keys_of(term) == keys_of(terms[0])
                     : first && term.to(first->form) && term.to<Bundle>()->code == first->code;
  };
  if (!std::ranges::all_of(terms, is_like_first) || work > most_elements) return Muddle();
  std::vector<Terms> all;
  for (const Term& term : terms)
    all.push_back(are_lists ? elements(term, "") : *term.to<Bundle>()->parts);
  if (std::ranges::any_of(all, [&](const Terms& each) { return each.size() != all[0].size(); }))
    return Muddle();
  Terms parts;
  for (std::size_t at = 0; at < all[0].size(); ++at) {
    Terms column;
    for (const Terms& each : all) column.push_back(each[at]);
    work += column.size();
    parts.push_back(blended(column, pick, depth));
  }
  Bundle result = first ? *first : Bundle{Form::List, {}, keys_of(terms[0])};
  result.parts = std::make_shared<const Terms>(std::move(parts));
  const auto identity_of = [](const Term& term) {
    return term.to<Bundle>() ? term.to<Bundle>()->identity : 0;
  };
  result.identity = std::ranges::count(terms, result.identity, identity_of) == std::ssize(terms)
                        ? result.identity
                    : std::ranges::count(terms, 0, identity_of) == 0 ? ++identities
                                                                     : 0;
  return result;
}

}  // namespace appl::stdlib::shading
