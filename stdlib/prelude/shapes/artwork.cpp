// Pictures that are made elsewhere: images, SVG and formulas; and finding their parts.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lang/source/utf8.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/vm/elements.hpp"
#include "stdlib/prelude/lettering/lettering.hpp"

namespace appl::stdlib {
namespace {

using Part = Artwork::Part;
using vm::Group;

Box bounds_of(const Part& part) {
  Box box = part.look.path ? bounds(*part.look.path) : Box{};
  for (const Part& member : part.members) box.include(bounds_of(member));
  return box;
}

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
      picture.clip = &scene.make(Group{});
      picture.clip->origin = &picture;
      finish(*picture.clip, at, clip);
    }
  }

  [[nodiscard]] vm::Shape shape_for(const Part& part, Point centre) const {
    if (!part.look.path) return Group{};
    auto path = std::make_shared<Path>();
    scene.heap.charge(part.look.path->points.size() * sizeof(Point));
    append(*path, *part.look.path, shift_by(centre * -1) * placed);
    return vm::Freeform{path, part.symbol};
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

Value new_image(const Call& call) {
  return with_file(call, 1, [&](const std::string& content) -> Value {
    const std::shared_ptr<const Bitmap> image = call.machine.host.decode_image(content);
    call.machine.heap.charge(image->pixels.size() * sizeof(std::uint32_t));
    const vm::Rectangle shape{2.0 * image->size.width / image->size.height, 2, 0, image};
    return &call.machine.scene.make_in(call.machine.context(), shape, call.point(2));
  });
}

Value new_svg(const Call& call, const std::string& title, const std::string& content) {
  vm::Scene& scene = call.machine.scene;
  const Artwork artwork = call.machine.host.import_svg(content);
  if (!artwork.unsupported.empty())
    call.machine.warn(fmt::format("{} has what APPL cannot show: {}", title,
                                  fmt::join(artwork.unsupported, ", ")),
                      "turn those into paths in a drawing program, or export a PNG for NEWIMAGE");
  Picture& picture = scene.make_in(call.machine.context(), Group{}, call.point(2));
  scene.tag_as_svg(picture);
  Builder{scene, {}}.finish(picture, {}, artwork.whole);
  return &picture;
}

Value new_formula(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  constexpr double size = vm::Lettering::first_size;
  const Part whole = call.machine.host.typeset_formula(call.text(1)).whole;
  Picture& picture = scene.make_in(call.machine.context(),
                                   Group{Group::Form::Formula, call.text(1), size}, call.point(2));
  Builder{scene, scale_by(size) * shift_by(bounds_of(whole).centre() * -1)}.finish(picture, {},
                                                                                   whole);
  return &picture;
}

using Matches = std::vector<std::vector<Picture*>>;

Matches find_keys(const Call& call) {
  Matches found;
  const std::string wanted = lang::composed(call.text(1));
  for (Picture* holder : call.machine.scene.reach(call.picture(0), vm::Scene::Reach::Groups)) {
    const vm::List& members = holder->members();
    std::optional<std::size_t> index = members.find_key(call.text(1));
    // Only accented letters can be written in two ways.
    const bool accented = lang::count_code_points(wanted) < wanted.size();
    for (std::size_t at = 0; accented && !index && at < members.items.size(); ++at) {
      if (members.key_at(at) && lang::composed(*members.key_at(at)) == wanted) index = at;
    }
    if (index) found.push_back({&members.items[*index].as<Picture>()});
  }
  return found;
}

/// Spaces do not count. A ligature is found if any of it is.
Matches find_symbols(const Call& call) {
  const auto* group = std::get_if<Group>(&call.picture(0).shape);
  const bool formula = group && group->form == Group::Form::Formula;
  const auto spelled = [formula](const std::string& symbol) {
    return formula ? "<" + symbol + ">" : lang::composed(symbol);
  };
  std::string wanted = formula ? "" : lang::composed(call.text(1));
  std::erase_if(wanted, [](char letter) { return letter == ' ' || letter == '\n'; });
  if (formula) {
    const Artwork query = call.machine.host.typeset_formula(call.text(1));
    for (const Part& glyph : query.whole.members) wanted += spelled(glyph.symbol);
  }
  std::string all;
  std::vector<Picture*> owners;
  for (Picture* letter : symbols_in(call.machine.scene, call.picture(0))) {
    all += spelled(std::get<vm::Freeform>(letter->shape).symbol);
    owners.resize(all.size(), letter);
  }
  Matches found;
  for (std::size_t at = all.find(wanted); at < all.size() && !wanted.empty();
       at = all.find(wanted, at + wanted.size()))
    std::ranges::unique_copy(std::span(owners).subspan(at, wanted.size()),
                             std::back_inserter(found.emplace_back()));
  return found;
}

Value find(const Call& call) {
  take_apart(call.machine, call.picture(0));
  Matches found = find_keys(call);
  const bool by_key = !found.empty();
  if (!by_key) found = find_symbols(call);
  if (found.empty()) vm::fail(fmt::format("this picture has no part '{}'", call.text(1)));
  if (call.given(2) && !call[2].is_none()) {
    const double which = std::round(call.finite(2));
    if (which < 1 || which > static_cast<double>(found.size()))
      vm::fail(fmt::format("there are {} of '{}' here, so none is number {}", found.size(),
                           call.text(1), which));
    found = {found[static_cast<std::size_t>(which) - 1]};
  }
  std::vector<Value> parts;
  for (const std::vector<Picture*>& match : found)
    parts.insert(parts.end(), match.begin(), match.end());
  return by_key && parts.size() == 1 ? parts[0] : vm::make_list(call.machine, parts, Kind::Picture);
}

}  // namespace

void install_artwork(Library& library) {
  library.maker("NEWIMAGE P.0 from file at x,y = 0,0", new_image).constructs();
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
  library.maker("NEWFORMULA P.0 as tex at x,y = 0,0", new_formula).constructs();
  library.function("FIND(P.0, name, which = NONE)", find).gives(Kind::Picture);
}

}  // namespace appl::stdlib
