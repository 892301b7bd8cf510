// Text pictures, and their lines, words and letters.
#include "stdlib/prelude/lettering/lettering.hpp"

#include "lang/source/spelling.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/elements.hpp"
#include "runtime/vm/print.hpp"
#include "stdlib/formats/text.hpp"

namespace appl::stdlib {
namespace {

using vm::Group;
using vm::Lettering;
using Letters = std::span<const TextOutline::Letter>;

bool is_space(const TextOutline::Letter& letter) { return data::trimmed(letter.text).empty(); }

/// Makes the groups and shapes that stand for a text, each placed at the centre of its ink.
struct Splitter {
  vm::Scene& scene;
  vm::Style style;
  Box ink;
  Transform placed;  ///< From the shaped text's coordinates to the picture's.

  /// `at` is the group's place in the picture.
  void fill(Picture& group, Point at, Letters letters, Group::Form form) const {
    const Letters all = letters;
    while (!letters.empty()) {
      const auto ends_part = [&](const TextOutline::Letter& letter) {
        return form == Group::Form::Line ? letter.line != letters[0].line
                                         : letter.path->verbs.empty() || is_space(letter);
      };
      const Letters part(letters.begin(), std::ranges::find_if(letters, ends_part));
      letters = letters.subspan(std::max<std::size_t>(part.size(), 1));
      Group shape{form};
      Box box;
      for (const TextOutline::Letter& letter : part) {
        shape.text += letter.text;
        box.include(bounds(*letter.path, placed));
      }
      if (box.empty()) continue;
      shape.text.erase(shape.text.find_last_not_of(' ') + 1);
      Picture& inner = add_member(scene, group, std::move(shape), box.centre() - at);
      if (form == Group::Form::Line) {
        fill(inner, box.centre(), part, Group::Form::Word);
      } else {
        for (const TextOutline::Letter& letter : part) add_letter(inner, box.centre(), letter);
      }
    }
    // The rule under a space is no letter, and is in no word.
    for (TextOutline::Letter letter : form == Group::Form::Word ? all : Letters()) {
      if (letter.path->verbs.empty() || !is_space(letter)) continue;
      letter.text.clear();
      add_letter(group, at, letter);
    }
  }

  void add_letter(Picture& word, Point at, const TextOutline::Letter& letter) const {
    const Point centre = bounds(*letter.path, placed).centre();
    const Transform own = shift_by(centre * -1) * placed;
    const vm::Freeform shape{transformed(*letter.path, own), letter.text};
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
    const vm::Freeform shape{transformed(*patch.path, shift_by(centre * -1) * placed)};
    add_member(scene, text, shape, centre).style = {
        .fill = {patch.colour}, .intensity = style.intensity, .layer = patch.behind ? -1.0 : 0.0};
  }
};

/// An attribute that is part of what a host is asked to shape.
template <typename Read, typename Write>
Library::Entry add_wording(Library& library, const std::string& word, Read read, Write write) {
  return library.attribute(word + " of P.0", read)
      .writes(vm::Outline)
      .set_by([write](const Call& call) {
        auto& text = shape_of<Lettering>(call);
        Lettering changed{text.request, text.size, text.wrap_width};
        write(changed.request, call);
        if (changed.request == text.request) return;
        // So that a mistake in the markup is reported here, and not at the frame.
        if (changed.request.markup) vm::shaped(call.machine.scene, changed);
        text = std::move(changed);
        call.picture(0).outline.reset();
      });
}

const TextRequest& request_of(const Call& call) { return shape_of<Lettering>(call).request; }

void add_string(Library& library, const std::string& word, std::string TextRequest::*field) {
  add_wording(
      library, word,
      [field](const Call& call) { return text_value(call, request_of(call).*field); },
      [field](TextRequest& text, const Call& call) { text.*field = call.text(1); })
      .gives(Kind::Text);
}

void add_spacing(Library& library, const std::string& word, double TextRequest::*field) {
  add_wording(
      library, word, [field](const Call& call) { return request_of(call).*field; },
      [field](TextRequest& text, const Call& call) {
        constexpr double most = 10;
        if (std::abs(call.finite(1)) > most)
          vm::fail_kind(call[1], call.word, "a number from -10 to 10");
        text.*field = call.finite(1);
      })
      .gives(Kind::Number);
}

Value read_text(const Call& call) {
  Picture& picture = call.picture(0);
  if (const auto* group = std::get_if<Group>(&picture.shape);
      group && group->form != Group::Form::Plain)
    return text_value(call, group->text);
  if (const auto* letter = std::get_if<vm::Freeform>(&picture.shape);
      letter && !letter->symbol.empty())
    return text_value(call, letter->symbol);
  auto& text = shape_of<Lettering>(call);
  if (!text.request.markup || call.word == "MARKUP") return text_value(call, text.request.text);
  return text_value(call, vm::shaped(call.machine.scene, text).text);
}

/// A formula, or text that has been taken apart, has a size only by its scale.
const Group* sized_group(const Call& call) {
  const auto* group = std::get_if<Group>(&call.picture(0).shape);
  return group && group->font_size > 0 ? group : nullptr;
}

void add_font_size(Library& library) {
  library
      .attribute("FONTSIZE of P.0",
                 [](const Call& call) {
                   const Group* group = sized_group(call);
                   return group ? group->font_size * call.picture(0).placement.scale
                                : shape_of<Lettering>(call).size;
                 })
      .gives(Kind::Number)
      .writes(vm::Outline)
      .set_by([](const Call& call) {
        const double size = std::max(call.finite(1), 0.0);
        if (const Group* group = sized_group(call))
          return vm::set_scale(call.machine.scene, call.picture(0), size / group->font_size);
        shape_of<Lettering>(call).size = size;
        call.picture(0).outline.reset();
      });
}

void add_parts(Library& library, const std::string& word, std::optional<Group::Form> form) {
  library
      .attribute(word + " of P.0",
                 [form](const Call& call) {
                   vm::Scene& scene = call.machine.scene;
                   for (Picture* each : scene.reach(call.picture(0), vm::Scene::Reach::Groups))
                     take_apart(call.machine, *each);
                   if (!call.picture(0).holds_members())
                     vm::fail_kind(call[0], call.word, "a TEXT");
                   std::vector<Picture*> parts =
                       form ? scene.reach(call.picture(0), vm::Scene::Reach::Groups)
                            : symbols_in(scene, call.picture(0));
                   std::erase_if(parts, [&](const Picture* part) {
                     return form &&
                            (!part->is<Group>() || std::get<Group>(part->shape).form != *form);
                   });
                   return vm::make_list(
                       call.machine, std::vector<Value>(parts.begin(), parts.end()), Kind::Picture);
                 })
      .gives(Kind::Picture);
}

/// Long ones are tried at once, so that the host's refusal names this line and not a later PAUSE.
std::string words_in(const Call& call) {
  constexpr std::size_t surely_fine = 1000;
  std::string words = vm::to_string(call[1]);
  if (words.size() > surely_fine && call.word != "MARKUP")
    call.machine.host.shape_text({words, "sans-serif"});
  return words;
}

}  // namespace

Picture& add_member(vm::Scene& scene, Picture& group, vm::Shape shape, Point at) {
  return scene.make_in(vm::Context(&group, nullptr, nullptr), std::move(shape), at);
}

void take_apart(vm::Machine& machine, Picture& picture) {
  if (!picture.is<Lettering>()) return;
  vm::Scene& scene = machine.scene;
  const auto rewords = [](const vm::Binding& binding) { return binding.writes == vm::Outline; };
  if (std::ranges::any_of(picture.bindings, rewords))
    vm::fail("this text changes by a LET, as a counter does, so it cannot be taken apart",
             "act on it as a whole, or use WRITE");
  machine.bindings.refresh_all(picture);
  const Transform anchored = vm::outline_transform(scene, picture, picture);
  Lettering text = std::get<Lettering>(picture.shape);
  const TextOutline& outline = vm::shaped(scene, text);
  const lang::TypeId type = machine.vocabulary.find_type("TEXT", lang::prelude_unit);
  scene.reshape(picture, Group{Group::Form::Text, outline.text, text.size});
  scene.tag(picture, type);
  picture.anchoring = {};

  const Splitter splitter{scene, picture.style, bounds(outline.path),
                          anchored * scale_by(text.size)};
  splitter.fill(picture, {}, outline.letters, Group::Form::Line);
  for (const TextOutline::Patch& patch : outline.patches) splitter.add_patch(picture, patch);
}

std::vector<Picture*> symbols_in(vm::Scene& scene, Picture& picture) {
  std::vector<Picture*> symbols = scene.reach(picture, vm::Scene::Reach::Groups);
  std::erase_if(symbols, [](const Picture* each) {
    return !each->is<vm::Freeform>() || std::get<vm::Freeform>(each->shape).symbol.empty();
  });
  return symbols;
}

void install_lettering(Library& library) {
  library
      .maker("NEWTEXT P.0 as words at x,y = 0,0",
             [](const Call& call) -> Value {
               // Shaping waits for the frame. A host that has no text would fail there, and at
               // every frame after.
               if (call.machine.agenda.runs_on) call.machine.host.shape_text({"", "sans-serif"});
               return &call.machine.scene.make_in(call.machine.context(),
                                                  Lettering{{words_in(call), "sans-serif"}},
                                                  call.point(2));
             })
      .constructs();
  for (const char* word : {"TEXT", "MARKUP"}) {
    add_wording(library, word, read_text,
                [](TextRequest& text, const Call& call) {
                  text.text = words_in(call);
                  text.markup = call.word == "MARKUP";
                })
        .gives(Kind::Text)
        .reads(vm::Outline);
  }
  add_string(library, "FONT", &TextRequest::font);
  add_string(library, "FONTFEATURES", &TextRequest::features);
  add_spacing(library, "LINESPACING", &TextRequest::line_spacing);
  add_spacing(library, "LETTERSPACING", &TextRequest::letter_spacing);
  add_wording(
      library, "ALIGN",
      [](const Call& call) {
        const double align = request_of(call).align;
        return text_value(call, align == 0 ? "left" : align == 1 ? "right" : "centre");
      },
      [](TextRequest& text, const Call& call) {
        const std::string& side = call.text(1);
        if (!lang::is_one_of(side, "left centre center right"))
          vm::fail_kind(call[1], call.word, "'left', 'centre' or 'right'");
        text.align = side == "left" ? 0 : side == "right" ? 1 : 0.5;
      })
      .gives(Kind::Text);
  add_font_size(library);
  add_parts(library, "LETTERS", std::nullopt);
  add_parts(library, "WORDS", Group::Form::Word);
  add_parts(library, "LINES", Group::Form::Line);
}

}  // namespace appl::stdlib
