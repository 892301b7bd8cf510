// Making texts and formulas, and what they say.
#include "runtime/frame/path.hpp"
#include "runtime/vm/print.hpp"
#include "stdlib/prelude/lettering/lettering.hpp"
#include "stdlib/prelude/lettering/letters.hpp"
#include "stdlib/prelude/shapes/artwork.hpp"
#include "stdlib/prelude/shapes/path.hpp"

namespace appl::stdlib {
namespace {

/// Long ones are tried at once, so that the host's refusal names this line and not a later PAUSE.
std::string words_in(const Call& call, bool markup) {
  constexpr std::size_t surely_fine = 1000;
  std::string words = vm::to_string(call[1]);
  if (words.size() > surely_fine && !markup) call.machine.host.shape_text({words, "sans-serif"});
  return words;
}

Value new_text(const Call& call) {
  // Shaping waits for the frame. A host that has no text would fail there, and at every frame
  // after.
  if (call.machine.agenda.runs_on) call.machine.host.shape_text({"", "sans-serif"});
  Lettering text;
  text.request.font = call.machine.scene.theme.font;
  text.request.text = words_in(call, false);
  return &call.machine.scene.make_in(call.machine.context(), std::move(text), call.point(2));
}

Value new_formula(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  constexpr double size = Lettering::first_size;
  const Artwork::Part whole = call.machine.host.typeset_formula(call.text(1)).whole;
  Picture& picture = scene.make_in(
      call.machine.context(), Spelled(Spelled::Form::Formula, call.text(1), size), call.point(2));
  add_parts(scene, picture, whole, scale_by(size) * shift_by(bounds_of(whole).centre() * -1));
  return &picture;
}

Value read_words(const Call& call, bool markup) {
  const Picture& picture = call.picture(0);
  if (const auto* group = picture.to<Spelled>()) return text_value(call, group->text);
  if (const auto* letter = picture.to<Freeform>(); letter && !letter->symbol.empty())
    return text_value(call, letter->symbol);
  const auto& text = content_of<Lettering>(call);
  return text_value(call, text.request.markup && !markup ? text.shaped(call.machine.scene).text
                                                         : text.request.text);
}

void set_words(const Call& call, bool markup) {
  Lettering changed = content_of<Lettering>(call);
  changed.request.text = words_in(call, markup);
  changed.request.markup = markup;
  if (changed.request == content_of<Lettering>(call).request) return;
  // So that a mistake in the markup is reported here, and not at the frame.
  if (markup) changed.shaped(call.machine.scene);
  changed_content<Lettering>(call) = std::move(changed);
}

}  // namespace

void install_wording(Library& library) {
  library.maker("NEWTEXT P.0 as words at x,y = 0,0", new_text).constructs();
  library.maker("NEWFORMULA P.0 as tex at x,y = 0,0", new_formula).constructs();
  for (const bool markup : {false, true}) {
    library
        .attribute(markup ? "MARKUP of P.0" : "TEXT of P.0",
                   [markup](const Call& call) { return read_words(call, markup); })
        .gives(Kind::Text)
        .reads(vm::Outline)
        .writes(vm::Outline)
        .set_by([markup](const Call& call) { set_words(call, markup); });
  }
}

}  // namespace appl::stdlib
