#pragma once

#include <unordered_set>

#include "runtime/picture/cards.hpp"
#include "runtime/picture/gauge.hpp"
#include "runtime/picture/sizer.hpp"

namespace appl::vm {

/// The visible pictures that the screen, or a group, draws itself: each once, from back to front.
std::vector<Picture*> drawn_by(Scene& scene, Picture& holder);

/// What a look over the screen finds, for the work that is done at the end of each frame.
struct Survey {
  /// Groups with stand-ins, by whether their other members matter. An instance may put one in both.
  std::vector<Picture*> near, far;
  std::vector<Cards::Sighting> cards;
};

/// Decides what is large enough to be drawn, throughout one capture.
class Detail {
public:
  explicit Detail(Scene& own_scene) : scene(own_scene), sizer_(own_scene) {}

  /// How much of a picture shows: none below its cutoff, and all from twice that. The gauge is for
  /// the frame.
  float share_of(Picture& picture, const Picture& frame, const Gauge& gauge);

  /// Calls `visit(member, share)` for each that shows, from back to front.
  template <typename Visit>
  void for_each_shown(Picture& group, const Gauge& gauge, Visit visit) {
    const std::vector<Picture*> members = drawn_by(scene, group);
    const std::vector<float> shares = shares_among(group, members, gauge);
    for (std::size_t at = 0; at < members.size(); ++at) {
      const float share = shares.empty() ? 1 : shares[at];
      if (share > 0) visit(*members[at], share);
    }
  }

  Scene& scene;
  Tally tally;
  std::optional<Survey> survey;  ///< If there is one, nothing need be drawn.
  std::unordered_map<std::uint64_t, int> cards_met;

private:
  /// Empty if none is a stand-in.
  std::vector<float> shares_among(Picture& group, std::span<Picture* const> members,
                                  const Gauge& gauge);

  Sizer sizer_;
};

/// The members that a group draws whole. With a blind gauge, they are its finest.
std::vector<Picture*> shown_in(Scene& scene, Picture& group, const Gauge& gauge);
/// The same, as it is seen now.
std::vector<Picture*> shown_in(Scene& scene, Picture& group);

/// Those that are, or are in, stand-ins for other members that are there. Groups must come before
/// their members.
std::unordered_set<const Picture*> stand_ins_among(Scene& scene, std::span<Picture* const> all);

}  // namespace appl::vm
