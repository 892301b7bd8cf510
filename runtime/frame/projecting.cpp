// A card as flat nodes. Plain fills become outlines, and all else is left to little spaces.
#include "runtime/frame/card.hpp"
#include "runtime/frame/extent.hpp"

namespace appl {
namespace {

class Projector {
public:
  Projector(const Prop& prop, const View& view, const Box& window)
      : prop_(prop), view_(view), lens_(view), window_(window) {}

  void add(std::span<const Node> nodes, const Transform& outer, float opacity) {
    for_each_tree(nodes, [&](Tree tree) {
      Node node = tree[0];
      node.transform = outer * node.transform;
      node.opacity *= opacity;
      if (node.is_group && !node.path && !node.effects)
        return add(members_of(tree), node.transform, node.opacity);
      const bool is_plain = !node.is_group && !node.image && !node.space && !node.fill.gradient &&
                            !node.stroke.gradient;
      if (is_plain && node.fill.visible() && add_fill(node)) node.fill = {};
      if (!node.is_group && !node.fill.visible() && !node.stroke.visible()) return;
      others_.push_back(std::move(node));
      others_.insert(others_.end(), tree.begin() + 1, tree.end());
    });
  }

  std::vector<Node> finish() {
    add_others();
    return std::move(nodes_);
  }

private:
  void add_others() {
    if (others_.empty()) return;
    const Box area = reach_of(others_);
    Prop prop{prop_.picture,   prop_.placing,         1,
              prop_.faces_eye, prop_.fixed_thickness, prop_.pen_scale};
    prop.nodes = std::exchange(others_, {});
    prop.area = area;
    nodes_.push_back(showing({}, {.view = view_, .props = {std::move(prop)}, .has_cards = false}));
  }

  /// False if the eye is too near it.
  bool add_fill(const Node& shape) {
    const std::shared_ptr<const Path> own = own_path(shape);
    const Placing map = lens_.projecting() * lens_.seeing(prop_) * in_plane(shape.transform);
    Path path;
    std::size_t point = 0;
    for (auto first = own->verbs.begin(); first != own->verbs.end();) {
      const auto end = std::find(first + 1, own->verbs.end(), Path::Verb::Move);
      places_.clear();
      for (auto verb = first; verb != end; ++verb) {
        for (int count = *verb == Path::Verb::Cubic   ? 3
                         : *verb == Path::Verb::Close ? 0
                                                      : 1;
             count > 0; --count, ++point)
          places_.push_back(map({own->points[point].x, own->points[point].y, 0}));
      }
      if (!add_outline({std::exchange(first, end), end}, path)) return false;
    }
    if (path.points.empty()) return true;
    add_others();
    nodes_.push_back({.opacity = shape.opacity,
                      .even_odd = shape.even_odd,
                      .path = std::make_shared<const Path>(std::move(path)),
                      .fill = shape.fill});
    return true;
  }

  bool add_outline(std::span<const Path::Verb> verbs, Path& path) const {
    const auto [low, high] = window_;
    for (const Triple inward :
         {Triple{1, 0, -low.x}, {-1, 0, high.x}, {0, 1, -low.y}, {0, -1, high.y}}) {
      if (std::ranges::all_of(places_, [&](Triple place) { return dot(inward, place) < 0; }))
        return true;
    }
    const double least = lens_.perspective < 1 ? 0 : lens_.divisor(lens_.nearest);
    if (std::ranges::any_of(places_, [&](Triple place) { return !(place.z > least); }))
      return false;
    const Triple* next = places_.data();
    Triple last = *next;
    for (const Path::Verb verb : verbs) {
      if (verb == Path::Verb::Cubic) {
        add_curve({last, next[0], next[1], next[2]}, path);
        last = (next += 3)[-1];
        continue;
      }
      path.verbs.push_back(verb);
      last = verb == Path::Verb::Close ? places_[0] : *next++;
      if (verb != Path::Verb::Close) path.points.push_back(Point{last.x, last.y} * (1 / last.z));
    }
    return true;
  }

  /// A curve that is all at much the same depth goes where its handles go.
  static void add_curve(const std::array<Triple, 4>& control, Path& path) {
    constexpr double level_enough = 1.01;
    const auto [a, b, c, d] = control;
    if (std::max({a.z, b.z, c.z, d.z}) > level_enough * std::min({a.z, b.z, c.z, d.z})) {
      const Triple ab = (a + b) * 0.5, bc = (b + c) * 0.5, cd = (c + d) * 0.5;
      const Triple middle = (ab + bc * 2 + cd) * 0.25;
      add_curve({a, ab, (ab + bc) * 0.5, middle}, path);
      return add_curve({middle, (bc + cd) * 0.5, cd, d}, path);
    }
    path.verbs.push_back(Path::Verb::Cubic);
    for (const Triple place : {b, c, d})
      path.points.push_back(Point{place.x, place.y} * (1 / place.z));
  }

  const Prop& prop_;
  const View& view_;
  Lens lens_;
  Box window_;
  std::vector<Node> nodes_, others_;
  std::vector<Triple> places_;  ///< Of one outline, before they are divided.
};

}  // namespace

std::vector<Node> projected(const Prop& prop, const View& view, const Box& window) {
  Projector projector(prop, view, window);
  projector.add(prop.nodes, {}, 1);
  return projector.finish();
}

}  // namespace appl
