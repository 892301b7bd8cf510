#pragma once

#include <appl/host.hpp>

#include "runtime/host/media/svg/document.hpp"
#include "runtime/host/media/svg/parts.hpp"

namespace appl::svg {

/// Where in the file the importer is.
struct Setting {
  Style style;
  Transform transform;  ///< To the artwork's coordinates.
  bool clipping = false;
  const Style* marked = nullptr;  ///< Within a marker, the style of the shape that it is on.

  [[nodiscard]] bool is_hidden() const {
    return style["visibility"] == "hidden" || style["visibility"] == "collapse";
  }
};

/// What the files that an SVG shows as images share with it.
struct Import {
  Host& host;
  const SvgRequest& request;
  std::size_t elements = 0;
  std::size_t points = 0;
  int depth = 0;  ///< Of SVG files that are images in others.
  std::map<std::string, std::shared_ptr<const Bitmap>, std::less<>> images{};  ///< By their links.
};

/// Turns the elements of one file into parts. It does the structure itself, and the files beside
/// this one do the rest. A function gives nothing for what shows nothing.
class Importer {
public:
  Importer(const std::string& file_content, Import& own_import)
      : document(file_content, own_import.request.ink), import(own_import) {}

  Artwork read();
  /// The whole file, as an image of that size.
  std::optional<Part> read_into(Point size, const Transform& transform);
  /// The size that the file says it is.
  [[nodiscard]] Point natural_size() const;

  /// An element that is being read. While it is, what refers back to it is left out.
  class Visit {
  public:
    Visit(Importer& importer, const Element* element, const Setting& outer);
    ~Visit() { importer_.open_.pop_back(); }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;

    Setting setting;

  private:
    Importer& importer_;
  };

  /// The element that a reference names, if it is of that kind and can be visited.
  [[nodiscard]] const Element* find(std::string_view reference, std::string_view tag) const;
  /// For an element that is shown by a reference, and takes its style from where it stands.
  Setting around(const Element* element, const Setting& user);
  std::optional<Part> children_of(const Element* element, const Setting& own);

  /// These throw Failure once there is too much.
  void count_points(std::size_t more);
  void count_copies(const Part& part, std::size_t copies);

  Document document;
  Import& import;
  double pixel = 1;  ///< A pixel of the file, in the artwork's units.

private:
  std::optional<Part> convert(const Element* element, const Setting& outer,
                              const Element* user = nullptr);
  std::optional<Part> content_of(const Element* element, const Setting& own, const Element* user);
  std::optional<Part> finished(Part part, const Setting& own);
  std::optional<Part> viewport(const Element* element, Setting own, const Element* user);
  Part whole(const Box& view, const Transform& transform);

  std::vector<const Element*> open_;
};

/// From a pair of attributes, each of which is 0 unless it is given.
Point pair_of(const Element* element, const Style& style, const char* x, const char* y);
/// The area that a mask or filter covers, in the units of the element that has these bounds.
Box region_of(const Element* element, const char* units, const Style& style, const Box& bounds);

// painting.cpp
/// An outline with its fill, stroke and markers. Gradients and patterns are laid over `bounds`.
std::optional<Part> painted(Importer& importer, const Element* element, const Path& outline,
                            const Setting& own, const Box& bounds);
// markers.cpp
std::optional<Part> markers_on(Importer& importer, const Element* element, const Path& outline,
                               const Setting& own);
// patterns.cpp
/// Enough tiles of a pattern to cover an outline, and a margin round it, in the artwork's units.
std::optional<Part> tiles_over(Importer& importer, const Element* pattern, const Path& outline,
                               double margin, const Setting& user, const Box& bounds);
// masking.cpp
void apply_clip(Importer& importer, Part& part, const Setting& user, std::string_view reference);
std::optional<Part> masked(Importer& importer, Part part, const Setting& user, const Box& bounds,
                           std::string_view reference);
// filters.cpp
std::optional<Part> filtered(Importer& importer, Part part, const Setting& user);
// images.cpp
std::optional<Part> image_of(Importer& importer, const Element* element, const Setting& own);
// text.cpp
std::optional<Part> text_of(Importer& importer, const Element* element, const Setting& own);
// labels.cpp
std::optional<Part> label_of(Importer& importer, const Element* element, const Setting& own);

/// The host shapes its text and decodes its images. Throws Failure.
Artwork artwork_of(const SvgRequest& request, Host& host);

}  // namespace appl::svg
