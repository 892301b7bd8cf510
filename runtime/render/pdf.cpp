#include "runtime/render/pdf.hpp"

#include <cairo-pdf.h>

#include <appl/render.hpp>
#include <appl/result.hpp>
#include <appl/visitor.hpp>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/render/drawing.hpp"

namespace appl::render {
namespace {

struct Page {
  CairoPainter& painter;
  CanvasSize size;
  std::set<std::string>& losses;

  void add_all(std::span<const Node> nodes, const Transform& outer) const {
    for_each_tree(nodes, [&](Tree tree) { add(tree, outer * tree[0].transform); });
  }

  void add(Tree tree, const Transform& transform) const {
    const Node& node = tree[0];
    const Effects effects = node.effects ? *node.effects : Effects{};
    if (effects.blend == Blend::Add) losses.insert("what lies under BLEND 'add' becomes pixels");
    if (has_shader(node)) losses.insert("shaders and filters become pixels");
    if (effects.filter) return add_as_pixels(tree, transform);
    if (effects.blur > 0 || effects.tint || effects.by_luminance || node.space) {
      losses.insert(node.space             ? "spaces become pixels"
                    : effects.by_luminance ? "what has a matte of luminance becomes pixels"
                                           : "blurs and shadows become pixels");
      return add_as_pixels(tree, transform);
    }
    if (is_plain_group(node)) return add_all(members_of(tree), transform);
    std::span<const Node> members = members_of(tree);
    std::vector<Node> tiles;
    if (effects.tiled) {
      for (const Node& tile : members)
        tiles.push_back(with_seams_covered(tile, 1 / scale_of(transform * tile.transform)));
      members = tiles;
    }
    if (!node.is_group && (node.opacity >= 1 || !node.fill.visible() || !node.stroke.visible()))
      return painter.paint(node, transform, node.opacity);
    painter.paint_as_one(
        node, transform,
        [&] { node.is_group ? add_all(members, transform) : painter.paint(node, transform, 1); },
        effects.matted ? [&] { add_all(matte_of(tree), transform); } : std::function<void()>());
  }

  void add_as_pixels(Tree tree, const Transform& transform) const {
    std::vector<Node> nodes(tree.begin(), tree.end());
    nodes[0].transform = {};
    Image image{size};
    draw_over(nodes, transform, image);
    Box inked;
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        if (image.pixels[static_cast<std::size_t>(y) * size.width + x] != 0)
          inked.include(Point{1.0 * x, 1.0 * y});
      }
    }
    if (inked.empty()) return;
    const Surface part{
        &image.pixels[static_cast<std::size_t>(inked.low.y * size.width + inked.low.x)],
        {static_cast<int>(inked.size().x) + 1, static_cast<int>(inked.size().y) + 1},
        size.width};
    painter.lay(part, shift_by(inked.low), {}, {});
  }
};

}  // namespace

std::string to_pdf(const Frame& frame, bool transparent, std::set<std::string>& losses) {
  std::string file;
  const auto collect = [](void* text, const unsigned char* bytes, unsigned count) {
    static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
    return CAIRO_STATUS_SUCCESS;
  };
  const Point corner{1.0 * frame.size.width, 1.0 * frame.size.height};
  cairo_surface_t* surface =
      cairo_pdf_surface_create_for_stream(collect, &file, corner.x, corner.y);
  cairo_surface_set_fallback_resolution(surface, 144, 144);
  CairoPainter painter(surface, frame.size);
  if (!frame.earlier.empty()) losses.insert("motion blur is left out");
  if (!transparent)
    painter.paint({.path = std::make_shared<const Path>(box_path({{}, corner})),
                   .fill = {over_black(frame.background)}},
                  {}, 1);
  Page{painter, frame.size, losses}.add_all(frame.nodes, to_pixels(frame.size));
  cairo_surface_finish(surface);
  if (const cairo_status_t status = cairo_surface_status(surface); status != CAIRO_STATUS_SUCCESS)
    throw Failure(std::string("cannot make a PDF: ") + cairo_status_to_string(status));
  return file;
}

}  // namespace appl::render
