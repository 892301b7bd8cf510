#include "runtime/render/drawing.hpp"

#include <cmath>
#include <utility>

#include "runtime/frame/cropping.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/stroking.hpp"
#include "runtime/render/effects.hpp"
#include "runtime/render/pens.hpp"
#include "runtime/render/shading/shading.hpp"

namespace appl::render {
namespace {

/// Of a pixel: less ink than this cannot change one.
constexpr double least_ink = 1.0 / 1024;

double blur_of(const Node& node, const Transform& transform) {
  constexpr double widest = 1e12;
  return node.effects ? std::min(node.effects->blur * scale_of(transform), widest) : 0;
}

/// The fast paths take each edge in a pixel by itself, which goes a little wrong where two cross.
/// The number of crossings in a tangle goes with its length squared over its area, and a tangle
/// that could spoil a frame's agreement with Cairo is left to Cairo.
bool is_tangled(const Outlines& outlines, double thickness, double frame_area) {
  constexpr double crossings_per_pixel = 0.003;
  constexpr double simple = 40;  // What a letter or a star comes to.
  double tangle = 0;
  outlines.for_each([&](std::span<const Point> points) {
    Box box{points[0], points[0]};
    double run = 0;
    for (std::size_t at = 1; at < points.size(); ++at) {
      box.include(points[at]);
      run += length(points[at] - points[at - 1]);
    }
    // A flat outline is taken to be a little taller, or a straight line would seem a tangle.
    const double margin = 1 + thickness + (box.size().x + box.size().y) / 16;
    tangle +=
        std::max(run * run / ((box.size().x + margin) * (box.size().y + margin)) - simple, 0.0);
  });
  return tangle > crossings_per_pixel * frame_area;
}

/// Nothing for one that is tinted.
std::optional<Pattern> pattern_of_image(const Node& shape, const Transform& transform,
                                        float opacity) {
  const Colour tint = shape.fill.colour;
  if (tint != Colour{1, 1, 1, tint.alpha}) return std::nullopt;
  const auto [image, onto] = fitted_image(shape, transform, true);
  if (image->pixels.empty()) return std::nullopt;
  // A pattern's pixels are only read.
  std::optional<Pattern> pattern =
      pattern_of({const_cast<std::uint32_t*>(image->pixels.data()), image->size, image->size.width},
                 onto, shape.sharp, opacity * tint.alpha);
  if (pattern) pattern->owner = image;
  return pattern;
}

}  // namespace

Drawing::Drawing(const Surface& surface, Workshop& workshop, bool cairo_only)
    : surface_(surface),
      workshop_(workshop),
      fast_(!cairo_only),
      window_{{}, {1.0 * surface.size.width, 1.0 * surface.size.height}},
      frame_area_(1.0 * surface.size.width * surface.size.height) {
  workshop_.batch.fit(surface_.size);
}

CairoPainter& Drawing::cairo() {
  workshop_.batch.paint(surface_);
  return cairo_ ? *cairo_ : cairo_.emplace(surface_);
}

void Drawing::flush() {
  if (cairo_) cairo_->hand_over_pixels();
  workshop_.batch.paint(surface_);
}

void Drawing::draw_all(std::span<const Node> nodes, const Transform& outer) {
  for_each_tree(nodes, [&](Tree tree) { draw(tree, outer * tree[0].transform); });
}

Box Drawing::extent_of(Tree tree, const Transform& transform) {
  const Node& node = tree[0];
  Box box;
  if (node.is_group) {
    for_each_tree(members_of(tree), [&](Tree member) {
      box.include(extent_of(member, transform * member[0].transform));
    });
    box = grown(box, blur_reach * blur_of(node, transform) + filter_margin(node, transform));
    return node.path ? overlap(box, bounds(*node.path, transform)) : box;
  }
  return reach_of(node, node.path ? workshop_.cache.entry(node.path).bounds : own_bounds(node),
                  transform);
}

void Drawing::draw(Tree tree, const Transform& transform) {
  const Node& node = tree[0];
  if (is_plain_group(node)) return draw_all(tree.subspan(1), transform);
  const Box whole = extent_of(tree, transform);
  const double area = whole.size().x * whole.size().y;
  if (!(area * node.opacity > least_ink && std::isfinite(area))) return;
  const Box extent = overlap(grown(whole, 1), window_);
  if (extent.empty()) return;
  constexpr double effort_per_shape = 500;
  effort_ += effort_per_shape + extent.size().x * extent.size().y;
  // A translucent fill and stroke are blended as one, lest their overlap show.
  const bool layered =
      node.is_group || (node.opacity < 1 && node.fill.visible() && node.stroke.visible());
  if (!layered) return paint(node, transform, node.opacity, whole);
  // What lies just off the surface is blurred onto it.
  double spill = blur_reach * blur_of(node, transform);
  // A filter may read it from anywhere near.
  if (has_shader(node) && node.is_group) spill += std::sqrt(frame_area_) / 4;
  draw_as_one(tree, transform, overlap(grown(extent, spill), grown(whole, 1)));
}

void Drawing::draw_inside(Tree tree, const Transform& transform) {
  if (!tree[0].is_group) return paint(tree[0], transform, 1, extent_of(tree, transform));
  if (!tree[0].effects || !tree[0].effects->tiled || !is_mosaic(members_of(tree)))
    return draw_all(members_of(tree), transform);
  // Two tiles that each cover half a pixel cover all of it. Laid one on the other, they would leave
  // a quarter.
  cairo().add_up();
  for (const Node& tile : members_of(tree))
    cairo().paint(tile, transform * tile.transform, tile.opacity);
}

/// Clear pixels that cover a box of the surface. `pixel` gives the size and turn of each.
class Drawing::Layer {
public:
  Layer(Workshop& workshop, const Box& covered, const Transform& pixel)
      : spares_(workshop.spare_layers) {
    const Box box = bounds(box_path(covered), inverse(pixel));
    const Point low{std::floor(box.low.x), std::floor(box.low.y)};
    const CanvasSize size{static_cast<int>(std::ceil(box.high.x) - low.x),
                          static_cast<int>(std::ceil(box.high.y) - low.y)};
    const std::ptrdiff_t stride =
        size.width + (Tiles::side - size.width % Tiles::side) % Tiles::side;
    if (!spares_.empty()) {
      pixels_ = std::move(spares_.back());
      spares_.pop_back();
    }
    // A whole vector may be read at the end of any row.
    pixels_.assign(stride * size.height + Tiles::side, 0);
    surface = {pixels_.data(), size, stride};
    onto = pixel * shift_by(low);
    from = shift_by(low * -1) * inverse(pixel);
  }
  ~Layer() { spares_.push_back(std::move(pixels_)); }
  Layer(const Layer&) = delete;
  Layer& operator=(const Layer&) = delete;

  Surface surface{};
  Transform onto, from;  ///< To and from the pixels that it covers.

private:
  std::vector<std::vector<std::uint32_t>>& spares_;
  std::vector<std::uint32_t> pixels_;
};

template <typename Draw>
void Drawing::draw_on(const Layer& layer, Draw draw) {
  flush();
  Drawing inner(layer.surface, workshop_, !fast_);
  inner.frame_area_ = frame_area_;
  draw(inner);
  inner.flush();
  effort_ += inner.effort_;
  workshop_.batch.fit(surface_.size);
}

void Drawing::draw_as_one(Tree tree, const Transform& transform, const Box& extent) {
  const Node& node = tree[0];
  const Effects effects = node.effects ? *node.effects : Effects{};
  // A wide blur leaves no detail, so it is made on fewer pixels.
  const double deviation = blur_of(node, transform);
  const auto coarseness = [](double own) {
    constexpr double least_deviation = 1.7;
    return std::max(std::floor(2 * own / least_deviation) / 2, 1.0);
  };
  const Point both{deviation, deviation * effects.blur_across};
  const Transform coarse{.xx = coarseness(both.x), .yy = coarseness(both.y)};
  const Transform pixel =
      both.x == both.y ? coarse : turn_by(angle_through(transform, effects.blur_angle)) * coarse;
  const Layer layer(workshop_, extent, pixel);
  draw_on(layer, [&](Drawing& inner) { inner.draw_inside(tree, layer.from * transform); });
  if (effects.filter) {
    filter(layer.surface, *effects.filter.shader,
           inverse(layer.from * transform * effects.filter_placing));
    effort_ += 20.0 * layer.surface.size.width * layer.surface.size.height;
  }
  if (effects.tint) tint(layer.surface, *effects.tint);
  // Drawing on large pixels, and stretching them again, do a little of the blurring.
  const auto rest_of = [](double own, double size) {
    return size == 1 ? own : std::sqrt(own * own / (size * size) - 0.25);
  };
  if (deviation > 0) blur(layer.surface, {rest_of(both.x, coarse.xx), rest_of(both.y, coarse.yy)});
  if (effects.matted) {
    const Layer matte(workshop_, extent, pixel);
    draw_on(matte, [&](Drawing& inner) { inner.draw_all(matte_of(tree), matte.from * transform); });
    if (effects.by_luminance) luminance_to_alpha(matte.surface);
    cut_to_matte(layer.surface, matte.surface);
  }
  const bool is_aligned = pixel == Transform{} && !(node.is_group && node.path);
  if (fast_ && is_aligned) return lay_aligned(layer, node.opacity, effects.blend);
  if (fast_ && effects.blend == Blend::Normal &&
      lay_as_ink(layer.surface, layer.onto, node, transform))
    return;
  if (fast_ && effects.blend != Blend::Normal) {
    const Layer whole(workshop_, overlap(extent, window_), {});
    Node plain = node;
    plain.opacity = 1;
    plain.effects = nullptr;
    draw_on(whole, [&](Drawing& inner) {
      const Transform onto = whole.from * layer.onto;
      if (!inner.lay_as_ink(layer.surface, onto, plain, whole.from * transform))
        inner.cairo().lay(layer.surface, onto, plain, whole.from * transform);
    });
    return lay_aligned(whole, node.opacity, effects.blend);
  }
  cairo().lay(layer.surface, layer.onto, node, transform);
}

void Drawing::lay_aligned(const Layer& layer, float opacity, Blend blend) {
  const Point corner = layer.onto({});
  const Point size{1.0 * layer.surface.size.width, 1.0 * layer.surface.size.height};
  const Box box = overlap({corner, corner + size}, window_);
  if (box.empty()) return;
  const auto part_of = [&](const Surface& whole, Point low) {
    return Surface{whole.row(static_cast<int>(low.y)) + static_cast<int>(low.x),
                   {static_cast<int>(box.size().x), static_cast<int>(box.size().y)},
                   whole.stride};
  };
  blend_layer(part_of(surface_, box.low), part_of(layer.surface, box.low - corner), opacity, blend);
}

void Drawing::paint(const Node& shape, const Transform& transform, float opacity,
                    const Box& extent) {
  if (shape.space) return paint_space(*shape.space, transform, opacity, extent);
  if (!fast_ || (shape.image && is_vast(extent, window_)))
    return cairo().paint(shape, transform, opacity);
  if (!is_vast(extent, window_)) {
    if (!paint_fast(shape, transform, opacity)) cairo().paint(shape, transform, opacity);
    return;
  }
  for (const Node& part : cropped(shape, transform, window_)) {
    // The region of a stroke is a heap of overlapping pieces, whose edges only Cairo counts once.
    const bool is_region = part.fill.visible() && shape.stroke.visible();
    if (is_region || !paint_fast(part, {}, opacity)) cairo().paint(part, {}, opacity);
  }
}

void Drawing::paint_space(const Space& space, const Transform& transform, float opacity,
                          const Box& extent) {
  const Box box = overlap(grown(extent, 1), window_);
  if (box.empty()) return;
  flush();
  std::vector<std::unique_ptr<space::Studio>>& spares = workshop_.spare_studios;
  if (spares.empty()) spares.push_back(std::make_unique<space::Studio>());
  std::unique_ptr<space::Studio> studio = std::move(spares.back());
  spares.pop_back();
  studio->draw(space, transform, opacity, {surface_.pixels, surface_.size, 4 * surface_.stride},
               box, workshop_.store,
               [this](std::span<const Node> nodes, const Transform& onto, const Pixels& pixels) {
                 Drawing inner(
                     {static_cast<std::uint32_t*>(pixels.data), pixels.size, pixels.size.width},
                     workshop_, !fast_);
                 inner.frame_area_ = frame_area_;
                 inner.draw_all(nodes, onto);
                 inner.flush();
               });
  spares.push_back(std::move(studio));
  workshop_.batch.fit(surface_.size);
  constexpr double effort_per_pixel = 10;
  effort_ += effort_per_pixel * box.size().x * box.size().y;
}

void Drawing::place_outlines(const Node& shape, const Transform& transform) {
  if (!workshop_.unit_circle)
    workshop_.unit_circle = std::make_shared<const Path>(ellipse_path({1, 1}));
  const Transform whole =
      shape.path ? transform : transform * Transform{.xx = shape.radius, .yy = shape.radius};
  OutlineCache::Entry& entry =
      workshop_.cache.entry(shape.path ? shape.path : workshop_.unit_circle);
  const double scale = std::max({scale_of(whole), length({whole.xy, whole.yy}), 1e-9});
  const Outlines& flat = OutlineCache::flattened(entry, scale);
  workshop_.placed.ends = flat.ends;
  workshop_.placed.closed = flat.closed;
  workshop_.placed.points.resize(flat.points.size());
  std::ranges::transform(flat.points, workshop_.placed.points.begin(), whole);
}

const Outlines* Drawing::trace_pen(const Node& shape, double scale) {
  Pen pen = *shape.pen;
  const double thickness = shape.thickness * scale;
  // A flat end is square to its last straight piece, which is not quite square to a curve.
  constexpr double thickest_on_curves = 8;
  const bool is_curved =
      !shape.path || std::ranges::count(shape.path->verbs, Path::Verb::Cubic) > 0;
  const bool has_ends =
      !pen.dashes.empty() || std::ranges::count(workshop_.placed.closed, false) > 0;
  if (pen.nib != Transform{} ||
      (thickness > thickest_on_curves && is_curved &&
       ((pen.cap != Pen::Cap::Round && has_ends) || pen.join != Pen::Join::Round)))
    return nullptr;
  for (double& dash : pen.dashes) dash *= scale;
  pen.dash_offset *= scale;
  const Outlines* lines = &workshop_.placed;
  if (!pen.dashes.empty() && !has_invisible_dashes(pen, thickness)) {
    if (!cut_into_dashes(*lines, pen, workshop_.dashed)) return nullptr;
    lines = &workshop_.dashed;
  }
  if (pen.cap == Pen::Cap::Round && pen.join == Pen::Join::Round) return lines;
  outline_stroke(*lines, pen, thickness, workshop_.stroked);
  return &workshop_.stroked;
}

bool Drawing::lay_as_ink(const Surface& layer, const Transform& onto, const Node& node,
                         const Transform& transform) {
  const bool is_clipped = node.is_group && node.path;
  // An image would go on beyond its edges.
  if (is_clipped && without_shift(onto) != Transform{}) return false;
  std::optional<Pattern> pattern = pattern_of(layer, onto, false, node.opacity);
  if (!pattern || (is_clipped && is_vast(bounds(*node.path, transform), window_))) return false;
  Outlines& outlines = workshop_.placed;
  if (is_clipped) {
    place_outlines(node, transform);
    if (is_tangled(outlines, 0, frame_area_)) return false;
  } else {
    const Point size{1.0 * layer.size.width, 1.0 * layer.size.height};
    outlines.points = {onto({}), onto({size.x, 0}), onto(size), onto({0, size.y})};
    outlines.ends = {4};
    outlines.closed = {true};
  }
  if (cairo_) cairo_->hand_over_pixels();
  workshop_.batch.add_fill(outlines, node.even_odd, workshop_.batch.keep(std::move(*pattern)));
  flush();
  return true;
}

bool Drawing::paint_fast(const Node& shape, const Transform& transform, float opacity) {
  // Each piece of a stroke costs the square of its thickness, where Cairo pays only for its edge.
  constexpr double most_stroke_work = 2e6;
  const bool filled = shape.fill.visible();
  const bool stroked = shape.stroke.visible() && shape.thickness > 0;
  const auto pattern_for = [&](const Paint& paint, bool is_used) {
    return is_used && paint.gradient ? pattern_of(paint, own_bounds(shape), transform, opacity)
                                     : std::nullopt;
  };
  std::optional<Pattern> filling = filled && shape.image
                                       ? pattern_of_image(shape, transform, opacity)
                                       : pattern_for(shape.fill, filled),
                         stroking = pattern_for(shape.stroke, stroked);
  if ((filled && (shape.image || shape.fill.gradient) && !filling) ||
      (stroked && shape.stroke.gradient && !stroking))
    return false;
  const double scale = scale_of(transform);
  const double radius = shape.radius * scale;
  const bool round =
      !shape.path && !shape.image && radius >= least_circle_radius && radius <= greatest_radius &&
      std::abs(determinant(transform)) >
          (1 - 1e-9) * (scale * scale + transform.xy * transform.xy + transform.yy * transform.yy) /
              2;
  const double thickness = stroked ? shape.thickness * scale : 0;
  const Outlines& outlines = workshop_.placed;
  if (stroked || !round) {
    place_outlines(shape, transform);
    if (is_tangled(outlines, thickness, frame_area_)) return false;
    constexpr double thick = 32;
    if (thickness > thick &&
        thickness * thickness * static_cast<double>(outlines.points.size()) > most_stroke_work)
      return false;
    constexpr double effort_per_point = 100;
    effort_ += effort_per_point * static_cast<double>(outlines.points.size());
  }
  const Outlines* lines = stroked && shape.pen ? trace_pen(shape, scale) : &outlines;
  if (!lines) return false;
  if (cairo_) cairo_->hand_over_pixels();
  Batch& batch = workshop_.batch;
  const auto ink_of = [&](const Paint& paint, std::optional<Pattern>& pattern) {
    return pattern ? batch.keep(std::move(*pattern)) : Ink{premultiplied(paint.colour, opacity)};
  };
  if (filled && round) batch.add_disc(transform({}), radius, ink_of(shape.fill, filling));
  if (filled && !round) batch.add_fill(outlines, shape.even_odd, ink_of(shape.fill, filling));
  if (lines == &workshop_.stroked) {
    batch.add_fill(*lines, false, ink_of(shape.stroke, stroking));
  } else if (stroked) {
    batch.add_stroke(*lines, thickness, ink_of(shape.stroke, stroking));
  }
  if (batch.is_full()) flush();
  return true;
}

}  // namespace appl::render
