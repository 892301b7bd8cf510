#pragma once

#include <appl/geometry.hpp>
#include <optional>

namespace appl::stdlib::motion {

struct Bird {
  Point at;
  Point velocity;
};

/// In screen units and seconds.
struct FlockRules {
  struct Obstacle {
    Point centre;
    double radius;
  };

  double speed = 0;
  double agility = 0;  ///< The greatest acceleration, which the urges share by priority.
  double sight = 0;
  double spacing = 0;
  double separation = 0;
  double alignment = 0;
  double cohesion = 0;
  std::optional<Point> goal{};
  std::optional<Point> territory{};  ///< A width and height, about the origin.
  std::vector<Obstacle> obstacles{};
};

/// Moves them all on by one short step.
void fly(std::vector<Bird>& birds, const FlockRules& rules, double seconds);

}  // namespace appl::stdlib::motion
