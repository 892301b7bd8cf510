#include "runtime/vm/print.hpp"

#include <cmath>

#include "lang/source/utf8.hpp"
#include "runtime/frame/colour.hpp"
#include "runtime/frame/stopping.hpp"
#include "runtime/picture/picture.hpp"
#include "runtime/values/data_path.hpp"
#include "runtime/values/error.hpp"

namespace appl::vm {
namespace {

std::string scalar_to_string(Value value) {
  if (value.is_number()) {
    const double number = value.number();
    if (std::abs(number) < 1e12 && number == std::trunc(number))
      return fmt::format_int(static_cast<std::int64_t>(number)).str();
    return std::isnan(number) ? "nan" : fmt::format("{:.12g}", number);
  }
  if (value.is_truth()) return value.truth() ? "TRUE" : "FALSE";
  if (value.is_colour()) return to_hex(value.colour());
  if (!value.object()) return "NONE";
  switch (value.object()->type) {
    case Object::Type::Text: return value.as<Text>().text();
    case Object::Type::Strand: return "<strand>";
    case Object::Type::Gradient:
      return value.as<GradientObject>().gradient->shading ? "<shader>" : "<gradient>";
    case Object::Type::Picture: {
      auto& picture = value.as<Picture>();
      if (picture.holds_members())
        return fmt::format("<{} of {}>", picture.lineage->name, picture.members().items.size());
      return fmt::format("<{}>", picture.lineage->name);
    }
    default: return "<function>";
  }
}

void write(Value value, const std::string& format, std::string& out, const DataPath* above) {
  if (!value.is_aggregate()) {
    out += format.empty() ? scalar_to_string(value) : to_string(value, format);
  }
  check_length(out.size());
  if (!value.is_aggregate()) return;
  const auto& list = value.as<Aggregate>();
  const DataPath path(list, above);
  out += '[';
  for (std::size_t index = 0; index < list.items.size(); ++index) {
    allow_stop_at(index);
    if (index > 0) out += ", ";
    if (const std::string* key = list.key_at(index)) out += *key + ": ";
    write(list.items[index], format, out, &path);
  }
  out += ']';
}

std::string format_number(double number, const std::string& pattern, char style) {
  if (std::string_view("dxXbo").find(style) != std::string_view::npos && std::abs(number) < 9e18) {
    return fmt::format(fmt::runtime(pattern), std::llround(number));
  }
  std::string text = fmt::format(fmt::runtime(pattern), number);
  const bool minus_zero = std::signbit(number) && std::isfinite(number) &&
                          text.find_first_of("123456789") == std::string::npos;
  return minus_zero ? fmt::format(fmt::runtime(pattern), 0.0) : text;
}

}  // namespace

std::string to_string(Value value) {
  if (!value.is_aggregate()) return scalar_to_string(value);
  std::string text;
  write(value, "", text, nullptr);
  return text;
}

std::string to_string(Value value, const std::string& format) {
  std::string text;
  if (value.is_aggregate()) {
    write(value, format, text, nullptr);
    return text;
  }
  constexpr std::ptrdiff_t most_digits = 6;
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  try {
    if (std::ranges::count_if(format, is_digit) <= most_digits) {
      const std::string pattern = "{:" + format + "}";
      return value.is_number() ? format_number(value.number(), pattern, format.back())
                               : fmt::format(fmt::runtime(pattern), to_string(value));
    }
  } catch (const std::runtime_error&) {
    // Reported below, in our own words.
  }
  fail(fmt::format(":{} is not a format for {}", format, describe(value)),
       "formats are like {x:.2f}, {n:03d} and {name:>10}");
}

std::string describe(Value value) {
  constexpr std::size_t longest = 40;
  if (value.is_number()) return "the number " + to_string(value);
  if (value.is_truth() || value.is_none()) return to_string(value);
  if (value.is_unbound()) return "no value";
  if (value.is_colour()) return "the colour " + to_string(value);
  if (value.is_aggregate())
    return fmt::format("a scalar aggregate of {}", value.as<Aggregate>().items.size());
  if (value.is_picture()) return fmt::format("a picture ({})", value.as<Picture>().lineage->name);
  if (const Text* text = value.to<Text>()) {
    std::size_t shown = std::min(text->text().size(), longest);
    while (lang::continues_code_point(text->text()[shown])) --shown;
    return fmt::format("the text '{}{}'", text->text().substr(0, shown),
                       shown < text->text().size() ? "…" : "");
  }
  const std::string name = to_string(value);
  return "a " + name.substr(1, name.size() - 2);
}

}  // namespace appl::vm
