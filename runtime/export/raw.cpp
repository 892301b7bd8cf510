// Frames for another program, on standard output.
#include <fmt/format.h>

#include <cstdio>
#include <system_error>
#include <utility>

#include "runtime/export/pixel_formats.hpp"

namespace appl::output {
namespace {

class RawEncoder : public Encoder {
public:
  explicit RawEncoder(const ExportOptions& options) : options_(options) {}

  void encode(const Image& image, Bytes& bytes) const override { to_rgba(image, bytes); }

  void write(const Frame& frame, const Bytes& bytes) override {
    if (!std::exchange(started_, true))
      options_.notice(fmt::format("the frames are RGBA, {}x{}, at {} a second", frame.size.width,
                                  frame.size.height, frame.rate));
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() ||
        std::fflush(stdout) != 0)
      throw Failure("cannot write to standard output: " + std::generic_category().message(errno));
  }

  void finish() override {}

private:
  const ExportOptions& options_;
  bool started_ = false;
};

}  // namespace

std::unique_ptr<Encoder> make_raw_encoder(const ExportOptions& options) {
  return std::make_unique<RawEncoder>(options);
}

}  // namespace appl::output
