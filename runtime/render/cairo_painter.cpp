#include "runtime/render/cairo_painter.hpp"

#include <numeric>
#include <utility>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"

namespace appl::render {
namespace {

/// Cairo counts in 24 bits, and wraps round beyond them.
constexpr double farthest_pixel = 4e6;

/// Finer dashes than this many pixels cannot be seen, and would take for ever to make.
constexpr double finest_dashes = 0.25;

cairo_pattern_t* make_pattern(const Gradient& gradient, const Box& box,
                              const Transform& transform) {
  const Point centre = transform(box.centre());
  if (gradient.radial) {
    const double radius =
        std::max(box.size().x, box.size().y) / 2 * length({transform.xx, transform.yx});
    return cairo_pattern_create_radial(centre.x, centre.y, 0, centre.x, centre.y, radius);
  }
  const Point along = direction(gradient.angle);
  const Point half =
      along * ((std::abs(along.x) * box.size().x + std::abs(along.y) * box.size().y) / 2);
  const Point from = transform(box.centre() - half);
  const Point to = transform(box.centre() + half);
  return cairo_pattern_create_linear(from.x, from.y, to.x, to.y);
}

}  // namespace

CairoPainter::CairoPainter(const Surface& image)
    : surface_(cairo_image_surface_create_for_data(
          reinterpret_cast<unsigned char*>(image.pixels), CAIRO_FORMAT_ARGB32, image.size.width,
          image.size.height, static_cast<int>(image.stride * 4))),
      cairo_(cairo_create(surface_)) {
  cairo_set_line_cap(cairo_, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);
}

CairoPainter::~CairoPainter() {
  cairo_destroy(cairo_);
  cairo_surface_destroy(surface_);
}

void CairoPainter::hand_over_pixels() {
  if (!std::exchange(handed_over_, true)) cairo_surface_flush(surface_);
}

void CairoPainter::take_back_pixels() {
  if (std::exchange(handed_over_, false)) cairo_surface_mark_dirty(surface_);
}

void CairoPainter::trace(const Path& path, const Transform& transform) {
  // A point that is too far off is drawn in toward the canvas, which keeps its direction.
  const auto pixel = [&](Point point) {
    point = transform(point);
    const double distance = std::max(std::abs(point.x), std::abs(point.y));
    return distance > farthest_pixel ? point * (farthest_pixel / distance) : point;
  };
  path.for_each([&](Path::Verb verb, const Point* at) {
    if (verb == Path::Verb::Close) return cairo_close_path(cairo_);
    const Point a = pixel(at[0]);
    if (verb != Path::Verb::Cubic)
      return (verb == Path::Verb::Move ? cairo_move_to : cairo_line_to)(cairo_, a.x, a.y);
    const Point b = pixel(at[1]);
    const Point c = pixel(at[2]);
    cairo_curve_to(cairo_, a.x, a.y, b.x, b.y, c.x, c.y);
  });
}

void CairoPainter::set_source(const Paint& paint, const Node& shape, const Transform& transform,
                              float opacity) {
  const Colour tint = paint.colour;
  if (!paint.gradient)
    return cairo_set_source_rgba(cairo_, tint.red, tint.green, tint.blue, tint.alpha * opacity);
  const Box box = shape.path ? bounds(*shape.path)
                             : Box{{-shape.radius, -shape.radius}, {shape.radius, shape.radius}};
  cairo_pattern_t* pattern = make_pattern(*paint.gradient, box, transform);
  // Cairo would let a clear colour tint its neighbour, so each stretch is given in steps of
  // `blend`.
  constexpr std::size_t steps = 8;
  const std::vector<Colour>& colours = paint.gradient->colours;
  const std::size_t last = (colours.size() - 1) * steps;
  for (std::size_t stop = 0; stop <= last; ++stop) {
    const double within = std::clamp(
        static_cast<double>(stop % steps) / steps + (stop == last ? 1 : 0), 1e-4, 1 - 1e-4);
    const std::size_t stretch = std::min(stop, last - 1) / steps;
    const Colour colour = blend(colours[stretch], colours[stretch + 1], within);
    cairo_pattern_add_color_stop_rgba(
        pattern, static_cast<double>(stop) / static_cast<double>(last), colour.red * tint.red,
        colour.green * tint.green, colour.blue * tint.blue, colour.alpha * tint.alpha * opacity);
  }
  cairo_set_source(cairo_, pattern);
  cairo_pattern_destroy(pattern);
}

void CairoPainter::paint(const Node& shape, const Transform& transform, float opacity) {
  take_back_pixels();
  const double scale = length({transform.xx, transform.yx});
  if (shape.path) {
    trace(*shape.path, transform);
  } else {
    trace(ellipse_path({shape.radius, shape.radius}), transform);
  }
  if (shape.fill.visible()) {
    set_source(shape.fill, shape, transform, opacity);
    cairo_fill_preserve(cairo_);
  }
  if (shape.stroke.visible()) {
    std::vector<double> dashes = shape.dashes ? *shape.dashes : std::vector<double>();
    for (double& dash : dashes) dash = std::min(dash * scale, farthest_pixel);
    if (std::accumulate(dashes.begin(), dashes.end(), 0.0) < finest_dashes) dashes.clear();
    cairo_set_dash(cairo_, dashes.data(), static_cast<int>(dashes.size()), 0);
    cairo_set_line_width(cairo_, std::min(shape.thickness * scale, farthest_pixel));
    set_source(shape.stroke, shape, transform, opacity);
    cairo_stroke_preserve(cairo_);
  }
  cairo_new_path(cairo_);
}

void CairoPainter::begin_layer(const Box& extent, const Path* clip, const Transform& transform) {
  take_back_pixels();
  cairo_save(cairo_);
  const Point low{std::floor(extent.low.x), std::floor(extent.low.y)};
  cairo_rectangle(cairo_, low.x, low.y, std::ceil(extent.high.x) - low.x,
                  std::ceil(extent.high.y) - low.y);
  cairo_clip(cairo_);
  cairo_push_group(cairo_);
  clips_.emplace_back(clip, transform);
}

/// The clip is applied to the finished layer, so that its soft edge counts once.
void CairoPainter::end_layer(float opacity) {
  cairo_pop_group_to_source(cairo_);
  if (const auto& [clip, transform] = clips_.back(); clip) {
    trace(*clip, transform);
    cairo_clip(cairo_);
  }
  clips_.pop_back();
  cairo_paint_with_alpha(cairo_, opacity);
  cairo_restore(cairo_);
}

}  // namespace appl::render
