#include "runtime/render/space/veils.hpp"

#include <bit>

#include "runtime/frame/path.hpp"

namespace appl::render::space {
namespace {

/// In pixels. It keeps a flat picture in front of a face that it lies on.
constexpr float flat_lift = 0.25F;

/// Of four samples' nearness, if they lie in a plane; else level.
std::array<float, 2> slope_of(const float* nearness) {
  const float rising = nearness[3] - nearness[0];
  const float falling = nearness[1] - nearness[2];
  const float bend = (nearness[0] - nearness[1]) + (nearness[3] - nearness[2]);
  if (!(std::abs(bend) < (std::abs(rising) + std::abs(falling)) / 4) ||
      std::abs(rising) + std::abs(falling) > 1e6F)
    return {};
  return {0.4F * rising + 1.2F * falling, 0.4F * falling - 1.2F * rising};
}

}  // namespace

bool Veils::gather(const Cast& cast, std::span<const Cast::Entry> entries, Strip& strip,
                   const Camera& camera, Shader& shader, const DrawFlat& draw) {
  constexpr std::size_t most = 2'000'000;
  strip_ = &strip;
  camera_ = &camera;
  veils_.clear();
  if (!entries.empty()) last_.assign(strip.nearness.size() / samples, none);
  const bool can_shrink = strip.rows.end - strip.rows.first > 1;
  const Body* body = nullptr;
  for (const Cast::Entry entry : entries) {
    if (can_shrink && veils_.size() > most) break;
    if (entry.kind() == Cast::Kind::Thread) {
      add_thread(cast.threads[entry.index()], shader.fog);
    } else if (entry.kind() == Cast::Kind::Sheet) {
      add_sheet(cast.sheets[entry.index()], shader.fog, draw);
    } else {
      const Corners corners = cast.corners_of(entry, body);
      add_face(*body, corners, shader);
    }
  }
  shader.finish();
  return !can_shrink || veils_.size() <= most;
}

Veils::Veil* Veils::last_on(int column, int row) {
  const std::uint32_t last = last_[index_of(column, row)];
  return last == none ? nullptr : &veils_[last];
}

Veils::Veil& Veils::add(int column, int row, Veil veil) {
  veil.before = std::exchange(last_[index_of(column, row)], veils_.size());
  return veils_.emplace_back(veil);
}

bool Veils::is_hidden(int column, int row, float nearness) const {
  const float* opaque = &strip_->nearness[strip_->index_of(column, row)];
  return nearness < std::min({opaque[0], opaque[1], opaque[2], opaque[3]});
}

void Veils::add_face(const Body& body, const Corners& corners, Shader& shader) {
  const Triangle triangle(*corners.a, *corners.b, *corners.c);
  if (triangle.is_empty) return;
  const Range rows = range_of(triangle.top, triangle.bottom, strip_->rows);
  const Range widest = range_of(triangle.left, triangle.right, strip_->columns);
  const float spread = std::abs(triangle.slope_x) + std::abs(triangle.slope_y);
  for (int row = rows.first; row < rows.end; ++row) {
    const Range columns = triangle.columns_in(row, widest);
    for (int column = columns.first; column < columns.end; ++column) {
      const auto x = static_cast<float>(column);
      const auto y = static_cast<float>(row);
      unsigned mask = 0;
      for (int at = 0; at < samples; ++at)
        mask |= triangle.covers(x + sample_xs[at], y + sample_ys[at]) ? 1U << at : 0;
      float nearness = triangle.nearness_at(x + 0.5F, y + 0.5F);
      // Even a solid's face is lifted a little, or it would flicker on a floor that it touches.
      nearness += (body.plane != 0 ? flat_lift : flat_lift / 4) * camera_->pixel_deep(nearness);
      if (mask == 0 || is_hidden(column, row, nearness + spread)) continue;
      Veil* last = mask == all_samples ? nullptr : last_on(column, row);
      if (last && last->lift == 0 && (last->mask & mask) == 0 &&
          run_together<1>(body, corners.face, &last->owner)) {
        last->mask |= mask;
        continue;
      }
      const int sample = std::countr_zero(mask);
      shader.add(
          body, corners.face, column, row, sample,
          triangle.nearness_at(x + sample_xs[sample], y + sample_ys[sample]),
          add(column, row,
              {{}, nearness, triangle.slope_x, triangle.slope_y, 0, corners.face, body.plane, mask})
              .pigment);
    }
  }
}

void Veils::add_thread(const Thread& thread, const Fog& fog) {
  constexpr float steepest = 8;
  const Vertex& from = thread.ends[0];
  const Vertex& to = thread.ends[1];
  const float run_x = to.x - from.x;
  const float run_y = to.y - from.y;
  const float span = std::hypot(run_x, run_y);
  const float shrinking = span > 0 ? 1 / (span * span) : 0;
  const float reach = std::max(thread.radii[0], thread.radii[1]) + 1;
  const Range rows =
      range_of(std::min(from.y, to.y) - reach, std::max(from.y, to.y) + reach, strip_->rows);
  for (int row = rows.first; row < rows.end; ++row) {
    const float down = static_cast<float>(row) + 0.5F - from.y;
    const auto x_at = [&](float rise, float level) {
      return from.x + run_x * (run_y == 0 ? level : std::clamp(rise / run_y, 0.0F, 1.0F));
    };
    const std::array sides{x_at(down - reach, 0), x_at(down + reach, 1)};
    const Range columns = range_of(std::min(sides[0], sides[1]) - reach,
                                   std::max(sides[0], sides[1]) + reach, strip_->columns);
    for (int column = columns.first; column < columns.end; ++column) {
      const float across = static_cast<float>(column) + 0.5F - from.x;
      const float along = (across * run_x + down * run_y) * shrinking;
      const float t =
          std::clamp(along, thread.is_square[0] ? -FLT_MAX : 0, thread.is_square[1] ? FLT_MAX : 1);
      const auto between = [share = std::clamp(t, 0.0F, 1.0F)](float first, float last) {
        return first + (last - first) * share;
      };
      const float x = run_x * t - across;
      const float y = run_y * t - down;
      const float distance = std::sqrt(x * x + y * y);
      const float radius = between(thread.radii[0], thread.radii[1]);
      float coverage = std::min(distance + 0.5F, radius) - std::max(distance - 0.5F, -radius);
      if (thread.is_square[0]) coverage *= std::clamp(along * span + 0.5F, 0.0F, 1.0F);
      if (thread.is_square[1]) coverage *= std::clamp((1 - along) * span + 0.5F, 0.0F, 1.0F);
      if (coverage < 1.0F / 512) continue;
      const float middle = between(from.nearness, to.nearness);
      // It stands out as a wire would.
      const float girth = (radius + 1) * camera_->pixel_deep(middle);
      if (is_hidden(column, row, middle + (1 + steepest) * girth)) continue;
      const auto& [first, last] = thread.colours;
      const float alpha = between(first.alpha, last.alpha) * coverage;
      const Veil veil{
          fog(packed(between(first.red, last.red) * alpha, between(first.green, last.green) * alpha,
                     between(first.blue, last.blue) * alpha, alpha),
              middle),
          middle + girth,
          x,
          y,
          steepest * girth,
          thread.line,
          thread.plane};
      Veil* known = last_on(column, row);
      if (!known || known->lift == 0 || known->owner != thread.line ||
          (thread.plane == 0 && std::abs(known->nearness - veil.nearness) > 2 * veil.lift)) {
        add(column, row, veil);
      } else if (std::pair(veil.pigment.cover, -(x * x + y * y)) >
                 std::pair(known->pigment.cover, -(known->x * known->x + known->y * known->y))) {
        const std::uint32_t before = known->before;
        (*known = veil).before = before;
      }
    }
  }
}

void Veils::add_sheet(const Sheet& sheet, const Fog& fog, const DrawFlat& draw) {
  const auto within = [](double low, double high, Range limits) {
    return range_of(static_cast<float>(low), static_cast<float>(high), limits);
  };
  const Range rows = within(sheet.box.low.y, sheet.box.high.y, strip_->rows);
  const Range columns = within(sheet.box.low.x, sheet.box.high.x, strip_->columns);
  const CanvasSize size{
      (columns.end - columns.first + Strip::spare - 1) / Strip::spare * Strip::spare,
      rows.end - rows.first};
  if (size.width <= 0 || size.height <= 0) return;
  scratch_.assign(static_cast<std::size_t>(size.width) * size.height, 0);
  if (sheet.card.image) {
    resample(sheet.card, columns.first, rows.first, {scratch_.data(), size});
  } else {
    draw(sheet.nodes, shift_by({-1.0 * columns.first, -1.0 * rows.first}) * sheet.to_pixels,
         {scratch_.data(), size});
  }
  const auto share = static_cast<std::uint32_t>(std::lround(sheet.opacity * 256));
  // It is lifted less than a veil is, so that what comes later in its plane still covers it.
  const double lift = flat_lift / 2 * camera_->pixel_deep(0);
  const Triple lifted = sheet.slope * (1 + lift * camera_->lens.perspective) + Triple{0, 0, lift};
  const bool is_painted = sheet.is_first && share == 256 && fog.is_clear();
  if (is_painted) strip_->prime();
  for (int row = rows.first; row < rows.end; ++row) {
    std::uint32_t* colours = &scratch_[static_cast<std::size_t>(row - rows.first) * size.width];
    if (is_painted) paint_opaque(*strip_, row, columns, colours, lifted);
    for (int column = columns.first; column < columns.end; ++column) {
      const std::uint32_t colour = colours[column - columns.first];
      if (colour == 0) continue;
      const float nearness =
          std::clamp(static_cast<float>(dot(sheet.slope, {column + 0.5, row + 0.5, 1})),
                     sheet.farthest, sheet.nearest);
      add(column, row,
          {fog(scaled(colour, share), nearness),
           nearness + flat_lift * camera_->pixel_deep(nearness), static_cast<float>(sheet.slope.x),
           static_cast<float>(sheet.slope.y), 0, none, sheet.plane});
    }
  }
}

/// In the order that they were drawn.
void Veils::list_layers(int column, int row) {
  layers_.clear();
  for (std::uint32_t at = last_[index_of(column, row)]; at != none;
       at = layers_.back().veil->before)
    layers_.push_back({{}, &veils_[at], 0});
  std::ranges::reverse(layers_);
  const float* opaque = &strip_->nearness[strip_->index_of(column, row)];
  constexpr std::size_t farthest_looked = 16;
  for (std::size_t at = 0; at < layers_.size(); ++at) {
    Layer& layer = layers_[at];
    const Veil& veil = *layer.veil;
    const auto neighbours = std::span(layers_).subspan(at - std::min(at, farthest_looked));
    if (veil.lift == 0) {
      for (int sample = 0; sample < samples; ++sample)
        layer.nearness[sample] = veil.nearness + veil.x * (sample_xs[sample] - 0.5F) +
                                 veil.y * (sample_ys[sample] - 0.5F);
    } else {
      // A line is judged by how near the surfaces would be at its own middle.
      const auto rise = [&](float x, float y) {
        return (std::abs(x) + std::abs(y)) * 0.4F - x * veil.x - y * veil.y;
      };
      const auto [slope_x, slope_y] = slope_of(opaque);
      float most = rise(slope_x, slope_y);
      for (const Layer& other :
           neighbours.first(std::min(neighbours.size(), 2 * farthest_looked))) {
        if (other.veil->lift == 0) most = std::max(most, rise(other.veil->x, other.veil->y));
      }
      layer.nearness.fill(veil.nearness + std::clamp(most, 0.0F, veil.lift));
    }
    // Within one plane, later pictures cover earlier ones, as they do outside a space.
    for (std::size_t back = 1; veil.plane != 0 && back <= std::min(at, farthest_looked); ++back) {
      const Layer& earlier = layers_[at - back];
      if (earlier.veil->plane != veil.plane) continue;
      for (int sample = 0; sample < samples; ++sample)
        layer.nearness[sample] = std::max(layer.nearness[sample], earlier.nearness[sample]);
      break;
    }
    for (int sample = 0; sample < samples; ++sample)
      layer.mask |= layer.nearness[sample] >= opaque[sample] ? 1U << sample : 0;
    layer.mask &= veil.mask;
  }
}

void Veils::lay(int column, int row, std::array<std::uint32_t, samples>& colours) {
  list_layers(column, row);
  order_.clear();
  for (const Layer& layer : layers_) {
    if (layer.mask != 0) order_.push_back(&layer);
  }
  for (int sample = 0; sample < samples; ++sample) {
    const auto depth = [sample](const Layer* layer) {
      return std::pair(layer->nearness[sample], layer);
    };
    if (order_.size() > 1 && !std::ranges::is_sorted(order_, {}, depth))
      std::ranges::sort(order_, {}, depth);
    for (const Layer* layer : order_) {
      if ((layer->mask >> sample & 1) != 0)
        colours[sample] = laid_over(layer->veil->pigment, colours[sample]);
    }
  }
}

}  // namespace appl::render::space
