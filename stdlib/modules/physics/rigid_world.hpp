#pragma once

#include <memory>
#include <optional>

#include "stdlib/modules/physics/convex.hpp"

namespace appl::stdlib::motion {

/// Rigid bodies and their joints, in screen units and seconds. Before each `advance` it is told of
/// all that there are, each by an id of the caller's, and it forgets the others.
class RigidWorld {
public:
  using Id = std::uint64_t;
  /// Every common frame rate divides it.
  static constexpr double steps_a_second = 600;
  static constexpr double top_speed = 120;
  static constexpr std::size_t most_corners = 8;

  struct Pose {
    Point at{};
    double angle = 0;
    bool operator==(const Pose&) const = default;
  };

  struct Disc {
    Point centre;
    double radius;
    bool operator==(const Disc&) const = default;
  };

  /// In the body's own coordinates.
  struct Solid {
    std::vector<Disc> discs{};
    std::vector<Polygon> polygons{};
    bool is_point = false;  ///< Points do not turn, and pass through each other.
    bool operator==(const Solid&) const = default;
  };

  struct Motion {
    Pose pose{};
    Point velocity{};
    double spin = 0;
  };

  struct Body {
    bool free = false;   ///< Else it is carried to its pose, whatever is in the way.
    bool placed = true;  ///< False if a free body is still where `motion_of` left it.
    Motion motion{};
    double mass = 1;
    double friction = 0;
    double bounce = 0;
    double drag = 0;
    Point force{};
  };

  struct Joint {
    enum class Kind : std::uint8_t { Spring, Rod, Tether, Hinge };
    Kind kind = Kind::Rod;
    std::array<Id, 2> bodies{};
    std::array<Point, 2> ends{};  ///< On the screen, with the bodies as they were told.
    double length = 0;
    double stiffness = 0;
    double damping = 0;
    std::optional<double> motor{};
    std::optional<Point> limits{};  ///< The least and greatest angle, from `first_angle`.
    double first_angle = 0;
  };

  RigidWorld();
  ~RigidWorld();

  /// Without a solid, it keeps the one that it has.
  void tell(Id id, const Body& body, const std::optional<Solid>& solid);
  void tell(Id id, const Joint& joint);
  /// Gives a body that has blown up, if one has.
  std::optional<Id> advance(int steps, Point gravity, Point wind);

  [[nodiscard]] Motion motion_of(Id body) const;
  /// The greatest speed at which they met during the last `advance`, if they touched.
  /// Without `other`, with any body.
  [[nodiscard]] std::optional<double> impact(Id body, std::optional<Id> other) const;
  /// The bodies that it touched then.
  [[nodiscard]] std::vector<Id> contacts(Id body) const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace appl::stdlib::motion
