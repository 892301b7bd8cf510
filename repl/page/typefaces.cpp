// Choosing a page's fonts, and cutting them down.
#include <hb-subset.h>

#include <appl/text.hpp>

#include "lang/source/utf8.hpp"
#include "page/font_facts.hpp"
#include "page/recording.hpp"

namespace appl::page {
namespace {

/// What a viewer is likely to type, or a number to be spelled with: Latin with its accents, Greek,
/// Cyrillic, punctuation, the euro and the minus sign.
constexpr std::array<std::pair<char32_t, char32_t>, 8> usual_characters{{{0x20, 0x7E},
                                                                         {0xA0, 0x17F},
                                                                         {0x391, 0x3C9},
                                                                         {0x401, 0x45F},
                                                                         {0x2010, 0x2027},
                                                                         {0x20AC, 0x20AC},
                                                                         {0x2190, 0x2193},
                                                                         {0x2212, 0x2212}}};

void add_characters(std::string_view text, std::set<char32_t>& characters) {
  while (!text.empty()) {
    const auto [character, length] = lang::first_code_point(text);
    if (character > ' ') characters.insert(character);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
}

std::string cut_down(const std::string& font, const std::u32string& characters) {
  const Face face = face_in(font);
  const Owned<hb_subset_input_t, hb_subset_input_destroy> wanted(hb_subset_input_create_or_fail());
  hb_set_t* kept = hb_subset_input_unicode_set(wanted.get());
  for (const auto& [first, last] : usual_characters) hb_set_add_range(kept, first, last);
  for (const char32_t character : characters) hb_set_add(kept, character);
  // With none of its features chosen, the opposite is all of them.
  hb_set_t* features = hb_subset_input_set(wanted.get(), HB_SUBSET_SETS_LAYOUT_FEATURE_TAG);
  hb_set_clear(features);
  hb_set_invert(features);
  hb_subset_input_set_flags(wanted.get(),
                            HB_SUBSET_FLAGS_NO_HINTING | HB_SUBSET_FLAGS_NOTDEF_OUTLINE);
  const Face less(hb_subset_or_fail(face.get(), wanted.get()));
  return less ? bytes_of(less.get()) : font;
}

/// Any short text of the script may name a font, as may a quoted part of some markup.
std::set<std::string> possible_names(const std::set<std::string>& texts) {
  constexpr std::size_t longest = 60;
  std::set<std::string> names;
  for (const std::string& text : texts) {
    if (text.find("<tt>") != std::string::npos) names.insert("monospace");
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view part = rest.substr(0, rest.find_first_of("\"'"));
      if (!part.empty() && part.size() <= longest) names.emplace(part);
      rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    }
  }
  return names;
}

}  // namespace

std::vector<Typeface> typefaces_for(const Workshop& workshop, const Recorder& recorder,
                                    const Pack& pack) {
  std::set<char32_t> written;
  add_characters(recorder.sources, written);
  for (const StoredText& text : pack.texts) add_characters(text.request.text, written);
  for (const auto& [key, content] : pack.files) {
    if (content.find('\0') == std::string::npos) add_characters(content, written);
  }
  const std::u32string characters(written.begin(), written.end());

  const std::string sources = detail::lower_case(recorder.sources);
  const auto mentions = [&](const char* word) { return sources.find(word) != std::string::npos; };
  std::vector<std::string> styles{""};
  if (mentions("<b>") || mentions("bold")) styles.emplace_back(" bold");
  if (mentions("<i>") || mentions("italic")) styles.emplace_back(" italic");

  std::vector<Typeface> all;
  const auto add = [&](const std::string& name, bool must_exist) {
    for (const std::string& style : styles) {
      for (Typeface& found : workshop.find_typefaces(name + style, characters, must_exist)) {
        const auto same = std::ranges::find(all, found.bytes, &Typeface::bytes);
        if (same == all.end()) {
          all.push_back(std::move(found));
        } else {
          same->families.insert(same->families.end(), found.families.begin(), found.families.end());
        }
      }
    }
  };
  add("sans-serif", false);
  for (const std::string& name : recorder.fonts) add(name, false);
  for (const std::string& name : possible_names(recorder.quoted)) add(name, true);
  for (Typeface& face : all) face.bytes = cut_down(face.bytes, characters);
  return all;
}

}  // namespace appl::page
