#include "stdlib/prelude/changes/surprises.hpp"

namespace appl::stdlib {
namespace {

/// The count of frames when it came into view, if it is in view.
std::optional<std::int64_t> seen_since(vm::Scene& scene, Picture& picture) {
  std::int64_t since = 0;
  for (const Picture* each = &picture; each; each = each->group) {
    const vm::Style& style = each->style;
    if (each->hidden || style.opacity <= 0 || style.drawn <= 0 ||
        style.trim_end <= style.trim_start || each->placement().scale == 0)
      return std::nullopt;
    since = std::max(since, each->shown_at);
  }
  return scene.is_on_show(picture) ? std::optional(since) : std::nullopt;
}

/// Only its first entrance counts, since a later one is surely meant to repeat it.
void check_entrance(const Call& call) {
  vm::Machine& machine = call.machine;
  vm::Scene& scene = machine.scene;
  std::int64_t since = machine.agenda.frames_made();
  for (Picture* part : styled_pictures(scene, call.picture(0), true)) {
    if (!std::exchange(part->brought_on, true) && part->shown_at < since)
      since = std::min(since, seen_since(scene, *part).value_or(since));
  }
  for (Picture* member : scene.reach(call.picture(0), vm::Scene::Reach::Groups))
    member->brought_on = true;
  if (since == machine.agenda.frames_made() || scene.is_built_in(call.picture(0))) return;
  machine.warn_here(fmt::format("this picture is on the screen before its {}", call.text(1)),
                    fmt::format("it has shown since frame {}. HIDE it when it is made, or make it "
                                "here, as in {} NEWTEXT P.title as 'Hello'",
                                since + 1, call.text(1)));
}

/// As the master of an instance is, or a clip, though they are hidden.
bool is_seen_through_others(vm::Scene& scene, Picture& picture) {
  const std::vector<Picture*> holders = scene.holders_of(picture);
  const auto holds_it = [&](const Picture* other) {
    return std::ranges::count(holders, other) > 0;
  };
  return std::ranges::any_of(scene.reach(scene.screen(), vm::Scene::Reach::Groups),
                             [&](Picture* each) {
                               return holds_it(each->clip) || holds_it(each->matte) ||
                                      std::ranges::any_of(each->content().links(), holds_it);
                             });
}

}  // namespace

void warn_if_unseen(vm::Machine& machine, Picture& picture) {
  vm::Scene& scene = machine.scene;
  const auto is_shown = [&](Picture* part) {
    for (const Picture* each = part; each; each = each->group) {
      if (each->hidden) return false;
    }
    return true;
  };
  if (std::ranges::any_of(styled_pictures(scene, picture, true), is_shown) ||
      is_seen_through_others(scene, picture))
    return;
  machine.warn_here("this picture is hidden, so its MORPH will not be seen",
                    "SHOW it first; a copy of a hidden picture is hidden too");
}

void install_surprises(Library& library) { library.command("_ENTER P.0 by word", check_entrance); }

}  // namespace appl::stdlib
