// Pictures of drawings that were made elsewhere, such as SVG.
#include "stdlib/prelude/shapes/artwork.hpp"

#include <fmt/ranges.h>

#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"
#include "stdlib/prelude/shapes/path.hpp"

namespace appl::stdlib {
namespace {

using Part = Artwork::Part;

/// Makes a picture for each part, placed at the centre of its bounds, so that it turns about that.
struct Builder {
  vm::Scene& scene;
  Transform placed;  ///< From the artwork's coordinates to those of the whole picture.

  /// `at` is the picture's place in the whole.
  void finish(Picture& picture, Point at, const Part& part) const {
    picture.style.opacity = part.look.opacity;
    for (const Part& member : part.members) {
      const Point centre = placed(bounds_of(member).centre());
      Picture& made = add_member(scene, picture, shape_for(member, centre), centre - at);
      if (!member.name.empty() && !picture.find_key(member.name))
        picture.set_key(scene.heap, picture.items.size() - 1, member.name);
      if (member.look.path) style(made.style, member.look, shift_by(centre * -1) * placed);
      finish(made, centre, member);
    }
    for (const Part& clip : part.clip) {
      picture.clip = &scene.make(vm::Group{});
      picture.clip->set_origin(&picture);
      finish(*picture.clip, at, clip);
    }
  }

  [[nodiscard]] std::unique_ptr<vm::Content> shape_for(const Part& part, Point centre) const {
    if (!part.look.path) return vm::make_content<vm::Group>();
    auto path = std::make_shared<Path>();
    append(*path, *part.look.path, shift_by(centre * -1) * placed);
    return std::make_unique<Freeform>(std::move(path));
  }

  static void style(vm::Style& style, const Node& look, const Transform& change) {
    style.fill = carried(look.fill, {}, change);
    style.stroke = carried(look.stroke, {}, change);
    vm::change_setting(style.finish, &vm::Finish::even_odd, look.even_odd);
    if (!look.stroke.visible()) return;
    style.thickness = look.thickness;
    style.pen = look.pen;
  }
};

Value new_svg(const Call& call, const std::string& title, const std::string& content) {
  vm::Scene& scene = call.machine.scene;
  const Artwork artwork = call.machine.host.import_svg(content);
  if (!artwork.unsupported.empty())
    call.machine.warn(fmt::format("{} has what APPL cannot show: {}", title,
                                  fmt::join(artwork.unsupported, ", ")),
                      "turn those into paths in a drawing program, or export a PNG for NEWIMAGE");
  Picture& picture = scene.make_in(call.machine.context(), vm::Group{}, call.point(2));
  scene.tag(picture, vm::BuiltInType::Svg);
  add_parts(scene, picture, artwork.whole, {});
  return &picture;
}

}  // namespace

Box bounds_of(const Part& part) {
  Box box = part.look.path ? bounds(*part.look.path) : Box{};
  for (const Part& member : part.members) box.include(bounds_of(member));
  return box;
}

void add_parts(vm::Scene& scene, Picture& group, const Part& whole, const Transform& placed) {
  Builder{scene, placed}.finish(group, {}, whole);
}

void install_svg(Library& library) {
  library
      .maker("NEWSVG P.0 as text at x,y = 0,0",
             [](const Call& call) { return new_svg(call, "this SVG", call.text(1)); })
      .constructs();
  library
      .maker("NEWSVG P.0 from file at x,y = 0,0",
             [](const Call& call) {
               return with_file(call, 1, [&](const std::string& content) {
                 return new_svg(call, call.text(1), content);
               });
             })
      .constructs();
}

}  // namespace appl::stdlib
