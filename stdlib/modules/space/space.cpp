// Spaces and lights, and the styles that only they heed.
#include <numbers>

#include "runtime/frame/lens.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/picture/shape_nodes.hpp"
#include "stdlib/modules/space/solid.hpp"
#include "stdlib/modules/space/staging.hpp"

namespace appl::stdlib {
namespace {

using vm::field;
using vm::Finish;

template <auto member>
vm::Access of_view() {
  using Field = std::remove_cvref_t<decltype(View{}.*member)>;
  return {
      [](const Picture& picture) -> vm::Setting { return picture.to<World>()->own_view.*member; },
      [](Picture& picture, vm::Setting setting) {
        picture.change<World>().own_view.*member = std::get<Field>(setting);
      },
      View{}.*member};
}

std::vector<vm::Attribute> deep_styles() {
  return {
      {.key = "z", .access = field<&vm::Stance::z>(), .of_whole = true, .writes = vm::Deep},
      {.key = "tilt", .access = field<&vm::Stance::tilt>(), .of_whole = true, .writes = vm::Tilt},
      {.word = "SCALEZ",
       .key = "scaleZ",
       .access = field<&vm::Stance::scale_z>(),
       .of_whole = true,
       .help = "A factor along a picture's own z, as SCALEX is along its x."},
      {.word = "FACING",
       .key = "facing",
       .access = field<&vm::Stance::faces_eye>(),
       .of_whole = true,
       .help = "Whether a picture turns to face the eye, as a label should. It is FALSE at first."},
      {.word = "FIXEDTHICKNESS",
       .key = "fixedThickness",
       .access = field<&Finish::fixed_thickness>(),
       .help = "Whether a stroke is equally thick at any distance. It is FALSE at first."},
      {.word = "SHADING",
       .key = "shading",
       .access = vm::choice<&Finish::shading>(),
       .choices = "smooth flat none",
       .help =
           "How a solid is lit: 'smooth', as at first; 'flat', which shows each face; or 'none'."},
      {.word = "SHINE",
       .key = "shine",
       .access = field<&Finish::shine>(),
       .least = 0,
       .stops = true,
       .help = "How bright a solid's highlights are. It starts as 0.25, and 0 is matt."},
      {.word = "REUSE",
       .key = "reuse",
       .access = field<&Finish::is_reused>(),
       .of_whole = true,
       .needs_survey = true,
       .help = "Whether a flat picture in a space keeps its pixels from frame to frame, which is "
               "quicker "
               "for\nsmall text and a little less sharp. On a space, it is for all the costly "
               "ones. It is FALSE at first."},
      {.word = "EDGEMODE",
       .key = "edges",
       .access = vm::choice<&Finish::is_outlined>(),
       .choices = "grid outline",
       .help = "What a solid's STROKE draws: its 'grid' and its edges, as at first, or its "
               "'outline',\nwhich is its silhouette and its sharp edges."}};
}

Value to_screen(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  call.machine.bindings.refresh(call.picture(0), vm::Geometry);
  const Point seen = Lens(content_of<World>(call).own_view).image_of(call.triple(1));
  const Point place =
      vm::to_transform(vm::placement_in(call.picture(0), scene.system_origin()))(seen);
  return vm::make_pair(scene.heap, {without_speck(place.x, 1), without_speck(place.y, 1)});
}

Value new_light(const Call& call, Triple place, bool is_distant) {
  if (is_distant && place == Triple{})
    vm::fail("a light cannot shine from 0,0,0, which is no direction",
             "for a light that is there, write `at`");
  Lamp lamp;
  lamp.is_distant = is_distant;
  Picture& made = call.machine.scene.make_in(call.machine.context(), lamp, {place.x, place.y});
  made.set_stance({.z = place.z});
  return &made;
}

}  // namespace

const vm::ContentKind& World::description() {
  static const vm::ContentKind kind{
      .name = "space",
      .type = vm::BuiltInType::Group,
      .make = vm::make_content<World>,
      .attributes =
          {{.word = "EYE",
            .key = "eye",
            .access = of_view<&View::eye>(),
            .writes = vm::Outline,
            .help = "The place from which a space is seen. It starts as [0, 0, 4]."},
           {.word = "TARGET",
            .key = "target",
            .access = of_view<&View::target>(),
            .writes = vm::Outline,
            .help = "The place that a space's eye looks at. It starts as [0, 0, 0]."},
           {.word = "FIELDOFVIEW",
            .key = "field",
            .access = of_view<&View::field>(),
            .least = 1e-4,
            .most = 3.1,
            .wanted = "an angle above 0 and below 178deg",
            .writes = vm::Outline,
            .help = "The angle from the bottom of the screen to its top. It starts as about 28deg, "
                    "at which\na flat picture at a Z of 0 looks as it does outside a space."},
           {.word = "ROLL",
            .key = "roll",
            .access = of_view<&View::roll>(),
            .writes = vm::Outline,
            .help = "How far a space's eye leans to its left."},
           {.word = "PERSPECTIVE",
            .key = "perspective",
            .access = of_view<&View::perspective>(),
            .least = 0,
            .most = 1,
            .stops = true,
            .writes = vm::Outline,
            .help = "How much smaller things look with distance: from 1, as at first, to 0, which "
                    "is an\northographic view. What is at the TARGET keeps its size."},
           {.word = "AMBIENT",
            .key = "ambient",
            .access = field<&World::ambient>(),
            .least = 0,
            .stops = true,
            .help = "The light that reaches every face in a space, where 1 is full. It starts as "
                    "0.14."},
           {.word = "FOG",
            .key = "fog",
            .access = field<&World::fog>(),
            .least = 0,
            .stops = true,
            .help =
                "How thick a space's air is. At a distance d, EXP(-FOG*d) of a colour is left."},
           {.word = "FOGCOLOUR",
            .key = "fogColour",
            .access = field<&World::fog_colour>(),
            .help = "What things fade into in the FOG. With 'none', as at first, it is whatever is "
                    "behind the space."},
           {.word = "SHADOWS",
            .key = "shadows",
            .access = field<&World::has_shadows>(),
            .help = "Whether a space's solids cast shadows on each other, which is FALSE at first. "
                    "If it is\nTRUE, make it FALSE for any light that should cast none."},
           {.word = "XRAY",
            .key = "xray",
            .access = vm::choice<&World::xray>(),
            .choices = "none facets orders",
            .help =
                "Shows how a space is drawn. 'facets' colours each face, and 'orders' colours each "
                "card: green\nif it is reused, blue if shifted, yellow if warped and red if drawn "
                "afresh. It starts as 'none'."}},
      .own_types = "SPACE"};
  return kind;
}

std::shared_ptr<const Path> World::outline(vm::Scene& scene, Picture& picture) {
  const Lens lens(own_view);
  std::vector<Point> points;
  for (Picture* member : vm::drawn_by(scene, picture))
    vm::for_each_corner(scene, *member, picture,
                        [&](Triple corner) { points.push_back(lens.image_of(corner)); });
  return hull_of(std::move(points));
}

void World::capture(vm::Capturer& capturer, Picture& picture, const vm::Placement& placed,
                    float opacity) {
  capturer.add_stretched(placed, [&] {
    capturer.nodes.push_back(
        showing({vm::id_of(picture, vm::Piece::Body), to_similarity(placed), opacity},
                staged(capturer.detail(), picture, capturer.own_gauge(picture))));
  });
}

const vm::ContentKind& Lamp::description() {
  static const vm::ContentKind kind{
      .name = "light",
      .type = vm::BuiltInType::Path,
      .make = vm::make_content<Lamp>,
      .attributes = {{.key = "distant", .access = field<&Lamp::is_distant>()},
                     {.word = "SHADOWS", .key = "shadows", .access = field<&Lamp::casts>()},
                     {.word = "FALLOFF",
                      .key = "falloff",
                      .access = field<&Lamp::falloff>(),
                      .least = 0,
                      .stops = true,
                      .help = "How a light that is at a place fades: at a distance d it gives 1/(1 "
                              "+ FALLOFF*d^2).\nIt starts as 0."}},
      .is_all_rows = true,
      .own_types = "LIGHT"};
  return kind;
}

void install_space(Library& library) {
  static const std::vector<vm::Attribute> styles = deep_styles();
  for (const vm::Attribute& row : styles) library.style(row);
  library.kind(World::description());
  library.kind(Lamp::description());
  library
      .maker("NEWSPACE P.0 at x,y = 0,0",
             [](const Call& call) -> Value {
               return &call.machine.scene.make_in(call.machine.context(), World(), call.point(1));
             })
      .constructs()
      .help(
          "Makes a group with an eye, in which pictures have three dimensions. From outside it "
          "is\none flat picture.");
  library
      .maker("NEWLIGHT P.0 from x,y,z",
             [](const Call& call) { return new_light(call, call.triple(1), true); })
      .constructs()
      .help(
          "Makes a light that shines from far off in a direction. Its FILL is its colour, and its "
          "I\nits strength. A space with any light loses those that it started with.");
  library
      .maker("NEWLIGHT P.0 at x,y,z",
             [](const Call& call) { return new_light(call, call.triple(1), false); })
      .constructs()
      .help("Makes a light that shines every way from a place.");
  library.function("TOSCREEN(SPACE.0, x, y, z)", to_screen)
      .gives(Kind::Aggregate)
      .help("The pair on the screen at which a space shows a place.");
  library
      .function(
          "_ORBITED(P.0, round, upward)",
          [](const Call& call) {
            return vm::make_triple(
                call.machine.heap,
                orbited(content_of<World>(call).own_view, call.finite(1), call.finite(2)).eye);
          })
      .gives(Kind::Aggregate);
  library
      .function("_SPACEOF(P.0)",
                [](const Call& call) -> Value {
                  return vm::space_round(call.machine.scene, call.picture(0));
                })
      .gives(Kind::Picture);
}

}  // namespace appl::stdlib
