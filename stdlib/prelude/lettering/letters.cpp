#include "stdlib/prelude/lettering/letters.hpp"

#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/formats/text.hpp"
#include "stdlib/prelude/lettering/formula.hpp"
#include "stdlib/prelude/lettering/lettering.hpp"
#include "stdlib/prelude/shapes/bent_image.hpp"
#include "stdlib/prelude/shapes/members.hpp"

namespace appl::stdlib {
namespace {

using Letters = std::span<const TextOutline::Letter>;

bool is_space(const TextOutline::Letter& letter) { return data::trimmed(letter.text).empty(); }

/// Makes the groups and shapes that stand for a text, each placed at the centre of its ink.
struct Splitter {
  vm::Scene& scene;
  vm::Style style;
  Box ink;
  Transform placed;  ///< From the shaped text's coordinates to the picture's.

  /// `at` is the group's place in the picture.
  void fill(Picture& group, Point at, Letters letters, Spelled::Form form) const {
    const Letters all = letters;
    while (!letters.empty()) {
      const auto ends_part = [&](const TextOutline::Letter& letter) {
        return form == Spelled::Form::Line ? letter.line != letters[0].line
                                           : letter.path->verbs.empty() || is_space(letter);
      };
      const Letters part(letters.begin(), std::ranges::find_if(letters, ends_part));
      letters = letters.subspan(std::max<std::size_t>(part.size(), 1));
      Spelled shape(form);
      Box box;
      for (const TextOutline::Letter& letter : part) {
        shape.text += letter.text;
        box.include(bounds(*letter.path, placed));
      }
      if (box.empty()) continue;
      shape.text.erase(shape.text.find_last_not_of(' ') + 1);
      Picture& inner = add_member(scene, group, std::move(shape), box.centre() - at);
      if (form == Spelled::Form::Line) {
        fill(inner, box.centre(), part, Spelled::Form::Word);
      } else {
        for (const TextOutline::Letter& letter : part) add_letter(inner, box.centre(), letter);
      }
    }
    // The rule under a space is no letter, and is in no word.
    for (TextOutline::Letter letter : form == Spelled::Form::Word ? all : Letters()) {
      if (letter.path->verbs.empty() || !is_space(letter)) continue;
      letter.text.clear();
      add_letter(group, at, letter);
    }
  }

  void add_letter(Picture& word, Point at, const TextOutline::Letter& letter) const {
    const Point centre = bounds(*letter.path, placed).centre();
    const Transform own = shift_by(centre * -1) * placed;
    if (letter.image) {
      BentImage pixels;
      pixels.image = letter.image;
      pixels.path = BentImage::mesh_over(bounds(*letter.path), own);
      pixels.symbol = std::make_shared<const Symbol>(Symbol{letter.text});
      Picture& emoji = add_member(scene, word, std::move(pixels), centre - at);
      emoji.style = {.fill = {{1, 1, 1, 1}}, .opacity = letter.opacity};
      return vm::change_setting(emoji.style.finish, &vm::Finish::own_paint, true);
    }
    const Freeform shape{
        transformed(*letter.path, own),
        letter.text.empty() ? nullptr : std::make_shared<const Symbol>(Symbol{letter.text})};
    vm::Style& made = add_member(scene, word, shape, centre - at).style;
    made = {letter.colour ? Paint{*letter.colour} : carried(style.fill, ink, own),
            carried(style.stroke, ink, own), style.thickness};
    made.intensity = style.intensity;
    made.pen = style.pen;
    made.opacity = letter.opacity;
  }

  /// It comes after the lines, so that their positions are as in any text.
  void add_patch(Picture& text, const TextOutline::Patch& patch) const {
    const Point centre = bounds(*patch.path, placed).centre();
    const Freeform shape{transformed(*patch.path, shift_by(centre * -1) * placed)};
    vm::Style& made = add_member(scene, text, shape, centre).style;
    made = {
        .fill = {patch.colour}, .intensity = style.intensity, .layer = patch.behind ? -1.0 : 0.0};
    // It would hide letters of its own colour.
    vm::change_setting(made.finish, &vm::Finish::own_paint, patch.behind);
  }
};

/// The letters grow and move apart, and no SCALE changes but those of what else has been put in.
void enlarge_members(Picture& group, double factor) {
  for (const Value each : group.members().items) {
    auto& member = each.as<Picture>();
    if (member.origin() != &group || member.is_placeless()) continue;
    member.place().at = member.placement().at * factor;
    if (member.to<Spelled>()) {
      member.change<Spelled>().font_size *= factor;
      enlarge_members(member, factor);
    } else if (member.to<Freeform>()) {
      member.change<Freeform>().size *= factor;
      for (Paint* paint : {&member.style.fill, &member.style.stroke}) {
        if (paint->gradient && paint->gradient->placing)
          *paint = carried(*paint, {}, scale_by(factor));
      }
    } else {
      member.place().scale *= factor;
    }
  }
}

void set_font_size(Picture& picture, vm::Setting setting) {
  constexpr double least = Spelled::least_size;
  const double size = std::get<double>(setting);
  const double before = std::exchange(picture.change<Spelled>().font_size, size);
  enlarge_members(picture, std::max(size, least) / std::max(before, least));
}

void set_align(Picture& formula, vm::Setting setting) {
  const auto align = static_cast<Spelled::Align>(std::get<vm::Choice>(setting).index);
  formula.change<Spelled>().align = align;
  formula.anchoring = {};
  shift_members(formula, {-aligning_x(formula, align), 0});
}

template <Spelled::Form form>
vm::ContentKind spelled_kind(std::string_view name) {
  vm::ContentKind kind{name, vm::BuiltInType::Group, []() -> std::unique_ptr<vm::Content> {
                         return std::make_unique<Spelled>(form);
                       }};
  if (form == Spelled::Form::Text || form == Spelled::Form::Formula)
    kind.attributes = {vm::dimension("FONTSIZE", nullptr,
                                     {vm::field<&Spelled::font_size>().get, set_font_size, 0.0})};
  if (form == Spelled::Form::Formula)
    kind.attributes.push_back(
        {.word = "ALIGN",
         .access = {vm::choice<&Spelled::align>().get, set_align, vm::Choice{1}},
         .choices = "left centre right =",
         .writes = vm::Outline});
  return kind;
}

}  // namespace

const std::array<vm::ContentKind, 4>& Spelled::descriptions() {
  static const std::array kinds{
      spelled_kind<Form::Text>("text of letters"), spelled_kind<Form::Line>("line of letters"),
      spelled_kind<Form::Word>("word of letters"), spelled_kind<Form::Formula>("formula")};
  return kinds;
}

void Spelled::record(vm::Record& record) {
  record.text("text", text);
  record.number("size", font_size, 0);
  record.number("baseline", start.y);
  if (form != Form::Formula) return;
  auto alignment = static_cast<double>(align);
  record.number("start", start.x);
  record.number("width", width);
  record.number("align", alignment, 0);
  record.text("preamble", preamble);
  align = static_cast<Align>(std::min(alignment, static_cast<double>(Align::Relation)));
}

void Spelled::refuse(const Picture& picture, std::string_view attribute) const {
  if (form != Form::Text) Group::refuse(picture, attribute);
  vm::fail(fmt::format("this text has been taken apart, so its {} is fixed", attribute),
           "use it before LETTERS, WORDS, LINES, FIND or `every`, or make another text");
}

bool has_form(const Picture& picture, Spelled::Form form) {
  return &picture.content().kind() == &Spelled::descriptions()[static_cast<std::size_t>(form)];
}

void take_apart(vm::Machine& machine, Picture& picture) {
  if (!picture.to<Lettering>()) return;
  vm::Scene& scene = machine.scene;
  const auto rewords = [](const vm::Binding& binding) {
    return (binding.writes & (vm::Outline | vm::Size)) == vm::Outline;
  };
  if (std::ranges::any_of(picture.bindings, rewords))
    vm::fail("this text changes by a LET, as a counter does, so it cannot be taken apart",
             "act on it as a whole, or use WRITE");
  machine.bindings.refresh_all(picture);
  const Transform anchored = vm::to_transform(vm::outline_placement(scene, picture, picture));
  const Lettering text = *picture.to<Lettering>();
  const TextOutline& outline = text.shaped(scene);
  scene.reshape(picture, std::make_unique<Spelled>(Spelled::Form::Text, outline.text, text.size));
  picture.change<Spelled>().start.y = outline.baseline;
  picture.change<Spelled>().note_shift(anchored({}));
  scene.tag(picture, vm::BuiltInType::Text);
  picture.anchoring = {};

  const Splitter splitter{scene, picture.style, bounds(outline.path),
                          anchored * scale_by(text.size)};
  splitter.fill(picture, {}, outline.letters, Spelled::Form::Line);
  for (const TextOutline::Patch& patch : outline.patches) splitter.add_patch(picture, patch);
}

std::vector<Picture*> symbols_in(vm::Scene& scene, Picture& picture) {
  std::vector<Picture*> symbols = scene.reach(picture, vm::Scene::Reach::Groups);
  std::erase_if(symbols, [](const Picture* each) {
    return !each->to<Freeform>() || !each->to<Freeform>()->symbol;
  });
  return symbols;
}

void install_letters(Library& library) {
  for (const vm::ContentKind& kind : Spelled::descriptions()) library.kind(kind);
}

}  // namespace appl::stdlib
