#include "runtime/render/space/studio.hpp"

#include <cstring>

#include "runtime/frame/path.hpp"

namespace appl::render::space {
namespace {

constexpr int far_off = 0xFE;  // As each byte of a float, this is -1.7e38.
constexpr std::uint32_t for_all = 0x01010101;

std::uint32_t mean_of(const std::array<std::uint32_t, samples>& colours) {
  constexpr std::uint32_t even = 0x00FF00FF;
  std::array<std::uint32_t, 2> sums{0x00020002, 0x00020002};
  for (const std::uint32_t colour : colours)
    sums = {sums[0] + (colour & even), sums[1] + (colour >> 8 & even)};
  return (sums[0] >> 2 & even) | (sums[1] >> 2 & even) << 8;
}

}  // namespace

void Studio::draw(const Space& space, const Transform& to_pixels, float opacity,
                  const Pixels& pixels, const Box& box, Store& store, const DrawFlat& draw_flat) {
  const Box window{{std::floor(box.low.x), std::floor(box.low.y)},
                   {std::ceil(box.high.x), std::ceil(box.high.y)}};
  const Camera camera(space.view, to_pixels, window);
  if (!std::isnormal(determinant(camera.back))) return;
  const auto shader = std::make_unique<Shader>(space, camera);
  camera_ = &camera;
  shader_ = shader.get();
  draw_flat_ = &draw_flat;
  pixels_ = pixels;
  share_ = static_cast<std::uint32_t>(std::lround(std::clamp(opacity, 0.0F, 1.0F) * 256));
  cast_.gather(space, camera, store, draw_flat);

  const auto width = static_cast<std::size_t>(window.high.x);
  strip_.stride = (width * samples / Strip::spare + 1) * Strip::spare;
  strip_.nearness.resize(strip_.stride * Strip::most_rows);
  strip_.faces.resize(strip_.nearness.size());
  strip_.colours.resize(strip_.nearness.size() + std::size_t{Strip::spare} * samples);
  means_.resize(width + Strip::spare);
  for (std::size_t at = strip_.xs.size(); at < strip_.stride; ++at)
    strip_.xs.push_back(std::floor(static_cast<float>(at) / samples) + sample_xs[at % samples]);
  pigments_.resize(strip_.stride);
  firsts_.resize(width);
  for (int top = 0; const Cast::Bin& bin : cast_.bins) {
    if (bin.columns.first < bin.columns.end)
      draw_strip(bin, {std::max(top, static_cast<int>(window.low.y)),
                       std::min(top + Strip::most_rows, static_cast<int>(window.high.y))});
    top += Strip::most_rows;
  }
}

void Studio::draw_strip(const Cast::Bin& bin, Range rows) {
  strip_.rows = rows;
  strip_.columns = bin.columns;
  const bool has_more_than_ground = !bin.opaque.empty() || !bin.clear.empty();
  const int count = (bin.columns.end - bin.columns.first) * samples;
  for (int row = rows.first; row < rows.end; ++row) {
    std::memset(&strip_.nearness[strip_.index_of(bin.columns.first, row)], far_off,
                count * sizeof(float));
    if (has_more_than_ground)
      std::fill_n(&strip_.faces[strip_.index_of(bin.columns.first, row)], count, Strip::nothing);
  }
  strip_.is_painted = false;
  cast_.ground.paint(bin.turfs, strip_, *shader_);
  std::array<Corners, 256> batch{};
  const Body* body = nullptr;
  for (std::size_t first = 0; first < bin.opaque.size(); first += batch.size()) {
    const std::size_t size = std::min(batch.size(), bin.opaque.size() - first);
    for (std::size_t at = 0; at < size; ++at)
      batch[at] = cast_.corners_of(bin.opaque[first + at], body);
    cover(strip_, std::span(batch).first(size));
  }
  if (!veils_.gather(cast_, bin.clear, strip_, *camera_, *shader_, *draw_flat_)) {
    const int middle = (rows.first + rows.end) / 2;
    draw_strip(bin, {rows.first, middle});
    return draw_strip(bin, {middle, rows.end});
  }
  std::ranges::fill(firsts_, for_all * samples);
  for (int row = rows.first; row < rows.end; ++row) {
    if (strip_.is_painted) {
      average(strip_, row, means_.data());
    } else {
      std::fill(&means_[bin.columns.first], &means_[bin.columns.end], 0);
    }
    if (!bin.opaque.empty()) shade_row(row);
    if (!bin.opaque.empty() || !veils_.empty()) finish_row(row);
    lay_row(means_.data(), share_, bin.columns,
            static_cast<std::uint32_t*>(pixels_.data) + row * (pixels_.stride / 4));
  }
}

/// Each face in a pixel is shaded once, and so are faces that run into each other.
void Studio::shade_row(int row) {
  const std::uint32_t* const row_faces = &strip_.faces[strip_.index_of(0, row)];
  const float* const nearness = &strip_.nearness[strip_.index_of(0, row)];
  const Body* body = nullptr;
  for (int column = strip_.columns.first, end = strip_.columns.end; column < end; ++column) {
    const int at = column * samples;
    const std::uint32_t* faces = row_faces + at;
    if ((faces[0] & faces[1] & faces[2] & faces[3]) == Strip::nothing) {
      firsts_[column] = for_all * samples;
      continue;
    }
    if (faces[0] != Strip::nothing) {
      body = &cast_.body_of(faces[0], body);
      if (((faces[0] ^ faces[1]) | (faces[0] ^ faces[2]) | (faces[0] ^ faces[3])) == 0 ||
          run_together<3>(*body, faces[0], faces + 1)) {
        firsts_[column] = 0;
        shader_->add(*body, faces[0], column, row, 0, nearness[at], pigments_[at]);
        continue;
      }
    }
    shade_edge(column, row);
  }
  shader_->finish();
}

void Studio::shade_edge(int column, int row) {
  const std::size_t at = strip_.index_of(column, row);
  const std::uint32_t* faces = &strip_.faces[at];
  const Body* body = nullptr;
  std::uint32_t firsts = 0;
  for (int sample = 0, shaded = 0; sample < samples; ++sample) {
    const bool is_clear = faces[sample] == Strip::nothing;
    if (!is_clear && !(body && (faces[sample] == faces[shaded] ||
                                run_together<1>(*body, faces[shaded], faces + sample)))) {
      shaded = sample;
      body = &cast_.body_of(faces[sample], body);
      shader_->add(*body, faces[sample], column, row, sample, strip_.nearness[at + sample],
                   pigments_[column * samples + sample]);
    }
    firsts |= (is_clear ? samples : shaded) << 8 * sample;
  }
  firsts_[column] = firsts;
}

/// Mends the means of the pixels that have faces or veils.
void Studio::finish_row(int row) {
  const bool has_veils = !veils_.empty();
  const std::uint32_t* painted =
      strip_.is_painted ? &strip_.colours[strip_.index_of(0, row)] : nullptr;
  for (int column = strip_.columns.first, end = strip_.columns.end; column < end; ++column) {
    const std::uint32_t firsts = firsts_[column];
    const bool is_veiled = has_veils && veils_.lie_on(column, row);
    if (!is_veiled && firsts == 0)
      means_[column] = pigments_[static_cast<std::size_t>(column) * samples].colour;
    if (!is_veiled && (firsts == 0 || firsts == for_all * samples)) continue;
    const auto colour_of = [&](int sample) {
      const std::uint32_t first = firsts >> 8 * sample & 255;
      if (first != samples) return pigments_[column * samples + first].colour;
      return painted ? painted[column * samples + sample] : 0;
    };
    std::array colours{colour_of(0), colour_of(1), colour_of(2), colour_of(3)};
    if (is_veiled) veils_.lay(column, row, colours);
    means_[column] = mean_of(colours);
  }
}

}  // namespace appl::render::space
