#pragma once

#include <algorithm>
#include <appl/geometry.hpp>
#include <deque>
#include <memory>

namespace appl::vm {

/// The last few answers to one question about long outlines, for a loop that asks it again.
template <typename Answer>
class Remembered {
public:
  template <typename Work>
  Answer of(const std::shared_ptr<const Path>& outline, const Transform& transform, Work work) {
    constexpr std::size_t long_outline = 64, most = 4;
    if (outline->points.size() < long_outline) return work();
    const auto known = std::ranges::find_if(entries_, [&](const Entry& entry) {
      return entry.transform == transform && entry.outline.lock() == outline;
    });
    if (known != entries_.end()) return known->answer;
    if (entries_.size() == most) entries_.pop_front();
    return entries_.emplace_back(Entry{outline, transform, work()}).answer;
  }

private:
  struct Entry {
    std::weak_ptr<const Path> outline;
    Transform transform;
    Answer answer;
  };
  std::deque<Entry> entries_;
};

}  // namespace appl::vm
