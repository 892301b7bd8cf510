#include "runtime/host/media/svg/shapes.hpp"

#include <fmt/format.h>

#include <appl/result.hpp>
#include <numbers>

#include "runtime/frame/path.hpp"
#include "runtime/frame/path_data.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

using enum Style::Axis;

struct Lengths {
  const Element* element;
  const Style& style;

  [[nodiscard]] double of(const char* name, Style::Axis axis, double otherwise = 0) const {
    const std::optional<double> own = style.length(element->attribute(name), axis);
    return style.length(style[name], axis).value_or(own.value_or(otherwise));
  }
  [[nodiscard]] Point pair(const char* x, const char* y) const { return {of(x, X), of(y, Y)}; }
  /// One that is missing is like the other.
  [[nodiscard]] Point radii() const {
    const Point given{of("rx", X, -1), of("ry", Y, -1)};
    return {given.x < 0 ? given.y : given.x, given.y < 0 ? given.x : given.y};
  }
};

Path rectangle(const Lengths& lengths) {
  const Point low = lengths.pair("x", "y");
  const Point size = lengths.pair("width", "height");
  if (size.x <= 0 || size.y <= 0) return {};
  const Point radii{std::min(lengths.radii().x, size.x / 2),
                    std::min(lengths.radii().y, size.y / 2)};
  if (radii.x <= 0 || radii.y <= 0) return box_path({low, low + size});
  const Box centres{low + radii, low + size - radii};
  constexpr double quarter = std::numbers::pi / 2;
  Path path;
  path.move_to({centres.low.x, low.y});
  double angle = -quarter;
  for (const Point centre : {Point{centres.high.x, centres.low.y}, centres.high,
                             Point{centres.low.x, centres.high.y}, centres.low}) {
    const Transform corner{radii.x, 0, 0, radii.y, centre.x, centre.y};
    path.line_to(corner(direction(angle)));
    add_arc(path, corner, angle, angle + quarter);
    angle += quarter;
  }
  path.close();
  return path;
}

Path ellipse(Point centre, Point radii) {
  Path path;
  if (radii.x > 0 && radii.y > 0) append(path, ellipse_path(radii), shift_by(centre));
  return path;
}

Path polyline(const Element* element, bool closed) {
  const std::vector<double> numbers = numbers_in(element->attribute("points"));
  std::vector<Point> points;
  for (std::size_t at = 1; at < numbers.size(); at += 2)
    points.push_back({numbers[at - 1], numbers[at]});
  return polyline_path(points, closed);
}

/// Paths are stored in the artwork's coordinates, so a transform that squashes them must be kept in
/// the pen.
Pen pen_of(const Style& style, const Transform& transform, double scale, double dash_unit) {
  const std::string_view cap = style["stroke-linecap"];
  const std::string_view join = style["stroke-linejoin"];
  Pen pen{cap == "round"    ? Pen::Cap::Round
          : cap == "square" ? Pen::Cap::Square
                            : Pen::Cap::Butt,
          join == "round"   ? Pen::Join::Round
          : join == "bevel" ? Pen::Join::Bevel
                            : Pen::Join::Miter};
  if (const double limit = length_of(style["stroke-miterlimit"], 0).value_or(0);
      limit >= 1 && pen.join == Pen::Join::Miter)
    pen.miter_limit = limit;
  for (const std::string_view dash : pieces_of(style["stroke-dasharray"], " ,\t\r\n"))
    pen.dashes.push_back(scale * dash_unit * style.length(dash, Diagonal).value_or(-1));
  if (pen.dashes.empty() || std::ranges::min(pen.dashes) < 0 || std::ranges::max(pen.dashes) == 0)
    pen.dashes.clear();
  pen.dash_offset =
      scale * dash_unit * style.length(style["stroke-dashoffset"], Diagonal).value_or(0);
  const Transform nib = without_shift(transform) * scale_by(1 / scale);
  if (nib.xx * nib.xx + nib.xy * nib.xy + nib.yx * nib.yx + nib.yy * nib.yy > 2 + 1e-6)
    pen.nib = nib;
  return pen;
}

}  // namespace

std::optional<Path> outline_of(const Element* element, const Style& style, Document& document) {
  const std::string_view tag = element->tag;
  const Lengths lengths{element, style};
  if (tag == "rect") return rectangle(lengths);
  if (tag == "circle")
    return ellipse(lengths.pair("cx", "cy"), Point{1, 1} * lengths.of("r", Diagonal));
  if (tag == "ellipse") return ellipse(lengths.pair("cx", "cy"), lengths.radii());
  if (tag == "line")
    return polyline_path(std::array{lengths.pair("x1", "y1"), lengths.pair("x2", "y2")}, false);
  if (tag == "polyline" || tag == "polygon") return polyline(element, tag == "polygon");
  if (tag != "path") return std::nullopt;
  Path path;
  try {
    read_path_data(element->attribute("d"), path);
  } catch (const Failure& failure) {
    document.unsupported.insert(fmt::format("the rest of a damaged path ({})", failure.what()));
  }
  return path;
}

Node look_of(const Element* element, const Path& outline, const Painting& painting,
             const Transform& of_pen) {
  const Style& style = painting.style;
  const double scale = std::sqrt(std::abs(determinant(of_pen)));
  Node look{.even_odd = style["fill-rule"] == "evenodd",
            .fill = paint_of("fill", painting),
            .thickness = scale * style.length(style["stroke-width"], Diagonal).value_or(1)};
  if (look.thickness > 0) look.stroke = paint_of("stroke", painting);
  const double claimed_length = length_of(element->attribute("pathLength"), 0).value_or(0);
  const double dash_unit = claimed_length > 1e-30 ? length(outline) / claimed_length : 1;
  if (const Pen pen = pen_of(style, of_pen, scale, dash_unit); pen != Pen{})
    look.pen = std::make_shared<const Pen>(pen);
  return look;
}

}  // namespace appl::svg
