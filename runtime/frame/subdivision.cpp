#include "runtime/frame/subdivision.hpp"

#include <bit>
#include <cstring>

#include "runtime/frame/path.hpp"

namespace appl {
namespace {

constexpr int grid_stride = 20;
using Grid = std::array<float, std::size_t{Lattice::most_side + 2} * grid_stride>;

/// The values on the triangles of some squares, at the corners of the next level.
void spread(const float* coarse, int squares, Grid& fine) {
  for (std::ptrdiff_t row = 0; row <= squares; ++row) {
    const float* own = coarse + row * grid_stride;
    const float* next = own + grid_stride;
    float* even = &fine[2 * row * grid_stride];
    float* odd = even + grid_stride;
    for (std::ptrdiff_t at = 0; at < grid_stride / 2; ++at) {
      even[2 * at] = own[at];
      even[2 * at + 1] = (own[at] + own[at + 1]) * 0.5F;
      odd[2 * at] = (own[at] + next[at]) * 0.5F;
      odd[2 * at + 1] = (own[at] + next[at + 1]) * 0.5F;
    }
  }
}

/// Of the corners of some squares.
std::pair<float, float> span_of(const float* first, int side, std::ptrdiff_t stride) {
  using Four = float __attribute__((vector_size(16)));
  Four lows = Four{} + first[0], highs = lows;
  for (const float* row = first; row <= first + side * stride; row += stride) {
    // The last four overlap those before.
    for (int at = 0; at <= side; at += 4) {
      Four own{row[0], row[1], row[side], row[side]};
      if (side >= 3) std::memcpy(&own, row + std::min(at, side - 3), sizeof(own));
      lows = own < lows ? own : lows;
      highs = own > highs ? own : highs;
    }
  }
  return {std::min({lows[0], lows[1], lows[2], lows[3]}),
          std::max({highs[0], highs[1], highs[2], highs[3]})};
}

}  // namespace

/// A lattice, and its heights and slopes as they show from here.
struct Subdivision::Tile {
  Lattice lattice;
  Grid height{}, slope_x{}, slope_z{}, growth{};
};

Subdivision::Subdivision(const Prop& prop, const Lens& lens, const Box& window, double pixels,
                         std::size_t most_facets)
    : seeing(lens.seeing(prop)),
      land_(*prop.land),
      facet_size_(land_.facet_size),
      last_level_(last_level_of(land_)) {
  const auto along = [&](Triple axis) { return -dot(seeing.at, unit(axis)); };
  const Triple up = unit(cross(seeing.z, seeing.x)) * (volume_of(seeing) < 0 ? -1 : 1);
  const Triple lengths{norm(seeing.x), dot(seeing.y, up), norm(seeing.z)};
  anchor = {along(seeing.x) / lengths.x, along(seeing.z) / lengths.z};
  const double focus = pixels * lens.focal * stretch_of(in_plane(lens.matrix));
  width_ = focus * std::max(lengths.x, lengths.z);
  // Where the rays are parallel, all is as far off as the target.
  weights_ = Triple{lengths.x * lengths.x, 1, lengths.z * lengths.z} * lens.perspective;
  least_square_ = (1 - lens.perspective) * lens.distance * lens.distance;
  rise_ = lengths.y;
  eye_height_ = along(up);
  is_seen_from_below = eye_height_ < land_.low * rise_;
  is_under_eye = std::max(std::abs(anchor.x), std::abs(anchor.y)) < 0.5 && lens.perspective == 1 &&
                 !is_seen_from_below;
  hides_depths_ = is_under_eye && eye_height_ > land_.water * rise_ &&
                  land_.water_colour.alpha >= 1 && prop.opacity * prop.fill.alpha >= 1;
  seeing.at = seeing({anchor.x, 0, anchor.y});

  const auto side = [&](Triple inward, const Placing& map, double offset) {
    return std::pair(Triple{dot(inward, map.x), dot(inward, map.y), dot(inward, map.z)},
                     dot(inward, map.at) + offset);
  };
  const Placing shown = lens.projecting() * seeing;
  sides_ = {side({1, 0, -window.low.x}, shown, 0), side({-1, 0, window.high.x}, shown, 0),
            side({0, 1, -window.low.y}, shown, 0), side({0, -1, window.high.y}, shown, 0),
            side({0, 0, -1}, seeing, lens.nearest)};

  // A trial with larger squares, and so fewer, shows how many there would be.
  constexpr int trial_levels = 3;
  const bool may_be_many = std::ldexp(1.0, 2 * last_level_) > static_cast<double>(most_facets);
  double wanted = may_be_many ? std::max(facet_size_, 0.5) : facet_size_;
  patch_side_ = 4;
  last_level_ -= trial_levels;
  for (; may_be_many && std::isfinite(wanted); wanted *= 1.25) {
    facet_size_ = std::ldexp(wanted, trial_levels);
    std::size_t count = 0;
    if (for_each([&](const Patch& patch) {
          return (count += patch.side * patch.side << 2 * trial_levels) <= most_facets;
        }))
      break;
  }
  last_level_ += trial_levels;
  facet_size_ = wanted;
  // A patch is as fine as its nearest corner needs, so it must be small beside its distance.
  patch_side_ = static_cast<int>(std::bit_floor(static_cast<unsigned>(
      std::clamp(focus / (8 * facet_size_ + 1e-9), 4.0, 1.0 * Lattice::most_side))));
}

bool Subdivision::for_each(const std::function<bool(const Patch&)>& visit) {
  if (!std::isfinite(anchor.x + anchor.y + width_ + eye_height_)) return true;
  visit_ = &visit;
  is_stopped_ = false;
  Tile whole{Lattice(land_)};
  for (const int row : {0, 1}) {
    for (const int column : {0, 1}) {
      const auto height = [&](int across, int down) { return whole.lattice.row_at(down)[across]; };
      whole.height[row * grid_stride + column] = height(column, row);
      whole.slope_x[row * grid_stride + column] = height(1, row) - height(0, row);
      whole.slope_z[row * grid_stride + column] = height(column, 1) - height(column, 0);
    }
  }
  whole.growth.fill(1);
  descend(whole);
  return !is_stopped_;
}

void Subdivision::descend(const Tile& tile) {
  const Lattice& lattice = tile.lattice;
  if (lattice.side < patch_side_) return take(tile, {0, 0, lattice.side});
  const int half = lattice.side / 2;
  const auto is_past_middle = [&](double place, int first) {
    return std::ldexp(place + 0.5, lattice.level) > first + half ? 1 : 0;
  };
  const int nearest =
      is_past_middle(anchor.x, lattice.column) | is_past_middle(anchor.y, lattice.row) << 1;
  for (int step = 0; step < 4 && !is_stopped_; ++step)
    take(tile, {((nearest ^ step) & 1) * half, ((nearest ^ step) >> 1) * half, half});
}

void Subdivision::take(const Tile& tile, Squares squares) {
  const Lattice& lattice = tile.lattice;
  Extent extent = extent_of(tile, squares);
  if (lattice.level >= last_level_ || distance_to(extent) * facet_size_ >= width_at(lattice.level))
    return emit(tile, squares, extent);
  const auto [low, high] = span_of(lattice.row_at(squares.row - 1) + squares.column - 1,
                                   squares.side + 2, Lattice::stride);
  const double margin = stray_below(land_, lattice.level) + (high - low) / 4;
  extent.low.y = std::min(extent.low.y, low - margin);
  extent.high.y = std::max({extent.high.y, high + margin, land_.water});
  if (!may_show(extent)) return;
  Tile fine{{land_, lattice, squares.column, squares.row, squares.side}};
  grow(fine, tile, squares);
  descend(fine);
}

void Subdivision::grow(Tile& fine, const Tile& coarse, Squares squares) const {
  const int first = squares.row * grid_stride + squares.column;
  spread(&coarse.height[first], squares.side, fine.height);
  spread(&coarse.slope_x[first], squares.side, fine.slope_x);
  spread(&coarse.slope_z[first], squares.side, fine.slope_z);
  const Lattice& lattice = fine.lattice;
  // Distances are measured in those at which this level begins. It is whole at three quarters.
  const double unit = facet_size_ / width_at(lattice.level - 1);
  const auto square_of = [&](int index, double eye, double weight) {
    const double way = (std::ldexp(index, -lattice.level) - 0.5 - eye) * unit;
    return static_cast<float>(way * way * weight);
  };
  std::array<float, grid_stride> across{};
  for (int at = 0; at <= lattice.side; ++at)
    across[at] = square_of(lattice.column + at, anchor.x, weights_.x);
  const auto rise = static_cast<float>(rise_ * unit * std::sqrt(weights_.y));
  const auto eye = static_cast<float>(eye_height_ * unit * std::sqrt(weights_.y));
  const auto water = static_cast<float>(std::max(land_.water, -1e30));
  const auto steepening = static_cast<float>(std::ldexp(0.5, lattice.level));
  for (int row = 0; row <= lattice.side; ++row) {
    const float room = static_cast<float>(1 - least_square_ * unit * unit) -
                       square_of(lattice.row + row, anchor.y, weights_.z);
    const float* own = lattice.row_at(row);
    for (int column = 0, at = row * grid_stride; column < grid_stride; ++column, ++at) {
      const float above = std::max(fine.height[at], water) * rise - eye;
      const float share =
          std::min(std::max((room - across[column] - above * above) * 2.3F, 0.0F), 1.0F);
      const float slope_x = (own[column + 1] - own[column - 1]) * steepening;
      const float slope_z =
          (own[column + Lattice::stride] - own[column - Lattice::stride]) * steepening;
      fine.growth[at] = share;
      fine.height[at] += (own[column] - fine.height[at]) * share;
      fine.slope_x[at] += (slope_x - fine.slope_x[at]) * share;
      fine.slope_z[at] += (slope_z - fine.slope_z[at]) * share;
    }
  }
}

void Subdivision::emit(const Tile& tile, Squares squares, const Extent& extent) {
  Extent wet = extent;
  wet.high.y = std::max(wet.high.y, land_.water);
  if (!may_show(wet)) return;
  const Lattice& lattice = tile.lattice;
  Patch& patch = patch_;
  patch.level = lattice.level;
  patch.column = lattice.column + squares.column;
  patch.row = lattice.row + squares.row;
  patch.side = squares.side;
  patch.low = static_cast<float>(extent.low.y);
  patch.high = static_cast<float>(extent.high.y);
  patch.has_water = patch.low < land_.water;
  patch.has_ground = !hides_depths_ || patch.high >= land_.water;
  patch.facet_pixels = width_at(patch.level) / distance_to(extent);
  const double spacing = std::ldexp(1.0, -patch.level);
  const std::ptrdiff_t count = patch.side + 1;
  for (int at = 0; at < count; ++at)
    patch.x[at] = static_cast<float>((patch.column + at) * spacing - 0.5 - anchor.x);
  for (int row = 0; row < count; ++row) {
    const int first = (squares.row + row) * grid_stride + squares.column;
    const auto z = static_cast<float>((patch.row + row) * spacing - 0.5 - anchor.y);
    for (std::ptrdiff_t at = 0, to = row * count; at < count; ++at, ++to) {
      patch.x[to] = patch.x[at];
      patch.z[to] = z;
      patch.height[to] = tile.height[first + at];
      patch.slope_x[to] = tile.slope_x[first + at];
      patch.growth[to] = tile.growth[first + at];
      patch.slope_z[to] = tile.slope_z[first + at];
    }
  }
  is_stopped_ = !(*visit_)(patch);
}

Extent Subdivision::extent_of(const Tile& tile, Squares squares) const {
  const double spacing = std::ldexp(1.0, -tile.lattice.level);
  const auto [low, high] =
      span_of(&tile.height[squares.row * grid_stride + squares.column], squares.side, grid_stride);
  const double x = (tile.lattice.column + squares.column) * spacing - 0.5 - anchor.x;
  const double z = (tile.lattice.row + squares.row) * spacing - 0.5 - anchor.y;
  return {{x, low, z}, {x + squares.side * spacing, high, z + squares.side * spacing}};
}

bool Subdivision::may_show(const Extent& extent) const {
  const Triple centre = extent.centre(), half = extent.size() * 0.5;
  return std::ranges::all_of(sides_, [&](const auto& side) {
    const auto [inward, offset] = side;
    return dot(inward, centre) + offset +
               dot({std::abs(inward.x), std::abs(inward.y), std::abs(inward.z)}, half) >=
           0;
  });
}

/// Water is as near as its surface.
double Subdivision::distance_to(const Extent& extent) const {
  const auto square = [](double low, double high) {
    const double gap = std::max({low, -high, 0.0});
    return gap * gap;
  };
  const auto above = [&](double height) {
    return std::max(height, land_.water) * rise_ - eye_height_;
  };
  return std::sqrt(least_square_ + dot(weights_, {square(extent.low.x, extent.high.x),
                                                  square(above(extent.low.y), above(extent.high.y)),
                                                  square(extent.low.z, extent.high.z)}));
}

void for_each_rough_face(const Prop& prop, const Lens& lens, const Box& window,
                         const std::function<void(Triple, Triple, Triple)>& visit) {
  constexpr std::size_t most_facets = 200'000;
  Subdivision subdivision(prop, lens, window, 540 * std::max(prop.land->facet_size, 0.5) / 16,
                          most_facets);
  subdivision.for_each([&](const Patch& patch) {
    const auto corner = [&](int at) {
      return Triple{patch.x[at] + subdivision.anchor.x,
                    std::max(1.0 * patch.height[at], prop.land->water),
                    patch.z[at] + subdivision.anchor.y};
    };
    for (int row = 0, stride = patch.side + 1; row < patch.side; ++row) {
      for (int at = row * stride; at < row * stride + patch.side; ++at) {
        visit(corner(at), corner(at + stride + 1), corner(at + 1));
        visit(corner(at), corner(at + stride), corner(at + stride + 1));
      }
    }
    return true;
  });
}

}  // namespace appl
