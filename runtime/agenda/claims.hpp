#pragma once

#include <map>
#include <memory>
#include <string>

#include "runtime/values/value.hpp"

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

private:
  std::map<Key, std::weak_ptr<Claim>> claims_;
};

}  // namespace appl::vm
