#include "stdlib/modules/particles/particles.hpp"

#include "runtime/frame/colour.hpp"
#include "runtime/frame/noise.hpp"
#include "runtime/frame/path.hpp"

namespace appl::stdlib::motion {
namespace {

constexpr double ticks_a_second = 60;
constexpr double rounding = 1e-7;

/// SplitMix64. A particle's luck depends on its serial number alone, and so not on the frame rate.
class Luck {
public:
  explicit Luck(std::uint64_t seed) : state_(seed) {}

  /// From -1 to 1.
  double next() {
    return static_cast<double>(scramble(state_ += 0x9E3779B97F4A7C15U) >> 11) * 0x1p-52 - 1;
  }

private:
  std::uint64_t state_;
};

/// Like a sine with a period of 2, and much quicker.
double wave(double x) {
  // Adding and taking away this rounds to a whole number, without a call.
  constexpr double rounder = 0x1.8p52;
  const double phase = x - 2 * (x / 2 + rounder - rounder);
  return 4 * phase * (1 - std::abs(phase));
}

/// Each part is constant along its own direction, so the flow neither gathers nor thins.
Point eddies(Point at, double time) {
  const double rising = wave(2.9 * (at.x - at.y) + 0.5 * time) / 2;
  const double falling = wave(2.3 * (at.x + at.y) - 0.4 * time) / 2;
  return {wave(1.3 * at.y + 0.2 * time) + rising + falling,
          wave(1.1 * at.x - 0.3 * time) + rising - falling};
}

/// Values by age, looked up rather than blended for each particle.
template <typename T, typename Blend>
std::vector<T> table_of(const std::vector<T>& keys, Blend blend_keys) {
  constexpr int steps = 128;
  std::vector<T> table;
  for (int step = 0; step <= steps; ++step) {
    const double place = static_cast<double>(keys.size() - 1) * step / steps;
    const auto key = static_cast<std::size_t>(place);
    table.push_back(
        blend_keys(keys[key], keys[std::min(key + 1, keys.size() - 1)], place - std::floor(place)));
  }
  return table;
}

}  // namespace

std::vector<double> Particles::state() const {
  const Point last = last_place_.value_or(Point{});
  std::vector<double> state{std::bit_cast<double>(seed_), time_,  due_,  1.0 * burst_,
                            last_place_ ? 1.0 : 0.0,      last.x, last.y};
  for (const auto& [at, velocity, born, lifetime, serial] : all_)
    state.insert(state.end(), {at.x, at.y, velocity.x, velocity.y, born, lifetime, 1.0 * serial});
  return state;
}

std::optional<Particles> Particles::from_state(std::span<const double> state) {
  constexpr std::size_t row = 7;
  const auto is_within = [](double number, double greatest) {
    return number >= 0 && number <= greatest;
  };
  if (state.size() < row || state.size() % row != 0 || state.size() / row > most + 1 ||
      !is_within(state[1], 1e9) || !is_within(state[2], 1e15) || !is_within(state[3], UINT32_MAX))
    return std::nullopt;
  Particles particles(state[0]);
  particles.time_ = state[1];
  particles.ticks_ = static_cast<std::int64_t>(state[1] * ticks_a_second + rounding);
  particles.due_ = state[2];
  particles.burst_ = static_cast<std::uint32_t>(state[3]);
  if (state[4] != 0) particles.last_place_ = Point{state[5], state[6]};
  for (state = state.subspan(row); !state.empty(); state = state.subspan(row)) {
    if (!is_within(state[4], particles.time_ + rounding) || !is_within(state[6], UINT32_MAX))
      return std::nullopt;
    particles.all_.push_back({{state[0], state[1]},
                              {state[2], state[3]},
                              state[4],
                              state[5],
                              static_cast<std::uint32_t>(state[6])});
  }
  return particles;
}

void Particles::add(std::uint32_t serial, double time, Point at, const Settings& settings) {
  Luck luck(seed_ + 0xD1342543DE82EF95U * serial);
  const Point shift{luck.next() * settings.scatter.x / 2, luck.next() * settings.scatter.y / 2};
  const double heading = settings.direction + luck.next() * settings.spread / 2;
  const double speed = settings.speed * (1 + luck.next() * settings.variation);
  const double lifetime = settings.lifetime * (1 + luck.next() * settings.variation);
  all_.push_back({at + shift, direction(heading) * speed, time, lifetime, serial});
}

void Particles::burst(std::size_t count, const Settings& settings) {
  for (; count > 0; --count) add(--burst_, time_, settings.at, settings);
}

inline Particles::Particle Particles::moved(Particle particle, double time,
                                            const Settings& settings) const {
  const double start = std::max(static_cast<double>(ticks_) / ticks_a_second, particle.born);
  const double spell = time - start;
  if (spell < 1e-9) return particle;
  Point push = settings.acceleration;
  if (settings.turbulence != 0) push = push + eddies(particle.at, start) * settings.turbulence;
  for (const auto& [at, pull] : settings.attractors) {
    constexpr double core = 0.05;  // Within it the pull fades, lest it fling them away.
    push = push + (at - particle.at) * (pull / (length(at - particle.at) + core));
  }
  // Taken implicitly, no drag is too strong.
  const Point velocity = (particle.velocity + push * spell) * (1 / (1 + settings.drag * spell));
  particle.at = particle.at + (particle.velocity + velocity) * (spell / 2);
  particle.velocity = velocity;
  return particle;
}

void Particles::transform(const Transform& change) {
  if (last_place_) last_place_ = change(*last_place_);
  for (Particle& particle : all_) {
    particle.at = change(particle.at);
    particle.velocity = without_shift(change)(particle.velocity);
  }
}

void Particles::advance_to(double time, const Settings& settings) {
  const double due = due_ + settings.rate * (time - time_);
  for (double number = std::floor(due_ + rounding) + 1; number <= due + rounding; ++number) {
    const double share = std::min((number - due_) / (due - due_), 1.0);
    add(static_cast<std::uint32_t>(std::fmod(number, 0x1p31)), std::lerp(time_, time, share),
        lerp(last_place_.value_or(settings.at), settings.at, share), settings);
  }
  due_ = due;
  time_ = time;
  last_place_ = settings.at;
  std::erase_if(all_,
                [&](const Particle& each) { return time - each.born > each.lifetime - rounding; });
  for (; static_cast<double>(ticks_ + 1) <= time * ticks_a_second + rounding; ++ticks_) {
    const double end = static_cast<double>(ticks_ + 1) / ticks_a_second;
    for (Particle& particle : all_) particle = moved(particle, end, settings);
  }
}

std::vector<Speck> Particles::specks(const Settings& settings, const Transform& transform) const {
  const std::vector<Colour> colours =
      table_of(settings.colours, [](Colour a, Colour b, double t) { return blend(a, b, t); });
  const std::vector<double> radii =
      table_of(settings.radii, [](double a, double b, double t) { return std::lerp(a, b, t); });
  const double scale = scale_of(transform);
  std::vector<Speck> specks;
  specks.reserve(all_.size());
  for (const Particle& ticked : all_) {
    const Particle particle = moved(ticked, time_, settings);
    const double age = time_ - particle.born;
    const auto stage = static_cast<std::size_t>(std::clamp(age / particle.lifetime, 0.0, 1.0) *
                                                static_cast<double>(radii.size() - 1));
    specks.push_back({transform(particle.at),
                      without_shift(transform)(particle.velocity * -std::min(settings.streak, age)),
                      colours[stage], static_cast<float>(radii[stage] * scale), particle.serial});
  }
  return specks;
}

}  // namespace appl::stdlib::motion
