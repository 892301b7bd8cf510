#include "runtime/host/media/image_file.hpp"

#include <libdeflate.h>

#include <appl/result.hpp>
#include <cstdint>
#include <map>

#include "lang/source/spelling.hpp"

namespace appl {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view exif_mark = "Exif\0\0"sv;
constexpr std::string_view profile_mark = "ICC_PROFILE\0"sv;

/// 0 if it lies outside the bytes.
std::size_t number_at(std::string_view bytes, std::size_t at, std::size_t size,
                      bool big_endian = true) {
  std::size_t value = 0;
  for (std::size_t k = 0; k < size && at + size <= bytes.size(); ++k)
    value = value << 8 | static_cast<std::uint8_t>(bytes[at + (big_endian ? k : size - 1 - k)]);
  return value;
}

std::string big_endian(std::size_t value, int size) {
  std::string bytes;
  while (size-- > 0) bytes += static_cast<char>(value >> 8 * size);
  return bytes;
}

constexpr unsigned orientation_tag = 0x112;

int orientation_in(std::string_view exif) {
  if (exif.starts_with(exif_mark)) exif.remove_prefix(exif_mark.size());
  const auto number = [&](std::size_t at, std::size_t size) {
    return number_at(exif, at, size, exif.starts_with('M'));
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t entry = 0; entry < number(directory, 2); ++entry) {
    const std::size_t at = directory + 2 + 12 * entry;
    const std::size_t value = number(at + 8, 2);
    if (number(at, 2) == orientation_tag && value >= 1 && value <= 8)
      return static_cast<int>(value);
  }
  return 1;
}

/// An Exif block of one entry, which is one short number.
std::string exif_of(int orientation) {
  return std::string("MM\0*\0\0\0\x08\0\1"sv) + big_endian(orientation_tag, 2) + big_endian(3, 2) +
         big_endian(1, 4) + big_endian(orientation, 2) + big_endian(0, 6);
}

std::string png_chunk(const std::string& type_and_data) {
  return big_endian(type_and_data.size() - 4, 4) + type_and_data +
         big_endian(libdeflate_crc32(0, type_and_data.data(), type_and_data.size()), 4);
}

ImageFile read_png_file(std::string_view rest) {
  constexpr std::size_t signature = 8;
  constexpr std::size_t framing = 12;  // A chunk's length, type and checksum.
  constexpr std::size_t header_end = signature + framing + 13;
  ImageFile file{true, std::string(rest.substr(0, signature))};
  for (rest.remove_prefix(file.bare.size()); rest.size() >= framing;) {
    const std::string_view chunk = rest.substr(0, framing + number_at(rest, 0, 4));
    const std::string_view type = chunk.substr(4, 4);
    rest.remove_prefix(chunk.size());
    if (type == "eXIf") file.orientation = orientation_in(chunk.substr(8));
    const bool critical = type[0] < 'a';
    if (critical || lang::is_one_of(type, "tRNS gAMA cHRM sRGB iCCP")) file.bare += chunk;
    if (type == "IEND") break;
  }
  if (file.orientation != 1 && file.bare.size() >= header_end)
    file.bare.insert(header_end, png_chunk("eXIf" + exif_of(file.orientation)));
  return file;
}

std::string jpeg_segment(int marker, const std::string& data) {
  return big_endian(0xFF00 + marker, 2) + big_endian(data.size() + 2, 2) + data;
}

/// In coded pixels, a byte of FF is followed by 0 or by a restart.
std::size_t find_marker(std::string_view bytes) {
  std::size_t at = 0;
  while ((at = bytes.find('\xFF', at)) < bytes.size() - 1) {
    const std::size_t next = number_at(bytes, ++at, 1);
    if (next > 1 && next != 0xFF && (next < 0xD0 || next > 0xD8)) return at - 1;
  }
  return bytes.size();
}

ImageFile read_jpeg_file(std::string_view rest) {
  enum Marker : std::uint8_t {
    End = 0xD9,
    Scan = 0xDA,
    Jfif = 0xE0,
    Exif = 0xE1,
    Profile = 0xE2,
    Adobe = 0xEE
  };
  ImageFile file{.lacked_ending = true};
  std::string jfif, others;
  std::map<std::size_t, std::string_view> profile_parts;
  for (bool in_scan = false; !rest.empty();) {
    const std::size_t start = find_marker(rest);
    if (in_scan) others += rest.substr(0, start);
    rest.remove_prefix(start);
    const std::size_t marker = number_at(rest, 1, 1);
    if (marker == End) file.lacked_ending = false;
    if (marker == End || rest.size() < 4) break;
    const std::string_view segment =
        rest.substr(0, 2 + std::max<std::size_t>(number_at(rest, 2, 2), 2));
    const std::string_view data = segment.substr(4);
    rest.remove_prefix(segment.size());
    in_scan = marker == Scan;
    const bool is_profile = marker == Profile && data.starts_with(profile_mark) && data.size() > 14;
    if (is_profile) profile_parts[number_at(data, 12, 1)] = data.substr(14);
    if (marker == Exif && data.starts_with(exif_mark) && file.orientation == 1)
      file.orientation = orientation_in(data);
    // This says that the colours are YCbCr. It is written afresh, since it may hold a thumbnail.
    if (marker == Jfif && data.starts_with("JFIF"))
      jfif = jpeg_segment(Jfif, std::string("JFIF\0\1\1\0\0\1\0\1\0\0"sv));
    if (marker < Jfif || is_profile || (marker == Adobe && data.starts_with("Adobe")))
      others += segment;
  }
  for (const auto& [number, part] : profile_parts) file.jpeg_profile += part;
  file.bare = "\xFF\xD8" + jfif;
  if (file.orientation != 1)
    file.bare += jpeg_segment(Exif, std::string(exif_mark) + exif_of(file.orientation));
  file.bare += others + "\xFF\xD9";
  return file;
}

std::string bare_webp(std::string_view rest) {
  const auto length_at = [](std::string_view bytes) {
    std::size_t length = 0;
    for (int at = 7; at >= 4; --at) length = length << 8 | static_cast<unsigned char>(bytes[at]);
    return length;
  };
  constexpr std::size_t head = 12, flags = 20;
  std::string bare(rest.substr(0, head));
  rest = rest.substr(head, length_at(rest) - 4);
  while (rest.size() >= 8) {
    const std::string_view chunk = rest.substr(0, 8 + (length_at(rest) + 1) / 2 * 2);
    if (lang::is_one_of(chunk.substr(0, 4), "VP8X VP8L ALPH ANIM ANMF ICCP") ||
        chunk.starts_with("VP8 "))
      bare += chunk;
    rest.remove_prefix(chunk.size());
  }
  if (bare.find("VP8X") == head) bare[flags] &= ~0x0C;
  std::string length = big_endian(bare.size() - 8, 4);
  std::ranges::reverse(length);
  return bare.replace(4, 4, length);
}

std::string bare_gif(std::string_view file) {
  const auto byte = [&](std::size_t at) -> std::size_t {
    return at < file.size() ? static_cast<unsigned char>(file[at]) : 0;
  };
  const auto palette = [&](std::size_t flags) { return flags >= 0x80 ? 6U << (flags & 7) : 0; };
  constexpr std::size_t image = 0x2C, extension = 0x21, timing = 0xF9;
  std::size_t at = 13 + palette(byte(10));
  std::string bare(file.substr(0, at));
  while (byte(at) == image || byte(at) == extension) {
    const std::size_t start = at;
    at += byte(at) == image ? 11 + palette(byte(at + 9)) : 2;
    while (byte(at) != 0) at += 1 + byte(at);
    const std::string_view block = file.substr(start, ++at - start);
    if (byte(start) == image || byte(start + 1) == timing || block.find("NETSCAPE") == 3)
      bare += block;
  }
  return bare + ';';
}

}  // namespace

ImageFile read_image_file(std::string_view content) {
  if (content.starts_with("\x89PNG")) return read_png_file(content);
  if (content.starts_with("\xFF\xD8\xFF")) return read_jpeg_file(content);
  throw Failure(content.find("<svg") < 1000 ? "it is SVG, which NEWSVG reads"
                                            : "it is not PNG, JPEG, WebP or GIF");
}

std::string without_notes(std::string_view animation) {
  return animation.starts_with("GIF8") ? bare_gif(animation) : bare_webp(animation);
}

}  // namespace appl
