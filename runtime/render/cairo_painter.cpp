#include "runtime/render/cairo_painter.hpp"

#include <array>
#include <numeric>
#include <optional>
#include <utility>

#include "runtime/frame/cropping.hpp"
#include "runtime/frame/extent.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/stroking.hpp"
#include "runtime/render/effects.hpp"
#include "runtime/render/ink.hpp"
#include "runtime/render/sampling.hpp"

namespace appl::render {
namespace {

/// Cairo steps across a source in 16 bits of fraction, which is too coarse past these sizes in
/// pixels.
constexpr double widest_gradient = 50'000;
constexpr double widest_image_pixel = 200;

/// By the enum Blend.
constexpr std::array operators{CAIRO_OPERATOR_OVER,        CAIRO_OPERATOR_MULTIPLY,
                               CAIRO_OPERATOR_SCREEN,      CAIRO_OPERATOR_OVERLAY,
                               CAIRO_OPERATOR_DARKEN,      CAIRO_OPERATOR_LIGHTEN,
                               CAIRO_OPERATOR_COLOR_DODGE, CAIRO_OPERATOR_COLOR_BURN,
                               CAIRO_OPERATOR_HARD_LIGHT,  CAIRO_OPERATOR_SOFT_LIGHT,
                               CAIRO_OPERATOR_DIFFERENCE,  CAIRO_OPERATOR_EXCLUSION,
                               CAIRO_OPERATOR_HSL_HUE,     CAIRO_OPERATOR_HSL_SATURATION,
                               CAIRO_OPERATOR_HSL_COLOR,   CAIRO_OPERATOR_HSL_LUMINOSITY,
                               CAIRO_OPERATOR_ADD};
/// By the enum Gradient::Spread.
constexpr std::array extends{CAIRO_EXTEND_PAD, CAIRO_EXTEND_REPEAT, CAIRO_EXTEND_REFLECT};

cairo_matrix_t to_matrix(const Transform& t) { return {t.xx, t.yx, t.xy, t.yy, t.dx, t.dy}; }

/// Cairo draws nothing more once it has been given a matrix that has none.
std::optional<cairo_matrix_t> inverse_of(const Transform& transform) {
  cairo_matrix_t matrix = to_matrix(transform);
  const double area = std::abs(determinant(transform));
  if (!(area > 1e-12 && area < 1e24) || cairo_matrix_invert(&matrix) != CAIRO_STATUS_SUCCESS)
    return std::nullopt;
  return matrix;
}

cairo_surface_t* wrap(const Surface& image) {
  return cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(image.pixels),
                                             CAIRO_FORMAT_ARGB32, image.size.width,
                                             image.size.height, static_cast<int>(image.stride * 4));
}

cairo_fill_rule_t fill_rule_of(const Node& node) {
  return node.even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING;
}

}  // namespace

CairoPainter::CairoPainter(const Surface& image) : CairoPainter(wrap(image), image.size) {}

CairoPainter::CairoPainter(cairo_surface_t* surface, CanvasSize size)
    : surface_(surface),
      cairo_(cairo_create(surface_)),
      size_(size),
      window_{{}, {1.0 * size.width, 1.0 * size.height}} {}

void CairoPainter::add_up() { cairo_set_operator(cairo_, CAIRO_OPERATOR_ADD); }

bool CairoPainter::keeps_outlines() const {
  return cairo_surface_get_type(surface_) != CAIRO_SURFACE_TYPE_IMAGE;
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
  path.for_each([&](Path::Verb verb, const Point* at) {
    if (verb == Path::Verb::Close) return cairo_close_path(cairo_);
    const Point a = transform(at[0]);
    if (verb != Path::Verb::Cubic)
      return (verb == Path::Verb::Move ? cairo_move_to : cairo_line_to)(cairo_, a.x, a.y);
    const Point b = transform(at[1]);
    const Point c = transform(at[2]);
    cairo_curve_to(cairo_, a.x, a.y, b.x, b.y, c.x, c.y);
  });
}

void CairoPainter::trace_inside(const Path& path, const Transform& transform) {
  if (is_vast(bounds(path, transform), window_))
    return trace(cropped(path, transform, window_), {});
  trace(path, transform);
}

void CairoPainter::set_sampled_source(const Box& box,
                                      const std::function<void(const Surface&)>& sample) {
  const CanvasSize size{static_cast<int>(box.size().x), static_cast<int>(box.size().y)};
  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> source(
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size.width, size.height),
      cairo_surface_destroy);
  if (unsigned char* pixels = cairo_image_surface_get_data(source.get()))
    sample({reinterpret_cast<std::uint32_t*>(pixels), size,
            cairo_image_surface_get_stride(source.get()) / 4});
  cairo_surface_mark_dirty(source.get());
  cairo_set_source_surface(cairo_, source.get(), box.low.x, box.low.y);
}

void CairoPainter::set_shaded_source(const Paint& paint, const Node& shape,
                                     const Transform& transform, float opacity) {
  const Box own = own_bounds(shape);
  const Box reach = overlap(grown(reach_of(shape, own, transform), 1), window_);
  if (reach.empty()) return cairo_set_source_rgba(cairo_, 0, 0, 0, 0);
  const Box box{{std::floor(reach.low.x), std::floor(reach.low.y)},
                {std::ceil(reach.high.x), std::ceil(reach.high.y)}};
  set_sampled_source(box, [&](const Surface& pixels) {
    sample_paint(pixels, paint, own, shift_by(box.low * -1) * transform, opacity);
  });
}

void CairoPainter::set_source(const Paint& paint, const Node& shape, const Transform& transform,
                              float opacity) {
  const Colour tint = paint.colour;
  if (!paint.gradient)
    return cairo_set_source_rgba(cairo_, tint.red, tint.green, tint.blue, tint.alpha * opacity);
  const Gradient& gradient = *paint.gradient;
  if (gradient.shading) return set_shaded_source(paint, shape, transform, opacity);
  // Pixman works in fixed point, so the gradient's own space is made about as fine as the pixels.
  const Transform placing = transform * placing_of(gradient, own_bounds(shape));
  const double width = std::sqrt(std::abs(determinant(placing)));
  if (width > widest_gradient && width < 1e100) {
    return set_sampled_source(window_, [&](const Surface& pixels) {
      sample_paint(pixels, paint, own_bounds(shape), transform, opacity);
    });
  }
  const double unit = std::clamp(width, 1.0, 4096.0);
  const Point focus = gradient.focus * unit;
  cairo_pattern_t* pattern = gradient.radial
                                 ? cairo_pattern_create_radial(focus.x, focus.y, 0, 0, 0, unit)
                                 : cairo_pattern_create_linear(0, 0, unit, 0);
  if (const auto matrix = inverse_of(placing * scale_by(1 / unit)))
    cairo_pattern_set_matrix(pattern, &*matrix);
  cairo_pattern_set_extend(pattern, extends[static_cast<std::size_t>(gradient.spread)]);
  for (const auto& [share, colour] : plain_stops(gradient, tint))
    cairo_pattern_add_color_stop_rgba(pattern, share, colour.red, colour.green, colour.blue,
                                      colour.alpha * opacity);
  cairo_set_source(cairo_, pattern);
  cairo_pattern_destroy(pattern);
}

void CairoPainter::set_source(const Surface& pixels, const Transform& onto, bool sharp) {
  if (const double width = std::sqrt(std::abs(determinant(onto)));
      width > widest_image_pixel && width < 1e100)
    return set_sampled_source(window_, [&](const Surface& source) {
      sample_image(source, pixels, inverse(onto), sharp);
    });
  const std::optional<cairo_matrix_t> matrix = inverse_of(onto);
  if (!matrix) return cairo_set_source_rgba(cairo_, 0, 0, 0, 0);
  cairo_surface_t* source = wrap(pixels);
  cairo_set_source_surface(cairo_, source, 0, 0);
  cairo_surface_destroy(source);
  cairo_pattern_set_matrix(cairo_get_source(cairo_), &*matrix);
  cairo_pattern_set_filter(cairo_get_source(cairo_), sharp && std::abs(determinant(onto)) >= 1
                                                         ? CAIRO_FILTER_NEAREST
                                                         : CAIRO_FILTER_BILINEAR);
}

void CairoPainter::fill_with_image(const Node& shape, const Transform& transform, float opacity) {
  const auto [image, onto] = fitted_image(shape, transform, !keeps_outlines());
  Colour tint = shape.fill.colour;
  tint.alpha *= opacity;
  std::vector<std::uint32_t> tinted;
  // Cairo only reads a source.
  Surface source{const_cast<std::uint32_t*>(image->pixels.data()), image->size, image->size.width};
  if (tint != Colour{1, 1, 1, 1}) {
    source.pixels = (tinted = image->pixels).data();
    multiply(source, tint);
  }
  set_source(source, onto, shape.sharp);
  cairo_pattern_set_extend(cairo_get_source(cairo_), CAIRO_EXTEND_PAD);
  cairo_fill_preserve(cairo_);
  cairo_set_source_rgb(cairo_, 0, 0, 0);
}

void CairoPainter::stroke(const Node& shape, const Transform& transform) {
  static const Pen round;
  const Pen& pen = shape.pen ? *shape.pen : round;
  const double scale = scale_of(transform);
  const Transform nib = without_shift(transform * pen.nib) * scale_by(1 / scale);
  const bool squashed = pen.nib != Transform{} && inverse_of(nib);
  const double thickness = shape.thickness * scale;
  // Cairo counts in 24 bits, and no outline that is drawn as it is comes near this length.
  constexpr double longest_dash = 4e6;
  std::vector<double> dashes = pen.dashes;
  for (double& dash : dashes) dash = std::min(dash * scale, longest_dash);
  const double period = 2 * std::accumulate(dashes.begin(), dashes.end(), 0.0);
  if (has_invisible_dashes({.cap = pen.cap, .dashes = dashes, .nib = squashed ? nib : Transform{}},
                           thickness))
    dashes.clear();
  const double offset =
      dashes.empty() ? 0 : std::fmod(std::fmod(pen.dash_offset * scale, period) + period, period);
  cairo_set_dash(cairo_, dashes.data(), static_cast<int>(dashes.size()),
                 std::isfinite(offset) ? offset : 0);
  cairo_set_line_cap(cairo_, static_cast<cairo_line_cap_t>(pen.cap));
  cairo_set_line_join(cairo_, static_cast<cairo_line_join_t>(pen.join));
  cairo_set_miter_limit(cairo_, pen.miter_limit);
  cairo_set_line_width(cairo_, thickness);
  if (squashed) {
    const cairo_matrix_t matrix = to_matrix(nib);
    cairo_set_matrix(cairo_, &matrix);
  }
  cairo_stroke_preserve(cairo_);
  cairo_identity_matrix(cairo_);
}

void CairoPainter::paint(const Node& shape, const Transform& transform, float opacity) {
  take_back_pixels();
  const Box own = shape.path ? box_around(shape.path->points) : own_bounds(shape);
  if (!is_vast(reach_of(shape, own, transform), window_))
    return paint_as_it_is(shape, transform, opacity);
  Node rest = shape;
  if (shape.image && shape.path && shape.fill.visible()) {
    trace_inside(*shape.path, transform);
    fill_with_image(shape, transform, opacity);
    cairo_new_path(cairo_);
    rest.fill = {};
  }
  for (const Node& part : cropped(rest, transform, window_)) paint_as_it_is(part, {}, opacity);
}

void CairoPainter::paint_as_it_is(const Node& shape, const Transform& transform, float opacity) {
  if (shape.path) {
    trace(*shape.path, transform);
  } else {
    trace(ellipse_path({shape.radius, shape.radius}), transform);
  }
  cairo_set_fill_rule(cairo_, fill_rule_of(shape));
  if (shape.fill.visible() && shape.image) {
    fill_with_image(shape, transform, opacity);
  } else if (shape.fill.visible()) {
    set_source(shape.fill, shape, transform, opacity);
    cairo_fill_preserve(cairo_);
  }
  if (shape.stroke.visible()) {
    set_source(shape.stroke, shape, transform, opacity);
    stroke(shape, transform);
  }
  cairo_new_path(cairo_);
}

/// The clip is applied to the finished layer, so that its soft edge counts once.
void CairoPainter::lay(const Surface& layer, const Transform& onto, const Node& node,
                       const Transform& transform) {
  take_back_pixels();
  cairo_save(cairo_);
  trace_inside(box_path({{}, {1.0 * layer.size.width, 1.0 * layer.size.height}}), onto);
  cairo_clip(cairo_);
  set_source(layer, onto);
  finish_layer(node, transform);
}

void CairoPainter::paint_as_one(const Node& node, const Transform& transform,
                                const std::function<void()>& paint_inside,
                                const std::function<void()>& paint_matte) {
  cairo_save(cairo_);
  cairo_push_group(cairo_);
  if (paint_matte) cairo_push_group(cairo_);
  paint_inside();
  if (paint_matte) {
    cairo_pattern_t* inside = cairo_pop_group(cairo_);
    cairo_push_group(cairo_);
    paint_matte();
    cairo_pattern_t* matte = cairo_pop_group(cairo_);
    cairo_set_source(cairo_, inside);
    cairo_mask(cairo_, matte);
    cairo_pattern_destroy(inside);
    cairo_pattern_destroy(matte);
  }
  cairo_pop_group_to_source(cairo_);
  finish_layer(node, transform);
}

/// Paints the source, and restores what was saved for it.
void CairoPainter::finish_layer(const Node& node, const Transform& transform) {
  if (node.is_group && node.path) {
    trace_inside(*node.path, transform);
    cairo_set_fill_rule(cairo_, fill_rule_of(node));
    cairo_clip(cairo_);
  }
  const Blend blend = node.effects ? node.effects->blend : Blend::Normal;
  // Pixman 0.42 gives the wrong colour when it fades and blends by hue or its kin at once.
  const bool fades_first = blend >= Blend::Hue && blend <= Blend::Luminosity && !keeps_outlines();
  if (fades_first) {
    cairo_push_group(cairo_);
    cairo_paint_with_alpha(cairo_, node.opacity);
    cairo_pop_group_to_source(cairo_);
  }
  cairo_set_operator(cairo_, operators[static_cast<std::size_t>(blend)]);
  cairo_paint_with_alpha(cairo_, fades_first ? 1 : node.opacity);
  cairo_restore(cairo_);
}

}  // namespace appl::render
