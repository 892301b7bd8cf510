#pragma once

#include <map>

#include "runtime/frame/card.hpp"

namespace appl::vm {

/// Chooses the frames at which each card is drawn afresh. It sees every frame, whether or not that
/// is drawn, so ranges, shards and threads all agree.
class Cards {
public:
  /// Blake's orders of coherence.
  enum class Order : std::uint8_t { Same, Shifted, Warped, Afresh };
  /// A picture, and which of the times that it is shown.
  using Name = std::pair<std::uint64_t, int>;

  struct Sighting {
    Name name;
    Prop prop;
    View view;
    Transform to_screen;
    Box screen;
    double pixel;
  };
  struct Card {
    std::vector<Node> nodes;
    std::shared_ptr<const Snapshot> snapshot;
    Pose drawn, last;
    Order order;
  };

  /// Takes all those of the next frame.
  void advance(std::vector<Sighting> sightings);
  /// Null if it was not in view in the last frame, or has changed since.
  [[nodiscard]] const Card* find(Name name, std::span<const Node> nodes) const;

private:
  std::map<Name, Card> cards_;
};

}  // namespace appl::vm
