#include "runtime/export/vector/baking.hpp"

#include "runtime/frame/extent.hpp"
#include "runtime/frame/path.hpp"

namespace appl::output {
namespace {

/// Adds the track's tree to the nodes, and its extent to the box. False if it ever changes.
bool add_still(const Track& track, const Track& life, const Transform& transform,
               std::vector<Node>& nodes, Box& box) {
  Node node = track.look();
  const auto looks_the_same = [&](Track::Sample sample) {
    if (nodes.size() == 1) sample.node.transform = node.transform;
    return look_alike({&node, 1}, {&sample.node, 1});
  };
  if (track.first != life.first || track.end != life.end || node.effects ||
      !std::ranges::all_of(track.samples, looks_the_same))
    return false;
  const double reach = (node.radius + 2 * node.thickness) * scale_of(transform);
  const Box own = node.path ? bounds(*node.path, transform) : Box{transform({}), transform({})};
  if (!node.is_group)
    box.include(Box{own.low - Point{reach, reach}, own.high + Point{reach, reach}});
  const std::size_t at = nodes.size();
  nodes.push_back(node);
  if (node.image) {
    // The renderer puts an image's top where y is greatest, and here y runs downward.
    nodes.back() = {.transform = node.transform, .is_group = true};
    nodes.push_back(node);
    nodes.back().transform = {.yy = -1};
  }
  for (const Track& member : track.members) {
    if (!add_still(member, life, transform * member.look().transform, nodes, box)) return false;
  }
  nodes[at].descendants = static_cast<std::uint32_t>(nodes.size() - at - 1);
  return true;
}

}  // namespace

std::optional<Baked> bake_blur(const Track& group) {
  constexpr double longest_side = 2048;
  constexpr double pixels_per_deviation = 12;
  if (group.members.size() != 1 ||
      group.length([](const Node& node) { return node.effects->blur; }).size() > 1)
    return std::nullopt;
  const Track& carrier = group.members.front();
  std::vector<Node> nodes(1);
  Box box;
  if (carrier.scale().size() > 1 || !add_still(carrier, group, {}, nodes, box) || box.empty())
    return std::nullopt;
  const double deviation = group.look().effects->blur / carrier.scale()[0].value[0];
  nodes[0] = {.descendants = static_cast<std::uint32_t>(nodes.size() - 1), .is_group = true};
  nodes[0].effects = std::make_shared<const Effects>(Effects{
      .blur = deviation,
      .blur_angle =
          angle_through(inverse(carrier.look().transform), group.look().effects->blur_angle),
      .blur_across = group.look().effects->blur_across});
  nodes[1].transform = {};

  const Point margin = Point{1, 1} * (blur_reach * deviation);
  const Point size = box.size() + margin * 2;
  const double fineness = std::min({carrier.magnification, pixels_per_deviation / deviation,
                                    longest_side / std::max(size.x, size.y)});
  if (!std::isnormal(fineness)) return std::nullopt;
  const Point pixels{std::ceil(size.x * fineness), std::ceil(size.y * fineness)};
  Baked baked{&carrier,
              {box.low - margin, box.low - margin + pixels * (1 / fineness)},
              {{static_cast<int>(pixels.x), static_cast<int>(pixels.y)}}};
  draw_over(nodes, scale_by(fineness) * shift_by(baked.box.low * -1), baked.image);
  return baked;
}

}  // namespace appl::output
