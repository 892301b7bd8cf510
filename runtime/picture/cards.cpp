#include "runtime/picture/cards.hpp"

#include "runtime/frame/extent.hpp"

namespace appl::vm {
namespace {

using Order = Cards::Order;

/// In screen units: what lies so far outside the screen is drawn too, since it may come into view.
constexpr double margin_of_snapshot = 0.25;

Order order_for(const Cards::Card& card, const Pose& pose, std::span<const Point> corners,
                double pixel) {
  const Drift drift(card.drawn, pose, corners);
  if (!drift.is_slight() || !contains(grown(card.snapshot->box, pixel / 4), drift.was))
    return Order::Afresh;
  if (drift.is_whole_shift(pixel))
    return length(drift.shift) < pixel / 2 ? Order::Same : Order::Shifted;
  // One that has come to rest is made quite sharp.
  if (pose == card.last) return Order::Afresh;
  if (drift.is_shift(pixel)) return Order::Shifted;
  // An image to warp costs more than one frame does, so it must last for a few.
  constexpr double least_frames = 4;
  Drift step(card.last, pose, corners);
  step.strain *= least_frames;
  return step.is_slight() ? Order::Warped : Order::Afresh;
}

}  // namespace

void Cards::advance(std::vector<Sighting> sightings) {
  std::map<Name, Card> next;
  for (auto& [name, prop, view, to_screen, screen, pixel] : sightings) {
    const Pose pose(Lens(view), prop, to_screen);
    const std::vector<Point> corners = pose.corners_within(screen);
    if (corners.empty()) continue;
    const Card* known = find(name, prop.nodes);
    const Order order = known ? order_for(*known, pose, corners, pixel) : Order::Afresh;
    if (order != Order::Afresh) {
      next[name] = {std::move(prop.nodes), known->snapshot, known->drawn, pose, order};
      continue;
    }
    Box box = pose.box_within(grown(screen, margin_of_snapshot));
    for (const Point corner : corners) box.include(pose(corner));
    next[name] = {std::move(prop.nodes),
                  std::make_shared<const Snapshot>(
                      Snapshot{view, prop.placing, prop.pen_scale, to_screen, box}),
                  pose, pose, order};
  }
  cards_ = std::move(next);
}

const Cards::Card* Cards::find(Name name, std::span<const Node> nodes) const {
  const auto known = cards_.find(name);
  return known != cards_.end() && look_alike(known->second.nodes, nodes) ? &known->second : nullptr;
}

}  // namespace appl::vm
