#include "window/roaming.hpp"

#include <fmt/format.h>

#include <appl/visitor.hpp>
#include <cmath>

namespace appl::cli {
namespace {

struct SpaceFinder : Visitor {
  explicit SpaceFinder(Point own_place) : place(own_place) {}

  void shape(const Node& node, const Transform& transform, float /*opacity*/) override {
    if (!node.space) return;
    const double distance = std::hypot(transform.dx - place.x, transform.dy - place.y);
    const bool is_hit = std::ranges::count(node.space->props, hit, &Prop::picture) > 0;
    if (std::pair(!is_hit, distance) > best) return;
    best = {!is_hit, distance};
    found = &node;
  }

  Point place;
  std::uint64_t hit = 0;
  std::pair<bool, double> best{true, Box::far};
  const Node* found = nullptr;
};

double length_of(Triple way) { return std::hypot(way.x, way.y, way.z); }

}  // namespace

bool Roaming::choose(const Frame& frame, Point place) {
  SpaceFinder finder(place);
  finder.hit = picture_at(frame, place, 0);
  walk(frame, finder);
  if (!finder.found) return false;
  const View view = view_of(*finder.found);
  chosen_ = finder.found->picture();
  chosen_eye_ = view.eye - view.target;
  return true;
}

void Roaming::orbit(Point drag) {
  constexpr double turn_per_unit = 1.5;
  eyes_[chosen_] = chosen_eye_ =
      orbited({.eye = chosen_eye_}, -turn_per_unit * drag.x, -turn_per_unit * drag.y).eye;
}

void Roaming::dolly(double notches) {
  const Triple eye = chosen_eye_ * std::pow(0.9, notches);
  if (length_of(eye) > 1e-6 && length_of(eye) < 1e9) eyes_[chosen_] = chosen_eye_ = eye;
}

View Roaming::view_of(const Node& node) const {
  View view = node.space->view;
  if (const auto eye = eyes_.find(node.picture()); eye != eyes_.end())
    view.eye = view.target + eye->second;
  return view;
}

std::shared_ptr<const Frame> Roaming::view_of(std::shared_ptr<const Frame> frame) const {
  if (!is_away()) return frame;
  Frame seen = *frame;
  seen.earlier_spaces.clear();
  for (Node& node : seen.nodes) {
    if (!node.space) continue;
    Space space = *node.space;
    space.view = view_of(node);
    node = showing(node, std::move(space));
  }
  return std::make_shared<const Frame>(std::move(seen));
}

std::string Roaming::statements(const Frame& frame,
                                const std::function<std::string(std::uint64_t)>& name_of) const {
  std::string lines;
  for (const Node& node : frame.nodes) {
    if (!node.space || (is_away() && !eyes_.contains(node.picture()))) continue;
    const View view = view_of(node);
    const double fineness =
        std::pow(10, std::ceil(2.5 - std::log10(length_of(view.eye - view.target))));
    const auto rounded = [fineness](double number) {
      return std::round(number * fineness) / fineness + 0.0;
    };
    const std::string name = name_of(node.picture());
    lines +=
        fmt::format("EYE of {} = [{:.15g}, {:.15g}, {:.15g}]\n", name.empty() ? "P.space" : name,
                    rounded(view.eye.x), rounded(view.eye.y), rounded(view.eye.z));
  }
  return lines;
}

}  // namespace appl::cli
