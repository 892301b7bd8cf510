// Holding, showing and measuring from: what all pictures have in common.
#include "runtime/picture/depth.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/elements.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

using vm::Context;

void set_context(const Call& call, Picture* holder, Picture* origin, Context* below) {
  call.machine.activation().context = &call.machine.heap.make<Context>(holder, origin, below);
}

Value new_picture(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  Picture& made = scene.make_in(call.machine.context(), vm::Collection{});
  if (!call.given(1)) return &made;
  Picture& given = call.picture(1);
  if (!given.is_collection()) {
    scene.put(made, given);
    return &made;
  }
  for (const Value member : given.members().items.copy()) scene.put(made, member.as<Picture>());
  made.copy_keys(call.machine.heap, given);
  return &made;
}

Value new_group_of(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  Picture& given = call.picture(1);
  call.machine.bindings.refresh(given, vm::Geometry);
  const std::vector<Value> members =
      given.is_collection() ? given.members().items.copy() : std::vector{call[1]};
  const Context& context = call.machine.context();
  Picture& group = scene.make_in(context, vm::Group{},
                                 vm::bounds_in(scene, given, scene.origin_in(context)).centre());
  if (vm::space_round(scene, group))
    vm::set_z(scene, group, vm::extent_in(scene, given, *group.origin()).centre().z);
  for (const Value member : members) scene.put(group, member.as<Picture>());
  return &group;
}

void measure(const Call& call) {
  Picture& picture = call.picture(0);
  Picture& origin = call.picture(1);
  call.machine.bindings.refresh(picture, vm::Geometry);
  call.machine.bindings.refresh(origin, vm::Geometry);
  if (!picture.is_collection()) return vm::measure(picture, origin);
  const std::vector<Picture*> members =
      call.machine.scene.reach(picture, vm::Scene::Reach::Collections);
  const std::set<const Picture*> fellows(members.begin(), members.end());
  for (Picture* member : members) {
    if (member != &origin && !fellows.contains(member->origin())) vm::measure(*member, origin);
  }
}

void add_contexts(Library& library) {
  library.command("SETCONTEXT P.0", [](const Call& call) {
    if (!call.picture(0).holds_members())
      vm::fail_kind(call[0], call.word, "a picture that holds others",
                    "make one with NEWPIX or NEWGROUP");
    set_context(call, &call.picture(0), call.machine.context().origin, &call.machine.context());
  });
  library.command("RESTORECONTEXT", [](const Call& call) {
    const Context& context = call.machine.context();
    if (!context.below) vm::fail("there is no SETCONTEXT left to undo");
    set_context(call, context.below->holder, context.origin, context.below->below);
  });
  library.command("NOCONTEXT", [](const Call& call) {
    set_context(call, nullptr, call.machine.context().origin, &call.machine.scene.screen_context());
  });
  library.command("REMOVE P.0", [](const Call& call) {
    Picture* holder = call.machine.context().holder;
    const std::size_t position = holder ? vm::position_of(holder->members(), call[0]) : 0;
    if (position == 0)
      vm::fail("this picture is not in the current context",
               "DELETE takes a picture out of everything");
    call.machine.scene.take(*holder, position - 1);
  });
  const auto set_origin = [](const Call& call, Picture* origin) {
    set_context(call, call.machine.context().holder, origin, call.machine.context().below);
  };
  library.command("SETORIGIN P.0", [set_origin](const Call& call) {
    if (call.picture(0).is_placeless())
      vm::fail_kind(call[0], call.word, "a picture with a place of its own",
                    "use a point, a shape or a GROUP");
    set_origin(call, &call.picture(0));
  });
  library.command("NOORIGIN", [set_origin](const Call& call) { set_origin(call, nullptr); });
}

void add_visibility(Library& library) {
  const auto visible = [](const Call& call) {
    vm::Machine& machine = call.machine;
    if (machine.bindings.any() && call.word != "VISIBILITY")
      machine.bindings.before_reading(call[0], machine.attribute("VISIBILITY").family,
                                      vm::NoFacets);
    return machine.scene.is_visible(call.picture(0));
  };
  library.command("SHOW P.0", [](const Call& call) { call.machine.scene.show(call.picture(0)); })
      .keeps_points();
  library
      .command("HIDE P.0",
               [](const Call& call) { call.machine.scene.set_hidden(call.picture(0), true); })
      .keeps_points();
  library.state("P.0 VISIBLE", visible).keeps_points();
  library.state("P.0 HIDDEN", std::not_fn(visible)).keeps_points();
  for (const std::string word : {"VISIBLE", "HIDDEN"}) {
    library.function(word, [word](const Call& call) { return text_value(call, word); })
        .gives(Kind::Text);
  }
  library
      .attribute("VISIBILITY of P.0",
                 [visible](const Call& call) {
                   return text_value(call, visible(call) ? "VISIBLE" : "HIDDEN");
                 })
      .gives(Kind::Text)
      .keeps_points()
      .set_by([](const Call& call) {
        if (call.text(1) != "VISIBLE" && call.text(1) != "HIDDEN")
          vm::fail_kind(call[1], call.word, "VISIBLE or HIDDEN");
        call.machine.scene.set_hidden(call.picture(0), call.text(1) == "HIDDEN");
      });
}

}  // namespace

void install_pictures(Library& library) {
  library.kind(vm::Dot::description(), "NEWPT");
  library.kind(vm::Dot::description(), "NEWPOINT");
  library.kind(vm::Group::description(), "NEWGROUP");
  add_contexts(library);
  add_visibility(library);
  library.function("SCREEN", [](const Call& call) -> Value { return &call.machine.scene.screen(); })
      .gives(Kind::Picture);
  library
      .function("OVERLAY", [](const Call& call) -> Value { return &call.machine.scene.overlay(); })
      .gives(Kind::Picture);
  library
      .function("SYSTEMORIGIN",
                [](const Call& call) -> Value { return &call.machine.scene.system_origin(); })
      .gives(Kind::Picture);
  for (const std::string word : {"NEWPIX", "NEWPICTURE"})
    library.maker(word + " P.0 as P.members = []", new_picture).constructs();
  library
      .command("DELETE P.0",
               [](const Call& call) {
                 Picture& picture = call.picture(0);
                 if (call.machine.scene.is_built_in(picture)) {
                   vm::fail("SCREEN, OVERLAY, CAMERA, STYLUS and SYSTEMORIGIN cannot be deleted",
                            "to clear the screen, write FOREACH P.0 in SCREEN DO DELETE P.0");
                 }
                 vm::Scene::remove_everywhere(picture);
               })
      .keeps_points();
  library.maker("NEWGROUP P.0 as P.members", new_group_of).constructs();
  library.command("MEASURE P.0 relative to P.origin", measure).keeps_points();
  library
      .attribute("ORIGIN of P.0",
                 [](const Call& call) -> Value { return call.picture(0).origin(); })
      .gives(Kind::Picture)
      .keeps_points()
      .set_by(measure);
  library
      .attribute("PARENT of P.0", [](const Call& call) -> Value { return call.picture(0).parent; })
      .gives(Kind::Picture);
  library
      .attribute("TYPE of P.0",
                 [](const Call& call) { return text_value(call, call.picture(0).lineage->name); })
      .gives(Kind::Text)
      .keeps_points();
}

}  // namespace appl::stdlib
