// Splits the colours again and again where that most reduces the error, as in Heckbert's median
// cut.
#include "runtime/export/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <queue>

namespace appl::output {
namespace {

struct Tally {
  std::uint32_t colour;
  double count;

  [[nodiscard]] double channel(std::size_t which) const { return colour >> (8 * which) & 255U; }
};

struct Cluster {
  explicit Cluster(std::span<Tally> own) : tallies(own) {
    double count = 0;
    for (const Tally& tally : tallies) {
      count += tally.count;
      for (std::size_t which = 0; which < 3; ++which)
        mean[which] += tally.count * tally.channel(which);
    }
    for (std::size_t which = 0; which < 3; ++which) {
      mean[which] /= count;
      double spread = 0;
      for (const Tally& tally : tallies)
        spread += tally.count * (tally.channel(which) - mean[which]) *
                  (tally.channel(which) - mean[which]);
      if (spread > error) {
        error = spread;
        widest = which;
      }
    }
  }

  bool operator<(const Cluster& other) const { return error < other.error; }

  std::span<Tally> tallies;
  std::array<double, 3> mean{};
  double error = 0;
  std::size_t widest = 0;
};

std::vector<Tally> count_colours(std::span<const std::uint32_t> pixels) {
  std::unordered_map<std::uint32_t, std::size_t> places;
  std::vector<Tally> tallies;
  std::size_t place = 0;
  for (const std::uint32_t pixel : pixels) {
    if (tallies.empty() || tallies[place].colour != pixel)
      place = places.try_emplace(pixel, tallies.size()).first->second;
    if (place == tallies.size()) tallies.push_back({pixel, 0});
    ++tallies[place].count;
  }
  return tallies;
}

}  // namespace

Palette::Palette(std::span<const std::uint32_t> pixels, std::size_t size) {
  std::vector<Tally> tallies = count_colours(pixels);
  std::priority_queue<Cluster> clusters;
  if (!tallies.empty()) clusters.emplace(tallies);
  while (!clusters.empty() && clusters.size() < size && clusters.top().error > 0) {
    const Cluster worst = clusters.top();
    clusters.pop();
    const auto upper = std::partition(
        worst.tallies.begin(), worst.tallies.end(),
        [&](const Tally& tally) { return tally.channel(worst.widest) < worst.mean[worst.widest]; });
    clusters.emplace(std::span(worst.tallies.begin(), upper));
    clusters.emplace(std::span(upper, worst.tallies.end()));
  }
  for (; !clusters.empty(); clusters.pop()) {
    const Cluster& cluster = clusters.top();
    for (const Tally& tally : cluster.tallies)
      index_of[tally.colour] = static_cast<std::uint8_t>(colours.size());
    const auto channel = [&](std::size_t which) {
      return static_cast<std::uint32_t>(std::lround(cluster.mean[which])) << (8 * which);
    };
    colours.push_back(channel(2) | channel(1) | channel(0));
  }
}

}  // namespace appl::output
