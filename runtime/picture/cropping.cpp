#include "runtime/picture/cropping.hpp"

#include <map>

#include "runtime/picture/outline.hpp"

namespace appl::vm {

Box cropped_bounds(Scene& scene, Picture& picture, const Picture& frame, const Transform& outer) {
  std::map<const Picture*, Box> clips;
  const auto bounds_of_clip = [&](Picture& clip) {
    const auto [known, added] = clips.try_emplace(&clip);
    if (!added) return known->second;
    const Measuring measuring(scene);
    return known->second = cropped_bounds(scene, clip, frame, outer);
  };
  Box all;
  for_each_shape(scene, picture, frame, [&](Picture& shape, const Transform& transform) {
    Box box = shape.content().bounds(scene, shape, outer * transform);
    for (const Picture* each = &shape; each; each = each == &picture ? nullptr : each->group) {
      if (!each->clip || !settings(each->style.finish).cropped) continue;
      const Box clip = bounds_of_clip(*each->clip);
      box = {{std::max(box.low.x, clip.low.x), std::max(box.low.y, clip.low.y)},
             {std::min(box.high.x, clip.high.x), std::min(box.high.y, clip.high.y)}};
    }
    if (box.low.y <= box.high.y) all.include(box);
  });
  return all;
}

}  // namespace appl::vm
