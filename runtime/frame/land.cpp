#include "runtime/frame/land.hpp"

#include <appl/digest.hpp>
#include <appl/result.hpp>

namespace appl {
namespace {

/// Half way between the middle two.
float on_cubic(float a, float b, float c, float d) { return (b + c) * 0.5625F - (a + d) * 0.0625F; }

/// Past either end, it goes on as it would if it were turned about that end.
template <typename Read>
float continued(int index, int last, const Read& read) {
  if (index >= 0 && index <= last) return read(index);
  const int end = index < 0 ? 0 : last;
  return 2 * read(end) - read(std::clamp(2 * end - index, 0, last));
}

double bump_at(const Land& land, int level) {
  return land.bump * std::pow(land.gain, level - land.relief->level - 1);
}

void copy_heights(const Land& land, const Lattice& lattice, int level, std::vector<float>& all) {
  if (lattice.level == level) {
    const std::ptrdiff_t stride = (1 << level) + 1;
    for (int row = 0; row <= lattice.side; ++row)
      std::copy_n(lattice.row_at(row), lattice.side + 1,
                  all.begin() + (lattice.row + row) * stride + lattice.column);
    return;
  }
  const int squares = std::min(lattice.side, Lattice::most_side / 2);
  for (int row = 0; row < lattice.side; row += squares) {
    for (int column = 0; column < lattice.side; column += squares)
      copy_heights(land, Lattice(land, lattice, column, row, squares), level, all);
  }
}

}  // namespace

float chance_at(std::uint32_t seed, int level, int column, int row) {
  std::uint32_t bits =
      static_cast<std::uint32_t>(column) * 0x9E3779B1U ^
      (static_cast<std::uint32_t>(row) * 0x85EBCA77U + (seed + level) * 0xC2B2AE3DU);
  bits = (bits ^ bits >> 16) * 0x7FEB352DU + seed;
  bits = (bits ^ bits >> 15) * 0x846CA68BU;
  bits ^= bits >> 16;
  return static_cast<float>(static_cast<int>(bits >> 16) - static_cast<int>(bits & 0xFFFF)) *
         0x1p-16F;
}

Lattice::Lattice(const Land& land) { read(*land.relief); }

Lattice::Lattice(const Land& land, const Lattice& coarse, int first_column, int first_row,
                 int squares)
    : level(coarse.level + 1),
      column(2 * (coarse.column + first_column)),
      row(2 * (coarse.row + first_row)),
      side(2 * squares) {
  if (level <= land.relief->level) {
    read(*land.relief);
    return;
  }
  interpolate(coarse, first_column, first_row);
  roughen(land);
}

void Lattice::read(const Relief& relief) {
  const int last = 1 << level;
  const std::size_t step = std::size_t{1} << (relief.level - level);
  for (int down = -apron; down <= side + apron; ++down) {
    for (int across = -apron; across <= side + apron; ++across) {
      heights_[(down + apron) * stride + apron + across] = continued(row + down, last, [&](int z) {
        return continued(column + across, last, [&](int x) {
          return relief.heights[z * step * (last * step + 1) + x * step];
        });
      });
    }
  }
}

void Lattice::interpolate(const Lattice& coarse, int first_column, int first_row) {
  constexpr int half = most_side / 2;
  const int squares = side / 2;
  std::array<std::array<float, stride>, half + 1 + 2 * apron> widened{};
  for (int down = 0; down <= squares + 2 * apron; ++down) {
    const float* from = coarse.row_at(first_row + down - apron) + first_column - apron;
    for (std::size_t at = 0; at < std::size_t{stride / 2} - 1; ++at) {
      widened[down][2 * at] = from[at + 1];
      widened[down][2 * at + 1] = on_cubic(from[at], from[at + 1], from[at + 2], from[at + 3]);
    }
  }
  for (std::size_t down = 0; down <= std::size_t{1} * squares + apron; ++down) {
    std::ranges::copy(widened[down + 1], &heights_[2 * down * stride]);
    if (down == std::size_t{1} * squares + apron) break;
    for (std::size_t at = 0; at < stride; ++at)
      heights_[(2 * down + 1) * stride + at] = on_cubic(
          widened[down][at], widened[down + 1][at], widened[down + 2][at], widened[down + 3][at]);
  }
}

/// Low ground is smoother than high, as it is where rivers have been at work.
void Lattice::roughen(const Land& land) {
  const Relief& relief = *land.relief;
  const auto bump = static_cast<float>(bump_at(land, level));
  if (bump == 0 || relief.high <= relief.low) return;
  const float rate = 0.75F / (relief.high - relief.low);
  const float least = 0.25F - relief.low * rate;
  const std::uint32_t seed = land.seed;
  for (int down = 0; down <= side + 2 * apron; ++down) {
    float* heights = &heights_[std::size_t{1} * down * stride];
    for (int at = 0, own_level = level, x = column - apron, z = row + down - apron; at < stride;
         ++at) {
      const float share = std::min(std::max(least + heights[at] * rate, 0.25F), 1.0F);
      heights[at] += chance_at(seed, own_level, x + at, z) * share * bump *
                     static_cast<float>((at | down) & 1);
    }
  }
}

std::shared_ptr<const Relief> finished_relief(Relief relief) {
  const std::size_t stride = (std::size_t{1} << std::clamp(relief.level, 0, finest_relief)) + 1;
  const std::vector<float>& heights = relief.heights;
  if (relief.level < 0 || relief.level > finest_relief || heights.size() != stride * stride)
    throw Failure("a terrain's heights do not fill its square");
  if (!std::ranges::all_of(heights, [](float height) { return std::abs(height) < 1e15F; }))
    throw Failure("a terrain has a height that is not finite, or is beyond 1e15");
  relief.low = std::ranges::min(heights);
  relief.high = std::ranges::max(heights);
  relief.strays.assign(relief.level + 1, 0);
  for (std::size_t level = relief.level, step = 1; level > 0; --level, step *= 2) {
    float most = 0;
    for (std::size_t z = 0; z < stride; z += step) {
      for (std::size_t x = 0; x < stride; x += step) {
        const std::size_t at = z * stride + x;
        const std::size_t away = (z & step) * stride + (x & step);
        most =
            std::max(most, std::abs(heights[at] - (heights[at - away] + heights[at + away]) / 2));
      }
    }
    relief.strays[level - 1] = relief.strays[level] + most;
  }
  relief.digest = detail::digest_of(
      {reinterpret_cast<const char*>(heights.data()), heights.size() * sizeof(float)});
  return std::make_shared<const Relief>(std::move(relief));
}

double stray_below(const Land& land, int level) {
  const Relief& relief = *land.relief;
  return relief.strays[std::min(level, relief.level)] +
         1.25 * bump_at(land, std::max(level, relief.level) + 1) / (1 - land.gain);
}

Extent extent_of(const Land& land) {
  const Relief& relief = *land.relief;
  const double margin = stray_below(land, relief.level) + (relief.high - relief.low) / 3;
  return {{-0.5, relief.low - margin, -0.5},
          {0.5, std::max(relief.high + margin, land.water), 0.5}};
}

/// Heights have 24 bits, and some must be left over for the slope of a square.
int last_level_of(const Land& land) {
  const double tallest = std::max(std::abs(land.low), std::abs(land.high)) * land.size.y;
  const double levels = 18 + std::log2(std::max(land.size.x, land.size.z) / tallest);
  return levels < land.most_levels ? static_cast<int>(std::max(levels, 0.0)) : land.most_levels;
}

double height_at(const Land& land, double x, double z) {
  Lattice lattice(land);
  for (const int last = last_level_of(land);;) {
    const double across = std::ldexp(x + 0.5, lattice.level) - lattice.column;
    const double down = std::ldexp(z + 0.5, lattice.level) - lattice.row;
    const int column = std::clamp(static_cast<int>(across), 0, lattice.side - 1);
    const int row = std::clamp(static_cast<int>(down), 0, lattice.side - 1);
    if (lattice.level < last) {
      lattice = Lattice(land, lattice, column, row, 1);
      continue;
    }
    // Each square is two triangles, which meet along the diagonal from its first corner.
    const double u = across - column, v = down - row;
    const double first = lattice.row_at(row)[column],
                 opposite = lattice.row_at(row + 1)[column + 1];
    const double corner = u > v ? lattice.row_at(row)[column + 1] : lattice.row_at(row + 1)[column];
    return first + std::max(u, v) * (corner - first) + std::min(u, v) * (opposite - corner);
  }
}

std::vector<float> heights_at(const Land& land, int level) {
  const std::size_t stride = (std::size_t{1} << level) + 1;
  std::vector<float> all(stride * stride);
  copy_heights(land, Lattice(land), level, all);
  return all;
}

}  // namespace appl
