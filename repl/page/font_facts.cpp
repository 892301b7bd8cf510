#include "page/font_facts.hpp"

#include <hb-ot.h>

#include <appl/text.hpp>

namespace appl::page {

std::string bytes_of(hb_face_t* face) {
  const Blob file(hb_face_reference_blob(face));
  unsigned length = 0;
  const char* bytes = hb_blob_get_data(file.get(), &length);
  return {bytes, length};
}

Typeface typeface_in(std::string bytes) {
  Typeface typeface;
  {
    const Face face = face_in(bytes);
    if (hb_face_get_glyph_count(face.get()) == 0)
      throw Failure(bytes.starts_with("wOF") ? "it is a WOFF; use the font's .ttf or .otf file"
                                             : "it is not a TrueType or OpenType font");
    for (const auto id : {HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY, HB_OT_NAME_ID_FONT_FAMILY}) {
      std::array<char, 256> name{};
      unsigned room = name.size();
      if (hb_ot_name_get_utf8(face.get(), id, HB_LANGUAGE_INVALID, &room, name.data()) > 0)
        typeface.families.push_back(detail::lower_case(name.data()));
    }
    const Owned<hb_font_t, hb_font_destroy> font(hb_font_create(face.get()));
    typeface.italic = hb_style_get_value(font.get(), HB_STYLE_TAG_ITALIC) > 0 ||
                      hb_style_get_value(font.get(), HB_STYLE_TAG_SLANT_ANGLE) != 0;
    hb_ot_var_axis_info_t weights{};
    if (hb_ot_var_find_axis_info(face.get(), HB_OT_TAG_VAR_AXIS_WEIGHT, &weights) == 0)
      weights.min_value = weights.max_value = hb_style_get_value(font.get(), HB_STYLE_TAG_WEIGHT);
    typeface.least_weight = static_cast<int>(weights.min_value);
    typeface.most_weight = static_cast<int>(weights.max_value);
  }
  typeface.bytes = std::move(bytes);
  return typeface;
}

}  // namespace appl::page
