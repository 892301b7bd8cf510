#include "runtime/frame/cropping.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "runtime/frame/extent.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/stroking.hpp"
#include "runtime/frame/trees.hpp"

namespace appl {
namespace {

/// In pixels. Cairo multiplies coordinates, and goes wrong once they pass about 30,000.
constexpr double safe_margin = 8000;

class Cropper {
public:
  explicit Cropper(const Box& window) : window_(window), near_(grown(window, safe_margin / 4)) {}

  Path run(const Path& path, const Transform& transform) {
    Point start, at;
    path.for_each([&](Path::Verb verb, const Point* points) {
      switch (verb) {
        case Path::Verb::Move: result_.move_to(drawn_in(start = at = transform(points[0]))); break;
        case Path::Verb::Line:
          add_line(std::exchange(at, transform(points[0])), transform(points[0]));
          break;
        case Path::Verb::Cubic:
          add_curve({at, transform(points[0]), transform(points[1]), transform(points[2])}, 0);
          at = transform(points[2]);
          break;
        case Path::Verb::Close:
          if (at != start) add_line(std::exchange(at, start), start);
          result_.close();
          break;
      }
    });
    return std::move(result_);
  }

private:
  [[nodiscard]] Point drawn_in(Point point) const {
    return {std::clamp(point.x, window_.low.x, window_.high.x),
            std::clamp(point.y, window_.low.y, window_.high.y)};
  }

  void line_to(Point point) {
    if (point != result_.points.back() || result_.verbs.back() == Path::Verb::Move)
      result_.line_to(point);
  }

  /// Between the places where it crosses the lines of the border, drawing it in keeps it straight.
  void add_line(Point from, Point to) {
    std::vector<double> crossings;
    for (const auto axis : {&Point::x, &Point::y}) {
      for (const double border : {window_.low.*axis, window_.high.*axis}) {
        const double share = (border - from.*axis) / (to.*axis - from.*axis);
        if (share > 0 && share < 1) crossings.push_back(share);
      }
    }
    std::ranges::sort(crossings);
    line_to(drawn_in(from));
    for (const double share : crossings) line_to(drawn_in(lerp(from, to, share)));
    line_to(drawn_in(to));
  }

  void add_curve(const Cubic& curve, int depth) {
    constexpr int deepest = 50;
    const Box hull = box_around(curve);
    if (depth == deepest || overlap(grown(hull, 1), window_).empty())
      return add_line(curve[0], curve[3]);
    if (contains(near_, hull)) {
      if (curve[0] != result_.points.back()) result_.line_to(curve[0]);
      return result_.cubic_to(curve[1], curve[2], curve[3]);
    }
    add_curve(part_of(curve, 0, 0.5), depth + 1);
    add_curve(part_of(curve, 0.5, 1), depth + 1);
  }

  Box window_;
  Box near_;
  Path result_;
};

/// A fill closes each outline with a straight line, which must be cropped too.
Path closed(const Path& path) {
  Path whole{{}, path.points};
  for (const Path::Verb verb : path.verbs) {
    if (verb == Path::Verb::Move && !whole.verbs.empty()) whole.close();
    whole.verbs.push_back(verb);
  }
  if (!whole.verbs.empty()) whole.close();
  return whole;
}

std::shared_ptr<const Path> shared(Path path) {
  return std::make_shared<const Path>(std::move(path));
}

Node cropped_stroke(const Node& shape, const Path& outline, const Transform& transform,
                    const Box& window) {
  const double scale = scale_of(transform);
  const double reach = stroke_reach(shape) * scale;
  const Paint ink = carried(shape.stroke, own_bounds(shape), transform);
  Pen pen = shape.pen ? *shape.pen : Pen{};
  if (pen.nib != Transform{}) pen.nib = without_shift(transform * pen.nib) * scale_by(1 / scale);
  for (double& dash : pen.dashes) dash *= scale;
  pen.dash_offset *= scale;
  if (has_invisible_dashes(pen, shape.thickness * scale)) pen.dashes.clear();
  if (!pen.dashes.empty() || reach > safe_margin / 16) {
    return {.id = shape.id,
            .path = shared(stroke_region(*transformed(outline, transform), pen,
                                         shape.thickness * scale, grown(window, 2))),
            .fill = ink};
  }
  return {.id = shape.id,
          .path = shared(Cropper(grown(window, reach + 2)).run(outline, transform)),
          .stroke = ink,
          .thickness = shape.thickness * scale,
          .pen = shape.pen ? std::make_shared<const Pen>(std::move(pen)) : nullptr};
}

bool has_vast_shape(Tree tree, const Transform& transform, const Box& window) {
  bool vast =
      !tree[0].is_group && is_vast(reach_of(tree[0], own_bounds(tree[0]), transform), window);
  for_each_tree(tree.subspan(1), [&](Tree member) {
    vast = vast || has_vast_shape(member, transform * member[0].transform, window);
  });
  return vast;
}

void add_in_pixels(Tree tree, const Transform& transform, Box window, std::vector<Node>& nodes) {
  const Node& node = tree[0];
  const std::size_t at = nodes.size();
  nodes.push_back(
      {.id = node.id, .opacity = node.opacity, .is_group = true, .even_odd = node.even_odd});
  if (node.effects) {
    Effects effects = *node.effects;
    effects.blur *= scale_of(transform);
    effects.blur_angle = angle_through(transform, effects.blur_angle);
    effects.filter_placing = transform * effects.filter_placing;
    window = grown(window, blur_reach * effects.blur + filter_margin(node, transform));
    nodes[at].effects = std::make_shared<const Effects>(effects);
  }
  if (node.is_group) {
    if (node.path) nodes[at].path = shared(cropped(*node.path, transform, window));
    for_each_tree(tree.subspan(1), [&](Tree member) {
      add_in_pixels(member, transform * member[0].transform, window, nodes);
    });
  } else if (const Box extent = reach_of(node, own_bounds(node), transform);
             overlap(grown(extent, 1), window).empty()) {
    // None of it shows.
  } else if (node.image || !is_vast(extent, window)) {
    nodes.push_back(node);
    nodes.back().transform = transform;
    nodes.back().opacity = 1;
  } else {
    std::ranges::move(cropped(node, transform, window), std::back_inserter(nodes));
  }
  nodes[at].descendants = static_cast<std::uint32_t>(nodes.size() - at - 1);
}

}  // namespace

bool is_vast(const Box& extent, const Box& window) {
  return !extent.empty() && !contains(grown(window, safe_margin), extent);
}

Path cropped(const Path& path, const Transform& transform, const Box& window) {
  return Cropper(grown(window, 2)).run(closed(path), transform);
}

Path fine_circle(double radius, double pixels) {
  // An eighth of a turn strays by 4 parts in a million, and that goes with the sixth power of the
  // angle.
  const double arcs = std::ceil(8 * std::pow(std::clamp(pixels * 4e-6 / 0.05, 1.0, 1e12), 1.0 / 6));
  Path path;
  path.move_to({radius, 0});
  for (int arc = 0; arc < arcs; ++arc)
    add_arc(path, scale_by(radius), 2 * std::numbers::pi * arc / arcs,
            2 * std::numbers::pi * (arc + 1) / arcs);
  path.close();
  return path;
}

std::vector<Node> cropped(const Node& shape, const Transform& transform, const Box& window) {
  const auto outline = shape.path
                           ? shape.path
                           : shared(fine_circle(shape.radius, shape.radius * scale_of(transform)));
  std::vector<Node> parts;
  if (shape.fill.visible()) {
    parts.push_back({.id = shape.id,
                     .even_odd = shape.even_odd,
                     .path = shared(cropped(*outline, transform, window)),
                     .fill = carried(shape.fill, own_bounds(shape), transform)});
  }
  if (shape.stroke.visible() && shape.thickness > 0)
    parts.push_back(cropped_stroke(shape, *outline, transform, window));
  return parts;
}

std::vector<Node> cropped(std::span<const Node> nodes, const Transform& to_pixels,
                          const Box& window) {
  // Short of this, single precision places an edge well, and a whole shape can still be keyframed.
  constexpr double tolerated = 1e5;
  std::vector<Node> result;
  for_each_tree(nodes, [&](Tree tree) {
    const Transform transform = to_pixels * tree[0].transform;
    const std::size_t at = result.size();
    if (!has_vast_shape(tree, transform, grown(window, tolerated))) {
      result.insert(result.end(), tree.begin(), tree.end());
      return;
    }
    add_in_pixels(tree, transform, window, result);
    result[at].transform = inverse(to_pixels);
  });
  return result;
}

}  // namespace appl
