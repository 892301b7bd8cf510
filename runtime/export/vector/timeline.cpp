#include "runtime/export/vector/timeline.hpp"

#include <fmt/format.h>

#include <appl/result.hpp>
#include <deque>
#include <numbers>
#include <unordered_map>
#include <utility>

#include "runtime/export/png/png.hpp"
#include "runtime/frame/colour.hpp"
#include "runtime/frame/cropping.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/render/effects.hpp"

namespace appl::output {
namespace {

/// Of a pixel.
constexpr double tolerance = 0.05;
constexpr double colour_tolerance = 0.5 / 255;
constexpr std::size_t most_bytes = std::size_t{1} << 30;

bool alike(const Paint& a, const Paint& b) {
  return a.gradient ? b.gradient && *a.gradient == *b.gradient : !b.gradient;
}

/// Whether all that differs between them can be animated.
bool continues(const Node& a, const Node& b) {
  const auto effects = [](const Node& node) {
    const Effects all = node.effects ? *node.effects : Effects{};
    return std::tuple(all.blend, all.matted, all.tiled, all.by_luminance, all.isolated,
                      all.blur > 0, all.blur_angle, all.blur_across);
  };
  const auto pen = [](const Node& node) {
    Pen fixed = node.pen ? *node.pen : Pen{};
    fixed.dash_offset = 0;
    return fixed;
  };
  const bool same_outline =
      a.path == b.path ||
      (a.path && b.path && (a.image ? *a.path == *b.path : a.path->verbs == b.path->verbs));
  return same_outline && a.is_group == b.is_group && a.even_odd == b.even_odd &&
         a.image == b.image && alike(a.fill, b.fill) && alike(a.stroke, b.stroke) &&
         effects(a) == effects(b) && pen(a) == pen(b);
}

Paint tinted(Paint paint, Colour tint) {
  const auto recolour = [tint](Colour& colour) {
    colour = {tint.red, tint.green, tint.blue, colour.alpha};
  };
  if (!paint.gradient) {
    recolour(paint.colour);
    return paint;
  }
  Gradient gradient = *paint.gradient;
  std::ranges::for_each(gradient.colours, recolour);
  return {{1, 1, 1, paint.colour.alpha}, std::make_shared<const Gradient>(std::move(gradient))};
}

/// Leaves only its alpha outside the gradient, as that is all that the formats can animate.
Paint baked(Paint paint) {
  if (!paint.gradient) return paint;
  Gradient gradient = *paint.gradient;
  for (Colour& colour : gradient.colours)
    colour = {colour.red * paint.colour.red, colour.green * paint.colour.green,
              colour.blue * paint.colour.blue, colour.alpha};
  return {{1, 1, 1, paint.colour.alpha}, std::make_shared<const Gradient>(std::move(gradient))};
}

}  // namespace

std::vector<Key> Track::keys(const std::function<Numbers(const Node&)>& read, double within) const {
  std::vector<Key> values;
  for (const auto& [frame, node] : samples) values.push_back({frame, read(node)});
  return reduce(std::move(values), within);
}

std::vector<Key> Track::position() const {
  return keys(
      [](const Node& node) {
        return Numbers{node.transform.dx, node.transform.dy};
      },
      tolerance / outer_magnification);
}

std::vector<Key> Track::rotation() const {
  double degrees = 0;
  const auto unwound = [&](const Node& node) {
    const double angle = std::atan2(node.transform.yx, node.transform.xx) * 180 / std::numbers::pi;
    return Numbers{degrees += std::remainder(angle - degrees, 360)};
  };
  return keys(unwound, 0.005);
}

std::vector<Key> Track::scale() const {
  const auto read = [](const Node& node) {
    const double across = scale_of(node.transform);
    return Numbers{across, across > 0 ? determinant(node.transform) / across : 0};
  };
  return keys(read, 1e-4 * magnification / outer_magnification);
}

std::vector<Key> Track::points() const {
  std::vector<Key> values;
  const Path* last = nullptr;
  for (const auto& [frame, node] : samples) {
    if (std::exchange(last, node.path.get()) == node.path.get()) continue;
    Numbers& numbers = values.emplace_back(Key{frame}).value;
    for (const Point point : node.path->points) numbers.insert(numbers.end(), {point.x, point.y});
  }
  return reduce(std::move(values), tolerance / magnification);
}

std::vector<Key> Track::length(double (*of)(const Node&)) const {
  return keys([of](const Node& node) { return Numbers{of(node)}; }, tolerance / magnification);
}

std::vector<Key> Track::opacity() const {
  return keys([](const Node& node) { return Numbers{node.opacity}; }, colour_tolerance);
}

std::vector<Key> Track::colour(Paint Node::*paint) const {
  const auto read = [paint](const Node& node) {
    const Colour own = (node.*paint).colour;
    return Numbers{own.red, own.green, own.blue};
  };
  return keys(read, 2 * colour_tolerance);
}

std::vector<Key> Track::alpha(Paint Node::*paint) const {
  return keys([paint](const Node& node) { return Numbers{(node.*paint).colour.alpha}; },
              colour_tolerance);
}

std::shared_ptr<const Bitmap> Timeline::silhouette_of(const std::shared_ptr<const Bitmap>& image,
                                                      Colour tint) {
  const std::uint32_t solid = render::premultiplied({tint.red, tint.green, tint.blue}, 1);
  const auto [entry, added] = silhouettes_.try_emplace({image, solid});
  if (!added ||
      std::ranges::all_of(image->pixels, [](std::uint32_t pixel) { return pixel >> 24 == 255; }))
    return entry->second;
  Bitmap shape{image->size, image->pixels};
  render::tint({shape.pixels.data(), shape.size, shape.size.width},
               {tint.red, tint.green, tint.blue});
  const Bytes png = to_png({shape.size, shape.pixels}, true, Quality::Normal);
  shape.file.assign(png.begin(), png.end());
  bytes_ += png.size() + sizeof(std::uint32_t) * shape.pixels.size();
  return entry->second = std::make_shared<const Bitmap>(std::move(shape));
}

Node Timeline::in_pixels(const Node& node, const Setting& setting, const Track* known) {
  const double unit = size.height / 2.0;
  const Transform enlarge{.xx = unit, .yy = -unit};
  const auto converted = [unit](const Transform& t) {
    return Transform{t.xx, -t.yx, -t.xy, t.yy, unit * t.dx, -unit * t.dy};
  };
  Node made = node;
  made.descendants = 0;
  made.transform = shift_by(setting.shift) * converted(node.transform);
  made.radius *= unit;
  made.thickness *= unit;
  if (known && node.path && known->source_path_ == node.path) {
    made.path = known->samples.back().node.path;
  } else if (node.path) {
    made.path = transformed(*node.path, enlarge);
  } else if (!node.is_group && node.pen && !node.pen->dashes.empty()) {
    // Each format starts its own circle at another place, and goes round it clockwise.
    made.path = transformed(ellipse_path({node.radius, node.radius}), enlarge);
  }
  if (node.pen) {
    Pen pen = *node.pen;
    for (double& dash : pen.dashes) dash *= unit;
    pen.dash_offset *= unit;
    pen.nib = converted(pen.nib);
    made.pen = std::make_shared<const Pen>(std::move(pen));
  }
  if (node.effects) {
    Effects effects = *node.effects;
    effects.blur *= unit;
    effects.blur_angle *= -1;
    effects.tint.reset();
    made.effects = std::make_shared<const Effects>(effects);
    if (node.effects->tint) made.opacity *= node.effects->tint->alpha;
  }
  for (Paint* paint : {&made.fill, &made.stroke}) {
    if (paint->gradient) *paint = baked(carried(*paint, own_bounds(node), enlarge));
    if (setting.tint) *paint = tinted(*paint, *setting.tint);
  }
  if (setting.tint && node.image) made.image = silhouette_of(node.image, *setting.tint);
  if (setting.tint && made.image) made.fill.colour = {1, 1, 1, made.fill.colour.alpha};
  return made;
}

/// A node goes on with the track of its id, unless that would put it behind one that it is in front
/// of.
void Timeline::follow(std::span<const Node> nodes, std::list<Track>& all, Track::Live& live,
                      const Setting& outer) {
  std::unordered_map<std::uint64_t, std::deque<std::size_t>> places;
  for (std::size_t at = 0; at < live.size(); ++at) places[live[at]->look().id].push_back(at);
  Track::Live next;
  std::size_t passed = 0;
  for_each_tree(nodes, [&](Tree tree) {
    std::deque<std::size_t>& own = places[tree[0].id];
    while (!own.empty() && own.front() < passed) own.pop_front();
    const Track* known = own.empty() ? nullptr : &*live[own.front()];
    Node node = in_pixels(tree[0], outer, known);
    if (known && continues(known->samples.back().node, node)) {
      next.push_back(live[own.front()]);
      passed = own.front() + 1;
    } else {
      next.push_back(all.emplace(next.empty() ? all.begin() : std::next(next.back())));
      next.back()->first = frames;
      if (known) own.pop_front();
    }
    Track& track = *next.back();
    track.end = frames + 1;
    Setting inner{outer.magnification * scale_of(node.transform), outer.tint};
    if (!inner.tint && tree[0].effects) inner.tint = tree[0].effects->tint;
    track.magnification = std::max({track.magnification, inner.magnification, 1e-6});
    track.outer_magnification = std::max({track.outer_magnification, outer.magnification, 1e-6});
    if (track.samples.empty() || !look_alike({&node, 1}, {&track.samples.back().node, 1})) {
      const bool new_path =
          node.path && (track.samples.empty() || node.path != track.samples.back().node.path);
      bytes_ += sizeof(Track::Sample) + (new_path ? node.path->points.size() * sizeof(Point) : 0);
      track.samples.push_back({frames, std::move(node)});
    }
    track.source_path_ = tree[0].path;
    if (!tree[0].is_group) return;
    follow(members_of(tree), track.members, track.live_members_, inner);
    Setting of_matte{inner.magnification};
    // White, so that its luminance is its alpha.
    if (tree[0].effects && !tree[0].effects->by_luminance) of_matte.tint = Colour{1, 1, 1};
    follow(matte_of(tree), track.matte, track.live_matte_, of_matte);
  });
  live = std::move(next);
}

void Timeline::add(const Frame& frame) {
  size = frame.size;
  rate = frame.rate;
  had_motion_blur = had_motion_blur || !frame.earlier.empty();
  std::vector<Node> nodes;
  const Point corner{1.0 * size.width / size.height, 1};
  if (!transparent_)
    nodes.push_back({.path = std::make_shared<const Path>(box_path({corner * -1, corner})),
                     .fill = {over_black(frame.background)}});
  // Cropping in pixels with y upward keeps each transform a plain turn and scale.
  const double unit = size.height / 2.0;
  std::ranges::move(
      cropped(flattener.flattened(frame), scale_by(unit), {corner * -unit, corner * unit}),
      std::back_inserter(nodes));
  follow(nodes, tracks, live_, {.shift = Point{1.0 * size.width, 1.0 * size.height} * 0.5});
  ++frames;
  if (bytes_ + flattener.bytes > most_bytes)
    throw Failure(fmt::format(
        "by frame {} this film has over {} GiB of changes, too many for a vector format; "
        "render a video, or fewer frames",
        frame.number, most_bytes >> 30));
}

}  // namespace appl::output
