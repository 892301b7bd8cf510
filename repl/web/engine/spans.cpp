#include "web/engine/spans.hpp"

#include <expat.h>
#include <fmt/format.h>
#include <hb-ot.h>

#include "lang/source/spelling.hpp"
#include "runtime/frame/colour.hpp"
#include "runtime/host/media/text_limits.hpp"

namespace appl::web {
namespace {

using lang::is_one_of;

constexpr double step_in_size = 1.2;

[[noreturn]] void refuse(const std::string& cause) {
  throw Failure("this MARKUP has a mistake: " + cause);
}

double number_in(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (end == text.c_str()) refuse(fmt::format("'{}' is not a number", text));
  return number;
}

/// It is in points, or in 1024ths of one.
double length_in(const std::string& text) {
  return number_in(text) / points_in_em / (text.ends_with("pt") ? 1 : 1024);
}

float share_in(const std::string& text) {
  return static_cast<float>(
      std::clamp(number_in(text) / (text.ends_with('%') ? 100 : 65535), 0.0, 1.0));
}

Colour colour_in(const std::string& text) {
  const std::optional<Colour> colour = parse_colour(text);
  if (!colour) refuse(fmt::format("'{}' is not a colour", text));
  return *colour;
}

double size_in(const std::string& text, double outer) {
  constexpr std::array names{"xx-small", "x-small", "small",   "medium",
                             "large",    "x-large", "xx-large"};
  if (const auto* named = std::ranges::find(names, text); named != names.end())
    return std::pow(step_in_size, named - names.begin() - 3);
  if (text == "larger") return outer * step_in_size;
  if (text == "smaller") return outer / step_in_size;
  return text.ends_with('%') ? outer * number_in(text) / 100 : length_in(text);
}

class SpanReader {
public:
  SpanReader(const Span& plain, FontShelf& fonts) : fonts_(fonts), open_{plain} {}

  SpannedText read(const std::string& markup) {
    const Owned<XML_ParserStruct, XML_ParserFree> owner(parser_ = XML_ParserCreate("UTF-8"));
    XML_SetUserData(parser_, this);
    XML_SetElementHandler(
        parser_,
        [](void* self, const char* tag, const char** pairs) {
          static_cast<SpanReader*>(self)->open(tag, pairs);
        },
        [](void* self, const char* /*tag*/) { static_cast<SpanReader*>(self)->open_.pop_back(); });
    XML_SetCharacterDataHandler(parser_, [](void* self, const char* text, int length) {
      static_cast<SpanReader*>(self)->add({text, static_cast<std::size_t>(length)});
    });
    const std::string whole = "<markup>" + markup + "</markup>";
    const bool is_whole =
        XML_Parse(parser_, whole.data(), static_cast<int>(whole.size()), 1) == XML_STATUS_OK;
    if (failure_) throw Failure(*failure_);
    if (!is_whole) refuse(XML_ErrorString(XML_GetErrorCode(parser_)));
    if (read_.spans.empty()) read_.spans = open_;
    return std::move(read_);
  }

private:
  void add(std::string_view text) {
    if (const std::pair now(opened_, open_.size()); std::exchange(last_opened_, now) != now) {
      read_.spans.push_back(open_.back());
      read_.spans.back().begin = read_.text.size();
    }
    read_.text += text;
  }

  void open(std::string_view tag, const char** pairs) {
    ++opened_;
    Span& span = open_.emplace_back(Span(open_.back()));
    try {
      heed_tag(tag, span);
      for (; *pairs; pairs += 2) heed(pairs[0], pairs[1], span);
      for (const double length : {span.size, span.rise, span.letter_spacing})
        checked_length(length);
    } catch (const Failure& failure) {
      // Nothing may be thrown through Expat.
      failure_ = failure.what();
      XML_StopParser(parser_, XML_FALSE);
    }
  }

  void heed_tag(std::string_view tag, Span& span) {
    if (!is_one_of(tag, "markup span b i u s tt big small sub sup"))
      refuse(fmt::format("Unknown tag '{}'", tag));
    if (tag == "b") span.font.weight = 700;
    if (tag == "i") span.font.italic = true;
    if (tag == "u") span.underlines = 1;
    if (tag == "s") span.struck = true;
    if (tag == "tt") span.font.families = {"monospace"};
    if (tag == "big") span.size *= step_in_size;
    if (tag == "small") span.size /= step_in_size;
    if (tag == "sub" || tag == "sup") make_script(tag == "sup", span);
  }

  /// The font says how large and how high they are.
  void make_script(bool is_above, Span& span) {
    hb_font_t* font = fonts_.font_for(span.font, 'x').shaper.get();
    const auto metric = [&](hb_ot_metrics_tag_t tag, double usual) {
      hb_position_t length = 0;
      return hb_ot_metrics_get_position(font, tag, &length) != 0 ? length / Font::units : usual;
    };
    span.rise += span.size * (is_above ? metric(HB_OT_METRICS_TAG_SUPERSCRIPT_EM_Y_OFFSET, 0.4)
                                       : -metric(HB_OT_METRICS_TAG_SUBSCRIPT_EM_Y_OFFSET, 0.15));
    span.size *= metric(
        is_above ? HB_OT_METRICS_TAG_SUPERSCRIPT_EM_Y_SIZE : HB_OT_METRICS_TAG_SUBSCRIPT_EM_Y_SIZE,
        1 / step_in_size);
  }

  void heed(std::string_view name, const std::string& value, Span& span) {
    if (is_one_of(name, "font font_desc font_family face")) {
      if (const auto points = fonts_.read_name(value, span.font))
        span.size = *points / points_in_em;
    } else if (is_one_of(name, "size font_size")) {
      span.size = size_in(value, span.size);
    } else if (is_one_of(name, "style font_style")) {
      span.font.italic = value != "normal";
    } else if (is_one_of(name, "weight font_weight")) {
      span.font.weight =
          weight_named(value) ? *weight_named(value) : static_cast<int>(number_in(value));
    } else if (is_one_of(name, "foreground fgcolor color")) {
      span.colour = colour_in(value);
      if (span.colour->alpha < 1) span.opacity = std::exchange(span.colour->alpha, 1);
    } else if (is_one_of(name, "background bgcolor")) {
      span.background = colour_in(value);
    } else if (is_one_of(name, "alpha fgalpha")) {
      span.opacity = share_in(value);
    } else if (is_one_of(name, "background_alpha bgalpha")) {
      span.background_opacity = share_in(value);
    } else if (name == "underline") {
      span.underlines = value == "none" ? 0 : value == "double" ? 2 : 1;
    } else if (name == "overline") {
      span.overline = value != "none";
    } else if (name == "strikethrough") {
      span.struck = is_one_of(value, "true yes t y");
    } else if (name.ends_with("_color")) {
      span.line_colour = colour_in(value);
    } else if (name == "baseline_shift" && value.ends_with("script")) {
      const double size = span.size;
      make_script(value == "superscript", span);
      span.size = size;
    } else if (is_one_of(name, "rise baseline_shift")) {
      span.rise += length_in(value);
    } else if (name == "letter_spacing") {
      span.letter_spacing = length_in(value);
    } else if (name == "font_features") {
      span.features += "," + value;
    } else if (name == "gravity" && value != "south") {
      throw Failure("MARKUP cannot draw a gravity; ROTATE the LETTERS of the text instead");
    } else if (!is_one_of(name, "gravity lang fallback allow_breaks insert_hyphens show segment")) {
      throw Failure(fmt::format("a page cannot shape MARKUP's {} itself", name));
    }
  }

  FontShelf& fonts_;
  XML_Parser parser_ = nullptr;
  std::vector<Span> open_;
  std::size_t opened_ = 0;
  std::pair<std::size_t, std::size_t> last_opened_;  ///< How many, and how deep, at the last text.
  SpannedText read_;
  std::optional<std::string> failure_;
};

}  // namespace

SpannedText read_spans(const std::string& markup, const Span& plain, FontShelf& fonts) {
  return SpanReader(plain, fonts).read(markup);
}

}  // namespace appl::web
