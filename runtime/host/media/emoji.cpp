#include "runtime/host/media/emoji.hpp"

#include <pango/pangofc-font.h>

#include "runtime/frame/path.hpp"
#include "runtime/host/media/animations.hpp"

namespace appl {
namespace {

/// Above the size at which fonts keep their emoji.
constexpr double emoji_pixels = 160;

/// Emoji, and the selector that makes one of a digit, start at U+2000.
bool may_have_emoji(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0xE2; });
}

bool is_of_colour(PangoFont* font) {
  FcBool colour = FcFalse;
  if (font) FcPatternGetBool(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), FC_COLOR, 0, &colour);
  return colour != FcFalse;
}

GObjectOwner<PangoLayout> laid_out(PangoContext* context, const std::string& text,
                                   const std::string& font) {
  GObjectOwner<PangoLayout> layout(pango_layout_new(context));
  const Owned<PangoFontDescription, pango_font_description_free> description(
      pango_font_description_from_string(font.c_str()));
  pango_font_description_set_absolute_size(description.get(), emoji_pixels * PANGO_SCALE);
  pango_layout_set_font_description(layout.get(), description.get());
  pango_layout_set_text(layout.get(), text.c_str(), -1);
  return layout;
}

}  // namespace

std::vector<EmojiFinder::Found> EmojiFinder::find(const std::string& text,
                                                  const std::string& font) {
  if (!may_have_emoji(text)) return {};
  if (!context_) {
    context_.reset(pango_font_map_create_context(
        GObjectOwner<PangoFontMap>(pango_cairo_font_map_new()).get()));
    pango_context_set_language(context_.get(), pango_language_from_string("en"));
  }
  const GObjectOwner<PangoLayout> layout = laid_out(context_.get(), text, with_family_marked(font));
  std::vector<Found> all;
  for (const GSList* line = pango_layout_get_lines_readonly(layout.get()); line;
       line = line->next) {
    for (const GSList* each = static_cast<PangoLayoutLine*>(line->data)->runs; each;
         each = each->next) {
      auto* run = static_cast<PangoGlyphItem*>(each->data);
      PangoGlyphItemIter cluster;
      for (bool more = is_of_colour(run->item->analysis.font) &&
                       pango_glyph_item_iter_init_start(&cluster, run, text.c_str());
           more; more = pango_glyph_item_iter_next_cluster(&cluster)) {
        const std::string emoji =
            text.substr(cluster.start_index, cluster.end_index - cluster.start_index);
        if (may_have_emoji(emoji))
          all.push_back({static_cast<std::size_t>(cluster.start_index), drawn(emoji)});
      }
    }
  }
  std::ranges::sort(all, {}, &Found::byte);
  return all;
}

const TextOutline::Letter& EmojiFinder::drawn(const std::string& emoji) {
  if (const auto known = known_.find(emoji); known != known_.end()) return known->second;
  const GObjectOwner<PangoLayout> layout = laid_out(context_.get(), emoji, "emoji");
  int width = 0, height = 0;
  pango_layout_get_pixel_size(layout.get(), &width, &height);
  Bitmap image = blank_image(std::max(width, 1), std::max(height, 1));
  {
    const Owned<cairo_surface_t, cairo_surface_destroy> surface(cairo_image_surface_create_for_data(
        reinterpret_cast<unsigned char*>(image.pixels.data()), CAIRO_FORMAT_ARGB32,
        image.size.width, image.size.height, 4 * image.size.width));
    pango_cairo_show_layout(Owned<cairo_t, cairo_destroy>(cairo_create(surface.get())).get(),
                            layout.get());
  }
  complete_image(image);
  const double ascent = pango_units_to_double(pango_layout_get_baseline(layout.get()));
  const Box box{{0, (ascent - image.size.height) / emoji_pixels},
                {image.size.width / emoji_pixels, ascent / emoji_pixels}};
  return known_[emoji] = {.text = emoji,
                          .path = std::make_shared<const Path>(box_path(box)),
                          .advance = box.high.x,
                          .image = std::make_shared<const Bitmap>(std::move(image))};
}

}  // namespace appl
