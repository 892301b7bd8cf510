#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "runtime/export/cutting.hpp"
#include "runtime/export/encoder.hpp"
#include "runtime/export/segment_cache.hpp"
#include "runtime/host/files/staging.hpp"

namespace appl::output {

/// A film as a row of files, each from the cache or else to be encoded.
class Segments {
public:
  struct Segment {
    std::filesystem::path file;
    std::int64_t frames = 0;
    SegmentCache::Key key{};
  };

  /// `settings` is a digest of all but the frames that decides a segment's bytes. The frames of up
  /// to `abreast` segments are drawn by turns, so that as many encoders can work at once.
  Segments(const Staging& staging, SegmentCache cache, std::uint64_t settings, std::size_t abreast)
      : staging_(staging), cache_(std::move(cache)), settings_(settings), abreast_(abreast) {}

  /// Frames wait here while their segment may have been encoded before, or others are to go beside
  /// it.
  void take(const std::shared_ptr<const Frame>& frame, const Encoder::Draw& draw);
  void take_no_more(const Encoder::Draw& draw);

  /// The segment of each frame that has been drawn, in turn. This and `keep` may be called from
  /// another thread.
  [[nodiscard]] const Segment& next_drawn();
  void keep(const Segment& segment) const { cache_.keep(segment.key, segment.file); }

  [[nodiscard]] const std::deque<Segment>& all() const { return all_; }

private:
  struct Waiting {
    const Segment* segment;
    std::vector<std::shared_ptr<const Frame>> frames{};
    std::size_t bytes = 0;
  };

  void start_segment(std::uint64_t opening);
  void end_segment(const Encoder::Draw& draw);
  void expect_drawn(const Segment& segment);
  void draw_all_waiting(const Encoder::Draw& draw);

  const Staging& staging_;
  SegmentCache cache_;
  std::uint64_t settings_;
  std::size_t abreast_;
  Cutter cutter_;
  std::deque<Segment> all_;
  // A long hold, or a loop, may repeat a segment.
  std::set<std::uint64_t> openings_;
  std::map<std::uint64_t, std::filesystem::path> files_;
  std::vector<Waiting> waiting_;  ///< If there are any, the last is the newest segment's.
  std::mutex mutex_;              ///< For `drawn_`.
  std::deque<const Segment*> drawn_;
};

}  // namespace appl::output
