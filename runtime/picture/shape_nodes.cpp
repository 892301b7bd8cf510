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

Paint dimmed(Paint paint, double intensity, double alpha = 1) {
  const auto [red, green, blue, opacity] = paint.colour;
  if (intensity != 1 || alpha != 1)
    paint.colour = from_rgb(red * intensity, green * intensity, blue * intensity, opacity * alpha);
  return paint;
}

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

const Tracing& trace(std::unique_ptr<Tracing>& kept, Tracing wanted) {
  const auto basis = [](const Tracing& each) {
    return std::tie(each.outline, each.start, each.end, each.heads, each.head_length);
  };
  if (kept && basis(*kept) == basis(wanted)) return *kept;
  Path stroke = trim(*wanted.outline, wanted.start, wanted.end);
  if (wanted.heads != Heads::None && !stroke.points.empty())
    wanted.head = std::make_shared<const Path>(split_off_heads(stroke, wanted));
  wanted.stroke = std::make_shared<const Path>(std::move(stroke));
  return *(kept = std::make_unique<Tracing>(std::move(wanted)));
}

bool is_whole(const Style& style, double drawn) {
  return drawn >= 1 && style.trim_start <= 0 && style.trim_end >= 1;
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

/// For a shape whose stroke is not simply its outline.
void add_pieces(const Picture& picture, Node whole, double drawn, std::unique_ptr<Tracing>& kept,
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
  const double head_length =
      (0.03 + head_per_thickness * whole.thickness) * settings(style.finish).head_size;
  const Tracing& tracing = trace(kept, {whole.path, start, end, heads_of(picture), head_length});
  add_group_node(nodes, {id_of(picture, Piece::Whole), whole.transform, whole.opacity}, [&] {
    if (filled)
      nodes.push_back({.id = whole.id,
                       .even_odd = whole.even_odd,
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

/// For text whose letters differ in colour, or in how far they are written.
void add_letters(const Picture& picture, const Lettering& text, const Node& whole,
                 std::vector<Node>& nodes) {
  const Style& style = picture.style;
  const Box box = bounds(text.shaped->path);
  Node plain = whole;
  plain.transform = scale_by(text.size);
  plain.opacity = 1;
  plain.thickness /= text.size;
  for (Paint* paint : {&plain.fill, &plain.stroke}) *paint = carried(*paint, box, {});
  double begun = settings(style.finish).written.value_or(Box::far);
  const double written = std::min(
      style.drawn,
      begun / (static_cast<double>(text.shaped->letters.size()) + Finish::letters_at_once));
  const auto add_patches = [&](bool behind) {
    for (const TextOutline::Patch& patch : text.shaped->patches) {
      if (patch.behind != behind || written <= 0) continue;
      nodes.push_back({.id = whole.id,
                       .transform = plain.transform,
                       .path = patch.path,
                       .fill = dimmed({patch.colour}, style.intensity, std::min(written, 1.0))});
    }
  };
  add_group_node(nodes, {id_of(picture, Piece::Whole), whole.transform, whole.opacity}, [&] {
    add_patches(true);
    for (const TextOutline::Letter& letter : text.shaped->letters) {
      if (letter.path->verbs.empty()) continue;
      const double drawn = std::min(style.drawn, begun-- / Finish::letters_at_once);
      if (drawn <= 0) break;
      Node node = plain;
      node.path = letter.path;
      node.opacity = letter.opacity;
      if (letter.colour) node.fill = dimmed({*letter.colour}, style.intensity);
      std::unique_ptr<Tracing> unkept;
      is_whole(style, drawn) ? nodes.push_back(node)
                             : add_pieces(picture, node, drawn, unkept, nodes);
    }
    add_patches(false);
  });
}

}  // namespace

Heads heads_of(const Picture& picture) {
  const auto* line = std::get_if<Polyline>(&picture.shape);
  const Heads natural = line && line->form == Polyline::Form::Arrow ? Heads::End : Heads::None;
  return picture.style.finish ? picture.style.finish->heads.value_or(natural) : natural;
}

void add_speck_nodes(const Picture& picture, std::span<const Speck> specks,
                     std::vector<Node>& nodes) {
  static const auto unit_line =
      std::make_shared<const Path>(polyline_path(std::array{Point{}, Point{1, 0}}, false));
  // With room for what comes after, since moving so many nodes costs as much as making them.
  if (nodes.size() + specks.size() > nodes.capacity())
    nodes.reserve(2 * nodes.capacity() + specks.size() + 1024);
  for (const auto& [at, tail, colour, radius, serial] : specks) {
    if (radius <= 0 || colour.alpha <= 0) continue;
    Node& node = nodes.emplace_back();
    node.id = id_of_part(picture, serial);
    if (const double run = length(tail); run > radius / 2) {
      node.transform = {tail.x, tail.y, -tail.y, tail.x, at.x, at.y};
      node.path = unit_line;
      node.stroke.colour = colour;
      node.thickness = 2 * radius / run;
    } else {
      node.transform = shift_by(at);
      node.radius = radius;
      node.fill.colour = colour;
    }
  }
}

void add_shape_nodes(Scene& scene, Picture& picture, const Transform& transform, float opacity,
                     std::vector<Node>& nodes) {
  const Style& style = picture.style;
  Node node{.id = id_of(picture, Piece::Body),
            .transform = transform,
            .opacity = opacity,
            .even_odd = style.finish && style.finish->even_odd,
            .fill = dimmed(style.fill, style.intensity),
            .stroke = style.thickness > 0 ? dimmed(style.stroke, style.intensity) : Paint{},
            .thickness = style.thickness,
            .pen = style.pen};
  if (const auto* rectangle = std::get_if<Rectangle>(&picture.shape)) node.image = rectangle->image;
  if (auto* text = std::get_if<Lettering>(&picture.shape); text && text->size > 0) {
    shaped(scene, *text);
    if (text->request.markup || settings(style.finish).written)
      return add_letters(picture, *text, node, nodes);
  }
  if (!is_whole(style, style.drawn) || heads_of(picture) != Heads::None) {
    node.path = outline_of(scene, picture);
    return add_pieces(picture, std::move(node), style.drawn, picture.tracing, nodes);
  }
  picture.tracing.reset();
  if (const auto* circle = std::get_if<Circle>(&picture.shape)) {
    node.radius = circle->radius;
  } else if (picture.is<Dot>()) {
    node.radius = dot_radius;
  } else {
    node.path = outline_of(scene, picture);
  }
  nodes.push_back(std::move(node));
}

}  // namespace appl::vm
