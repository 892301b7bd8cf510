#include "runtime/vm/parameters.hpp"

#include <fmt/ranges.h>

#include <appl/text.hpp>
#include <charconv>
#include <cmath>
#include <numbers>

#include "lang/source/spelling.hpp"
#include "runtime/frame/colour.hpp"
#include "runtime/vm/conversions.hpp"
#include "runtime/vm/machine.hpp"
#include "runtime/vm/print.hpp"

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

/// Of a number as it was written, such as 20s.
std::string unit_in(std::string_view written) {
  const std::string_view unit = trimmed(written, "0123456789.");
  return unit != written && lang::is_one_of(unit, "s ms deg °") ? std::string(unit) : "";
}

void show_in(Value value, ParameterSetting& setting) {
  using Kind = ParameterSetting::Kind;
  setting.value = to_string(value);
  if (value.is_number()) {
    setting.kind = Kind::Number;
    setting.value = fmt::format("{:.14g}", value.number());
  }
  if (value.is_aggregate()) {
    std::vector<std::string> items;
    for (const Value item : value.as<Aggregate>().items) items.push_back(to_string(item));
    setting.value = fmt::format("{}", fmt::join(items, ", "));
  }
  if (value.is_truth()) setting.kind = Kind::Truth;
  if (value.is_colour()) setting.colour = value.colour();
  if (value.to<Text>()) setting.colour = parse_colour(setting.value);
}

}  // namespace

Value parameter_value(Machine& machine, std::span<const Value> parts) {
  const std::string& name = parts[0].as<Text>().text();
  const auto given = machine.options.parameters.find(name);
  const Value value = given == machine.options.parameters.end()
                          ? parts[1]
                          : parse_like(machine, name, given->second, parts[1]);
  ParameterSetting setting{name};
  if (value.is_number()) setting.unit = unit_in(parts[2].as<Text>().text());
  const double unit = *parse_number("1" + setting.unit, machine.film.rate());
  if (parts.size() > 3) {
    const double least = to_number(parts[3], "PARAMETER");
    const double most = to_number(parts[4], "PARAMETER");
    const double number = to_number(value, "a PARAMETER with a range");
    setting.range = {least / unit, most / unit};
    // A limit may have been rounded on its way into the unit and back.
    if (const double slack = 1e-12 * (most - least);
        number < least - slack || number > most + slack)
      abort_script(fmt::format("{0} is {1:g}{4}, but must be from {2:g}{4} to {3:g}{4}", name,
                               number / unit, least / unit, most / unit, setting.unit));
  }
  show_in(value.is_number() ? value.number() / unit : value, setting);
  std::vector<ParameterSetting>& all = machine.film.settings;
  if (std::ranges::find(all, name, &ParameterSetting::name) == all.end())
    all.push_back(std::move(setting));
  return value;
}

}  // namespace appl::vm
