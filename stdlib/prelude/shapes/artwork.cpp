// Pictures of drawings that were made elsewhere, such as SVG.
#include <fmt/ranges.h>

#include <filesystem>

#include "runtime/frame/extent.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/prelude/shapes/members.hpp"
#include "stdlib/prelude/shapes/path.hpp"
#include "stdlib/prelude/shapes/photo.hpp"

namespace appl::stdlib {
namespace {

using Part = Artwork::Part;
using vm::Finish;

Box bounds_of(const Part& part) {
  if (const auto& outline = part.outline ? part.outline : part.look.path) return bounds(*outline);
  Box box;
  for (const Part& member : part.members) box.include(bounds_of(member));
  const Box seen = part.clip.empty() ? box : overlap(box, bounds_of(part.clip[0]));
  return seen.empty() ? box : seen;
}

/// What makes an image of its own proportions, 2 high, fit its four corners.
vm::Placement placement_of_image(const Node& look, Point at) {
  const std::vector<Point>& corners = look.path->points;
  const CanvasSize size = look.image->size;
  const Point across = (corners[1] - corners[0]) * (0.5 * size.height / size.width);
  const Point up = (corners[3] - corners[0]) * 0.5;
  const Transform whole{across.x, across.y, up.x, up.y};
  if (determinant(whole) > 0 && keeps_shape(whole))
    return {at, std::atan2(across.y, across.x), length(across)};
  return {.at = at, .matrix = whole};
}

void paint(vm::Style& style, const Part& part, const Transform& change) {
  const Node& look = part.look;
  style.fill = carried(look.fill, {}, change);
  style.stroke = carried(look.stroke, {}, change);
  vm::change_setting(style.finish, &Finish::even_odd, look.even_odd);
  vm::change_setting(style.finish, &Finish::fill_ink, part.fill_ink);
  vm::change_setting(style.finish, &Finish::stroke_ink, part.stroke_ink);
  if (!look.stroke.visible()) return;
  style.thickness = look.thickness;
  style.pen = look.pen;
}

void finish(vm::Style& style, const Part& part) {
  Finish made = vm::settings(style.finish);
  made.blend = part.effects.blend;
  made.blur = part.effects.blur;
  made.blur_angle = part.effects.blur_angle;
  made.blur_across = part.effects.blur_across;
  made.tiled = part.effects.tiled;
  made.isolated = part.effects.isolated;
  made.matte_by_luminance = part.effects.by_luminance;
  made.cropped = !part.clip.empty();
  if (part.shadow) {
    made.shadow = part.shadow->colour;
    made.shadow_offset = part.shadow->offset;
    made.shadow_blur = part.shadow->blur;
  }
  if (made != Finish{}) style.finish = std::make_shared<const Finish>(std::move(made));
  style.opacity = part.look.opacity;
}

/// Makes a picture for each part, placed at the centre of its bounds, so that it turns about that.
struct Builder {
  vm::Scene& scene;

  /// `at` is the picture's place in the whole.
  void fill(Picture& picture, Point at, const Part& part) const {
    finish(picture.style, part);
    for (const Part& member : part.members) {
      const Point centre = bounds_of(member).centre();
      Picture& made = add_member(scene, picture, content_for(member, centre), centre - at);
      if (!member.name.empty() && !picture.find_key(member.name))
        picture.set_key(scene.heap, picture.items.size() - 1, member.name);
      if (member.look.image) {
        add_image(made, centre, member);
        continue;
      }
      if (member.look.path) paint(made.style, member, shift_by(centre * -1));
      fill(made, centre, member);
    }
    picture.clip = cut_for(picture, at, part.clip);
    picture.matte = cut_for(picture, at, part.matte);
  }

  /// It has a group of its own, so that its turn and scale leave its clip and shadow alone.
  void add_image(Picture& holder, Point at, const Part& part) const {
    Picture& image = add_member(scene, holder, make_photo(part.look.image), {});
    image.place() = placement_of_image(part.look, {});
    image.style.fill = part.look.fill;
    fill(holder, at, part);
  }

  Picture* cut_for(Picture& picture, Point at, const std::vector<Part>& cut) const {
    if (cut.empty()) return nullptr;
    Picture& group = scene.make(vm::Group{});
    group.set_origin(&picture);
    fill(group, at, cut[0]);
    return &group;
  }

  static std::unique_ptr<vm::Content> content_for(const Part& part, Point centre) {
    if (!part.look.path || part.look.image) return vm::make_content<vm::Group>();
    return std::make_unique<Freeform>(transformed(*part.look.path, shift_by(centre * -1)));
  }
};

/// `name` is that of its file, or "" if the script holds it.
Value new_svg(const Call& call, const std::string& name, const std::string& content) {
  vm::Scene& scene = call.machine.scene;
  const auto read_beside = [&](const std::string& other) {
    return read_input(call, (std::filesystem::path(name).parent_path() / other).string());
  };
  const Artwork artwork =
      call.machine.host.import_svg({content, scene.theme.drawing_ink, read_beside});
  if (!artwork.unsupported.empty())
    call.machine.warn(
        fmt::format("{} has what APPL cannot show: {}", name.empty() ? "this SVG" : name,
                    fmt::join(artwork.unsupported, ", ")),
        "turn those into paths in a drawing program, or export a PNG for NEWIMAGE");
  Picture& picture = scene.make_in(call.machine.context(), vm::Group{}, call.point(2));
  scene.tag(picture, vm::BuiltInType::Svg);
  Builder{scene}.fill(picture, {}, artwork.whole);
  return &picture;
}

}  // namespace

void install_svg(Library& library) {
  library
      .maker("NEWSVG P.0 as text at x,y = 0,0",
             [](const Call& call) { return new_svg(call, "", call.text(1)); })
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
