// How a style passes from a group or a collection to its members.
#include <appl/shader.hpp>

#include "lang/source/spelling.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/values/data_path.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

using Reach = vm::Scene::Reach;
using Styling = vm::Scene::Styling;

bool takes_style(const Picture& picture, bool of_whole) {
  return of_whole ? !picture.is_collection() : picture.has_ink();
}

Picture* first_within(Picture& picture, bool of_whole, const vm::DataPath* above,
                      std::uint64_t walk) {
  if (takes_style(picture, of_whole)) return &picture;
  const vm::DataPath path(picture, above);
  if (picture.visit == walk) return nullptr;
  for (const Value member : picture.members().items) {
    if (Picture* found = first_within(member.as<Picture>(), of_whole, &path, walk)) return found;
  }
  picture.visit = walk;
  return nullptr;
}

bool keeps_paint(const Picture& member, const vm::Setting& setting) {
  return std::holds_alternative<Paint>(setting) && vm::settings(member.style.finish).own_paint;
}

/// A gradient spans a formula, or text that has been taken apart, as it does any other text.
void spread_gradient(vm::Scene& scene, Picture& holder, const vm::Attribute& row,
                     const Paint& paint) {
  const Box whole = vm::bounds_in(scene, holder, holder);
  for (Picture* part : styled_pictures(scene, holder, false)) {
    if (!keeps_paint(*part, paint))
      row.access.set(*part,
                     carried(paint, whole, vm::to_transform(vm::placement_in(holder, *part))));
  }
}

/// How many of its first members are known to have the setting already.
std::size_t count_styled(vm::Scene& scene, Picture& holder, const vm::Attribute& row,
                         const vm::Setting& setting) {
  const vm::List& members = holder.members();
  for (const Styling& last : scene.last_stylings) {
    const bool has_only_grown =
        last.holder == holder.id && members.items.size() >= last.members &&
        members.revision - last.revision == members.items.size() - last.members &&
        members.items[last.members - 1].as<Picture>().id == last.last_member;
    if (has_only_grown && last.attribute == &row && vm::is_same(last.setting, setting))
      return last.members;
  }
  return 0;
}

/// Each member is set as if by itself, so that its own type's REPLACE runs and its LET ends.
void style_members(const Call& call, const vm::Attribute& row, const vm::Setting& setting) {
  constexpr std::size_t worth_noting = 32;
  constexpr std::size_t most_noted = 16;
  vm::Machine& machine = call.machine;
  vm::Scene& scene = machine.scene;
  Picture& holder = call.picture(0);
  vm::Reference& attribute = machine.attribute(std::string(row.word));
  const std::size_t styled = count_styled(scene, holder, row, setting);
  std::vector<Picture*> members =
      styled == 0 ? scene.reach(holder, Reach::Collections) : std::vector<Picture*>();
  for (std::size_t at = styled; styled > 0 && at < holder.items.size(); ++at)
    members.push_back(&holder.items[at].as<Picture>());
  if (styled > 0 && std::ranges::any_of(members, &Picture::is_collection))
    members = scene.reach(holder, Reach::Collections);
  bool all_plain = true;
  for (Picture* member : members) {
    if (member == &holder) continue;
    all_plain = all_plain && !member->holds_members() && machine.plain_body(attribute, member);
    if (member->is_collection() || keeps_paint(*member, setting)) continue;
    machine.set(attribute, member, call[1]);
    member->styled_with_others = true;
  }
  const vm::List& all = holder.members();
  std::erase_if(scene.last_stylings, [&](const Styling& last) {
    return last.holder == holder.id && last.attribute == &row;
  });
  if (!all_plain || all.items.size() < worth_noting || scene.last_stylings.size() == most_noted ||
      std::holds_alternative<Picture*>(setting))
    return;
  scene.last_stylings.push_back({holder.id, &row, setting, all.items.size(),
                                 all.items.back().as<Picture>().id, all.revision});
}

void note_given(Picture& group, const vm::Attribute& row) {
  const std::string& given = vm::settings(group.style.finish).given_styles;
  if (!lang::is_one_of(row.word, given))
    vm::change_setting(group.style.finish, &vm::Finish::given_styles,
                       fmt::format("{} {}", given, row.word));
}

void set_still_style(const Call& call, const vm::Attribute& row) {
  vm::Scene& scene = call.machine.scene;
  Picture& picture = call.picture(0);
  const vm::Setting setting = to_setting(row, call[1]);
  scene.restyle(picture, row, setting);
  if (!picture.holds_members() || (row.of_whole && picture.is_group())) return;
  if (scene.needs_survey && picture.is_group() && picture.lineage->base) note_given(picture, row);
  style_members(call, row, setting);
  const auto* paint = std::get_if<Paint>(&setting);
  const auto* group = picture.to<vm::Group>();
  if (!paint || !paint->gradient || !group) return;
  if (group->is_one_surface() || vm::settings(picture.style.finish).tiled ||
      paint->gradient->shading) {
    spread_gradient(scene, picture, row, *paint);
    scene.last_stylings.clear();
  }
}

}  // namespace

std::vector<Picture*> styled_pictures(vm::Scene& scene, Picture& picture, bool of_whole) {
  if (of_whole && picture.is_group()) return {&picture};
  std::vector<Picture*> pictures =
      scene.reach(picture, of_whole ? Reach::Collections : Reach::Groups);
  std::erase_if(pictures, [&](const Picture* each) { return !takes_style(*each, of_whole); });
  return pictures;
}

Picture* first_styled(vm::Scene& scene, Picture& picture, bool of_whole) {
  return takes_style(picture, of_whole)
             ? &picture
             : first_within(picture, of_whole, nullptr, scene.new_walk());
}

void set_style(const Call& call, const vm::Attribute& row) {
  const auto* shader = call[1].to<vm::GradientObject>();
  const bool is_colour = call[1].is_colour() || call[1].to<vm::Text>();
  if (row.takes_shader && !call[1].is_none() &&
      (shader ? !shader->gradient->shading
              : !is_colour || vm::to_paint(call[1], row.word).visible()))
    vm::fail_kind(call[1], row.word, "a shader, or NONE",
                  "write BLOOM() with its brackets, FILTERS([BLOOM(), GRAIN()]) for several, or "
                  "SHADER(@f) for a function");
  if (row.takes_shader && &call.picture(0) == &call.machine.scene.camera())
    vm::fail("the CAMERA has no FILTER", "give it to the SCREEN, or to a group");
  const Shader* own =
      shader && !row.takes_shader ? shader->gradient->shading.shader.get() : nullptr;
  if (own &&
      !std::ranges::all_of(own->textures, [](const auto& each) { return each.image != nullptr; }))
    vm::fail(fmt::format("this shader reads UNFILTERED, so it cannot be a {}", row.word),
             "make it the picture's FILTER");
  if (!shader || shader->maker.is_none()) return set_still_style(call, row);
  // A shader follows what it reads by a LET, unless it is one that is setting it.
  vm::Machine& machine = call.machine;
  std::array still{call[0], Value(&machine.heap.make<vm::GradientObject>(shader->gradient))};
  set_still_style({machine, still, call.word}, row);
  if (std::ranges::none_of(call.picture(0).bindings, &vm::Binding::writing))
    machine.apply(shader->follower,
                  {call[0], text_value(call, std::string(row.word)), shader->maker});
}

}  // namespace appl::stdlib
