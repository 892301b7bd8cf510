#pragma once

#include <map>
#include <set>

#include "runtime/host/media/svg/style.hpp"
#include "runtime/host/media/svg/xml.hpp"

namespace appl::svg {

/// An SVG file, with its ids and its style sheets.
class Document {
public:
  /// Throws Failure.
  Document(const std::string& file_content, Colour ink);

  [[nodiscard]] const Element* root() const { return &elements_.front(); }
  /// What "url(#id)" or "#id" names, or null.
  [[nodiscard]] const Element* find(std::string_view reference) const;
  /// What its href names.
  const Element* target_of(const Element* element);

  [[nodiscard]] Style style_of(const Element* element, const Style& parent);
  /// By its ancestors in the file, wherever it is used.
  [[nodiscard]] Style style_in_place(const Element* element);

  std::set<std::string> unsupported;
  bool has_current_colour = false;

private:
  struct Rule {
    std::vector<std::string_view> selector;  ///< Compounds, and ">".
    std::string_view declarations;
    int specificity;
  };

  void survey(Element& element);
  void add_sheet(std::string_view sheet);
  [[nodiscard]] std::set<const Rule*> rules_for(const Element* element) const;

  std::deque<Element> elements_;
  Colour ink_;
  std::map<std::string_view, const Element*> ids_;
  std::string sheets_;
  std::vector<Rule> rules_;  ///< The weakest first.
  /// By the last class or id that they ask for, so that few need be tried on an element.
  std::map<std::string_view, std::vector<const Rule*>> rules_by_name_;
};

}  // namespace appl::svg
