#include "runtime/export/own_frames.hpp"

#include <fmt/format.h>
#include <libdeflate.h>

#include <appl/files.hpp>
#include <filesystem>

namespace appl::output {
namespace {

/// An editor may keep our note, but not our chunks as they were: these five, with all the pixels in
/// one.
bool is_own_png(std::string_view file, std::int64_t number) {
  using namespace std::string_view_literals;
  constexpr std::size_t signature = 8;
  constexpr std::size_t framing = 12;
  std::size_t at = signature;
  for (const std::string_view start :
       {"IHDR"sv, "sRGB"sv, "IDAT"sv, "tEXtSource\0APPL "sv, "IEND"sv}) {
    if (at + framing > file.size() || !file.substr(at + 4).starts_with(start)) return false;
    std::size_t length = 0;
    for (const char byte : file.substr(at, 4))
      length = length << 8 | static_cast<std::uint8_t>(byte);
    const std::string_view chunk = file.substr(at + 4, 4 + length);
    if (start.starts_with("tEXt") && chunk.find(" frame ") != std::string_view::npos &&
        !chunk.ends_with(fmt::format(" frame {}", number)))
      return false;
    at += framing + length;
  }
  return at == file.size();
}

}  // namespace

std::string signature_of(std::string_view content, std::int64_t number, FilmFormat format) {
  const std::string note = fmt::format("Frame {} from APPL, {:08x}", number,
                                       libdeflate_crc32(0, content.data(), content.size()));
  return format == FilmFormat::Pdf ? "% " + note + "\n" : "<!-- " + note + " -->\n";
}

bool is_own_frame(const std::string& file, std::int64_t number, FilmFormat format) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(std::filesystem::symlink_status(file, ignored)))
    return false;
  try {
    const std::string content = read_file(file);
    if (format == FilmFormat::Png) return is_own_png(content, number);
    const std::size_t length = signature_of("", number, format).size();
    return content.size() > length &&
           content.ends_with(signature_of(
               std::string_view(content).substr(0, content.size() - length), number, format));
  } catch (const Failure&) {
    return false;
  }
}

}  // namespace appl::output
