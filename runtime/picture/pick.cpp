#include "runtime/picture/pick.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"

namespace appl::vm {
namespace {

constexpr double fingertip = 0.04;

double distance_to_segment(Point point, Point a, Point b) {
  const Point along = b - a;
  const Point offset = point - a;
  const double squared = along.x * along.x + along.y * along.y;
  const double t =
      squared > 0 ? std::clamp((offset.x * along.x + offset.y * along.y) / squared, 0.0, 1.0) : 0;
  return length(offset - along * t);
}

/// 0 on its ink, or anywhere in the box of text.
double distance_to(Scene& scene, Picture& picture, Point place) {
  const Picture& screen = scene.system_origin();
  if (picture.is<Lettering>()) {
    const Box box = bounds_in(scene, picture, screen);
    return length(place - Point{std::clamp(place.x, box.low.x, box.high.x),
                                std::clamp(place.y, box.low.y, box.high.y)});
  }
  double least = Box::far;
  int winding = 0;
  for (const Contour& contour : flatten(outlines_in(scene, picture, screen), 1e-3)) {
    winding += contour.winding_about(place);
    for (std::size_t i = 1; i < contour.points.size(); ++i) {
      least = std::min(least, distance_to_segment(place, contour.points[i - 1], contour.points[i]));
    }
  }
  if (winding != 0 && picture.style.fill.visible()) return 0;
  return std::max(0.0, least - (picture.style.stroke.visible() ? picture.style.thickness / 2 : 0));
}

}  // namespace

Picture* pick(Scene& scene, Point place) {
  Picture* nearest = nullptr;
  double least = fingertip;
  // Taking from the back of this list goes from the front of the screen.
  std::vector<Picture*> pending = drawn_by(scene, scene.screen());
  while (!pending.empty() && least > 0) {
    Picture* picture = pending.back();
    pending.pop_back();
    if (picture->style.opacity <= 0) continue;
    if (picture->is<Group>()) {
      std::ranges::copy(drawn_by(scene, *picture), std::back_inserter(pending));
    } else if (const double distance = distance_to(scene, *picture, place); distance < least) {
      least = distance;
      nearest = picture;
    }
  }
  return nearest;
}

}  // namespace appl::vm
