// The attributes that decide how much of a picture is drawn, by how large it looks.
#include "runtime/picture/detail.hpp"

#include "lang/source/spelling.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

using vm::Finish;

std::vector<vm::Attribute> detail_styles() {
  const auto role = [](const char* key, vm::Access access) {
    return vm::Attribute{.key = key,
                         .access = std::move(access),
                         .least = 0,
                         .most = 0x1p53,
                         .of_whole = true,
                         .is_role = true,
                         .needs_survey = true};
  };
  return {{.word = "CUTOFF",
           .key = "cutoff",
           .access = vm::field<&Finish::cutoff>(),
           .least = 0,
           .stops = true,
           .of_whole = true,
           .help = R"(
  The size in pixels below which a picture, or any part of it, is left out. It
  begins to fade at twice that. One that has not been given a CUTOFF has that
  of its group, or of the CAMERA, which starts as 0.05.
    CUTOFF of CAMERA = 4
    NEWSTAR P.star
    ANIMATE ZOOM of CAMERA to 0.01)"},
          role("standIn", vm::field<&Finish::stand_in>()),
          role("partsSeed", vm::field<&Finish::parts_seed>()),
          {.key = "parts",
           .access = vm::choice<&Finish::parts>(),
           .choices = "unmade made kept",
           .of_whole = true},
          role("givenStyles", vm::field<&Finish::given_styles>()),
          role("madePart", vm::field<&Finish::is_made_part>())};
}

void set_stand_in(const Call& call) {
  vm::Machine& machine = call.machine;
  const double pixels = std::min(extent(call, 1), 0x1p53);
  machine.scene.needs_survey = true;
  for (Picture* each : styled_pictures(machine.scene, call.picture(0), true)) {
    vm::change_setting(each->style.finish, &Finish::stand_in, pixels);
    if (vm::settings(each->style.finish).parts_seed == 0)
      vm::change_setting(each->style.finish, &Finish::parts_seed, machine.unfolding.next_seed());
  }
}

/// New parts take the styles that went to their group's members before they were there.
void pass_on_styles(const Call& call) {
  vm::Machine& machine = call.machine;
  Picture& group = call.picture(0);
  const std::string given = vm::settings(group.style.finish).given_styles;
  for (const vm::Attribute* row : machine.scene.styles) {
    if (row->word.empty() || !lang::is_one_of(row->word, given)) continue;
    const Value value = to_value(machine.heap, *row, row->access.get(group));
    for (auto at = static_cast<std::size_t>(extent(call, 1)); at < group.members().items.size();
         ++at)
      machine.set(machine.attribute(std::string(row->word)), group.items[at], value);
  }
}

Value pixel_size(const Call& call) {
  vm::Machine& machine = call.machine;
  vm::Scene& scene = machine.scene;
  machine.bindings.refresh(scene.camera(), vm::Geometry);
  Picture& picture = call.picture(0);
  const std::vector<Picture*> parts = styled_pictures(scene, picture, true);
  if (parts.empty()) return 0.0;
  Picture& frame = vm::coordinates_of(scene, *parts[0]);
  vm::Sizer sizer(scene);
  Ball ball;
  for (Picture* part : parts) ball.include(sizer.ball_of(*part, frame));
  if (ball.radius == Box::far) {
    const Extent whole = vm::extent_in(scene, picture, frame);
    ball = {whole.centre(), norm(whole.size()) / 2};
  }
  vm::Gauge gauge = vm::gauge_for(scene, frame);
  if (frame.is_space()) gauge = gauge.through(*frame.content().view());
  return ball.empty() ? 0 : gauge.pixels_across(ball);
}

}  // namespace

void install_detail(Library& library) {
  static const std::vector<vm::Attribute> styles = detail_styles();
  for (const vm::Attribute& row : styles) library.style(row);
  library
      .attribute("STANDIN of P.0",
                 [](const Call& call) {
                   const Picture* first = first_styled(call.machine.scene, call.picture(0), true);
                   return first ? vm::settings(first->style.finish).stand_in : 0;
                 })
      .gives(Kind::Number)
      .set_by(set_stand_in);
  library.command("_PASSON P.0 after count", pass_on_styles);
  library.attribute("PIXELSIZE of P.0", pixel_size).gives(Kind::Number).reads(vm::Geometry);
}

}  // namespace appl::stdlib
