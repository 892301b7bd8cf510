#pragma once

#include <appl/frame.hpp>

namespace appl::output {

/// Cuts a film into segments by what it shows, so that an edit leaves the others as they were. Each
/// starts with a key frame, so it cuts where one costs least, or where the encoder would put one.
class Cutter {
public:
  static constexpr int longest = 300;

  struct Verdict {
    bool starts_segment;
    std::uint64_t fingerprint;
  };
  /// To be given each frame in turn.
  Verdict judge(const std::shared_ptr<const Frame>& frame);

private:
  std::shared_ptr<const Frame> last_;
  std::uint64_t fingerprint_ = 0;
  int length_ = 0;
  bool was_new_ = false;
};

}  // namespace appl::output
