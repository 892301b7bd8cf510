#include "runtime/media/svg/document.hpp"

#include <fmt/format.h>

#include <appl/result.hpp>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/media/svg/values.hpp"

namespace appl::svg {
namespace {

const std::set<std::string_view> inherited{
    "clip-rule",         "color",          "fill",
    "fill-opacity",      "fill-rule",      "marker",
    "marker-end",        "marker-mid",     "marker-start",
    "paint-order",       "stroke",         "stroke-dasharray",
    "stroke-dashoffset", "stroke-linecap", "stroke-linejoin",
    "stroke-miterlimit", "stroke-opacity", "stroke-width",
    "visibility"};
const std::set<std::string_view> not_inherited{
    "clip-path",      "display",          "filter",       "font-size",  "mask",
    "mix-blend-mode", "opacity",          "overflow",     "stop-color", "stop-opacity",
    "transform",      "transform-origin", "vector-effect"};

/// Such as "rect.warm#sun".
bool matches(Element element, std::string_view compound) {
  while (!compound.empty()) {
    const std::string_view part = compound.substr(0, compound.find_first_of(".#", 1));
    compound.remove_prefix(part.size());
    const bool holds = part[0] == '#' ? part.substr(1) == element.attribute("id").value()
                       : part[0] == '.'
                           ? std::ranges::count(pieces_of(element.attribute("class").value(), " "),
                                                part.substr(1)) > 0
                           : part == "*" || part == tag_of(element);
    if (!holds) return false;
  }
  return true;
}

/// A descendant takes the nearest ancestor that fits, so that matching is never slow.
bool matches(Element element, std::span<const std::string_view> selector) {
  bool exactly = true;
  for (auto compound = selector.rbegin(); compound != selector.rend(); ++compound) {
    if (*compound == ">") {
      exactly = true;
      continue;
    }
    while (element && !exactly && !matches(element, *compound)) element = element.parent();
    if (element.type() != pugi::node_element || !matches(element, *compound)) return false;
    element = element.parent();
    exactly = false;
  }
  return true;
}

std::string without_comments(std::string_view sheet) {
  std::string rest;
  while (!sheet.empty()) {
    const std::size_t open = std::min(sheet.find("/*"), sheet.size());
    for (const char byte : sheet.substr(0, open))
      rest += byte == '>' ? " > " : std::string(1, byte);
    sheet.remove_prefix(std::min(std::min(sheet.find("*/", open), sheet.size()) + 2, sheet.size()));
  }
  return rest;
}

}  // namespace

std::string_view tag_of(Element element) {
  const std::string_view name = element.name();
  return name.starts_with("svg:") ? name.substr(4) : name;
}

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
  if (text != "currentColor" && text != "currentcolor") return parse_colour(text);
  return parse_colour((*this)["color"]).value_or(Colour{});
}

Document::Document(const std::string& file_content) {
  if (file_content.starts_with("\x1F\x8B"))
    throw Failure("it is compressed; unpack it with gunzip");
  const pugi::xml_parse_result result = xml_.load_buffer(file_content.data(), file_content.size());
  if (!result) {
    const auto line =
        1 + std::ranges::count(std::string_view(file_content).substr(0, result.offset), '\n');
    throw Failure(fmt::format("it is not XML at line {}: {}", line, result.description()));
  }
  if (tag_of(root()) != "svg")
    throw Failure(fmt::format("it is not SVG: it starts with <{}>", root().name()));
  survey(root(), 1);
  add_sheet(sheets_);
  std::ranges::stable_sort(rules_, {}, &Rule::specificity);
}

void Document::survey(Element element, int depth) {
  if (depth > deepest_nesting)
    throw Failure(fmt::format("its elements are nested more than {} deep", deepest_nesting));
  const std::string_view tag = tag_of(element);
  if (const pugi::xml_attribute id = element.attribute("id")) ids_.emplace(id.value(), element);
  if (pugi::xml_attribute style = element.attribute("style");
      std::string_view(style.value()).find("/*") != std::string_view::npos)
    style = without_comments(style.value()).c_str();
  if (tag.starts_with("animate") || tag == "set" || tag == "script")
    unsupported.insert(fmt::format("<{}>", tag));
  for (const Element child : element) {
    tag == "style" ? void(sheets_ += without_comments(child.value())) : survey(child, depth + 1);
  }
}

void Document::add_sheet(std::string_view sheet) {
  while (!(sheet = trimmed(sheet)).empty()) {
    const std::size_t open =
        std::min(sheet.find_first_of(sheet[0] == '@' ? "{;" : "{"), sheet.size());
    std::size_t end = open;
    for (int depth = 0; end < sheet.size(); ++end) {
      depth += sheet[end] == '{' ? 1 : sheet[end] == '}' ? -1 : 0;
      if (depth == 0) break;
    }
    for (const std::string_view selector : pieces_of(sheet.substr(0, open), ",")) {
      if (selector.find_first_of("@[:+~") != std::string_view::npos || open == end) {
        unsupported.insert(fmt::format("the style rule {}", selector));
        continue;
      }
      Rule rule{pieces_of(selector, " \t\r\n"), sheet.substr(open + 1, end - open - 1), 0};
      for (const std::string_view compound : rule.selector) {
        rule.specificity += static_cast<int>(10'000 * std::ranges::count(compound, '#') +
                                             100 * std::ranges::count(compound, '.'));
        rule.specificity += compound.find_first_of("#.*>") == 0 ? 0 : 1;
      }
      rules_.push_back(std::move(rule));
    }
    sheet.remove_prefix(std::min(end + 1, sheet.size()));
  }
}

Element Document::find(std::string_view reference) const {
  const auto found = ids_.find(id_in(reference));
  return found == ids_.end() ? Element() : found->second;
}

Element Document::target_of(Element element) {
  const std::string_view reference =
      element.attribute(element.attribute("href") ? "href" : "xlink:href").value();
  if (!reference.empty() && id_in(reference).empty()) unsupported.insert("links to other files");
  return find(reference);
}

Style Document::style_of(Element element, const Style& parent) const {
  Style style{{}, parent.font_size, parent.viewport};
  for (const auto& property : parent.properties) {
    if (inherited.contains(property.first)) style.properties.insert(property);
  }
  std::set<std::string_view> important;
  const auto declare = [&](std::string_view name, std::string_view value) {
    const std::size_t stress = value.find('!');
    if (stress == std::string_view::npos && important.contains(name)) return;
    if (stress != std::string_view::npos) important.insert(name);
    value = trimmed(value.substr(0, stress));
    if (inherited.contains(name) || not_inherited.contains(name))
      style.properties[name] =
          value == "inherit" || (name == "color" && value == "currentColor") ? parent[name] : value;
  };
  const auto declare_all = [&](std::string_view declarations) {
    for (const std::string_view declaration : pieces_of(declarations, ";")) {
      if (const std::size_t colon = declaration.find(':'); colon != std::string_view::npos)
        declare(trimmed(declaration.substr(0, colon)), declaration.substr(colon + 1));
    }
  };
  for (const pugi::xml_attribute attribute : element.attributes())
    declare(attribute.name(), attribute.value());
  for (const Rule& rule : rules_) {
    if (matches(element, rule.selector)) declare_all(rule.declarations);
  }
  declare_all(element.attribute("style").value());
  style.font_size =
      length_of(style["font-size"], parent.font_size, parent.font_size).value_or(parent.font_size);
  return style;
}

Style Document::style_in_place(Element element) const {
  return style_of(element, element == root() ? Style{} : style_in_place(element.parent()));
}

}  // namespace appl::svg
