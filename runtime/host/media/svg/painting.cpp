// A shape's fill, stroke and markers, in their order.
#include "runtime/frame/extent.hpp"
#include "runtime/host/media/svg/importer.hpp"
#include "runtime/host/media/svg/paints.hpp"
#include "runtime/host/media/svg/shapes.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

std::vector<std::string_view> paint_order(const Style& style) {
  const std::vector<std::string_view> usual{"fill", "stroke", "markers"};
  std::vector<std::string_view> order = pieces_of(style["paint-order"], " \t\r\n");
  const auto is_named_once = [&](std::string_view word) {
    return std::ranges::count(usual, word) == 1 && std::ranges::count(order, word) == 1;
  };
  if (order.size() > usual.size() || !std::ranges::all_of(order, is_named_once)) return usual;
  for (const std::string_view word : usual) {
    if (std::ranges::count(order, word) == 0) order.push_back(word);
  }
  return order;
}

/// The share of the drawing's ink that a paint is. A fill that nothing states counts only in a
/// drawing that never speaks of currentColor.
float ink_in(const std::string& property, const Style& style, const Document& document) {
  const std::string_view paint = style[property];
  const bool is_ink = document.has_current_colour
                          ? is_current_colour(paint) && style["color"].empty()
                          : paint.empty() && property == "fill";
  return is_ink ? style.opacity(property + "-opacity") : 0;
}

Part only_fill(Part shape) {
  shape.look.stroke = {};
  shape.stroke_ink = 0;
  return shape;
}

Part only_stroke(Part shape) {
  shape.look.fill = {};
  shape.fill_ink = 0;
  return shape;
}

struct Patterned {
  Importer& importer;
  const Part& shape;
  const Setting& own;
  const Box& bounds;

  [[nodiscard]] std::optional<Part> fill(const Element* pattern) const {
    std::optional<Part> tiles = tiles_over(importer, pattern, *shape.look.path, 0, own, bounds);
    if (!tiles) return std::nullopt;
    clip_to(*tiles, *shape.look.path, shape.look.even_odd);
    tiles->look.opacity *= own.style.opacity("fill-opacity");
    return tiles;
  }

  [[nodiscard]] std::optional<Part> stroke(const Element* pattern) const {
    const double margin = shape.look.thickness * (shape.look.pen ? shape.look.pen->miter_limit : 1);
    std::optional<Part> tiles =
        margin > 0 ? tiles_over(importer, pattern, *shape.look.path, margin, own, bounds)
                   : std::nullopt;
    if (!tiles) return std::nullopt;
    clip_to(*tiles, box_path(grown(appl::bounds(*shape.look.path), margin)));
    Part matte = only_stroke(shape);
    matte.look.stroke = {{1, 1, 1, own.style.opacity("stroke-opacity")}};
    tiles->matte = {wrapped(std::move(matte))};
    return tiles;
  }
};

}  // namespace

std::optional<Part> painted(Importer& importer, const Element* element, const Path& outline,
                            const Setting& own, const Box& box) {
  if (outline.verbs.size() < 2 || own.is_hidden()) return std::nullopt;
  importer.count_points(outline.points.size());
  const auto path = transformed(outline, own.transform);
  if (!(length(bounds(*path).size()) < 1e100)) return std::nullopt;
  if (own.clipping) return Part{{.even_odd = own.style["clip-rule"] == "evenodd", .path = path}};

  const bool scales = own.style["vector-effect"] != "non-scaling-stroke";
  Part shape{look_of(element, outline, {own.style, box, own.transform, importer.document},
                     scales ? own.transform : scale_by(importer.pixel))};
  shape.look.path = path;
  shape.fill_ink = ink_in("fill", own.style, importer.document);
  if (shape.look.thickness > 0) shape.stroke_ink = ink_in("stroke", own.style, importer.document);

  const Element* fill_pattern = importer.find(own.style["fill"], "pattern");
  const Element* stroke_pattern = importer.find(own.style["stroke"], "pattern");
  const Patterned patterned{importer, shape, own, box};
  const std::vector<std::string_view> order = paint_order(own.style);
  const bool is_one_shape =
      !fill_pattern && !stroke_pattern &&
      (!shape.look.fill.visible() || !shape.look.stroke.visible() ||
       std::ranges::find(order, "fill") + 1 == std::ranges::find(order, "stroke"));
  const std::string_view shape_step = shape.look.fill.visible() ? "fill" : "stroke";
  std::vector<Part> layers;
  for (const std::string_view step : order) {
    std::optional<Part> layer;
    if (step == "markers") {
      layer = markers_on(importer, element, outline, own);
    } else if (is_one_shape) {
      if (step == shape_step) layer = shape;
    } else if (step == "fill") {
      layer = fill_pattern ? patterned.fill(fill_pattern) : only_fill(shape);
    } else if (stroke_pattern || shape.look.stroke.visible()) {
      layer = stroke_pattern ? patterned.stroke(stroke_pattern) : only_stroke(shape);
    }
    if (layer) layers.push_back(std::move(*layer));
  }
  std::optional<Part> part = gathered(std::move(layers));
  if (part && part->look.path != path) part->outline = path;
  return part;
}

}  // namespace appl::svg
