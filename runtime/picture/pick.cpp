#include "runtime/picture/pick.hpp"

#include "runtime/frame/extent.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/placement.hpp"

namespace appl::vm {
namespace {

constexpr double fingertip = 0.04;

/// 0 on its ink.
double distance_to(Scene& scene, Picture& picture, Point place) {
  const Picture& screen = scene.system_origin();
  const Transform view = to_transform(view_of(scene, picture));
  if (picture.content().is_picked_by_bounds())
    return distance_to_ink(*transformed(box_path(bounds_in(scene, picture, screen)), view), place,
                           true, 0);
  Capturer capturer(scene);
  capturer.add(picture, screen);
  double least = Box::far;
  for_each_leaf(capturer.nodes, view, [&](const Node& shape, const Transform& transform) {
    const double thickness = shape.stroke.visible() ? shape.thickness * scale_of(transform) : 0;
    least = std::min(least, distance_to_ink(*transformed(*own_path(shape), transform), place,
                                            shape.fill.visible(), thickness));
  });
  return least;
}

}  // namespace

std::vector<Picture*> visible_shapes(Scene& scene) {
  std::vector<Picture*> shapes;
  // Taking from the back of this list goes from the front of the screen.
  std::vector<Picture*> pending = drawn_by(scene, scene.screen());
  std::ranges::copy(drawn_by(scene, scene.overlay()), std::back_inserter(pending));
  while (!pending.empty()) {
    Picture* picture = pending.back();
    pending.pop_back();
    if (picture->style.opacity <= 0) continue;
    if (picture->has_ink()) {
      shapes.push_back(picture);
    } else {
      std::ranges::copy(shown_in(scene, *picture), std::back_inserter(pending));
    }
  }
  return shapes;
}

Picture* pick(Scene& scene, const std::vector<Picture*>& shapes, Point place) {
  Picture* nearest = nullptr;
  double least = fingertip;
  std::map<const Picture*, std::uint64_t> sighted;
  const auto is_sighted = [&](const Picture& shape, Picture& space) {
    if (!sighted.contains(&space)) {
      Detail detail(scene);
      Capturer capturer(detail, gauge_for(scene, scene.system_origin()));
      capturer.add(space, scene.system_origin());
      Frame frame{.nodes = std::move(capturer.nodes)};
      if (!frame.nodes.empty())
        frame.nodes[0].transform = to_transform(view_of(scene, space)) * frame.nodes[0].transform;
      sighted[&space] = picture_at(frame, place, fingertip);
    }
    return sighted[&space] == shape.id;
  };
  for (Picture* shape : shapes) {
    // What a space shows there hides the rest of it.
    Picture* space = space_round(scene, *shape);
    if (space && !is_sighted(*shape, *space)) continue;
    const double distance = space ? 0 : distance_to(scene, *shape, place);
    if (distance == 0) return shape;
    if (distance >= least) continue;
    least = distance;
    nearest = shape;
  }
  return nearest;
}

}  // namespace appl::vm
