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
      mixtures_[tally.colour] = {static_cast<std::uint8_t>(colours.size())};
    const auto channel = [&](std::size_t which) {
      return static_cast<std::uint32_t>(std::lround(cluster.mean[which])) << (8 * which);
    };
    colours.push_back(channel(2) | channel(1) | channel(0));
  }
  // Rarer colours are those of edges, where no band can show.
  constexpr double common = 16;
  for (const auto& [colour, count] : tallies) {
    if (count >= common) mixtures_[colour] = mixture_for(colour, mixtures_[colour].first);
  }
}

Palette::Mixture Palette::mixture_for(std::uint32_t colour, std::uint8_t first) const {
  const auto dot = [&](std::uint32_t a, std::uint32_t b) {
    double sum = 0;
    for (std::size_t which = 0; which < 3; ++which) {
      const double base = Tally{colours[first]}.channel(which);
      sum += (Tally{a}.channel(which) - base) * (Tally{b}.channel(which) - base);
    }
    return sum;
  };
  // Two colours that are far apart look like grain, which counts for a little.
  constexpr double grain = 0.1;
  Mixture best{first};
  double least = dot(colour, colour);
  for (std::size_t second = 0; second < colours.size() && least > 0; ++second) {
    const double span = dot(colours[second], colours[second]);
    const double share = span > 0 ? std::clamp(dot(colour, colours[second]) / span, 0.0, 1.0) : 0;
    const double error = dot(colour, colour) - 2 * share * dot(colour, colours[second]) +
                         share * span * (share + grain * (1 - share));
    if (error >= least) continue;
    least = error;
    best = {first, static_cast<std::uint8_t>(second),
            static_cast<std::uint8_t>(std::lround(16 * share))};
  }
  return best;
}

std::uint8_t Palette::index_at(std::uint32_t pixel, int x, int y) const {
  constexpr std::array bayer{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
  const Mixture mixture = mixtures_.at(pixel);
  return bayer[y % 4 * 4 + x % 4] < mixture.sixteenths ? mixture.second : mixture.first;
}

}  // namespace appl::output
