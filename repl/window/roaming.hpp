#pragma once

#include <appl/space.hpp>
#include <functional>
#include <map>

namespace appl::cli {

/// Where the viewer has taken the eyes of spaces. The film knows nothing of it.
class Roaming {
public:
  /// Chooses the space that is at a place, or else nearest to it. False if the frame has none.
  bool choose(const Frame& frame, Point place);
  /// The chosen space turns with a drag, which is in screen units.
  void orbit(Point drag);
  void dolly(double notches);
  void go_home() { eyes_.clear(); }
  [[nodiscard]] bool is_away() const { return !eyes_.empty(); }

  [[nodiscard]] std::shared_ptr<const Frame> view_of(std::shared_ptr<const Frame> frame) const;
  /// A line for each space, which would put its eye where it now is.
  [[nodiscard]] std::string statements(
      const Frame& frame, const std::function<std::string(std::uint64_t)>& name_of) const;

private:
  [[nodiscard]] View view_of(const Node& node) const;

  std::map<std::uint64_t, Triple> eyes_;  ///< From each space's target, which stays the film's.
  std::uint64_t chosen_ = 0;
  Triple chosen_eye_;
};

}  // namespace appl::cli
