#pragma once

#include <appl/frame.hpp>
#include <bit>

namespace appl::stdlib::motion {

/// A dot or a streak, of which there are too many for each to be a picture.
struct Speck {
  Point at;
  Point tail;  ///< From there.
  Colour colour;
  float radius;
  std::uint32_t serial;
};

/// The particles of one emitter, in screen units and seconds.
class Particles {
public:
  static constexpr std::size_t most = 2'000'000;

  struct Attractor {
    Point at;
    double pull;
  };

  struct Settings {
    Point at{};
    Point scatter{};  ///< The width and height of the box that they are born in.
    double rate = 0;
    double lifetime = 1;
    double speed = 0;
    double direction = 0;
    double spread = 0;
    double variation = 0;
    Point acceleration{};
    double drag = 0;
    double turbulence = 0;
    std::vector<Attractor> attractors{};
    std::vector<Colour> colours{};
    std::vector<double> radii{};
    double streak = 0;
  };

  explicit Particles(double seed = 0) : seed_(std::bit_cast<std::uint64_t>(seed)) {}

  /// All that it knows, as numbers.
  [[nodiscard]] std::vector<double> state() const;
  /// The reverse. Nothing if no particles could be in that state.
  static std::optional<Particles> from_state(std::span<const double> state);

  /// Born at the time that it has reached.
  void burst(std::size_t count, const Settings& settings);
  void transform(const Transform& change);
  void advance_to(double time, const Settings& settings);
  /// Those that are alive, under a transform that only moves, turns and scales.
  [[nodiscard]] std::vector<Speck> specks(const Settings& settings,
                                          const Transform& transform) const;
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] std::size_t size() const { return all_.size(); }
  [[nodiscard]] std::size_t bytes() const { return all_.capacity() * sizeof(Particle); }

private:
  struct Particle {
    Point at;
    Point velocity;
    double born;
    double lifetime;
    std::uint32_t serial;
  };

  void add(std::uint32_t serial, double time, Point at, const Settings& settings);
  /// Moves it on from the last tick, or from its birth if that is later.
  [[nodiscard]] Particle moved(Particle particle, double time, const Settings& settings) const;

  std::uint64_t seed_;
  std::vector<Particle> all_;
  std::int64_t ticks_ = 0;
  double time_ = 0;
  double due_ = 0;  ///< How many the rate has called for so far.
  std::uint32_t burst_ = 0;
  std::optional<Point> last_place_;
};

}  // namespace appl::stdlib::motion
