#include "runtime/picture/pick.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"

namespace appl::vm {
namespace {

constexpr double fingertip = 0.04;

Transform view_of(Scene& scene, Picture& picture) {
  Picture* outermost = &picture;
  while (outermost->group) outermost = outermost->group;
  const Transform view =
      camera_view(scene, settings(outermost->style.finish).depth).value_or(Transform{});
  return view == Transform{} || scene.is_held_by(*outermost, scene.overlay()) ? Transform{} : view;
}

/// 0 on its ink, or anywhere in the box of text.
double distance_to(Scene& scene, Picture& picture, Point place) {
  const Picture& screen = scene.system_origin();
  const Transform view = view_of(scene, picture);
  Path outline;
  append(outline,
         picture.is<Lettering>() ? box_path(bounds_in(scene, picture, screen))
                                 : outlines_in(scene, picture, screen),
         view);
  const Style& style = picture.style;
  return distance_to_ink(outline, place,
                         style.fill.visible() || picture.holds_members() || picture.is<Lettering>(),
                         style.stroke.visible() ? style.thickness : 0);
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
    if (picture->is<Group>() && !picture->master) {
      std::ranges::copy(drawn_by(scene, *picture), std::back_inserter(pending));
    } else {
      shapes.push_back(picture);
    }
  }
  return shapes;
}

Picture* pick(Scene& scene, const std::vector<Picture*>& shapes, Point place) {
  Picture* nearest = nullptr;
  double least = fingertip;
  for (Picture* shape : shapes) {
    const double distance = distance_to(scene, *shape, place);
    if (distance == 0) return shape;
    if (distance >= least) continue;
    least = distance;
    nearest = shape;
  }
  return nearest;
}

}  // namespace appl::vm
