// Making texts, and what they say.
#include "runtime/vm/print.hpp"
#include "stdlib/prelude/lettering/formula.hpp"
#include "stdlib/prelude/lettering/lettering.hpp"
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

Value read_words(const Call& call, bool markup) {
  const Picture& picture = call.picture(0);
  if (const auto* group = picture.to<Spelled>()) return text_value(call, group->text);
  if (const auto* letter = picture.to<Freeform>(); letter && letter->symbol)
    return text_value(call, letter->symbol->name);
  const auto& text = content_of<Lettering>(call);
  return text_value(call, text.request.markup && !markup ? text.shaped(call.machine.scene).text
                                                         : text.request.text);
}

/// Markup and maths are tried at once, so that a mistake is reported here, and not at the frame.
void change_wording(const Call& call, Lettering changed) {
  const TextRequest& request = changed.request;
  if (request == content_of<Lettering>(call).request) return;
  try {
    if (request.markup || (request.maths && request.text.find('$') != std::string::npos))
      changed.shaped(call.machine.scene);
  } catch (const TexFailure& failure) {
    fail_at_tex(call.machine, failure);
  }
  changed_content<Lettering>(call) = std::move(changed);
}

void set_words(const Call& call, bool markup) {
  Lettering changed = content_of<Lettering>(call);
  changed.request.text = words_in(call, markup);
  changed.request.markup = markup;
  change_wording(call, std::move(changed));
}

void set_maths(const Call& call) {
  if (!call[1].is_truth()) vm::fail_kind(call[1], call.word, "TRUE or FALSE");
  Lettering changed = content_of<Lettering>(call);
  changed.request.maths = call[1].truth();
  changed.request.preamble = call[1].truth() ? call.machine.scene.theme.preamble : "";
  change_wording(call, std::move(changed));
}

}  // namespace

void install_wording(Library& library) {
  library.maker("NEWTEXT P.0 as words at x,y = 0,0", new_text).constructs();
  library
      .attribute(
          "MATHS of P.0",
          [](const Call& call) { return Value::truth(content_of<Lettering>(call).request.maths); })
      .gives(Kind::Truth)
      .writes(vm::Outline)
      .set_by(set_maths);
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
