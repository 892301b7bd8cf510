// EVERYFRAMEs, and the behaviours of pictures.
#include "runtime/vm/machine.hpp"

namespace appl::vm {
namespace {

/// By its module and text, since one that has been restored was compiled again.
std::pair<lang::UnitId, std::string_view> identity_of(const Closure& action) {
  const lang::Span source = action.code.program.source;
  return {source.file->unit, source.text()};
}

}  // namespace

Strand& Agenda::add_hook(Closure& action, Picture* during) {
  auto& hook = machine_.heap.make<Strand>();
  hook.become_hook(action, during, machine_.context());
  hook.origin = machine_.activation().span();
  hook.of_library = hook.origin.file != nullptr && hook.origin.file->library;
  if (hook.of_library) {
    // What goes wrong in it is then shown at the user's line that set it going.
    lang::Diagnostic place;
    machine_.locate(place, *current_);
    hook.origin = place.span;
  }
  adopt_hook(hook);
  return hook;
}

void Agenda::adopt_hook(Strand& hook) {
  hook.serial = ++hooks_made_;
  hooks_.push_back(&hook);
  if (hook.during) hook.during->behaviours.push_back(&hook);
}

void Agenda::give_behaviour(Picture& picture, Strand::Duty duty, Closure& action) {
  for (Object* behaviour : picture.behaviours) {
    auto& hook = static_cast<Strand&>(*behaviour);
    if (hook.duty != duty || identity_of(*hook.hook) != identity_of(action)) continue;
    hook.awaits_show = hook.rests = false;
    return;
  }
  add_hook(action, &picture).duty = duty;
}

bool Agenda::is_resting(const Strand& hook) const {
  if (!hook.during) return false;
  return hook.awaits_show ? !machine_.scene.is_on_show(*hook.during)
                          : machine_.scene.is_gone(*hook.during);
}

std::optional<Engine::Status> Agenda::run_hooks() {
  while (late_cursor_ < hooks_.size() || hook_cursor_ < hooks_.size()) {
    const bool midway = late_cursor_ < hooks_.size() && hooks_[late_cursor_]->is_late() &&
                        !hooks_[late_cursor_]->calls.empty();
    const bool late = midway || hook_cursor_ == hooks_.size();
    std::size_t& cursor = late ? late_cursor_ : hook_cursor_;
    Strand& hook = *hooks_[cursor];
    if (hook.is_late() == late && hook.state == State::Hook) {
      if (hook.duty == Strand::Duty::Script && hook.is_done()) end(hook);
      hook.rests = is_resting(hook) && hook.calls.empty();
      hook.awaits_show = hook.awaits_show && hook.rests;
      if (hook.state == State::Hook && !hook.rests && hook.suspended_at == 0 &&
          hook.hold == Strand::Hold::None) {
        eventful_ = true;
        if (hook.calls.empty()) machine_.enter(hook, *hook.hook, 0, 0);
        if (const std::optional<Engine::Status> status = run(hook)) return status;
      }
    }
    ++cursor;
  }
  return std::nullopt;
}

void Agenda::redraw(Picture& picture) {
  std::vector<Picture*> pictures = machine_.scene.reach(picture, Scene::Reach::Groups);
  std::unordered_set<const Picture*> followed;
  for (std::size_t at = 0; at < pictures.size(); ++at) {
    for (Object* behaviour : std::vector(pictures[at]->behaviours)) {
      const auto& hook = static_cast<Strand&>(*behaviour);
      if (hook.duty == Strand::Duty::Redraws && hook.calls.empty()) machine_.apply(hook.hook, {});
    }
    for (Picture* linked : pictures[at]->content().links()) {
      if (followed.insert(linked).second)
        std::ranges::copy(machine_.scene.reach(*linked, Scene::Reach::Groups),
                          std::back_inserter(pictures));
    }
  }
}

void Agenda::forget_unmarked() {
  const auto is_garbage = [](const Strand* hook) { return !hook->marked; };
  for (std::size_t* cursor : {&hook_cursor_, &late_cursor_})
    *cursor -= std::ranges::count_if(std::span(hooks_).first(std::min(*cursor, hooks_.size())),
                                     is_garbage);
  std::erase_if(hooks_, is_garbage);
}

}  // namespace appl::vm
