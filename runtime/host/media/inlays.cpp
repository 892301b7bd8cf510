#include "runtime/host/media/inlays.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/host/media/tex/guessing.hpp"

namespace appl {
namespace {

constexpr std::string_view stand_in = "\uFFFC";
/// TeX's letters are small for their size, beside those of most fonts for screens.
constexpr double enlargement = 1.15;

void append_prose(std::string& text, std::string_view prose, bool has_escapes) {
  while (!prose.empty()) {
    if (prose.starts_with(stand_in)) {
      prose.remove_prefix(stand_in.size());
      continue;
    }
    if (!has_escapes || !prose.starts_with("\\$")) text += prose[0];
    prose.remove_prefix(1);
  }
}

}  // namespace

std::string Inlays::take_from(std::string_view text, std::vector<Found> found, const Setter& set) {
  for (const std::string_view maths : set ? tex::maths_in(text) : std::vector<std::string_view>()) {
    const auto formula = set(tex::as_inline(maths));
    auto path = std::make_shared<Path>();
    for (const Formula::Glyph& glyph : formula->glyphs)
      append(*path, *glyph.path, scale_by(enlargement));
    found.push_back(
        {static_cast<std::size_t>(maths.data() - text.data()),
         {.text = std::string(maths), .path = path, .advance = enlargement * formula->width}});
  }
  if (found.empty() && !set) return std::string(text);
  std::ranges::sort(found, {}, &Found::byte);
  std::string rest;
  std::size_t done = 0;
  for (auto& [byte, letter] : found) {
    if (byte < done) continue;
    append_prose(rest, text.substr(done, byte - done), set != nullptr);
    rest += stand_in;
    done = byte + letter.text.size();
    all_.push_back(std::move(letter));
  }
  append_prose(rest, text.substr(done), set != nullptr);
  return rest;
}

void Inlays::make_room(std::string_view styled, const Box& line, const RoomMaker& make) {
  constexpr double greatest_room = 100;  // Pango counts in 32 bits.
  std::size_t byte = 0;
  for (const TextOutline::Letter& inlay : all_) {
    if ((byte = styled.find(stand_in, byte)) == std::string::npos) return;
    Box box = bounds(*inlay.path);
    box.include(line);
    if (std::max(inlay.advance, box.size().y) > greatest_room)
      throw Failure("this maths is too large to stand in a text; use NEWFORMULA");
    by_byte_[byte] = &inlay;
    make(byte, byte + stand_in.size(), {{0, box.low.y}, {inlay.advance, box.high.y}});
    byte += stand_in.size();
  }
}

const TextOutline::Letter* Inlays::at(std::size_t byte) const {
  const auto found = by_byte_.find(byte);
  return found == by_byte_.end() ? nullptr : found->second;
}

std::string Inlays::put_back(std::string_view text) const {
  std::string whole;
  std::size_t done = 0;
  for (const auto& [byte, inlay] : by_byte_) {
    whole.append(text.substr(done, byte - done)).append(inlay->text);
    done = byte + stand_in.size();
  }
  return whole.append(text.substr(done));
}

}  // namespace appl
