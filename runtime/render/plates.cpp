// Stamps are drawn on clear pixels, as many together as can be, and those are laid on the plate.
#include "runtime/render/plates.hpp"

#include <pixman.h>

#include "runtime/frame/extent.hpp"
#include "runtime/frame/stopping.hpp"
#include "runtime/render/drawing.hpp"

namespace appl::render {
namespace {

/// By the enum Blend.
constexpr std::array pixman_operators{
    PIXMAN_OP_OVER,       PIXMAN_OP_MULTIPLY,       PIXMAN_OP_SCREEN,      PIXMAN_OP_OVERLAY,
    PIXMAN_OP_DARKEN,     PIXMAN_OP_LIGHTEN,        PIXMAN_OP_COLOR_DODGE, PIXMAN_OP_COLOR_BURN,
    PIXMAN_OP_HARD_LIGHT, PIXMAN_OP_SOFT_LIGHT,     PIXMAN_OP_DIFFERENCE,  PIXMAN_OP_EXCLUSION,
    PIXMAN_OP_HSL_HUE,    PIXMAN_OP_HSL_SATURATION, PIXMAN_OP_HSL_COLOR,   PIXMAN_OP_HSL_LUMINOSITY,
    PIXMAN_OP_ADD};

struct Stamp {
  Tree tree;
  Transform transform;

  [[nodiscard]] Blend blend() const {
    return tree[0].effects ? tree[0].effects->blend : Blend::Normal;
  }
};

void list_stamps(std::span<const Node> nodes, const Transform& outer, std::vector<Stamp>& stamps) {
  for_each_tree(nodes, [&](Tree tree) {
    const Transform transform = outer * tree[0].transform;
    if (is_plain_group(tree[0])) return list_stamps(tree.subspan(1), transform, stamps);
    stamps.push_back({tree, transform});
  });
}

/// Whether two stamps come to the same if they are first blended with each other.
bool is_associative(Blend blend) {
  return blend == Blend::Normal || blend == Blend::Add || blend == Blend::Screen ||
         blend == Blend::Multiply;
}

void blend_run(std::uint16_t* ink, std::uint32_t* pixels, int count, Blend blend) {
  // Pixman's floats have red first.
  const auto swapped = [](std::size_t at) { return at % 2 == 0 ? at ^ 2 : at; };
  std::vector<float> floats(std::size_t{4} * count);
  for (std::size_t at = 0; at < floats.size(); ++at)
    floats[swapped(at)] = static_cast<float>(ink[at]) / 65535;
  pixman_image_t* source = pixman_image_create_bits(PIXMAN_a8r8g8b8, count, 1, pixels, 4 * count);
  pixman_image_t* target = pixman_image_create_bits(
      PIXMAN_rgba_float, count, 1, reinterpret_cast<std::uint32_t*>(floats.data()), 16 * count);
  if (source && target)
    pixman_image_composite32(pixman_operators[static_cast<std::size_t>(blend)], source, nullptr,
                             target, 0, 0, 0, 0, 0, 0, count, 1);
  for (pixman_image_t* image : {source, target}) {
    if (image) pixman_image_unref(image);
  }
  for (std::size_t at = 0; at < floats.size(); ++at)
    ink[at] =
        static_cast<std::uint16_t>(std::lrint(65535 * std::clamp(floats[swapped(at)], 0.0F, 1.0F)));
}

/// It leaves the layer clear again.
void lay_on(Bitmap& deep, const Surface& layer, Point corner, Blend blend) {
  for (int y = 0; y < layer.size.height; ++y) {
    std::uint32_t* pixels = layer.row(y);
    std::uint16_t* ink =
        &deep.deep[4 * static_cast<std::size_t>((corner.y + y) * deep.size.width + corner.x)];
    if (blend == Blend::Normal || blend == Blend::Add) {
      lay_on_ink(ink, pixels, layer.size.width, blend == Blend::Add);
    } else {
      blend_run(ink, pixels, layer.size.width, blend);
    }
    std::fill_n(pixels, layer.stride, 0);
  }
}

}  // namespace

void stamp(Bitmap& deep, std::span<const Node> nodes, const Transform& transform) {
  thread_local std::vector<std::uint32_t> clear_pixels;
  thread_local OutlineCache recent_outlines;
  std::vector<Stamp> stamps;
  list_stamps(nodes, transform, stamps);
  const Box whole{{}, {1.0 * deep.size.width, 1.0 * deep.size.height}};
  Workshop workshop;
  std::swap(workshop.cache, recent_outlines);
  // If it is stopped, the pixels that it has dirtied go with it.
  std::vector<std::uint32_t> pixels = std::move(clear_pixels);
  for (std::size_t first = 0, end = 1; first < stamps.size(); first = end++) {
    allow_stop();
    const Blend blend = stamps[first].blend();
    while (end < stamps.size() && is_associative(blend) && stamps[end].blend() == blend) ++end;
    const auto batch = std::span(stamps).subspan(first, end - first);
    // Measuring many would cost more than it saved.
    constexpr std::size_t many = 1000;
    Box reach = batch.size() > many ? whole : Box{};
    for (std::size_t at = 0; batch.size() <= many && at < batch.size(); ++at)
      reach.include(reach_of_tree(batch[at].tree, batch[at].transform));
    reach = overlap(grown(reach, 2), whole);
    if (reach.empty()) continue;
    const Point corner{std::floor(reach.low.x), std::floor(reach.low.y)};
    const CanvasSize size{static_cast<int>(std::ceil(reach.high.x) - corner.x),
                          static_cast<int>(std::ceil(reach.high.y) - corner.y)};
    const std::ptrdiff_t stride =
        size.width + (Tiles::side - size.width % Tiles::side) % Tiles::side;
    pixels.resize(std::max<std::size_t>(pixels.size(), stride * size.height));
    const Surface layer{pixels.data(), size, stride};
    {
      Drawing drawing(layer, workshop, false);
      for (const Stamp& each : batch)
        drawing.draw(each.tree, shift_by(corner * -1) * each.transform);
      drawing.flush();
    }
    lay_on(deep, layer, corner, blend);
  }
  clear_pixels = std::move(pixels);
  workshop.cache.age();
  std::swap(workshop.cache, recent_outlines);
}

}  // namespace appl::render
