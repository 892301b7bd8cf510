#include "runtime/vm/parameters.hpp"

#include <appl/text.hpp>
#include <charconv>
#include <cmath>
#include <numbers>

#include "lang/source/spelling.hpp"
#include "runtime/frame/colour.hpp"
#include "runtime/vm/machine.hpp"

namespace appl::vm {
namespace {

using detail::trimmed;

std::optional<double> parse_number(std::string_view text, double rate) {
  double number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure != std::errc() || !std::isfinite(number)) return std::nullopt;
  const std::string_view unit = text.substr(end - text.data());
  if (unit.empty()) return number;
  if (unit == "s" || unit == "ms") return (unit == "s" ? number : number / 1000) * rate;
  if (unit == "deg" || unit == "°") return number / 180 * std::numbers::pi;
  return std::nullopt;
}

Value parse_like(Machine& machine, const std::string& name, std::string_view text, Value model) {
  const auto refuse = [&](std::string_view wanted) {
    abort_script(fmt::format("{} is set to '{}', but its default makes it {}", name, text, wanted));
  };
  if (model.is_aggregate()) {
    const Items& models = model.as<Aggregate>().items;
    auto& list = machine.heap.make<Aggregate>();
    for (text = trimmed(text, "[] "); !text.empty();) {
      const std::string_view item = text.substr(0, text.find(','));
      const bool flat = !models.empty() && !models[0].is_list();
      list.append(machine.heap,
                  parse_like(machine, name, trimmed(item, " "), flat ? models[0] : Value()));
      text.remove_prefix(std::min(item.size() + 1, text.size()));
    }
    return &list;
  }
  if (model.is_truth()) {
    const std::string word = lang::upper_case(text);
    if (word != "TRUE" && word != "FALSE") refuse("TRUE or FALSE");
    return Value::truth(word == "TRUE");
  }
  if (model.is_colour()) {
    if (const auto colour = parse_colour(text)) return *colour;
    refuse("a colour");
  }
  if (const auto number = parse_number(text, machine.film.rate()); number && !model.to<Text>())
    return *number;
  if (model.is_number()) refuse("a number");
  return make_text(machine.heap, std::string(text));
}

}  // namespace

Value parameter_value(Machine& machine, const std::string& name, Value fallback) {
  const auto setting = machine.options.parameters.find(name);
  return setting == machine.options.parameters.end()
             ? fallback
             : parse_like(machine, name, setting->second, fallback);
}

}  // namespace appl::vm
