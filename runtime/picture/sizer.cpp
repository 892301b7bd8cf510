#include "runtime/picture/sizer.hpp"

#include "runtime/frame/extent.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/picture/shape_nodes.hpp"

namespace appl::vm {
namespace {

/// How far its ink may lie outside its outline.
double overhang_of(const Picture& picture) {
  const Style& style = picture.style;
  const bool is_stroked = !picture.is_group() && style.stroke.visible() && style.thickness > 0;
  double overhang = is_stroked ? style.thickness / 2 : 0;
  if (!style.finish) return overhang;
  const Finish& finish = *style.finish;
  if (is_stroked && finish.fixed_thickness) return Box::far;
  if (is_stroked && finish.heads != Finish::Heads::None)
    overhang += head_length_of(style, style.thickness) / 2;
  if (const auto& filter = finish.filter.gradient; filter && filter->shading)
    overhang += filter->shading.shader->margin;
  return overhang + finish.spill();
}

}  // namespace

Ball ball_round(std::span<const Point> points, double enough) {
  Box box;
  for (const Point point : points) {
    box.include(point);
    if (std::max(box.size().x, box.size().y) / 2 >= enough) return boundless;
  }
  if (box.empty()) return {};
  return {{box.centre().x, box.centre().y, 0}, length(box.size()) / 2};
}

Ball Sizer::ball_of(Picture& picture, const Picture& frame, double enough) {
  if (picture.is_space()) return boundless;
  const bool is_direct = picture.origin() == &frame && !picture.is_placeless();
  const double scale =
      std::abs((is_direct ? picture.placement() : placement_in(picture, frame)).scale);
  if (scale == 0) return {};
  const double overhang = overhang_of(picture);
  const double room = enough / scale - overhang;
  if (!(room > 0)) return boundless;
  Ball own = picture.is_group() ? ball_inside(picture, room)
                                : picture.content().ball(scene_, picture, room);
  if (own.empty()) return {};
  if (own.radius >= room) return boundless;
  const Point anchor = outline_placement(scene_, picture, picture).at;
  const Placing placing = is_direct ? placing_of(picture) : placing_in(picture, frame);
  return {placing(own.centre + Triple{anchor.x, anchor.y, 0}),
          (own.radius + overhang) * std::max(stretch_of(placing), scale)};
}

Ball Sizer::ball_inside(Picture& group, double enough) {
  // What is deeper holds itself, perhaps, and capture will say so.
  constexpr int deepest = 64;
  if (depth_ == deepest || (group.has_ink() && shown_links(group).empty())) return boundless;
  const std::size_t first = pending_.size();
  for (const Value each : group.members().items) {
    auto& member = each.as<Picture>();
    if (member.is_collection()) {
      pending_.resize(first);
      std::ranges::copy(drawn_by(scene_, group), std::back_inserter(pending_));
      break;
    }
    if (!member.hidden && member.group == &group) pending_.push_back(&member);
  }
  const double plainest = plainest_stand_in(std::span(pending_).subspan(first));
  ++depth_;
  Ball all;
  for (Picture* linked : shown_links(group)) all.include(ball_of_link(*linked));
  for (std::size_t at = first; at < pending_.size() && all.radius < enough; ++at) {
    if (gives_way_at(*pending_[at]) == plainest) all.include(ball_of(*pending_[at], group, enough));
  }
  --depth_;
  pending_.resize(first);
  return all;
}

Ball Sizer::ball_of_link(Picture& linked) {
  const auto [known, is_new] = linked_.try_emplace(&linked, boundless);
  Ball& kept = known->second;
  if (!is_new) return kept;
  Ball all;
  for (Picture* each : linked.is_collection() ? scene_.reach(linked, Scene::Reach::Collections)
                                              : std::vector{&linked}) {
    if (!each->is_collection()) all.include(ball_of(*each, coordinates_of(scene_, linked)));
  }
  if (all.empty() || all.radius == Box::far) return kept = all;
  const Measuring measuring(scene_);
  return kept = {all.centre - triple_of(scene_, linked), all.radius};
}

}  // namespace appl::vm
