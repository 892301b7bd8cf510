#include "runtime/picture/capture.hpp"

#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/data_path.hpp"

namespace appl::vm {
namespace {

/// The share of DRAW that traces a filled shape; its fill comes in during the rest.
constexpr double tracing_share = 2.0 / 3;

/// A picture may need more than one node. Each has an id of its own.
enum class Piece : std::uint8_t { Body, Stroke, Head, Whole };
std::uint64_t id_of(const Picture& picture, Piece piece) {
  return picture.id * 4 + static_cast<std::uint64_t>(piece);
}

Paint dimmed(Paint paint, double intensity, double alpha = 1) {
  const auto [red, green, blue, opacity] = paint.colour;
  if (intensity != 1 || alpha != 1)
    paint.colour = from_rgb(red * intensity, green * intensity, blue * intensity, opacity * alpha);
  return paint;
}

/// Shortens the shaft, so that the tip of the head is where the arrow ends.
Path split_off_head(Path& shaft, double thickness) {
  const Point start = shaft.points.front();
  const Point tip = shaft.points.back();
  const double reach = length(tip - start);
  if (reach == 0) return {};
  const Point along = (tip - start) * (std::min(0.03 + 3.5 * thickness, reach * 0.6) / reach);
  const Point across = Point{-along.y, along.x} * 0.45;
  shaft = polyline_path(std::array{start, tip - along * 0.8}, false);
  return polyline_path(
      std::array{tip, tip - along + across, tip - along * 0.8, tip - along - across}, true);
}

const Tracing& trace(Picture& picture, Tracing wanted, bool arrow) {
  const auto basis = [](const Tracing& each) {
    return std::tie(each.outline, each.start, each.end, each.thickness);
  };
  if (picture.tracing && basis(*picture.tracing) == basis(wanted)) return *picture.tracing;
  Path stroke = trim(*wanted.outline, wanted.start, wanted.end);
  if (arrow && !stroke.points.empty())
    wanted.head = std::make_shared<const Path>(split_off_head(stroke, wanted.thickness));
  wanted.stroke = std::make_shared<const Path>(std::move(stroke));
  return *(picture.tracing = std::make_unique<Tracing>(std::move(wanted)));
}

class Capturer {
public:
  explicit Capturer(Scene& scene) : scene_(scene) {}

  void add_members(Picture& holder, const Picture& frame, const DataPath* above) {
    const DataPath path(holder, above);
    const std::vector<Picture*> members = drawn_by(scene_, holder);
    if (!above) nodes.reserve(members.size());
    for (Picture* picture : members) {
      if (picture->style.opacity <= 0 || picture->placement.scale == 0) continue;
      picture->is<Group>() ? add_group(*picture, frame, path) : add_shape(*picture, frame);
    }
  }

  std::vector<Node> nodes;

private:
  static float opacity_of(const Picture& picture) {
    return static_cast<float>(std::min(picture.style.opacity, 1.0));
  }

  void add_group(Picture& group, const Picture& frame, const DataPath& path) {
    const std::size_t at = nodes.size();
    nodes.push_back({.id = id_of(group, Piece::Whole),
                     .transform = to_transform(placement_in(group, frame)),
                     .opacity = opacity_of(group),
                     .is_group = true});
    if (group.clip)
      nodes[at].path = std::make_shared<const Path>(outlines_in(scene_, *group.clip, group));
    add_members(group, group, &path);
    nodes[at].descendants = static_cast<std::uint32_t>(nodes.size() - at - 1);
  }

  void add_shape(Picture& picture, const Picture& frame) {
    const Style& style = picture.style;
    Node node{.id = id_of(picture, Piece::Body),
              .transform = outline_transform(scene_, picture, frame),
              .opacity = opacity_of(picture),
              .fill = dimmed(style.fill, style.intensity),
              .stroke = style.thickness > 0 ? dimmed(style.stroke, style.intensity) : Paint{},
              .thickness = style.thickness,
              .dashes = style.dashes};
    const auto* line = std::get_if<Polyline>(&picture.shape);
    const bool arrow = line != nullptr && line->form == Polyline::Form::Arrow;
    if (arrow || style.drawn < 1 || style.trim_start > 0 || style.trim_end < 1)
      return add_pieces(picture, std::move(node), arrow);
    picture.tracing.reset();
    if (const auto* circle = std::get_if<Circle>(&picture.shape)) {
      node.radius = circle->radius;
    } else if (picture.is<Dot>()) {
      node.radius = dot_radius;
    } else {
      node.path = outline_of(scene_, picture);
    }
    nodes.push_back(std::move(node));
  }

  /// A shape whose stroke is not simply its outline.
  void add_pieces(Picture& picture, Node whole, bool arrow) {
    const Style& style = picture.style;
    const double drawn = std::clamp(style.drawn, 0.0, 1.0);
    const bool filled = whole.fill.visible();
    const double traced = filled ? std::min(drawn / tracing_share, 1.0) : drawn;
    const double filling = std::clamp((drawn - tracing_share) / (1 - tracing_share), 0.0, 1.0);
    const std::size_t at = nodes.size();
    nodes.push_back({.id = id_of(picture, Piece::Whole),
                     .transform = whole.transform,
                     .opacity = whole.opacity,
                     .is_group = true});

    const std::shared_ptr<const Path> outline = outline_of(scene_, picture);
    if (filled)
      nodes.push_back({.id = whole.id,
                       .path = outline,
                       .fill = dimmed(whole.fill, 1, drawn < 1 ? filling : 1)});
    if (!whole.stroke.visible() && drawn < 1) {
      // DRAW traces a shape that has no stroke with a fine line of its fill, which then fades.
      whole.stroke = dimmed(whole.fill, 1, 1 - filling);
      whole.thickness = std::min(0.006, bounds(*outline).size().y / 40);
    }
    const double start = std::max(style.trim_start, 0.0);
    const double end = std::lerp(start, std::min(style.trim_end, 1.0), traced);
    const Tracing& tracing = trace(picture, {outline, start, end, whole.thickness}, arrow);
    if (tracing.head)
      nodes.push_back(
          {.id = id_of(picture, Piece::Head), .path = tracing.head, .fill = whole.stroke});
    nodes.push_back({.id = id_of(picture, Piece::Stroke),
                     .path = tracing.stroke,
                     .stroke = whole.stroke,
                     .thickness = whole.thickness,
                     .dashes = whole.dashes});
    nodes[at].descendants = static_cast<std::uint32_t>(nodes.size() - at - 1);
  }

  Scene& scene_;
};

}  // namespace

std::vector<Picture*> drawn_by(Scene& scene, Picture& holder) {
  const Picture* group = holder.is<Group>() ? &holder : nullptr;
  std::vector<Picture*> pictures = scene.reach(holder, Scene::Reach::Collections);
  bool layered = false;
  std::erase_if(pictures, [&](const Picture* picture) {
    layered = layered || picture->style.layer != 0;
    return picture == &holder || picture->hidden || picture->group != group ||
           picture->is<Collection>();
  });
  if (layered)
    std::ranges::stable_sort(pictures, {},
                             [](const Picture* picture) { return picture->style.layer; });
  return pictures;
}

std::vector<Node> capture(Scene& scene, Picture& screen) {
  Capturer capturer(scene);
  capturer.add_members(screen, scene.system_origin(), nullptr);
  return std::move(capturer.nodes);
}

}  // namespace appl::vm
