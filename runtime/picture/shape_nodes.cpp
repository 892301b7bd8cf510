#include "runtime/picture/shape_nodes.hpp"

#include "runtime/frame/colour.hpp"
#include "runtime/frame/extent.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/outline.hpp"

namespace appl::vm {
namespace {

using Heads = Finish::Heads;

/// The share of DRAW that traces a filled shape; its fill comes in during the rest.
constexpr double tracing_share = 2.0 / 3;
/// The share of an arrowhead's length that is before its notch, where the shaft ends.
constexpr double notch = 0.8;
constexpr double head_per_thickness = 3.5;

Path head_path(Point tip, Point notch_at) {
  const Point along = (tip - notch_at) * (1 / notch);
  const Point across = Point{-along.y, along.x} * 0.45;
  return polyline_path(std::array{tip, tip - along + across, notch_at, tip - along - across}, true);
}

/// Shortens the shaft, so that the tips of the heads are where it ended.
Path split_off_heads(Path& shaft, Tracing& tracing) {
  const Heads heads = tracing.heads;
  const std::vector<Contour> contours = flatten(shaft);
  const double total = length(shaft);
  const double room = total * (heads == Heads::Both ? 0.4 : 0.6);
  if (room < tracing.head_length) tracing.head_share = room / tracing.head_length;
  if (total == 0) return {};
  const double cut = notch * std::min(tracing.head_length, room);
  const Contour& first = contours.front();
  const Contour& last = contours.back();
  Path path;
  if (heads != Heads::End) append(path, head_path(first.points.front(), first.at(cut)));
  if (heads != Heads::Start)
    append(path, head_path(last.points.back(), last.at(last.length() - cut)));
  shaft = trim(shaft, heads == Heads::End ? 0 : cut / total,
               heads == Heads::Start ? 1 : 1 - cut / total);
  return path;
}

void trace(Tracing& kept, const std::shared_ptr<const Path>& outline, double start, double end,
           Heads heads, double head_length) {
  auto basis = std::tie(kept.outline, kept.start, kept.end, kept.heads, kept.head_length);
  if (basis == std::tie(outline, start, end, heads, head_length)) return;
  Path stroke = trim(*outline, start, end);
  basis = std::tie(outline, start, end, heads, head_length);
  kept.head = nullptr;
  kept.head_share = 1;
  if (heads != Heads::None && !stroke.points.empty())
    kept.head = std::make_shared<const Path>(split_off_heads(stroke, kept));
  kept.stroke = std::make_shared<const Path>(std::move(stroke));
}

bool is_translucent(const Gradient& gradient) {
  return std::ranges::any_of(gradient.colours, [](Colour colour) { return colour.alpha < 1; });
}

/// A shaft runs a little way into its head, where translucent ink must not count twice.
void add_arrow(const Picture& picture, Node shaft, const std::shared_ptr<const Path>& head,
               std::vector<Node>& nodes) {
  const Paint ink = shaft.stroke;
  const auto add_both = [&](const Paint& paint) {
    nodes.push_back({.id = id_of(picture, Piece::Head), .path = head, .fill = paint});
    shaft.stroke = paint;
    nodes.push_back(shaft);
  };
  Node whole{id_of(picture, Piece::Whole)};
  if (ink.gradient && is_translucent(*ink.gradient)) {
    Box reach = reach_of(shaft, bounds(*shaft.path), {});
    reach.include(bounds(*head));
    whole.effects = std::make_shared<const Effects>(Effects{.matted = true});
    add_group_node(nodes, whole, [&] {
      add_group_node(nodes, {whole.id}, [&] { add_both({Colour{}}); });
      nodes.push_back(
          {.id = shaft.id,
           .path = std::make_shared<const Path>(box_path(grown(reach, shaft.thickness))),
           .fill = ink});
    });
  } else if (ink.colour.alpha < 1) {
    Paint solid = ink;
    whole.opacity = std::exchange(solid.colour.alpha, 1);
    add_group_node(nodes, whole, [&] { add_both(solid); });
  } else {
    add_both(ink);
  }
}

}  // namespace

double head_length_of(const Style& style, double thickness) {
  return (0.03 + head_per_thickness * thickness) * settings(style.finish).head_size;
}

Paint dimmed(Paint paint, double intensity, double alpha) {
  const auto [red, green, blue, opacity] = paint.colour;
  if (intensity != 1 || alpha != 1)
    paint.colour = from_rgb(red * intensity, green * intensity, blue * intensity, opacity * alpha);
  return paint;
}

void add_pieces(const Picture& picture, Node whole, double drawn, Tracing& tracing,
                std::vector<Node>& nodes) {
  const Style& style = picture.style;
  drawn = std::clamp(drawn, 0.0, 1.0);
  const bool filled = whole.fill.visible();
  const double traced = filled ? std::min(drawn / tracing_share, 1.0) : drawn;
  const double filling = std::clamp((drawn - tracing_share) / (1 - tracing_share), 0.0, 1.0);
  const Box box = bounds(*whole.path);
  if (!whole.stroke.visible() && drawn < 1) {
    // DRAW traces a shape that has no stroke with a fine line of its fill, which then fades.
    whole.stroke = dimmed(whole.fill, 1, 1 - filling);
    whole.thickness = std::min(0.006 / scale_of(whole.transform), box.size().y / 40);
  }
  const Paint ink = carried(whole.stroke, box, {});
  const double start = std::max(style.trim_start, 0.0);
  const double end = std::lerp(start, std::min(style.trim_end, 1.0), traced);
  const double head_length = head_length_of(style, whole.thickness);
  trace(tracing, whole.path, start, end, settings(style.finish).heads, head_length);
  add_group_node(nodes, {id_of(picture, Piece::Whole), whole.transform, whole.opacity}, [&] {
    if (filled)
      nodes.push_back({.id = whole.id,
                       .even_odd = whole.even_odd,
                       .sharp = whole.sharp,
                       .path = whole.path,
                       .fill = dimmed(whole.fill, 1, drawn < 1 ? filling : 1),
                       .image = whole.image});
    Node stroke{.id = id_of(picture, Piece::Stroke),
                .path = tracing.stroke,
                .stroke = ink,
                .thickness = whole.thickness,
                .pen = whole.pen};
    if (!tracing.head) return nodes.push_back(std::move(stroke));
    // Where a head has had to shrink, so does the shaft, or its round end would swallow the head.
    stroke.thickness =
        std::min(whole.thickness,
                 tracing.head_share * std::max(whole.thickness, head_length / head_per_thickness));
    add_arrow(picture, std::move(stroke), tracing.head, nodes);
  });
}

Node look_of(const Picture& picture, const Placement& placed, float opacity) {
  const Style& style = picture.style;
  return {.id = id_of(picture, Piece::Body),
          .transform = to_similarity(placed),
          .opacity = opacity,
          .even_odd = style.finish && style.finish->even_odd,
          .fill = dimmed(style.fill, style.intensity),
          .stroke = style.thickness > 0 ? dimmed(style.stroke, style.intensity) : Paint{},
          .thickness = style.thickness,
          .pen = style.pen};
}

void add_outline(Scene& scene, Picture& picture, Node look, const Placement& placed,
                 std::vector<Node>& nodes) {
  const Style& style = picture.style;
  const bool in_pieces = !style.is_whole() || (style.finish && style.finish->heads != Heads::None);
  if (!in_pieces && !placed.is_stretched()) {
    picture.tracing.reset();
    if (const std::optional<double> radius = picture.content().disc()) {
      look.radius = *radius;
    } else {
      look.path = outline_of(scene, picture);
    }
    return nodes.push_back(std::move(look));
  }
  if (!picture.tracing) picture.tracing = std::make_unique<Tracing>();
  Tracing& kept = *picture.tracing;
  look.path = outline_of(scene, picture);
  if (placed.is_stretched()) {
    for (Paint* paint : {&look.fill, &look.stroke}) {
      if (paint->gradient) *paint = carried(*paint, bounds(*look.path), placed.matrix);
    }
    if (kept.unstretched != look.path || kept.matrix != placed.matrix) {
      kept.stretched = transformed(*look.path, placed.matrix);
      kept.unstretched = look.path;
      kept.matrix = placed.matrix;
    }
    look.path = kept.stretched;
  }
  if (in_pieces) return add_pieces(picture, std::move(look), style.drawn, kept, nodes);
  nodes.push_back(std::move(look));
}

}  // namespace appl::vm
