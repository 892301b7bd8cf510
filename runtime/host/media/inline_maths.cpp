#include "runtime/host/media/inline_maths.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/host/media/tex/guessing.hpp"

namespace appl {
namespace {

constexpr std::string_view stand_in = "\uFFFC";
/// TeX's letters are small for their size, beside those of most fonts for screens.
constexpr double enlargement = 1.15;

void append_prose(std::string& text, std::string_view prose) {
  while (!prose.empty()) {
    if (prose.starts_with(stand_in)) {
      prose.remove_prefix(stand_in.size());
      continue;
    }
    if (!prose.starts_with("\\$")) text += prose[0];
    prose.remove_prefix(1);
  }
}

int in_pango_units(double ems) { return static_cast<int>(std::lround(ems * em * PANGO_SCALE)); }

}  // namespace

std::string InlineMaths::take_from(std::string_view text, const Setter& set) {
  std::string rest;
  const char* done = text.data();
  for (const std::string_view maths : tex::maths_in(text)) {
    append_prose(rest, {done, maths.data()});
    rest += stand_in;
    done = maths.data() + maths.size();
    const auto formula = set(std::string(maths.substr(1, maths.size() - 2)));
    auto path = std::make_shared<Path>();
    for (const Formula::Glyph& glyph : formula->glyphs)
      append(*path, *glyph.path, scale_by(enlargement));
    stretches_.push_back({{std::string(maths), path}, enlargement * formula->width});
  }
  append_prose(rest, {done, text.data() + text.size()});
  return rest;
}

void InlineMaths::make_room(StyledText& styled, const Box& line) {
  constexpr double greatest_room = 100;  // Pango counts in 32 bits.
  std::size_t byte = 0;
  for (const Stretch& stretch : stretches_) {
    if ((byte = styled.text.find(stand_in, byte)) == std::string::npos) return;
    Box box = bounds(*stretch.letter.path);
    box.include(line);
    if (std::max(stretch.width, box.size().y) > greatest_room)
      throw Failure("this maths is too large to stand in a text; use NEWFORMULA");
    const PangoRectangle room{0, in_pango_units(-box.high.y), in_pango_units(stretch.width),
                              in_pango_units(box.size().y)};
    PangoAttribute* shape = pango_attr_shape_new(&room, &room);
    by_byte_[byte] = &stretch;
    shape->start_index = byte;
    shape->end_index = byte += stand_in.size();
    pango_attr_list_insert(styled.attributes.get(), shape);
  }
}

const TextOutline::Letter* InlineMaths::at(std::size_t byte) const {
  const auto found = by_byte_.find(byte);
  return found == by_byte_.end() ? nullptr : &found->second->letter;
}

std::string InlineMaths::put_back(std::string_view text) const {
  std::string whole;
  std::size_t done = 0;
  for (const auto& [byte, stretch] : by_byte_) {
    whole.append(text.substr(done, byte - done)).append(stretch->letter.text);
    done = byte + stand_in.size();
  }
  return whole.append(text.substr(done));
}

}  // namespace appl
