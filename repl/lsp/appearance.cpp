// A script's colours, and its own layout.
#include <fmt/format.h>

#include <cmath>

#include "lsp/asking.hpp"

namespace appl::lsp {

Json colours(const Asking& asking) {
  Json all = Json::array();
  for (const auto& [stretch, colour] : asking.study.swatches()) {
    all.push_back({{"range", asking.range_of(stretch)},
                   {"color",
                    {{"red", colour.red},
                     {"green", colour.green},
                     {"blue", colour.blue},
                     {"alpha", colour.alpha}}}});
  }
  return all;
}

Json colour_presentations(const Asking& asking) {
  const auto byte = [&](const char* channel) {
    return std::lround(255 *
                       std::clamp(asking.params.at("color").at(channel).get<double>(), 0.0, 1.0));
  };
  const long red = byte("red"), green = byte("green"), blue = byte("blue"), alpha = byte("alpha");
  std::string hex = fmt::format("#{:02x}{:02x}{:02x}", red, green, blue);
  std::string function = fmt::format("rgb({} {} {})", red, green, blue);
  if (alpha < 255) {
    hex += fmt::format("{:02x}", alpha);
    function.insert(function.size() - 1,
                    fmt::format(" / {:.3g}", static_cast<double>(alpha) / 255));
  }
  return Json::array({{{"label", hex}}, {{"label", function}}});
}

Json formatting(const Asking& asking) {
  std::string tidy;
  try {
    tidy = format_script({asking.document.name, asking.document.text});
  } catch (const Error&) {
    return nullptr;  // The mistake is on show already, and a save must not be held up by it.
  }
  // Only what differs is replaced, so that the cursor and the marks elsewhere stay.
  const std::string& text = asking.document.text;
  const auto line_start = [](const std::string& whole, std::size_t at) {
    return std::string_view(whole).substr(0, at).rfind('\n') + 1;
  };
  const std::size_t begin = line_start(
      text, static_cast<std::size_t>(std::ranges::mismatch(text, tidy).in1 - text.begin()));
  if (tidy == text) return Json::array();
  const auto differs =
      std::mismatch(text.rbegin(), text.rend() - static_cast<std::ptrdiff_t>(begin), tidy.rbegin(),
                    tidy.rend() - static_cast<std::ptrdiff_t>(begin));
  const std::size_t line_end =
      text.find('\n', static_cast<std::size_t>(text.rend() - differs.first));
  const std::size_t kept = line_end == std::string::npos ? 0 : text.size() - line_end - 1;
  return Json::array({{{"range", Lines(text).range_of(begin, text.size() - kept)},
                       {"newText", tidy.substr(begin, tidy.size() - kept - begin)}}});
}

}  // namespace appl::lsp
