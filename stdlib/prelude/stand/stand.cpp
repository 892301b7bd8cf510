// The animation stand: the camera, its shutter, and the cut between scenes.
#include "runtime/frame/path.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/natives/library.hpp"
#include "stdlib/prelude/pictures/drawn.hpp"

namespace appl::stdlib {
namespace {

double screen_width(const Call& call) {
  const CanvasSize size = call.machine.film.size();
  return 2.0 * size.width / size.height;
}

Picture& camera(const Call& call) {
  if (&call.picture(0) != &call.machine.scene.camera())
    vm::fail_kind(call[0], call.word, "the CAMERA", "other pictures have a SCALE");
  return call.picture(0);
}

/// Scenes that are shorter than their transitions would hold ever more of those before them.
void drop_distant_scenes(vm::Scene& scene) {
  constexpr std::ptrdiff_t most_scenes = 4;
  for (const Value member : scene.screen().members().items) {
    auto& picture = member.as<Picture>();
    const auto* old = picture.to<Drawn>();
    if (old && std::ranges::count_if(old->nodes, &Node::is_background) >= most_scenes)
      picture.change<Drawn>().nodes.clear();
  }
}

/// What the camera sees now, with the background.
std::vector<Node> photograph(const Call& call) {
  vm::Machine& machine = call.machine;
  machine.bindings.refresh_screen();
  drop_distant_scenes(machine.scene);
  machine.unfolding.update();
  vm::Detail detail(machine.scene);
  std::vector<Node> nodes = vm::capture(detail, machine.scene.screen());
  const Point corner{screen_width(call) / 2, 1};
  nodes.insert(nodes.begin(),
               {.is_background = true,
                .path = std::make_shared<const Path>(box_path({corner * -1, corner})),
                .fill = {machine.film.background}});
  return nodes;
}

/// The library's behaviours only rest, and go on if their pictures are shown again.
void end_other_strands(vm::Agenda& agenda) {
  std::vector<vm::Strand*> strands = agenda.strands_of(lang::no_id, false);
  std::ranges::copy(agenda.hooks(), std::back_inserter(strands));
  for (vm::Strand* strand : strands) {
    strand->awaits_show = strand->duty != vm::Strand::Duty::Script;
    if (strand->awaits_show) continue;
    const vm::Strand* own = &agenda.current();
    while (own && own != strand) own = own->parent;
    if (!own) agenda.deactivate(*strand);
  }
}

/// Gives a picture of the scene that it ends, which is all that it leaves on the screen.
Value cut(const Call& call) {
  vm::Machine& machine = call.machine;
  vm::Scene& scene = machine.scene;
  const std::string& name = vm::to_text(call[0], "SCENE");
  Picture& old = scene.make(Drawn(photograph(call)));
  machine.film.scenes.push_back({name, machine.agenda.frames_made() + 1});
  machine.film.shutter.forget();
  end_other_strands(machine.agenda);

  Picture& screen = scene.screen();
  while (!screen.members().items.empty()) scene.take(screen, screen.items.size() - 1);
  scene.camera().bindings.clear();
  scene.camera().set_origin(&scene.system_origin());
  scene.camera().place() = {};
  old.set_origin(&scene.camera());
  old.style.layer = std::numeric_limits<float>::max();
  scene.put(screen, old);
  return &old;
}

void end_slide(const Call& call) {
  std::vector<std::int64_t>& ends = call.machine.film.slide_ends;
  const std::int64_t frame = call.machine.agenda.frames_made() + extent(call, 0);
  if (frame > (ends.empty() ? 0 : ends.back())) ends.push_back(frame);
}

}  // namespace

void install_stand(Library& library) {
  library.function("CAMERA", [](const Call& call) -> Value { return &call.machine.scene.camera(); })
      .gives(Kind::Picture);
  library.function("SCREENWIDTH", screen_width).gives(Kind::Number);
  library
      .attribute("ZOOM of P.0", [](const Call& call) { return 1 / camera(call).placement().scale; })
      .gives(Kind::Number)
      .reads(vm::Turn)
      .writes(vm::Size)
      .set_by([](const Call& call) {
        if (call.finite(1) <= 0) vm::fail_kind(call[1], call.word, "a number above 0");
        // The square of a length must still be a number.
        if (call.finite(1) > 1e100) vm::fail_kind(call[1], call.word, "a number up to 1e100");
        vm::set_scale(call.machine.scene, camera(call), 1 / call.finite(1));
      });
  library.command("MOTIONBLUR share", [](const Call& call) {
    if (extent(call, 0) > 1) vm::fail_kind(call[0], call.word, "a share of a frame, from 0 to 1");
    vm::Shutter& shutter = call.machine.film.shutter;
    if (std::exchange(shutter.open, extent(call, 0)) == 0) shutter.forget();
  });
  library.command("_ENDSLIDE after frames", end_slide);
  library
      .function("_MAYHEAR()",
                [](const Call& call) { return Value::truth(call.machine.devices.may_change()); })
      .gives(Kind::Truth);
  library.function("_CUT(name)", cut).gives(Kind::Picture);
}

}  // namespace appl::stdlib
