#include "runtime/export/png/png.hpp"

#include <libdeflate.h>

namespace appl::output {
namespace {

void append_word(Bytes& bytes, std::size_t word) {
  for (const int shift : {24, 16, 8, 0}) bytes.push_back(static_cast<std::uint8_t>(word >> shift));
}

void append_chunk(Bytes& bytes, std::string_view type, const Bytes& data) {
  append_word(bytes, data.size());
  const std::size_t start = bytes.size();
  bytes.insert(bytes.end(), type.begin(), type.end());
  bytes.insert(bytes.end(), data.begin(), data.end());
  append_word(bytes, libdeflate_crc32(0, &bytes[start], bytes.size() - start));
}

/// Each row under the Sub filter, which turns flat colour into zeros.
Bytes filtered_rows(const Image& image, bool alpha) {
  constexpr std::uint8_t sub_filter = 1;
  Bytes rows(image.pixels.size() * (alpha ? 4 : 3) + image.size.height);
  std::uint8_t* out = rows.data();
  const std::uint32_t* in = image.pixels.data();
  for (int y = 0; y < image.size.height; ++y) {
    *out++ = sub_filter;
    std::uint32_t left = 0;
    for (int x = 0; x < image.size.width; ++x) {
      const std::uint32_t pixel = unpremultiplied(*in++);
      for (const int shift : {16, 8, 0})
        *out++ = static_cast<std::uint8_t>((pixel >> shift) - (left >> shift));
      if (alpha) *out++ = static_cast<std::uint8_t>((pixel >> 24) - (left >> 24));
      left = pixel;
    }
  }
  return rows;
}

Bytes deflated(const Bytes& data, Quality quality) {
  const int level = quality == Quality::Draft ? 1 : quality == Quality::Normal ? 4 : 9;
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  Bytes packed(libdeflate_zlib_compress_bound(compressor.get(), data.size()));
  packed.resize(libdeflate_zlib_compress(compressor.get(), data.data(), data.size(), packed.data(),
                                         packed.size()));
  return packed;
}

}  // namespace

Bytes png_body(const Image& image, bool alpha, Quality quality) {
  Bytes header;
  append_word(header, image.size.width);
  append_word(header, image.size.height);
  for (const int field : {8, alpha ? 6 : 2, 0, 0, 0})
    header.push_back(static_cast<std::uint8_t>(field));
  Bytes bytes{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
  append_chunk(bytes, "IHDR", header);
  append_chunk(bytes, "sRGB", {0});
  append_chunk(bytes, "IDAT", deflated(filtered_rows(image, alpha), quality));
  return bytes;
}

Bytes png_ending(const std::string& stamp) {
  Bytes bytes;
  const std::string note = std::string("Source") + '\0' + stamp;
  if (!stamp.empty()) append_chunk(bytes, "tEXt", {note.begin(), note.end()});
  append_chunk(bytes, "IEND", {});
  return bytes;
}

Bytes to_png(const Image& image, bool alpha, Quality quality) {
  Bytes bytes = png_body(image, alpha, quality);
  std::ranges::copy(png_ending(""), std::back_inserter(bytes));
  return bytes;
}

}  // namespace appl::output
