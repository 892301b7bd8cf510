#include "runtime/export/vector/keyframes.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace appl::output {
namespace {

using Run = std::span<const Key>;  ///< Of frames that follow one another.

/// The weights of the two handles in the eased share, and the rest of it.
struct Weights {
  explicit Weights(double t)
      : first(3 * t * (1 - t) * (1 - t)), second(3 * t * t * (1 - t)), rest(t * t * t) {}
  double first, second, rest;
};

Weights weights_at(Run run, std::size_t at) {
  return Weights(static_cast<double>(at) / static_cast<double>(run.size() - 1));
}

bool follows(Run run, const Key& key, double tolerance) {
  for (std::size_t at = 1; at + 1 < run.size(); ++at) {
    const Weights weights = weights_at(run, at);
    const double share =
        weights.first * key.first_handle + weights.second * key.second_handle + weights.rest;
    for (std::size_t k = 0; k < key.value.size(); ++k) {
      if (std::abs(std::lerp(key.value[k], run.back().value[k], share) - run[at].value[k]) >
          tolerance)
        return false;
    }
  }
  return true;
}

/// The key that leads through the whole run, if one does. Its handles are found by least squares,
/// on the number that changes most, and are kept from 0 to 1 as SVG needs.
std::optional<Key> fit(Run run, double tolerance) {
  Key key = run.front();
  if (follows(run, key, tolerance)) return key;
  const auto change = [&](std::size_t k) { return run.back().value[k] - key.value[k]; };
  std::size_t lead = 0;
  for (std::size_t k = 0; k < key.value.size(); ++k) {
    if (std::abs(change(k)) > std::abs(change(lead))) lead = k;
  }
  if (change(lead) == 0) return std::nullopt;
  // A faint pull toward even speed settles a run that is too short to settle both.
  constexpr double pull = 1e-9;
  double aa = pull, ab = 0, bb = pull, ay = pull / 3, by = 2 * pull / 3;
  for (std::size_t at = 1; at + 1 < run.size(); ++at) {
    const auto [a, b, rest] = weights_at(run, at);
    const double y = (run[at].value[lead] - key.value[lead]) / change(lead) - rest;
    aa += a * a;
    ab += a * b;
    bb += b * b;
    ay += a * y;
    by += b * y;
  }
  key.first_handle = std::clamp((ay * bb - by * ab) / (aa * bb - ab * ab), 0.0, 1.0);
  key.second_handle = std::clamp((by * aa - ay * ab) / (aa * bb - ab * ab), 0.0, 1.0);
  return follows(run, key, tolerance) ? std::optional(key) : std::nullopt;
}

/// Adds keys for all but its last frame. Each reaches as far as doubling and then halving finds.
void add_run(Run run, double tolerance, std::vector<Key>& keys) {
  while (run.size() > 1) {
    std::size_t good = 2;
    std::size_t bad = run.size() + 1;
    for (std::size_t trial = std::min<std::size_t>(4, run.size()); good + 1 < bad;) {
      (fit(run.first(trial), tolerance) ? good : bad) = trial;
      trial = bad > run.size() ? std::min(2 * good, run.size()) : (good + bad) / 2;
    }
    keys.push_back(*fit(run.first(good), tolerance));
    run = run.subspan(good - 1);
  }
}

}  // namespace

std::vector<Key> reduce(std::vector<Key> samples, double tolerance) {
  const auto same = [](const Key& a, const Key& b) {
    return std::ranges::equal(a.value, b.value,
                              [](double x, double y) { return std::abs(x - y) < 1e-7; });
  };
  samples.erase(std::unique(samples.begin(), samples.end(), same), samples.end());
  std::vector<Key> keys;
  for (std::size_t first = 0, end = 1; first + 1 < samples.size(); first = end - 1) {
    // The value is held until the frame before it next changes.
    samples[first].frame = samples[first + 1].frame - 1;
    for (end = first + 2; end < samples.size() && samples[end].frame == samples[end - 1].frame + 1;)
      ++end;
    if (!keys.empty() && keys.back().frame == samples[first].frame) keys.pop_back();
    add_run(Run(samples).subspan(first, end - first), tolerance, keys);
    // One step between two rests is a jump, and not a quick move.
    keys.back().holds = end - first == 2;
    keys.push_back(samples[end - 1]);
  }
  return keys.empty() ? samples : keys;
}

}  // namespace appl::output
