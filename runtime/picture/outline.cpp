#include "runtime/picture/outline.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/picture/detail.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/values/data_path.hpp"
#include "runtime/values/error.hpp"

namespace appl::vm {
namespace {

class ShapeWalk {
public:
  ShapeWalk(Scene& scene, const std::function<void(Picture&, const Transform&)>& visit,
            bool is_finest)
      : scene_(scene), visit_(visit), is_finest_(is_finest) {}

  void walk(Picture& picture, const Picture& frame, const Transform* outer, const DataPath* above) {
    std::vector<Picture*> all = scene_.reach(picture, Scene::Reach::Flat);
    if (is_finest_) {
      const std::unordered_set<const Picture*> spare = stand_ins_among(scene_, all);
      std::erase_if(all, [&](const Picture* each) { return spare.contains(each); });
    }
    for (Picture* each : all) {
      if (outer && ++repeated_ > max_instanced) fail_too_many_instanced();
      if ((!each->has_ink() && !each->is_space()) || settings(each->style.finish).unmeasured)
        continue;
      const Transform own = to_transform(outline_placement(scene_, *each, frame));
      const Transform whole = outer ? *outer * own : own;
      const std::span<Picture*> links = shown_links(*each);
      if (links.empty()) visit_(*each, whole);
      for (Picture* linked : links) {
        const DataPath path(*each, above);
        const Transform shown = whole * to_transform(link_placement(scene_, *linked));
        walk(*linked, coordinates_of(scene_, *linked), &shown, &path);
      }
    }
  }

private:
  Scene& scene_;
  const std::function<void(Picture&, const Transform&)>& visit_;
  bool is_finest_;
  std::size_t repeated_ = 0;
};

}  // namespace

Measuring::Measuring(Scene& scene) : depth_(scene.measuring_depth) {
  constexpr int deepest = 100;
  if (depth_ == deepest)
    fail("this picture follows one whose place depends on it",
         "or are over 100 spaces inside one another?");
  ++depth_;
}

std::shared_ptr<const Path> outline_of(Scene& scene, Picture& picture) {
  const bool follows =
      picture.source != nullptr || picture.is_space() || !picture.content().shows_links();
  if (picture.outline && !follows) return picture.outline;
  std::shared_ptr<const Path> path = picture.content().outline(scene, picture);
  if (!picture.outline || *picture.outline != *path) picture.outline = std::move(path);
  return picture.outline;
}

Point anchor_in(const Anchoring& anchoring, const Box& bounds) {
  const Point point = anchoring.point;
  if (anchoring.by == Anchoring::By::Offset) return bounds.centre() + point;
  return bounds.centre() + Point{point.x * bounds.size().x / 2, point.y * bounds.size().y / 2};
}

Placement outline_placement(Scene& scene, Picture& picture, const Picture& frame) {
  Placement placed = placement_in(picture, frame);
  // A group's members have been shifted instead.
  if (picture.source || picture.holds_members()) return placed;
  Anchoring anchoring = picture.anchoring;
  if (anchoring.by == Anchoring::By::Nature) {
    const std::optional<Point> natural = picture.content().natural_anchor();
    if (!natural) return placed;
    anchoring = {Anchoring::By::Bounds, *natural};
  }
  const Point anchor = anchoring.by == Anchoring::By::Offset
                           ? anchoring.point
                           : anchor_in(anchoring, picture.content().bounds(scene, picture, {}));
  placed.at = to_transform(placed)(anchor * -1);
  return placed;
}

Placement link_placement(Scene& scene, Picture& linked) {
  const Measuring measuring(scene);
  return {position_of(scene, linked) * -1};
}

void for_each_shape(Scene& scene, Picture& picture, const Picture& frame,
                    const std::function<void(Picture&, const Transform&)>& visit) {
  ShapeWalk(scene, visit, false).walk(picture, frame, nullptr, nullptr);
}

void for_each_finest_shape(Scene& scene, Picture& picture, const Picture& frame,
                           const std::function<void(Picture&, const Transform&)>& visit) {
  ShapeWalk(scene, visit, true).walk(picture, frame, nullptr, nullptr);
}

Path outlines_in(Scene& scene, Picture& picture, const Picture& frame) {
  Path path;
  for_each_shape(scene, picture, frame, [&](Picture& shape, const Transform& transform) {
    append(path, *outline_of(scene, shape), transform);
  });
  return path;
}

}  // namespace appl::vm
