// Walks a frame, and gives each shape to a fast path or to Cairo.
#include <appl/render.hpp>
#include <appl/result.hpp>
#include <appl/visitor.hpp>
#include <bit>
#include <climits>
#include <span>

#include "runtime/frame/path.hpp"
#include "runtime/render/cairo_painter.hpp"
#include "runtime/render/circles.hpp"

namespace appl {
namespace {

double scale_of(const Transform& transform) { return length({transform.xx, transform.yx}); }

/// Calls `visit` with each outermost node, together with its descendants.
template <typename Visit>
void for_each_tree(std::span<const Node> nodes, Visit visit) {
  while (!nodes.empty()) {
    const std::size_t count = 1 + nodes[0].descendants;
    visit(nodes.first(count));
    nodes = nodes.subspan(count);
  }
}

/// Pixels that it may touch.
Box extent_of(std::span<const Node> tree, const Transform& transform) {
  const Node& node = tree[0];
  Box box;
  if (node.is_group) {
    for_each_tree(tree.subspan(1), [&](auto member) {
      box.include(extent_of(member, transform * member[0].transform));
    });
    return box;
  }
  if (node.path) {
    for (const Point point : node.path->points) box.include(transform(point));
  } else {
    box.include(transform({}));
  }
  const double margin =
      1 + (node.radius + (node.stroke.visible() ? node.thickness / 2 : 0)) * scale_of(transform);
  return {box.low - Point{margin, margin}, box.high + Point{margin, margin}};
}

class Drawing {
public:
  Drawing(const render::Surface& image, bool cairo_only)
      : image_(image), cairo_(image), fast_(!cairo_only) {}

  void draw_all(std::span<const Node> nodes, const Transform& outer) {
    for_each_tree(nodes, [&](auto tree) { draw(tree, outer * tree[0].transform); });
  }

private:
  void draw(std::span<const Node> tree, const Transform& transform) {
    const Node& node = tree[0];
    if (node.is_group && node.opacity >= 1 && !node.path)
      return draw_all(tree.subspan(1), transform);
    if (!node.is_group && try_fast_circle(node, transform)) return;

    Box extent = extent_of(tree, transform);
    extent.low = {std::max(extent.low.x, 0.0), std::max(extent.low.y, 0.0)};
    extent.high = {std::min<double>(extent.high.x, image_.size.width),
                   std::min<double>(extent.high.y, image_.size.height)};
    if (!(extent.low.x < extent.high.x && extent.low.y < extent.high.y &&
          std::isfinite(scale_of(transform))))
      return;

    // A translucent fill and stroke are blended as one, lest their overlap show.
    const bool layered =
        node.is_group || (node.opacity < 1 && node.fill.visible() && node.stroke.visible());
    if (!layered) return cairo_.paint(node, transform, node.opacity);
    cairo_.begin_layer(extent, node.is_group ? node.path.get() : nullptr, transform);
    ++layers_;
    node.is_group ? draw_all(tree.subspan(1), transform) : cairo_.paint(node, transform, 1);
    --layers_;
    cairo_.end_layer(node.opacity);
  }

  bool try_fast_circle(const Node& node, const Transform& transform) {
    if (!fast_ || layers_ > 0 || node.path || node.stroke.visible() || node.fill.gradient)
      return false;
    const double radius = node.radius * scale_of(transform);
    const Point centre = transform({});
    if (!(radius >= render::least_fast_radius && radius <= render::greatest_fast_radius &&
          std::isfinite(centre.x + centre.y)))
      return false;
    Colour colour = node.fill.colour;
    colour.alpha *= node.opacity;
    cairo_.hand_over_pixels();
    render::fill_circle(image_, centre, radius, colour);
    return true;
  }

  render::Surface image_;
  render::CairoPainter cairo_;
  bool fast_;
  int layers_ = 0;
};

/// Over black, if it is translucent.
std::uint32_t opaque_pixel(Colour colour) {
  const auto byte = [&](float channel) {
    return static_cast<std::uint32_t>(std::lround(channel * colour.alpha * 255));
  };
  return 0xFF000000U | byte(colour.red) << 16 | byte(colour.green) << 8 | byte(colour.blue);
}

void swap_red_and_blue(const render::Surface& surface) {
  static_assert(std::endian::native == std::endian::little);
  for (int y = 0; y < surface.size.height; ++y) {
    for (std::uint32_t& pixel : std::span(surface.row(y), surface.size.width))
      pixel = (pixel & 0xFF00FF00U) | (pixel >> 16 & 0xFFU) | (pixel & 0xFFU) << 16;
  }
}

render::Surface surface_of(const Pixels& pixels) {
  constexpr int longest_side = 32767;  // Cairo's limit.
  const auto [width, height] = pixels.size;
  const std::ptrdiff_t stride = pixels.stride == 0 ? std::ptrdiff_t{4} * width : pixels.stride;
  if (std::min(width, height) < 1 || std::max(width, height) > longest_side)
    throw Failure("the pixels' sides must be 1 to 32767");
  if (!pixels.data || reinterpret_cast<std::uintptr_t>(pixels.data) % 4 != 0 || stride % 4 != 0 ||
      stride / 4 < width || stride > INT_MAX)
    throw Failure("the pixels must be aligned to four bytes, in rows that do not overlap");
  return {static_cast<std::uint32_t*>(pixels.data), pixels.size, stride / 4};
}

}  // namespace

void draw(const Frame& frame, const Pixels& pixels, const DrawOptions& options) {
  const render::Surface surface = surface_of(pixels);
  const bool swapped = pixels.order == Pixels::Order::Rgba;
  if (options.over && swapped) swap_red_and_blue(surface);
  const std::uint32_t background = options.transparent ? 0 : opaque_pixel(frame.background);
  for (int y = 0; y < surface.size.height && !options.over; ++y)
    std::fill_n(surface.row(y), surface.size.width, background);
  Drawing(surface, options.cairo_only).draw_all(frame.nodes, to_pixels(surface.size));
  if (swapped) swap_red_and_blue(surface);
}

void draw(const Frame& frame, Image& image, const DrawOptions& options) {
  image.pixels.resize(static_cast<std::size_t>(image.size.width) * image.size.height);
  draw(frame, Pixels{image.pixels.data(), image.size}, options);
}

void draw_over(std::span<const Node> nodes, const Transform& transform, Image& image) {
  Drawing(surface_of({image.pixels.data(), image.size}), false).draw_all(nodes, transform);
}

}  // namespace appl
