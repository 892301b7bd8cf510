#include "stdlib/prelude/morphing/blending.hpp"

#include "runtime/frame/path.hpp"

namespace appl::stdlib {
namespace {

/// Each number of a placement, with the facets by which others may set it.
template <typename Placement, typename Visit>
void for_each_number(Placement& own, const vm::Placement& start, const vm::Placement& end,
                     Visit visit) {
  const vm::Facets polar = vm::Radially | vm::Around;
  visit(own.at.x, start.at.x, end.at.x, vm::Across | polar);
  visit(own.at.y, start.at.y, end.at.y, vm::Upward | polar);
  visit(own.angle, start.angle, end.angle, vm::Angle);
  visit(own.scale, start.scale, end.scale, vm::Size);
  visit(own.matrix.xx, start.matrix.xx, end.matrix.xx, vm::StretchX);
  visit(own.matrix.yy, start.matrix.yy, end.matrix.yy, vm::StretchY);
  visit(own.matrix.xy, start.matrix.xy, end.matrix.xy, vm::Shear);
  visit(own.matrix.yx, start.matrix.yx, end.matrix.yx, vm::Shear);
}

}  // namespace

Blending::Blending(vm::Machine& machine, Picture& picture, const Picture& goal, bool of_content)
    : start_(picture.placement()), end_(goal.placement()) {
  const auto add = [&](const vm::Attribute& row) {
    Row change{&row, row.access.get(picture), row.access.get(goal)};
    if (!row.is_role && !vm::is_same(change.from, change.to)) rows_.push_back(std::move(change));
  };
  for (const vm::Attribute* row : machine.scene.styles) add(*row);
  if (of_content) std::ranges::for_each(picture.content().kind().attributes, add);
  // Others have taken this frame's step already.
  const std::vector<vm::Claims::Step> steps = machine.claims.steps_on(picture);
  if (!steps.empty()) start_ = steps[0].before;
  give_way(machine, picture);
  for_each_number(end_, start_, start_,
                  [this](double& end, double start, double, vm::Facets facets) {
                    if ((facets & taken_) != 0) end = start;
                  });
}

void Blending::give_way(vm::Machine& machine, const Picture& picture) {
  for (const vm::Binding& binding : picture.bindings) taken_ = taken_ | binding.writes;
  for (const vm::Claims::Step& step : machine.claims.steps_on(picture)) {
    taken_ = taken_ | step.sets;
    std::erase_if(rows_, [&](const Row& row) {
      return row.attribute == step.style ||
             (row.attribute->writes & step.sets & (vm::Deep | vm::Tilt)) != 0;
    });
  }
}

void Blending::show(vm::Machine& machine, Picture& picture, double t) {
  give_way(machine, picture);
  for (const auto& [attribute, from, to] : rows_)
    machine.scene.restyle(picture, *attribute, attribute->blend(from, to, t));
  for_each_number(picture.place(), start_, end_,
                  [&](double& number, double start, double end, vm::Facets facets) {
                    // What others have added stays.
                    if (start != end && (facets & taken_) == 0)
                      number = std::lerp(start, end, t) + (number - std::lerp(start, end, shown_));
                  });
  shown_ = t;
}

Transform Blending::turn_at(double t) const {
  if (start_.is_stretched() || end_.is_stretched() || start_.scale * end_.scale <= 0) return {};
  const double scale = std::lerp(start_.scale, end_.scale, t);
  return vm::to_transform(
      {.angle = std::lerp(start_.angle, end_.angle, t), .scale = scale == 0 ? end_.scale : scale});
}

void Blending::mark(vm::Heap& heap) const {
  for (const Row& row : rows_) {
    for (const vm::Setting* setting : {&row.from, &row.to}) {
      if (const auto* picture = std::get_if<Picture*>(setting)) heap.mark(*picture);
    }
  }
}

}  // namespace appl::stdlib
