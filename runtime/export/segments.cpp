#include "runtime/export/segments.hpp"

#include <fmt/format.h>

#include <appl/digest.hpp>
#include <appl/weight.hpp>

namespace appl::output {

void Segments::take(const std::shared_ptr<const Frame>& frame, const Encoder::Draw& draw) {
  const auto [starts_segment, print] = cutter_.judge(frame);
  const std::string_view bytes(reinterpret_cast<const char*>(&print), sizeof(print));
  if (starts_segment) {
    end_segment(draw);
    start_segment(detail::digest_of(bytes, settings_));
  }
  Segment& segment = all_.back();
  ++segment.frames;
  segment.key.whole = detail::digest_of(bytes, segment.key.whole);
  if (waiting_.empty()) {
    expect_drawn(segment);
    return draw(frame);
  }

  auto& [owner, frames, weight] = waiting_.back();
  const Frame* before = frames.empty() ? nullptr : frames.back().get();
  const bool is_held = before && look_alike(*before, *frame);
  frames.push_back(is_held ? frames.back() : frame);
  if (!is_held) weight += detail::bytes_of(*frame, before);
  constexpr std::size_t most_waiting_bytes = std::size_t{256} << 20;
  if (weight > most_waiting_bytes / abreast_) draw_all_waiting(draw);
}

void Segments::take_no_more(const Encoder::Draw& draw) {
  end_segment(draw);
  draw_all_waiting(draw);
}

void Segments::start_segment(std::uint64_t opening) {
  all_.push_back({staging_.scratch(fmt::format("segment{}", all_.size())), 0, {opening, opening}});
  const bool may_recur = !openings_.insert(opening).second;
  if (abreast_ > 1 || may_recur || cache_.may_have(opening)) waiting_.push_back({&all_.back()});
}

void Segments::end_segment(const Encoder::Draw& draw) {
  if (all_.empty()) return;
  Segment& segment = all_.back();
  const auto [first, is_first] = files_.try_emplace(segment.key.whole, segment.file);
  if (waiting_.empty()) return;
  if (!is_first) {
    segment.file = first->second;
    waiting_.pop_back();
  } else if (const auto content = cache_.fetch(segment.key)) {
    staging_.append(segment.file, *content);
    waiting_.pop_back();
  }
  if (waiting_.size() == abreast_) draw_all_waiting(draw);
}

void Segments::draw_all_waiting(const Encoder::Draw& draw) {
  // A few at a turn, since a frame like the one before it need not be drawn.
  constexpr std::size_t turn = 4;
  for (std::size_t first = 0; !waiting_.empty(); first += turn) {
    for (auto& [segment, frames, weight] : waiting_) {
      for (std::size_t at = first; at < std::min(first + turn, frames.size()); ++at) {
        expect_drawn(*segment);
        draw(std::exchange(frames[at], nullptr));
      }
    }
    std::erase_if(waiting_,
                  [&](const Waiting& each) { return each.frames.size() <= first + turn; });
  }
}

void Segments::expect_drawn(const Segment& segment) {
  const std::lock_guard lock(mutex_);
  drawn_.push_back(&segment);
}

const Segments::Segment& Segments::next_drawn() {
  const std::lock_guard lock(mutex_);
  const Segment& segment = *drawn_.front();
  drawn_.pop_front();
  return segment;
}

}  // namespace appl::output
