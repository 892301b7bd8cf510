#include "runtime/host/media/svg/document.hpp"

#include <fmt/format.h>

#include <appl/result.hpp>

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

bool speaks_of_current_colour(std::string_view text) {
  return detail::lower_case(text).find("currentcolor") != std::string::npos;
}

}  // namespace

Document::Document(const std::string& file_content, Colour ink) : ink_(ink) {
  if (file_content.starts_with("\x1F\x8B"))
    throw Failure("it is compressed; unpack it with gunzip");
  elements_ = read_xml(file_content);
  if (root()->tag != "svg")
    throw Failure(fmt::format("it is not SVG: it starts with <{}>", root()->tag));
  for (Element& element : elements_) survey(element);
  add_sheet(sheets_);
  has_current_colour = has_current_colour || speaks_of_current_colour(sheets_);
  std::ranges::stable_sort(rules_, {}, &Rule::specificity);
  for (const Rule& rule : rules_) {
    const std::string_view last = rule.selector.empty() ? "" : rule.selector.back();
    const std::size_t mark = last.find_last_of(".#");
    rules_by_name_[mark == std::string_view::npos ? "" : last.substr(mark + 1)].push_back(&rule);
  }
}

void Document::survey(Element& element) {
  for (auto& [name, value] : element.attributes) {
    if (!name.ends_with("href") && name != "d" && speaks_of_current_colour(value))
      has_current_colour = true;
    if (name == "id") ids_.emplace(value, &element);
    if (name == "style" && value.find("/*") != std::string::npos) value = without_comments(value);
  }
  if (element.tag.starts_with("animate") || element.tag == "set" || element.tag == "script")
    unsupported.insert(fmt::format("<{}>", element.tag));
  if (element.tag == "style") sheets_ += without_comments(element.text);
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
    for (std::string_view selector : pieces_of(sheet.substr(0, open), ",")) {
      if (selector == ":root") selector = "svg";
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
  std::vector<Declaration> all;
  for (const auto& [name, value] : element->attributes) {
    if (name == "xml:space") all.push_back({"white-space", value == "preserve" ? "pre" : "normal"});
    all.push_back({name, value});
  }
  for (const Rule* rule : rules_for(element)) add_declarations(rule->declarations, all);
  add_declarations(element->attribute("style"), all);
  Style style = cascade(parent, all, unsupported);
  style.ink = ink_;
  return style;
}

Style Document::style_in_place(const Element* element) {
  return style_of(element, element == root() ? Style{} : style_in_place(element->parent));
}

}  // namespace appl::svg
