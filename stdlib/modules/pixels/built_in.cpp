// The native words that a shader can give numbers that differ from place to place.
#include "stdlib/modules/pixels/compiler.hpp"
#include "stdlib/modules/pixels/reading.hpp"

namespace appl::stdlib::shading {
namespace {

/// One call of such a word.
class Use {
public:
  Use(Compiler& compiler, std::string_view word, const Terms& arguments)
      : compiler_(compiler), assembler_(compiler.assembler), word_(word), arguments_(arguments) {}

  Term result() {
    static const std::map<std::string_view, Op> of_one{
        {"ABS", Op::Abs},   {"SQRT", Op::Sqrt}, {"EXP", Op::Exp},     {"LOG", Op::Log},
        {"SIN", Op::Sin},   {"COS", Op::Cos},   {"TAN", Op::Tan},     {"ASIN", Op::Asin},
        {"ACOS", Op::Acos}, {"CEIL", Op::Ceil}, {"FLOOR", Op::Floor}, {"ROUND", Op::Round}};
    static const std::map<std::string_view, Term (Use::*)()> others{
        {"ATAN2", &Use::angle},
        {"HYPOT", &Use::distance},
        {"MIN", &Use::extreme},
        {"MAX", &Use::extreme},
        {"LERP", &Use::lerp},
        {"NOISE", &Use::noise},
        {"HASH", &Use::noise},
        {"PERLIN", &Use::noise},
        {"RGB", &Use::colour},
        {"HSL", &Use::colour},
        {"OKLCH", &Use::colour},
        {"CHANNELS", &Use::channels},
        {"SIZE", &Use::size},
        {"SUM", &Use::sum},
        {"JOIN", &Use::joined},
        {"SLICE", &Use::slice},
        {"PIXEL", &Use::pixel},
        {"UNFILTERED", &Use::unfiltered},
        {"_UNFILTEREDBLOCK", &Use::block}};
    if (of_one.contains(word_))
      return each(arguments_[0], Value(0.0),
                  [&](Number a, Number) { return step(of_one.at(word_), {a}); });
    if (!others.contains(word_))
      refuse(fmt::format("give {} what differs from place to place", word_),
             "HELP SHADER lists the words that it can");
    return (this->*others.at(word_))();
  }

private:
  Number step(Op op, std::initializer_list<Number> operands, std::uint32_t extra = 0) {
    return assembler_.step(op, operands, extra);
  }

  [[nodiscard]] bool has(std::size_t at) const {
    return at < arguments_.size() && !arguments_[at].is_unbound() &&
           arguments_[at] != Term(Value());
  }

  Number number(std::size_t at, double otherwise = 0) {
    return has(at) ? compiler_.number(arguments_[at], word_) : assembler_.constant(otherwise);
  }

  /// An argument that must be the same at every place.
  Value fixed(std::size_t at) {
    const std::optional<Value> value = compiler_.value_of(arguments_[at]);
    if (!value)
      refuse(fmt::format("let argument {} of {} differ from place to place", at + 1, word_));
    return *value;
  }

  double fixed_amount(std::size_t at) {
    return has(at) ? std::max(vm::to_finite(fixed(at), word_), 0.0) : 0;
  }

  Term each(const Term& a, const Term& b, const std::function<Number(Number, Number)>& combine) {
    return compiler_.elementwise(a, b, [&](const Term& left, const Term& right) {
      return combine(compiler_.number(left, word_), compiler_.number(right, word_));
    });
  }

  Term angle() {
    return each(arguments_[0], arguments_[1], [&](Number y, Number x) {
      return step(Op::Atan2, {y, x});
    });
  }

  Term distance() {
    return each(arguments_[0], arguments_[1], [&](Number x, Number y) {
      return step(Op::Sqrt, {step(Op::MultiplyAdd, {x, x, step(Op::Multiply, {y, y})})});
    });
  }

  Term extreme() {
    const Terms all =
        arguments_.size() == 1 ? compiler_.elements(arguments_[0], word_) : arguments_;
    Term so_far = all[0];
    for (const Term& next : std::span(all).subspan(1))
      so_far = each(so_far, next, [&](Number a, Number b) {
        return step(word_ == "MIN" ? Op::Min : Op::Max, {a, b});
      });
    return so_far;
  }

  Number between(Number from, Number to, Number t) {
    if (from == to) return from;
    const Number span =
        from.is_constant && to.is_constant
            ? assembler_.constant(assembler_.value_of(to) - assembler_.value_of(from))
            : step(Op::Subtract, {to, from});
    return step(Op::MultiplyAdd, {span, t, from});
  }

  Number clamped(Number number) {
    if (!number.is_constant) return step(Op::Clamp, {number});
    return assembler_.constant(
        assembler_.value_of(number) > 0 ? std::min(assembler_.value_of(number), 1.0) : 0);
  }

  /// In OKLab, and weighted by alpha, as `blend` does it.
  Term between(const Tint& from, const Tint& to, Number t) {
    const auto oklab_of = [&](const Tint& tint) {
      if (tint.oklab) return *tint.oklab;
      const auto lab =
          assembler_.steps(Op::ToOklab, {tint.channels[0], tint.channels[1], tint.channels[2]});
      return std::array{lab[0], lab[1], lab[2]};
    };
    const Number alpha = between(from.channels[3], to.channels[3], t);
    const Number share =
        from.channels[3] == to.channels[3]
            ? t
            : step(Op::Choose,
                   {step(Op::Less, {assembler_.constant(0), alpha}),
                    step(Op::Divide, {step(Op::Multiply, {t, to.channels[3]}), alpha}), t});
    const auto a = oklab_of(from);
    const auto b = oklab_of(to);
    Tint mixed{assembler_.steps(
        Op::FromOklab,
        {between(a[0], b[0], share), between(a[1], b[1], share), between(a[2], b[2], share)})};
    mixed.channels[3] = clamped(alpha);
    return mixed;
  }

  Term lerp() {
    const Term &from = arguments_[0], &to = arguments_[1], &t = arguments_[2];
    if (t.is_list() && (from.is_list() || to.is_list())) {
      const Term span = compiler_.arithmetic(lang::Op::Subtract, to, from);
      return compiler_.arithmetic(lang::Op::Add, from,
                                  compiler_.arithmetic(lang::Op::Multiply, span, t));
    }
    return compiler_.elementwise(t, Value(), [&](const Term& share, const Term&) {
      const Number amount = compiler_.number(share, word_);
      return compiler_.elementwise(from, to, [&](const Term& a, const Term& b) -> Term {
        if (compiler_.example_of(a).is_number())
          return between(compiler_.number(a, word_), compiler_.number(b, word_), amount);
        return between(compiler_.tint(a, word_), compiler_.tint(b, word_), amount);
      });
    });
  }

  Term noise() {
    std::uint32_t axes = 4;
    while (axes > 1 && !has(axes - 1)) --axes;
    const Op op = word_ == "NOISE" ? Op::ValueNoise : word_ == "HASH" ? Op::Hash : Op::Perlin;
    return each(arguments_[0], Value(0.0), [&](Number x, Number) {
      return step(op, {x, number(1), number(2), number(3)}, axes);
    });
  }

  Term colour() {
    Tint made{word_ == "RGB"
                  ? std::array{clamped(number(0)), clamped(number(1)), clamped(number(2)), Number()}
                  : assembler_.steps(word_ == "HSL" ? Op::FromHsl : Op::FromOklch,
                                     {number(0), number(1), number(2)})};
    made.channels[3] = clamped(number(3, 1));
    return made;
  }

  Term channels() {
    const auto all = compiler_.tint(arguments_[0], word_).channels;
    return compiler_.list({all.begin(), all.end()});
  }

  Term size() {
    return Value(static_cast<double>(compiler_.elements(arguments_[0], word_).size()));
  }

  Term sum() {
    const Terms all = compiler_.elements(arguments_[0], word_);
    return std::accumulate(all.begin() + 1, all.end(), all[0], [&](const Term& a, const Term& b) {
      return compiler_.arithmetic(lang::Op::Add, a, b);
    });
  }

  Term joined() {
    Terms all;
    for (const Term& list : arguments_)
      std::ranges::copy(compiler_.elements(list, word_), std::back_inserter(all));
    return compiler_.list(std::move(all));
  }

  Term slice() {
    const Terms all = compiler_.elements(arguments_[0], word_);
    const auto count = static_cast<double>(all.size());
    const double end = has(2) ? std::min(std::round(fixed_amount(2)), count) : count;
    const double first = std::clamp(std::round(fixed_amount(1)) - 1, 0.0, end);
    return compiler_.list({all.begin() + static_cast<std::ptrdiff_t>(first),
                           all.begin() + static_cast<std::ptrdiff_t>(end)});
  }

  Term sampled(const Shader::Texture& texture, std::size_t place) {
    return Tint{assembler_.steps(Op::Sample, {number(place), number(place + 1)},
                                 assembler_.texture(texture))};
  }

  Term pixel() {
    return sampled(texture_of(compiler_.machine, vm::to_picture(fixed(0), word_), true), 1);
  }

  Term unfiltered() {
    return sampled({.floor = std::min(fixed_amount(3), 0.999), .blur = fixed_amount(2)}, 0);
  }

  Term block() { return sampled({.block = fixed_amount(2)}, 0); }

  Compiler& compiler_;
  Assembler& assembler_;
  std::string_view word_;
  const Terms& arguments_;
};

}  // namespace

Term Compiler::built_in(std::string_view word, const Terms& arguments) {
  return Use(*this, word, arguments).result();
}

}  // namespace appl::stdlib::shading
