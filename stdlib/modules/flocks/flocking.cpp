#include "stdlib/modules/flocks/flocking.hpp"

#include <bit>
#include <numeric>

#include "runtime/frame/path.hpp"

namespace appl::stdlib::motion {
namespace {

Point unit(Point vector) { return vector == Point{} ? vector : vector * (1 / length(vector)); }

/// Square cells of the birds' sight, hashed, so that the sky has no edge.
class Grid {
public:
  Grid(const std::vector<Bird>& birds, double side)
      : side_(side), starts_(std::bit_ceil(2 * birds.size() + 16) + 1), sorted_(birds.size()) {
    for (const Bird& bird : birds) ++starts_[bucket(bird.at, 0, 0)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Bird& bird : birds) sorted_[--starts_[bucket(bird.at, 0, 0)]] = bird;
  }

  /// Of a crowded cell it gives a sample, which keeps the cost linear however they huddle.
  /// `visit` is also told how many birds each stands for.
  template <typename Visit>
  void around(Point place, std::size_t turn, Visit visit) const {
    constexpr std::size_t most_in_cell = 8;
    for (int row = -1; row <= 1; ++row) {
      for (int column = -1; column <= 1; ++column) {
        const std::size_t at = bucket(place, column, row);
        const std::size_t stride = (starts_[at + 1] - starts_[at]) / most_in_cell + 1;
        for (std::size_t each = starts_[at] + turn % stride; each < starts_[at + 1]; each += stride)
          visit(sorted_[each], static_cast<double>(stride));
      }
    }
  }

private:
  [[nodiscard]] std::size_t bucket(Point place, int column, int row) const {
    const auto cell = [&](double coordinate) {
      return static_cast<std::int64_t>(std::floor(std::clamp(coordinate / side_, -1e9, 1e9)));
    };
    constexpr std::int64_t row_step = 40'507;
    return static_cast<std::size_t>(cell(place.x) + column + row_step * (cell(place.y) + row)) &
           (starts_.size() - 2);
  }

  double side_;
  std::vector<std::size_t> starts_;
  std::vector<Bird> sorted_;
};

/// An urge gets only as much as those before it have left. All is 1.
class Steering {
public:
  void urge(Point wish) {
    const double granted = std::min(length(wish), left_);
    sum = sum + unit(wish) * granted;
    left_ -= granted;
  }

  Point sum{};

private:
  double left_ = 1;
};

/// Sideways, from what lies within the room that it needs to turn.
Point avoidance(const Bird& bird, const FlockRules& rules) {
  const double room = rules.speed * rules.speed / rules.agility + rules.spacing;
  const Point heading = unit(bird.velocity);
  Point away;
  for (const auto& [centre, radius] : rules.obstacles) {
    const Point out = bird.at - centre;
    const double gap = length(out) - radius;
    const double aside = cross(heading, out);
    if (gap < rules.spacing) away = away + unit(out) * (1 - gap / rules.spacing);
    if (gap < 2 * room && dot(heading, out) < 0 && std::abs(aside) < radius + rules.spacing)
      away = away + Point{-heading.y, heading.x} * std::copysign(2 - gap / room, aside);
  }
  if (!rules.territory) return away;
  const auto inward = [&](double place, double size) {
    return -std::copysign(std::max(std::abs(place) - std::max(size / 2 - 2 * room, 0.0), 0.0),
                          place) /
           room;
  };
  return away + Point{inward(bird.at.x, rules.territory->x), inward(bird.at.y, rules.territory->y)};
}

Point steering(const Bird& bird, std::size_t index, const Grid& grid, const FlockRules& rules) {
  Point apart;
  Point offsets;
  Point velocities;
  double seen = 0;
  grid.around(bird.at, index, [&](const Bird& other, double count) {
    const Point offset = other.at - bird.at;
    const double squared = dot(offset, offset);
    // Whether the next is in sight cannot be foretold, so a branch would be slow.
    count *= static_cast<int>(squared > 0) & static_cast<int>(squared <= rules.sight * rules.sight);
    seen += count;
    offsets = offsets + offset * count;
    velocities = velocities + other.velocity * count;
    if (squared < rules.spacing * rules.spacing && squared > 0)
      apart = apart - offset * (count * (1 / std::sqrt(squared) - 1 / rules.spacing));
  });
  Steering steering;
  steering.urge(avoidance(bird, rules));
  steering.urge(apart * rules.separation);
  if (seen > 0) {
    steering.urge((velocities * (1 / seen) - bird.velocity) * (rules.alignment / rules.speed));
    steering.urge(offsets * (rules.cohesion / (seen * rules.sight)));
  }
  if (rules.goal) steering.urge((unit(*rules.goal - bird.at) - unit(bird.velocity)) * 0.3);
  return steering.sum;
}

}  // namespace

void fly(std::vector<Bird>& birds, const FlockRules& rules, double seconds) {
  constexpr double cruising = 3;  // How quickly a bird returns to its own speed, per second.
  const Grid grid(birds, rules.sight);
  for (std::size_t index = 0; index < birds.size(); ++index) {
    Bird& bird = birds[index];
    const Point turn = steering(bird, index, grid, rules);
    bird.at = bird.at + bird.velocity * seconds;
    const Point velocity = bird.velocity + turn * (rules.agility * seconds);
    const Point heading = velocity == Point{} ? direction(2.4 * double(index)) : unit(velocity);
    bird.velocity = heading * std::lerp(length(velocity), rules.speed, cruising * seconds);
  }
}

}  // namespace appl::stdlib::motion
