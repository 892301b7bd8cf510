#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace appl::svg {

/// Elements inside one another, by way of `use` and clips too.
constexpr int deepest_nesting = 200;

/// SVG's own names have no prefix here, and XLink's have "xlink:", whatever the file calls them.
struct Element {
  std::string tag{};
  std::vector<std::pair<std::string, std::string>> attributes{};
  const Element* parent = nullptr;
  std::vector<const Element*> children{};
  std::string text{};  ///< What it holds before its first child.
  std::string tail{};  ///< What follows it, before the next element.

  [[nodiscard]] bool has(std::string_view name) const;
  /// "" if it has none.
  [[nodiscard]] std::string_view attribute(std::string_view name) const;
};

/// Every element in the file's order, with its entities spelled out. Throws Failure.
std::deque<Element> read_xml(std::string_view file_content);

}  // namespace appl::svg
