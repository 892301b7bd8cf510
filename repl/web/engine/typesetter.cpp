#include "web/engine/typesetter.hpp"

#include <utf8proc.h>

#include "lang/source/utf8.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/host/media/animations.hpp"
#include "runtime/host/media/text_limits.hpp"
#include "web/engine/lines.hpp"
#include "web/engine/supplies.hpp"

namespace appl::web {
namespace {

/// The length in bytes of what a reader takes for the first character, and that one's first code.
std::pair<std::size_t, char32_t> first_grapheme(std::string_view text) {
  utf8proc_int32_t first = 0, last = 0, state = 0;
  std::size_t length = 0;
  while (length < text.size()) {
    const auto [character, bytes] = lang::first_code_point(text.substr(length));
    const auto code = static_cast<utf8proc_int32_t>(character);
    if (length > 0 && (bytes == 0 || utf8proc_grapheme_break_stateful(last, code, &state))) break;
    if (length == 0) first = code;
    last = code;
    length += std::max<std::size_t>(bytes, 1);
  }
  return {length, first};
}

}  // namespace

void Typesetter::warn_once(const std::string& subject, std::string message) {
  if (warned_of_.insert(subject).second) warnings.push_back(std::move(message));
}

/// A square of pixels, with the baseline where a font of emoji has it.
const TextOutline::Letter& Typesetter::drawn_by_browser(const std::string& emoji) {
  if (const auto known = emoji_.find(emoji); known != emoji_.end()) return known->second;
  const std::string pixels = ask_for(Supply::Emoji, emoji);
  const auto side = std::lround(std::sqrt(pixels.size() / 4));
  Bitmap image = blank_image(side, side);
  std::memcpy(image.pixels.data(), pixels.data(), 4 * image.pixels.size());
  premultiply(image.pixels);
  complete_image(image);
  constexpr Box box{{0, -0.27}, {1.25, 0.98}};
  return emoji_[emoji] = {.text = emoji,
                          .path = std::make_shared<const Path>(box_path(box)),
                          .advance = box.high.x,
                          .image = std::make_shared<const Bitmap>(std::move(image))};
}

std::vector<Inlays::Found> Typesetter::find_emoji(const std::string& text, const FontChoice& font) {
  std::vector<Inlays::Found> found;
  for (std::size_t byte = 0; byte < text.size();) {
    const auto [length, code] = first_grapheme(std::string_view(text).substr(byte));
    const std::string grapheme = text.substr(byte, length);
    const bool is_symbol = code >= 0x2300 && code < 0x2C00;
    if ((code >= 0x1F000 && code < 0x1FB00) || grapheme.find("\uFE0F") != std::string::npos ||
        (is_symbol && !fonts.font_for(font, code).has(code)))
      found.push_back({byte, drawn_by_browser(grapheme)});
    byte += length;
  }
  return found;
}

TextOutline Typesetter::shape(const TextRequest& request, Host& host) {
  check_extent(request.text, 1);
  Span plain{.letter_spacing = request.letter_spacing, .features = request.features};
  fonts.read_name(request.font, plain.font);
  Inlays inlays;
  const Inlays::Setter set_maths = [&](const std::string& tex) {
    return host.typeset_formula({tex, request.preamble});
  };
  const std::string rest = inlays.take_from(
      request.text,
      request.emoji ? find_emoji(request.text, plain.font) : std::vector<Inlays::Found>(),
      request.maths ? set_maths : nullptr);
  const SpannedText spanned =
      request.markup ? read_spans(rest, plain, fonts) : SpannedText{rest, {plain}};
  const Box reach = reach_of(fonts.font_for(plain.font, ' '), plain);
  inlays.make_room(spanned.text, reach, [](std::size_t, std::size_t, const Box&) {});
  for (const Span& span : spanned.spans) {
    if (span.size > 2) check_extent(spanned.text, span.size / 2);
    if (const std::vector<std::string>& names = span.font.families;
        names.size() == 1 && !fonts.has_family(names[0]))
      warn_once(names[0],
                fmt::format("the font '{}' is not installed, so another stands in", names[0]));
  }

  LineSetter lines(request);
  for (std::size_t begin = 0; begin <= spanned.text.size();) {
    const std::size_t end = std::min(spanned.text.find('\n', begin), spanned.text.size());
    std::vector<Cluster> clusters = shape_paragraph(spanned, begin, end, inlays, fonts);
    if (std::ranges::any_of(clusters, &Cluster::is_missing))
      warn_once("", fmt::format("no installed font has every character of '{}'", spanned.text));
    lines.add_paragraph(std::move(clusters), reach);
    begin = end + 1;
  }
  return lines.finish(inlays.put_back(spanned.text));
}

}  // namespace appl::web
