#pragma once

#include <map>
#include <memory>
#include <string>

#include "runtime/picture/picture.hpp"

namespace appl::vm {

/// What the changes under way on one place know of each other.
struct Claim {
  int generation = 0;  ///< Raised by each change `to` a value, which ends those before it.
  double added = 0;    ///< By the changes `by` an amount, since the last change `to` a value began.
};

/// A claim lasts as long as some change holds it, and the change keeps the owner alive.
class Claims {
public:
  using Key = std::pair<const Object*, std::string>;

  std::shared_ptr<Claim> join(const Key& key) {
    std::shared_ptr<Claim> claim = claims_[key].lock();
    if (!claim) claims_[key] = claim = std::make_shared<Claim>();
    return claim;
  }

  void take_over(const Key& key) {
    const auto found = claims_.find(key);
    if (found == claims_.end()) return;
    if (const std::shared_ptr<Claim> claim = found->second.lock()) ++claim->generation;
  }

  [[nodiscard]] bool empty() const { return claims_.empty(); }
  void forget_ended() {
    std::erase_if(claims_, [](const auto& entry) { return entry.second.expired(); });
  }

  /// What a change that takes time has done to a picture in this frame. A MORPH leaves that alone.
  struct Step {
    Picture* picture;
    const Attribute* style;  ///< If it changed one.
    Facets sets;             ///< What it takes to a goal, and does not only add to.
    Placement before;
  };
  void note(const Step& step) { steps_.push_back(step); }
  /// In the order that they were taken.
  std::vector<Step> steps_on(const Picture& picture) {
    for (; indexed_ < steps_.size(); ++indexed_) index_.emplace(steps_[indexed_].picture, indexed_);
    std::vector<Step> found;
    for (auto [at, end] = index_.equal_range(&picture); at != end; ++at)
      found.push_back(steps_[at->second]);
    return found;
  }
  void begin_frame() {
    steps_.clear();
    index_.clear();
    indexed_ = 0;
  }
  void mark(Heap& heap) const {
    for (const Step& step : steps_) heap.mark(step.picture);
  }

private:
  std::vector<Step> steps_;
  std::multimap<const Picture*, std::size_t> index_;  ///< Made only when it is asked for.
  std::size_t indexed_ = 0;
  std::map<Key, std::weak_ptr<Claim>> claims_;
};

}  // namespace appl::vm
