#include "runtime/host/media/svg/document.hpp"

#include <fmt/format.h>

#include <appl/result.hpp>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/host/media/svg/properties.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

/// Such as "rect.warm#sun".
bool matches(const Element* element, std::string_view compound) {
  while (!compound.empty()) {
    const std::string_view part = compound.substr(0, compound.find_first_of(".#", 1));
    compound.remove_prefix(part.size());
    const bool holds =
        part[0] == '#' ? part.substr(1) == element->attribute("id")
        : part[0] == '.'
            ? std::ranges::count(pieces_of(element->attribute("class"), " "), part.substr(1)) > 0
            : part == "*" || part == element->tag;
    if (!holds) return false;
  }
  return true;
}

/// A descendant takes the nearest ancestor that fits, so that matching is never slow.
bool matches(const Element* element, std::span<const std::string_view> selector) {
  bool exactly = true;
  for (auto compound = selector.rbegin(); compound != selector.rend(); ++compound) {
    if (*compound == ">") {
      exactly = true;
      continue;
    }
    while (element && !exactly && !matches(element, *compound)) element = element->parent;
    if (!element || !matches(element, *compound)) return false;
    element = element->parent;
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
  if (detail::lower_case(text) != "currentcolor") return parse_colour(text);
  return parse_colour((*this)["color"]).value_or(Colour{});
}

Document::Document(const std::string& file_content) {
  if (file_content.starts_with("\x1F\x8B"))
    throw Failure("it is compressed; unpack it with gunzip");
  elements_ = read_xml(file_content);
  if (root()->tag != "svg")
    throw Failure(fmt::format("it is not SVG: it starts with <{}>", root()->tag));
  for (Element& element : elements_) survey(element);
  add_sheet(sheets_);
  std::ranges::stable_sort(rules_, {}, &Rule::specificity);
  for (const Rule& rule : rules_) {
    const std::string_view last = rule.selector.empty() ? "" : rule.selector.back();
    const std::size_t mark = last.find_last_of(".#");
    rules_by_name_[mark == std::string_view::npos ? "" : last.substr(mark + 1)].push_back(&rule);
  }
}

void Document::survey(Element& element) {
  for (auto& [name, value] : element.attributes) {
    if (name == "id") ids_.emplace(value, &element);
    if (name == "style" && value.find("/*") != std::string::npos) value = without_comments(value);
  }
  if (element.tag.starts_with("animate") || element.tag == "set" || element.tag == "script")
    unsupported.insert(fmt::format("<{}>", element.tag));
  sheets_ += without_comments(element.text);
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

const Element* Document::find(std::string_view reference) const {
  const auto found = ids_.find(id_in(reference));
  return found == ids_.end() ? nullptr : found->second;
}

const Element* Document::target_of(const Element* element) {
  const std::string_view reference =
      element->attribute(element->has("href") ? "href" : "xlink:href");
  if (!reference.empty() && id_in(reference).empty()) unsupported.insert("links to other files");
  return find(reference);
}

std::set<const Document::Rule*> Document::rules_for(const Element* element) const {
  std::vector<std::string_view> names = pieces_of(element->attribute("class"), " ");
  names.insert(names.end(), {"", element->attribute("id")});
  std::set<const Rule*> found;
  for (const std::string_view name : names) {
    const auto named = rules_by_name_.find(name);
    if (named == rules_by_name_.end()) continue;
    std::ranges::copy_if(named->second, std::inserter(found, found.end()),
                         [element](const Rule* rule) { return matches(element, rule->selector); });
  }
  return found;
}

Style Document::style_of(const Element* element, const Style& parent) {
  Style style{{}, parent.font_size, parent.viewport};
  for (const auto& [name, value] : parent.properties) {
    if (find_property(name)->inherited) style.properties.emplace(name, value);
  }
  std::set<std::string_view> declared, important;
  const auto declare = [&](std::string_view spelling, std::string_view value) {
    const Property* property = find_property(spelling);
    if (!property) return;
    const std::string_view name = property->name;
    const bool stressed = value.find('!') != std::string_view::npos;
    value = trimmed(value.substr(0, value.find('!')));
    if (value.empty() || (!stressed && important.contains(name))) return;
    if (value == "inherit" || (value == "unset" && property->inherited) ||
        (name == "color" && detail::lower_case(value) == "currentcolor")) {
      value = parent[name];
    } else if (value == "initial" || value == "unset") {
      value = "";
    } else if (!property->can_be(value)) {
      // The earlier value stays in force. If it is the element's own, it was put there for this.
      if (!declared.contains(name)) unsupported.insert(fmt::format("{}: {:.60}", name, value));
      return;
    }
    declared.insert(name);
    if (stressed) important.insert(name);
    style.properties[name] = value;
  };
  const auto declare_all = [&](std::string_view declarations) {
    for (const std::string_view declaration : pieces_of(declarations, ";")) {
      if (const std::size_t colon = declaration.find(':'); colon != std::string_view::npos)
        declare(trimmed(declaration.substr(0, colon)), declaration.substr(colon + 1));
    }
  };
  for (const auto& [name, value] : element->attributes) declare(name, value);
  for (const Rule* rule : rules_for(element)) declare_all(rule->declarations);
  declare_all(element->attribute("style"));
  style.font_size =
      length_of(style["font-size"], parent.font_size, parent.font_size).value_or(parent.font_size);
  return style;
}

Style Document::style_in_place(const Element* element) {
  return style_of(element, element == root() ? Style{} : style_in_place(element->parent));
}

}  // namespace appl::svg
