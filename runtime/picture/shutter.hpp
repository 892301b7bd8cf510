#pragma once

#include <appl/frame.hpp>
#include <map>

#include "runtime/picture/capture.hpp"

namespace appl::vm {

/// For motion blur: remembers where the nodes of the last two frames were.
class Shutter {
public:
  explicit Shutter(double share = 0) : open(share) {}

  double open;  ///< For this share of the time between frames.

  void note(Scene& scene);
  void forget() { *this = Shutter(open); }
  /// Fills its `earlier` and `earlier_spaces`.
  void add_earlier(Frame& frame) const;

private:
  using Places = std::map<std::uint64_t, std::vector<Transform>>;  ///< Of the nodes with each id.
  Places before_, now_;
  Stretches stretches_before_, stretches_now_;
  std::map<std::uint64_t, std::shared_ptr<const Space>> spaces_before_, spaces_now_;
};

}  // namespace appl::vm
