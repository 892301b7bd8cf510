#pragma once

#include <appl/frame.hpp>
#include <map>
#include <set>

#include "runtime/host/media/svg/xml.hpp"

namespace appl::svg {

/// The properties of an element, after the cascade.
struct Style {
  std::map<std::string_view, std::string_view> properties{};
  double font_size = 16;
  Point viewport{};  ///< What percentages are of.

  enum class Axis : std::uint8_t { X, Y, Diagonal };

  /// "" if it is not given.
  std::string_view operator[](std::string_view name) const;
  [[nodiscard]] std::optional<double> length(std::string_view text, Axis axis) const;
  /// From 0 to 1.
  [[nodiscard]] float opacity(std::string_view name) const;
  [[nodiscard]] std::optional<Colour> colour(std::string_view text) const;
};

/// An SVG file, with its ids and its style sheets.
class Document {
public:
  /// Throws Failure.
  explicit Document(const std::string& file_content);

  [[nodiscard]] const Element* root() const { return &elements_.front(); }
  /// What "url(#id)" or "#id" names, or null.
  [[nodiscard]] const Element* find(std::string_view reference) const;
  /// What its href names.
  const Element* target_of(const Element* element);

  [[nodiscard]] Style style_of(const Element* element, const Style& parent);
  /// By its ancestors in the file, wherever it is used.
  [[nodiscard]] Style style_in_place(const Element* element);

  std::set<std::string> unsupported;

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
  std::map<std::string_view, const Element*> ids_;
  std::string sheets_;
  std::vector<Rule> rules_;  ///< The weakest first.
  /// By the last class or id that they ask for, so that few need be tried on an element.
  std::map<std::string_view, std::vector<const Rule*>> rules_by_name_;
};

}  // namespace appl::svg
