#include "runtime/host/media/svg/style.hpp"

#include <fmt/format.h>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/host/media/svg/properties.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

/// Every element would carry a copy of them all.
constexpr std::size_t most_variables = 200;

bool is_variable(std::string_view name) { return name.starts_with("--"); }

/// As in "italic 700 10px/1.2 'DejaVu Sans', serif".
void add_font(std::string_view font, std::vector<Declaration>& all) {
  all.insert(all.end(), {{"font-style", "normal"}, {"font-weight", "normal"}});
  for (const std::string_view word : words_of(font)) {
    const std::string_view size = word.substr(0, word.find('/'));
    if (word.starts_with("bold") ||
        word.find_first_not_of("0123456789") == std::string_view::npos) {
      all.push_back({"font-weight", word});
    } else if (word == "italic" || word == "oblique") {
      all.push_back({"font-style", word});
    } else if (length_of(size, 1)) {
      all.push_back({"font-size", size});
      all.push_back({"font-family", font.substr(word.data() + word.size() - font.data())});
      return;
    }
  }
}

/// What is before the first comma that is outside brackets, and what is after it.
std::pair<std::string_view, std::string_view> first_and_rest(std::string_view arguments) {
  std::size_t end = 0;
  for (int depth = 0; end < arguments.size() && (depth > 0 || arguments[end] != ','); ++end)
    depth += arguments[end] == '(' ? 1 : arguments[end] == ')' ? -1 : 0;
  return {trimmed(arguments.substr(0, end)),
          trimmed(arguments.substr(std::min(end + 1, arguments.size())))};
}

/// A value that is all one var() or light-dark() gives way to what that stands for.
std::string_view resolved(std::string_view value, const Style& style) {
  constexpr int most_steps = 8;
  for (int step = 0; step < most_steps; ++step) {
    const bool is_lookup = value.starts_with("var(");
    if (!is_lookup && !value.starts_with("light-dark(")) break;
    const auto [first, rest] = first_and_rest(arguments_of(value));
    const std::string_view meant = !is_lookup ? first : style[first].empty() ? rest : style[first];
    if (meant.empty()) break;
    value = meant;
  }
  return value;
}

double font_size_of(std::string_view given, double inherited) {
  static const std::map<std::string_view, double> named{
      {"xx-small", 9}, {"x-small", 10}, {"small", 13},   {"medium", 16},
      {"large", 18},   {"x-large", 24}, {"xx-large", 32}};
  if (named.contains(given)) return named.at(given);
  if (given == "larger") return inherited * 1.2;
  if (given == "smaller") return inherited / 1.2;
  return length_of(given, inherited, inherited).value_or(inherited);
}

}  // namespace

std::string_view Style::operator[](std::string_view name) const {
  const auto found = properties.find(name);
  return found == properties.end() ? "" : found->second;
}

std::optional<double> Style::length(std::string_view text, Axis axis) const {
  return length_of(text,
                   axis == Axis::X   ? viewport.x
                   : axis == Axis::Y ? viewport.y
                                     : appl::length(viewport) / std::sqrt(2),
                   font_size);
}

float Style::opacity(std::string_view name) const {
  return static_cast<float>(std::clamp(length_of((*this)[name], 1).value_or(1), 0.0, 1.0));
}

std::optional<Colour> Style::colour(std::string_view text) const {
  if (!is_current_colour(text)) return parse_colour(text);
  return parse_colour((*this)["color"]).value_or(ink);
}

bool Style::overflows() const {
  return (*this)["overflow"] == "visible" || (*this)["overflow"] == "auto";
}

void add_declarations(std::string_view text, std::vector<Declaration>& all) {
  for (const std::string_view declaration : pieces_of(text, ";")) {
    const std::size_t colon = declaration.find(':');
    if (colon == std::string_view::npos) continue;
    const std::string_view name = trimmed(declaration.substr(0, colon));
    const std::string_view value = trimmed(declaration.substr(colon + 1));
    if (name == "font") {
      add_font(value, all);
    } else if (name == "marker") {
      all.insert(all.end(),
                 {{"marker-start", value}, {"marker-mid", value}, {"marker-end", value}});
    } else {
      all.push_back({name == "text-decoration-line" ? "text-decoration" : name, value});
    }
  }
}

Style cascade(const Style& parent, const std::vector<Declaration>& declarations,
              std::set<std::string>& unsupported) {
  Style style{{}, parent.font_size, parent.viewport};
  for (const auto& [name, value] : parent.properties) {
    if (is_variable(name) || find_property(name)->inherited) style.properties.emplace(name, value);
  }
  for (const auto& [name, value] : declarations) {
    if (is_variable(name) && style.properties.size() < most_variables)
      style.properties[name] = value;
  }
  std::set<std::string_view> declared, important;
  for (const Declaration& declaration : declarations) {
    const Property* property = find_property(declaration.name);
    if (!property) continue;
    const std::string_view name = property->name;
    const std::size_t stress = declaration.value.find('!');
    const bool stressed = stress != std::string_view::npos;
    std::string_view value = resolved(trimmed(declaration.value.substr(0, stress)), style);
    if (value.empty() || (!stressed && important.contains(name))) continue;
    if (value == "inherit" || (value == "unset" && property->inherited) ||
        (name == "color" && is_current_colour(value))) {
      value = parent[name];
    } else if (value == "initial" || value == "unset") {
      value = "";
    } else if (!property->can_be(value)) {
      // The earlier value stays in force. If it is the element's own, it was put there for this.
      if (!declared.contains(name)) unsupported.insert(fmt::format("{}: {:.60}", name, value));
      continue;
    }
    declared.insert(name);
    if (stressed) important.insert(name);
    style.properties[name] = value;
  }
  style.font_size = font_size_of(style["font-size"], parent.font_size);
  return style;
}

}  // namespace appl::svg
