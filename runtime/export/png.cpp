#include <fmt/core.h>
#include <libdeflate.h>

#include "runtime/export/encoder.hpp"
#include "runtime/export/naming.hpp"
#include "runtime/files/staging.hpp"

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

class PngEncoder : public Encoder {
public:
  explicit PngEncoder(const ExportOptions& options)
      : options_(options), numbered_(NumberedName::parse(options.path)), staging_(options.path) {
    if (!numbered_) single_ = staging_.stage(options.path);
  }

  void encode(const Image& image, Bytes& bytes) const override {
    const bool alpha = options_.draw.transparent;
    Bytes header;
    append_word(header, image.size.width);
    append_word(header, image.size.height);
    for (const int field : {8, alpha ? 6 : 2, 0, 0, 0})
      header.push_back(static_cast<std::uint8_t>(field));
    bytes = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    append_chunk(bytes, "IHDR", header);
    append_chunk(bytes, "sRGB", {0});
    append_chunk(bytes, "IDAT", deflated(filtered_rows(image, alpha), options_.quality));
    append_chunk(bytes, "IEND", {});
  }

  void write(const Frame& frame, const Bytes& bytes) override {
    staging_.append(numbered_ ? staging_.stage(numbered_->with(frame.number)) : single_, bytes);
    last_ = frame.number;
  }

  void finish() override {
    staging_.publish();
    std::error_code ignored;
    if (numbered_ && std::filesystem::exists(numbered_->with(last_ + 1), ignored)) {
      options_.notice(fmt::format("{} and any later frames there are from an earlier render",
                                  numbered_->with(last_ + 1)));
    }
  }

private:
  const ExportOptions& options_;
  std::optional<NumberedName> numbered_;
  Staging staging_;
  std::filesystem::path single_;
  std::int64_t last_ = 0;
};

}  // namespace

std::unique_ptr<Encoder> make_png_encoder(const ExportOptions& options) {
  return std::make_unique<PngEncoder>(options);
}

}  // namespace appl::output
