// Whole frames: the background, the caller's pixels, and what one frame can take from the last.
#include <algorithm>
#include <appl/render.hpp>
#include <appl/result.hpp>
#include <appl/visitor.hpp>
#include <bit>
#include <climits>
#include <cmath>

#include "runtime/frame/colour.hpp"
#include "runtime/render/drawing.hpp"
#include "runtime/render/exposure.hpp"

namespace appl {
namespace {

/// Something that is drawn as one.
struct Item {
  Tree tree;
  Transform transform;

  bool operator==(const Item& other) const {
    return transform == other.transform && look_alike(tree, other.tree);
  }
};

void list_items(std::span<const Node> nodes, const Transform& outer, std::vector<Item>& items) {
  for_each_tree(nodes, [&](Tree tree) {
    const Transform transform = outer * tree[0].transform;
    render::is_plain_group(tree[0]) ? list_items(tree.subspan(1), transform, items)
                                    : void(items.push_back({tree, transform}));
  });
}

/// Over black, if it is translucent.
std::uint32_t opaque_pixel(Colour colour) {
  colour = over_black(colour);
  const auto byte = [](float channel) {
    return static_cast<std::uint32_t>(std::lround(channel * 255));
  };
  return 0xFF000000U | byte(colour.red) << 16 | byte(colour.green) << 8 | byte(colour.blue);
}

void swap_red_and_blue(const render::Surface& surface) {
  static_assert(std::endian::native == std::endian::little);
  for (int y = 0; y < surface.size.height; ++y) {
    for (std::uint32_t& pixel : std::span(surface.row(y), surface.size.width))
      pixel = render::with_red_and_blue_swapped(pixel);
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

void copy(const render::Surface& from, const render::Surface& to) {
  for (int y = 0; y < to.size.height; ++y) std::copy_n(from.row(y), to.size.width, to.row(y));
}

std::uint32_t background_of(const Frame& frame, const DrawOptions& options) {
  return options.transparent ? 0 : opaque_pixel(frame.background);
}

/// Then it pays to draw them in strips, each of which stays in the processor's cache.
bool is_quick_to_place(std::span<const Node> nodes) {
  constexpr std::size_t most_points = 8000, for_each_node = 30;
  std::size_t points = 0;
  for (const Node& node : nodes) {
    if (node.space || has_shader(node) || (node.image && node.fill.colour != Colour{1, 1, 1, 1}))
      return false;
    points += for_each_node + (node.path ? node.path->points.size() : 0);
  }
  return points <= most_points;
}

Pixels pixels_of(Image& image) {
  image.pixels.resize(static_cast<std::size_t>(image.size.width) * image.size.height);
  return {image.pixels.data(), image.size};
}

}  // namespace

struct Renderer::State {
  /// Draws the items, starting from a copy of the backmost if they are as they were last time.
  void draw_items(const render::Surface& surface, std::uint32_t background) {
    const double worth_a_copy = 1.0 * surface.size.width * surface.size.height;
    const bool comparable = surface.size == still.size && background == still_background;
    const auto same =
        comparable
            ? static_cast<std::size_t>(std::ranges::mismatch(items, last_items).in1 - items.begin())
            : 0;
    if (still_items > same) still_items = 0;
    still.size = surface.size;
    still_background = background;

    render::Drawing drawing(surface, workshop, options.cairo_only);
    still_items > 0 ? copy(surface_of(pixels_of(still)), surface) : drawing.clear(background);
    for (std::size_t at = still_items; at < items.size(); ++at) {
      drawing.draw(items[at].tree, items[at].transform);
      if (at + 1 != same || drawing.effort() < worth_a_copy) continue;
      drawing.flush();
      copy(surface, surface_of(pixels_of(still)));
      still_items = same;
    }
    drawing.flush();
  }

  /// Listing very many items is costly, and gains nothing if even those at the back have changed.
  [[nodiscard]] bool is_restless_crowd(const Frame& frame) const {
    constexpr std::size_t crowd = 20'000;
    constexpr std::size_t back = 2;
    if (frame.nodes.size() < crowd || !last_frame || last_frame->nodes.size() < back) return false;
    return !std::ranges::equal(std::span(frame.nodes).first(back),
                               std::span(last_frame->nodes).first(back), {}, &Node::transform,
                               &Node::transform);
  }

  /// The mean of several instants while the shutter is open.
  void draw_exposed(const Frame& frame, const render::Surface& surface, render::Exposure exposure) {
    const int instants = exposure.instants;
    under.size = surface.size;
    const render::Surface backdrop = surface_of(pixels_of(under));
    const bool is_plain = !options.over && exposure.still_nodes == 0;
    options.over ? copy(surface, backdrop) : render::clear(backdrop, background_of(frame, options));
    draw_nodes(std::span(frame.nodes).first(exposure.still_nodes), backdrop);
    const auto [width, height] = surface.size;
    const int strip = is_quick_to_place(frame.nodes) ? 64 : height;
    sums.resize(std::size_t{4} * width * strip);
    for (int top = 0; top < height; top += strip) {
      const CanvasSize size{width, std::min(strip, height - top)};
      const render::Surface rows{surface.row(top), size, surface.stride};
      for (int at = 0; at < instants; ++at) {
        const std::vector<Node> nodes = render::nodes_at(frame, (at + 0.5) / instants);
        render::Drawing drawing(rows, workshop, options.cairo_only);
        drawing.be_part_of(surface.size);
        is_plain ? drawing.clear(background_of(frame, options))
                 : copy({backdrop.row(top), size, backdrop.stride}, rows);
        drawing.draw_all(std::span(nodes).subspan(exposure.still_nodes),
                         shift_by({0, -1.0 * top}) * to_pixels(surface.size));
        drawing.flush();
        render::expose(rows, sums.data(), at, instants);
      }
    }
  }

  void draw_nodes(std::span<const Node> nodes, const render::Surface& surface) {
    render::Drawing drawing(surface, workshop, options.cairo_only);
    drawing.draw_all(nodes, to_pixels(surface.size));
    drawing.flush();
  }

  DrawOptions options;
  render::Workshop workshop;
  std::vector<Item> items;
  std::shared_ptr<const Frame> last_frame;
  std::vector<Item> last_items;
  Image still;
  Image under;                      ///< What motion blur leaves sharp.
  std::vector<std::uint16_t> sums;  ///< Of its instants.
  std::size_t still_items = 0;
  std::uint32_t still_background = 0;
};

Renderer::Renderer(const DrawOptions& options) : state_(std::make_unique<State>()) {
  state_->options = options;
}
Renderer::~Renderer() = default;

void Renderer::draw(std::shared_ptr<const Frame> frame, const Pixels& pixels) {
  State& state = *state_;
  if (state.options.transparent || state.options.over) frame = without_old_backgrounds(frame);
  const render::Surface surface = surface_of(pixels);
  const bool swapped = pixels.order == Pixels::Order::Rgba;
  state.items.clear();
  state.workshop.store.cards.to_pixels = to_pixels(surface.size);
  if (state.options.over && swapped) swap_red_and_blue(surface);
  if (const auto exposure = render::plan_exposure(*frame, to_pixels(surface.size));
      exposure.instants > 1) {
    state.draw_exposed(*frame, surface, exposure);
  } else if (state.options.over) {
    state.draw_nodes(frame->nodes, surface);
  } else if (state.is_restless_crowd(*frame)) {
    render::clear(surface, background_of(*frame, state.options));
    state.draw_nodes(frame->nodes, surface);
  } else {
    list_items(frame->nodes, to_pixels(surface.size), state.items);
    state.draw_items(surface, background_of(*frame, state.options));
  }
  if (swapped) swap_red_and_blue(surface);
  state.workshop.cache.age();
  state.workshop.store.textures.age();
  state.workshop.store.cards.age();
  state.last_items.swap(state.items);
  state.last_frame = std::move(frame);
}

void Renderer::draw(std::shared_ptr<const Frame> frame, Image& image) {
  draw(std::move(frame), pixels_of(image));
}

void draw(const Frame& frame, const Pixels& pixels, const DrawOptions& options) {
  // The renderer is gone before the frame is, so it need not own it.
  Renderer(options).draw({std::shared_ptr<void>(), &frame}, pixels);
}

void draw(const Frame& frame, Image& image, const DrawOptions& options) {
  draw(frame, pixels_of(image), options);
}

void draw_over(std::span<const Node> nodes, const Transform& transform, Image& image) {
  if (nodes.empty()) return;
  render::Workshop workshop;
  render::Drawing drawing(surface_of(pixels_of(image)), workshop, false);
  drawing.draw_all(nodes, transform);
  drawing.flush();
}

}  // namespace appl
