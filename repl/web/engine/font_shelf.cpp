#include "web/engine/font_shelf.hpp"

#include <appl/text.hpp>

#include "lang/source/spelling.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/host/media/overlaps.hpp"
#include "web/engine/supplies.hpp"

namespace appl::web {
namespace {

using page::Typeface;

Path& path_in(void* data) { return *static_cast<Path*>(data); }

hb_draw_funcs_t* tracer() {
  hb_draw_funcs_t* steps = hb_draw_funcs_create();
  hb_draw_funcs_set_move_to_func(
      steps,
      [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, float x, float y, void*) {
        path_in(path).move_to({x, y});
      },
      nullptr, nullptr);
  hb_draw_funcs_set_line_to_func(
      steps,
      [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, float x, float y, void*) {
        path_in(path).line_to({x, y});
      },
      nullptr, nullptr);
  hb_draw_funcs_set_cubic_to_func(
      steps,
      [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, float x1, float y1, float x2, float y2,
         float x, float y, void*) {
        path_in(path).cubic_to({x1, y1}, {x2, y2}, {x, y});
      },
      nullptr, nullptr);
  hb_draw_funcs_set_close_path_func(
      steps, [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, void*) { path_in(path).close(); },
      nullptr, nullptr);
  return steps;
}

std::string usual_name(std::string_view family) {
  const std::string name = detail::lower_case(detail::trimmed(family));
  return name == "sans" ? "sans-serif" : name == "mono" ? "monospace" : name;
}

bool answers_to(const Typeface& typeface, const std::string& family) {
  return std::ranges::any_of(typeface.families, [&](const std::string& own) {
    return usual_name(own) == usual_name(family);
  });
}

/// Lower is better: by the family, then the slant, then the weight.
auto rank_of(const Typeface& typeface, const FontChoice& choice) {
  const auto named = std::ranges::find_if(
      choice.families, [&](const std::string& family) { return answers_to(typeface, family); });
  const int weight = std::clamp(choice.weight, typeface.least_weight, typeface.most_weight);
  return std::tuple(named - choice.families.begin(),
                    named == choice.families.end() && !answers_to(typeface, "sans-serif"),
                    typeface.italic != choice.italic, std::abs(weight - choice.weight));
}

}  // namespace

std::optional<int> weight_named(std::string_view word) {
  static const std::map<std::string, int> weights{
      {"thin", 100},      {"ultralight", 200}, {"extralight", 200}, {"light", 300},
      {"semilight", 350}, {"book", 380},       {"regular", 400},    {"normal", 400},
      {"medium", 500},    {"semibold", 600},   {"demibold", 600},   {"bold", 700},
      {"ultrabold", 800}, {"extrabold", 800},  {"heavy", 900},      {"black", 900}};
  std::string plain = detail::lower_case(word);
  std::erase(plain, '-');
  const auto found = weights.find(plain);
  return found == weights.end() ? std::nullopt : std::optional(found->second);
}

bool Font::has(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(shaper.get(), character, &glyph) != 0;
}

const Path& Font::outline(hb_codepoint_t glyph) {
  static hb_draw_funcs_t* const steps = tracer();
  const auto [known, is_new] = outlines.try_emplace(glyph);
  if (!is_new) return known->second;
  Path drawn;
  hb_font_get_glyph_shape(shaper.get(), glyph, steps, &drawn);
  return known->second =
             without_overlaps(*transformed(drawn, Transform{.xy = slant} * scale_by(1 / units)));
}

void FontShelf::add(Typeface typeface) { typefaces_.push_front(std::move(typeface)); }

void FontShelf::clear() {
  fonts_.clear();
  typefaces_.clear();
}

bool FontShelf::has_family(const std::string& family) const {
  return std::ranges::any_of(
      typefaces_, [&](const Typeface& typeface) { return answers_to(typeface, family); });
}

std::optional<double> FontShelf::read_name(const std::string& name, FontChoice& choice) const {
  std::optional<double> size;
  std::string rest(detail::trimmed(name));
  while (!rest.empty() && !has_family(rest.substr(rest.rfind(',') + 1))) {
    const std::size_t start = rest.find_last_of(" ,") + 1;
    const std::string word = detail::lower_case(rest.substr(start));
    if (const std::optional<int> weight = weight_named(word)) {
      choice.weight = *weight;
    } else if (word == "italic" || word == "oblique") {
      choice.italic = true;
    } else if (const double points = std::atof(word.c_str()); points > 0 && !size) {
      size = word.ends_with("px") ? 0.75 * points : points;
    } else if (!lang::is_one_of(word, "roman condensed expanded small-caps")) {
      break;
    }
    rest = detail::trimmed(rest.substr(0, start), " ,");
  }
  if (!rest.empty()) choice.families.clear();
  for (std::string_view list = rest; !list.empty();) {
    const std::string_view family = list.substr(0, list.find(','));
    choice.families.emplace_back(detail::trimmed(family));
    list.remove_prefix(std::min(family.size() + 1, list.size()));
  }
  return size;
}

Font& FontShelf::load(Typeface& typeface, const FontChoice& choice) {
  if (typeface.bytes.empty()) typeface.bytes = ask_for(Supply::Part, typeface.file);
  const int weight = std::clamp(choice.weight, typeface.least_weight, typeface.most_weight);
  const bool is_slanted = choice.italic && !typeface.italic;
  Font& font = fonts_[{&typeface, weight, is_slanted}];
  if (font.shaper) return font;
  font.shaper.reset(hb_font_create(page::face_in(typeface.bytes).get()));
  hb_font_set_scale(font.shaper.get(), Font::units, Font::units);
  const hb_variation_t heaviness{HB_TAG('w', 'g', 'h', 't'), static_cast<float>(weight)};
  if (typeface.least_weight < typeface.most_weight)
    hb_font_set_variations(font.shaper.get(), &heaviness, 1);
  font.slant = is_slanted ? 0.2 : 0;  // As fontconfig's.
  return font;
}

Typeface& FontShelf::typeface_for(const FontChoice& choice, char32_t character) {
  if (typefaces_.empty())
    throw Failure("this page has no fonts, since its film needed none when it was made");
  const auto rank = [&](const Typeface* typeface) { return rank_of(*typeface, choice); };
  std::vector<Typeface*> order;
  for (Typeface& typeface : typefaces_) order.push_back(&typeface);
  std::ranges::stable_sort(order, {}, rank);
  // The other styles of a family that lacks it would be fetched in vain.
  std::vector<std::string> tried;
  for (Typeface* typeface : order) {
    const std::string family = typeface->families.empty() ? "" : typeface->families[0];
    if (typeface->bytes.empty() && std::ranges::count(tried, family) > 0) continue;
    if (load(*typeface, choice).has(character)) return *typeface;
    tried.push_back(family);
  }
  return *order[0];
}

Font& FontShelf::font_for(const FontChoice& choice, char32_t character) {
  return load(typeface_for(choice, character), choice);
}

std::vector<Typeface> FontShelf::typefaces_for(const FontChoice& choice,
                                               const std::u32string& characters) {
  std::vector<const Typeface*> met;
  std::vector<Typeface> found;
  for (const char32_t character : U"a" + characters) {
    const Typeface& typeface = typeface_for(choice, character);
    if (std::ranges::count(met, &typeface) > 0) continue;
    met.push_back(&typeface);
    found.push_back(typeface);
  }
  return found;
}

}  // namespace appl::web
