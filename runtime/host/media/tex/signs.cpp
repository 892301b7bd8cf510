#include "runtime/host/media/tex/signs.hpp"

#include "runtime/frame/path.hpp"

namespace appl::tex {
namespace {

/// A sign that comes in several sizes, by its places in TeX's fonts.
struct Sign {
  std::string_view name;
  Family plain_family;
  int plain_code;
  std::vector<int> large_codes;
  std::vector<int> piece_codes{};  ///< Those that are stacked, to make it as tall as need be.
};

const std::vector<Sign>& sized_signs() {
  using enum Family;
  static const std::vector<Sign> all{
      {"(", Roman, 40, {0x00, 0x10, 0x12, 0x20}, {0x30, 0x40, 0x42}},
      {")", Roman, 41, {0x01, 0x11, 0x13, 0x21}, {0x31, 0x41, 0x43}},
      {"[", Roman, 91, {0x02, 0x68, 0x14, 0x22}, {0x32, 0x34, 0x36}},
      {"]", Roman, 93, {0x03, 0x69, 0x15, 0x23}, {0x33, 0x35, 0x37}},
      {"{", Symbols, 102, {0x08, 0x6E, 0x1A, 0x28}, {0x38, 0x3A, 0x3C, 0x3E}},
      {"}", Symbols, 103, {0x09, 0x6F, 0x1B, 0x29}, {0x39, 0x3B, 0x3D}},
      {"⌊", Symbols, 98, {0x04, 0x6A, 0x16, 0x24}},
      {"⌋", Symbols, 99, {0x05, 0x6B, 0x17, 0x25}},
      {"⌈", Symbols, 100, {0x06, 0x6C, 0x18, 0x26}},
      {"⌉", Symbols, 101, {0x07, 0x6D, 0x19, 0x27}},
      {"⟨", Symbols, 104, {0x0A, 0x44, 0x1C, 0x2A}},
      {"⟩", Symbols, 105, {0x0B, 0x45, 0x1D, 0x2B}},
      {"|", Symbols, 106, {}, {0x0C}},
      {"‖", Symbols, 107, {}, {0x0D}},
      {"/", Italic, 61, {0x0E, 0x2E, 0x1E, 0x2C}},
      {"√", Symbols, 112, {0x70, 0x71, 0x72, 0x73}, {0x74, 0x75, 0x76}},
      {"∮", Large, 0x48, {0x49}},
      {"∑", Large, 0x50, {0x58}},
      {"∏", Large, 0x51, {0x59}},
      {"∫", Large, 0x52, {0x5A}},
      {"⋃", Large, 0x53, {0x5B}},
      {"⋂", Large, 0x54, {0x5C}}};
  return all;
}

bool has_code(const std::vector<int>& codes, int code) {
  return std::ranges::count(codes, code) > 0;
}

const Sign* sign_for(Family family, int code) {
  const auto found = std::ranges::find_if(sized_signs(), [&](const Sign& sign) {
    return (family == sign.plain_family && code == sign.plain_code) ||
           (family == Family::Large &&
            (has_code(sign.large_codes, code) || has_code(sign.piece_codes, code)));
  });
  return found == sized_signs().end() ? nullptr : &*found;
}

/// = < > ≡ ≤ ≥ ∼ ≈ ≪ ≫ → ≃ ∝
bool is_relation(Family family, int code) {
  return (family == Family::Roman && code == '=') ||
         (family == Family::Italic && (code == '<' || code == '>')) ||
         (family == Family::Symbols && has_code({17, 20, 21, 24, 25, 28, 29, 33, 39, 47}, code));
}

/// What is under a root counts as a little lower, so that FIND can tell where the root ends.
void lower_radicand(std::span<SetGlyph> after_bar, const Box& bar) {
  constexpr double nudge = 0.01;
  for (SetGlyph& glyph : after_bar) {
    const Point centre = bounds(*glyph.path).centre();
    if (centre.x < bar.low.x || centre.x > bar.high.x || centre.y > bar.high.y) return;
    if (glyph.symbol.level) *glyph.symbol.level -= nudge;
  }
}

}  // namespace

void note_signs(std::span<SetGlyph> glyphs, const Families& families) {
  std::vector<std::size_t> bars;
  std::string_view last_sign;
  const SetGlyph* last_piece = nullptr;
  for (std::size_t at = 0; at < glyphs.size(); ++at) {
    SetGlyph& glyph = glyphs[at];
    const auto family = families.find(glyph.font);
    const bool is_maths = family != families.end();
    const Sign* sign = is_maths ? sign_for(family->second, glyph.code) : nullptr;
    const bool is_piece =
        sign && family->second == Family::Large && has_code(sign->piece_codes, glyph.code);
    if (glyph.font.empty() && last_sign == "√") bars.push_back(at);
    if ((!bars.empty() && bars.back() == at) ||
        (is_piece && last_piece && last_piece->origin.x == glyph.origin.x)) {
      glyph.symbol.sign = Symbol::lengthening;
    } else if (sign) {
      glyph.symbol.sign = sign->name;
    }
    // TeX centres these on its axis, so their own baselines mean nothing.
    const bool is_centred = sign && (family->second == Family::Large || sign->name == "√");
    if (!glyph.font.empty() && !is_centred) glyph.symbol.level = glyph.origin.y;
    // A long arrow starts with an = that runs into its head.
    const bool runs_on = at + 1 < glyphs.size() && glyphs[at + 1].origin.y == glyph.origin.y &&
                         glyphs[at + 1].origin.x < bounds(*glyph.path).high.x;
    glyph.symbol.is_relation = is_maths && is_relation(family->second, glyph.code) && !runs_on;
    last_sign = sign ? sign->name : "";
    last_piece = is_piece ? &glyph : nullptr;
  }
  for (const std::size_t bar : bars)
    lower_radicand(glyphs.subspan(bar + 1), bounds(*glyphs[bar].path));
}

}  // namespace appl::tex
