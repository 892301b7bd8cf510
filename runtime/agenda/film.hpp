#pragma once

#include <appl/engine.hpp>
#include <random>

#include "runtime/picture/shutter.hpp"

namespace appl::vm {

/// The settings of the film as a whole. Those that the host gave win over the script's.
class Film {
public:
  explicit Film(const Options& options) : options_(options) { seed(0); }

  [[nodiscard]] CanvasSize size() const { return options_.size.value_or(own_size); }
  [[nodiscard]] double rate() const { return options_.rate.value_or(own_rate); }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }

  void seed(std::uint64_t own_seed) {
    seed_ = options_.seed.value_or(own_seed);
    generator_.seed(seed_);
  }

  /// From 0 up to 1. The standard fixes this generator's numbers, but no distribution's.
  double random() {
    ++draws_;
    return static_cast<double>(generator_() >> 11) * 0x1p-53;
  }
  /// How many of those there have been.
  [[nodiscard]] std::uint64_t draws() const { return draws_; }
  std::mt19937_64& generator() { return generator_; }

  CanvasSize own_size;
  double own_rate = 24;
  bool rate_used = false;  ///< Some time like 2s has been turned into frames.
  Colour background;
  std::optional<double> clock_period;  ///< SETCLOCKRATE, in seconds.
  Shutter shutter;
  std::vector<SceneStart> scenes;
  std::vector<std::int64_t> slide_ends;
  std::vector<ParameterSetting> settings;

private:
  const Options& options_;
  std::uint64_t seed_ = 0;
  std::uint64_t draws_ = 0;
  std::mt19937_64 generator_;
};

}  // namespace appl::vm
