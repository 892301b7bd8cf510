#pragma once

#include <variant>

#include "stdlib/modules/pixels/assembler.hpp"
#include "stdlib/natives/library.hpp"

/// A shader is compiled by running its function on terms in place of values. A term is a plain
/// value if it is the same at every place, and otherwise says how the shader works it out.
namespace appl::stdlib::shading {

struct Term;

struct Truth {
  Number number;
  bool operator==(const Truth&) const = default;
};

struct Tint {
  std::array<Number, 4> channels;
  std::optional<std::array<Number, 3>> oklab{};  ///< If that comes cheaply.
  bool operator==(const Tint&) const = default;
};

/// An aggregate that the shader has made, a function with what it has captured, or a name that
/// such a function shares.
struct Bundle {
  enum class Form : std::uint8_t { List, Function, Name };

  Form form;
  std::shared_ptr<const std::vector<Term>> parts;
  std::vector<std::string> keys{};
  vm::Code* code = nullptr;
  /// Terms are copied where values are shared. So one can be changed only while all its copies are
  /// in one call's registers, and this finds them. It is 0 from then on.
  std::uint64_t identity = 0;

  bool operator==(const Bundle&) const = default;
};

/// What a name holds once an IF has given it values of different kinds. It cannot be used.
struct Muddle {
  bool operator==(const Muddle&) const = default;
};

struct Known {
  Value value;
  bool operator==(const Known& other) const { return value.same_as(other.value); }
};

struct Term {
  Term(Value value = Value::unbound()) : held(Known{value}) {}
  Term(Number number) : held(number) {}
  Term(Truth truth) : held(truth) {}
  Term(Tint tint) : held(tint) {}
  Term(Bundle bundle) : held(std::move(bundle)) {}
  Term(Muddle muddle) : held(muddle) {}

  template <typename Sort>
  [[nodiscard]] const Sort* to() const {
    return std::get_if<Sort>(&held);
  }
  [[nodiscard]] const Bundle* to(Bundle::Form form) const {
    return to<Bundle>() && to<Bundle>()->form == form ? to<Bundle>() : nullptr;
  }
  [[nodiscard]] bool is_list() const {
    return to(Bundle::Form::List) || (to<Known>() && to<Known>()->value.is_aggregate());
  }
  [[nodiscard]] bool is_unbound() const { return to<Known>() && to<Known>()->value.is_unbound(); }
  bool operator==(const Term&) const = default;

  std::variant<Known, Number, Truth, Tint, Bundle, Muddle> held;
};

using Terms = std::vector<Term>;

/// What can be done with terms. What cannot is an error, in the words that the script would get.
class Algebra {
public:
  explicit Algebra(vm::Machine& own_machine) : machine(own_machine) {}

  /// Its value, if that is the same at every place.
  std::optional<Value> value_of(const Term& term);
  /// A value of the same kind, which is all that choosing a definition needs.
  Value example_of(const Term& term);

  Number number(const Term& term, std::string_view user);
  Tint tint(const Term& term, std::string_view user);
  [[nodiscard]] Terms elements(const Term& term, std::string_view user);
  [[nodiscard]] static std::vector<std::string> keys_of(const Term& list);
  Term list(Terms elements, std::vector<std::string> keys = {});

  /// To scalars, and to aggregates element by element.
  using Combination = std::function<Term(const Term&, const Term&)>;
  Term elementwise(const Term& a, const Term& b, const Combination& combine);
  Term arithmetic(lang::Op op, const Term& a, const Term& b);
  Term compare(lang::Op op, const Term& a, const Term& b);
  Term element(const Term& list, const Term& position);

  /// One term from several, each of whose numbers `pick` makes from theirs.
  using Pick = std::function<Number(std::span<const Number>)>;
  Term blended(const Terms& terms, const Pick& pick, int depth = 0);

  vm::Machine& machine;
  Assembler assembler;
  std::uint64_t identities = 0;
  std::size_t work = 0;  ///< Instructions and elements, so far.

private:
  Number power(Number base, Number exponent);
  Term blended_bundles(const Terms& terms, const Pick& pick, int depth);
  Term blended_tints(const Terms& terms, const Pick& pick);
  int depth_ = 0;
};

}  // namespace appl::stdlib::shading
