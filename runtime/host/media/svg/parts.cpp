#include "runtime/host/media/svg/parts.hpp"

#include "runtime/frame/extent.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"

namespace appl::svg {
namespace {

Box reach_in(const Part& part, const Transform& inward, Reach reach) {
  Box box = part.look.path ? bounds(*part.look.path, inward) : Box{};
  for (const Part& member : part.members) box.include(reach_in(member, inward, reach));
  if (reach == Reach::Ink) {
    const double stroke = part.look.stroke.visible() ? part.look.thickness / 2 : 0;
    const double shadow =
        part.shadow ? length(part.shadow->offset) + blur_reach * part.shadow->blur : 0;
    const double stretch = std::max(length({inward.xx, inward.xy}), length({inward.yx, inward.yy}));
    box = grown(box, (stroke + blur_reach * part.effects.blur + shadow) * stretch);
  }
  for (const Part& clip : part.clip) box = overlap(box, reach_in(clip, inward, Reach::Outlines));
  return box;
}

}  // namespace

Box bounds_of(const Part& part, const Transform& transform) {
  if (const auto& outline = part.outline ? part.outline : part.look.path)
    return bounds(*outline, inverse(transform));
  Box box;
  for (const Part& member : part.members) box.include(bounds_of(member, transform));
  return box;
}

void add_clip(Part& part, Part clip) {
  Part* innermost = &clip;
  while (!innermost->clip.empty()) innermost = innermost->clip.data();
  innermost->clip = std::move(part.clip);
  part.clip = {std::move(clip)};
}

void clip_to(Part& part, const Path& outline, bool even_odd) {
  add_clip(part, wrapped({{.even_odd = even_odd, .path = std::make_shared<const Path>(outline)}}));
}

bool reaches_outside(const Part& part, const Box& box, const Transform& transform, Reach reach) {
  Box both = box;
  both.include(reach_in(part, inverse(transform), reach));
  return !(length(both.size() - box.size()) < 1e-4 * length(box.size()));
}

void confine(Part& part, const Box& box, const Transform& transform, Reach reach) {
  if (reaches_outside(part, box, transform, reach))
    clip_to(part, *transformed(box_path(box), transform));
}

bool is_finished(const Part& part) {
  return part.look.opacity < 1 || part.effects != Effects{} || part.shadow || !part.clip.empty() ||
         !part.matte.empty();
}

Part wrapped(Part part) {
  Part group;
  group.members.push_back(std::move(part));
  return group;
}

std::optional<Part> gathered(std::vector<Part> parts) {
  if (parts.empty()) return std::nullopt;
  if (parts.size() == 1) return std::move(parts[0]);
  return Part{.members = std::move(parts)};
}

Part shifted(Part part, Point offset) {
  const Transform shift = shift_by(offset);
  for_each_part(part, [&](Part& each) {
    for (auto* path : {&each.look.path, &each.outline}) {
      if (*path) *path = transformed(**path, shift);
    }
    for (Paint* paint : {&each.look.fill, &each.look.stroke}) *paint = carried(*paint, {}, shift);
  });
  return part;
}

}  // namespace appl::svg
