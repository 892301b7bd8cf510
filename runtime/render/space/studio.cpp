#include "runtime/render/space/studio.hpp"
#include "runtime/frame/path.hpp"
#include <bit>

namespace appl::render::space {
namespace {

std::uint32_t mean_of(const std::array<std::uint32_t, samples>& colours) {
  constexpr std::uint32_t even = 0x00FF00FF;
  std::array<std::uint32_t, 2> sums{0x00020002, 0x00020002};
  for (const std::uint32_t colour : colours) sums = {sums[0] + (colour & even), sums[1] + (colour >> 8 & even)};
  return (sums[0] >> 2 & even) | (sums[1] >> 2 & even) << 8;
}

}  // namespace

void Studio::draw(const Space& space, const Transform& to_pixels, float opacity, const Pixels& pixels,
                  const Box& box, Textures& textures, const DrawFlat& draw_flat) {
  const Box window{{std::floor(box.low.x), std::floor(box.low.y)}, {std::ceil(box.high.x), std::ceil(box.high.y)}};
  const Camera camera(space.view, to_pixels, window);
  if (!std::isnormal(determinant(camera.back))) return;
  const auto shader = std::make_unique<Shader>(space, camera);
  camera_ = &camera;
  shader_ = shader.get();
  draw_flat_ = &draw_flat;
  pixels_ = pixels;
  share_ = static_cast<std::uint32_t>(std::lround(std::clamp(opacity, 0.0F, 1.0F) * 256));
  cast_.gather(space, camera, textures, draw_flat);

  const auto width = static_cast<std::size_t>(window.high.x);
  strip_.stride = width * samples + Strip::spare;
  strip_.nearness.resize(strip_.stride * Strip::most_rows);
  strip_.faces.resize(strip_.nearness.size());
  for (std::size_t at = strip_.xs.size(); at < strip_.stride; ++at)
    strip_.xs.push_back(std::floor(static_cast<float>(at) / samples) + sample_xs[at % samples]);
  pigments_.resize(strip_.stride);
  firsts_.resize(width);
  for (int top = 0; const Cast::Bin& bin : cast_.bins) {
    if (bin.columns.first < bin.columns.end)
      draw_strip(bin, {std::max(top, static_cast<int>(window.low.y)), std::min(top + Strip::most_rows, static_cast<int>(window.high.y))});
    top += Strip::most_rows;
  }
}

void Studio::draw_strip(const Cast::Bin& bin, Range rows) {
  strip_.rows = rows;
  strip_.columns = bin.columns;
  const int count = (bin.columns.end - bin.columns.first) * samples;
  for (int row = rows.first; row < rows.end; ++row) {
    std::fill_n(&strip_.nearness[strip_.index_of(bin.columns.first, row)], count, -FLT_MAX);
    std::fill_n(&strip_.faces[strip_.index_of(bin.columns.first, row)], count, Strip::nothing);
  }
  std::array<Corners, 256> batch{};
  const Body* body = nullptr;
  for (std::size_t first = 0; first < bin.opaque.size(); first += batch.size()) {
    const std::size_t size = std::min(batch.size(), bin.opaque.size() - first);
    for (std::size_t at = 0; at < size; ++at) batch[at] = cast_.corners_of(bin.opaque[first + at], body);
    cover(strip_, std::span(batch).first(size));
  }
  if (!veils_.gather(cast_, bin.clear, strip_, *camera_, *shader_, *draw_flat_)) {
    const int middle = (rows.first + rows.end) / 2;
    draw_strip(bin, {rows.first, middle});
    return draw_strip(bin, {middle, rows.end});
  }
  for (int row = rows.first; row < rows.end; ++row) {
    shade_row(row);
    finish_row(row);
  }
}

/// Each face in a pixel is shaded once, and so are faces that run into each other.
void Studio::shade_row(int row) {
  const Body* body = nullptr;
  for (int column = strip_.columns.first; column < strip_.columns.end; ++column) {
    const std::size_t at = strip_.index_of(column, row);
    const std::uint32_t* faces = &strip_.faces[at];
    std::array<std::uint8_t, samples>& firsts = firsts_[column];
    const auto shade = [&](int sample) {
      body = &cast_.body_of(faces[sample], body);
      shader_->add(*body, faces[sample], column, row, sample, strip_.nearness[at + sample], pigments_[column * samples + sample]);
    };
    if (((faces[0] ^ faces[1]) | (faces[0] ^ faces[2]) | (faces[0] ^ faces[3])) == 0) {
      firsts.fill(faces[0] == Strip::nothing ? samples : 0);
      if (faces[0] != Strip::nothing) shade(0);
      continue;
    }
    int shaded = -1;
    for (int sample = 0; sample < samples; ++sample) {
      if (faces[sample] == Strip::nothing) {
        firsts[sample] = samples;
        continue;
      }
      if (shaded < 0 || !(faces[sample] == faces[shaded] || run_together(*body, faces[shaded], faces[sample]))) shade(shaded = sample);
      firsts[sample] = static_cast<std::uint8_t>(shaded);
    }
  }
  shader_->finish();
}

void Studio::finish_row(int row) {
  auto* pixels = static_cast<std::uint32_t*>(pixels_.data) + row * (pixels_.stride / 4);
  for (int column = strip_.columns.first; column < strip_.columns.end; ++column) {
    const std::array<std::uint8_t, samples>& firsts = firsts_[column];
    const auto colour_of = [&](int sample) { return firsts[sample] == samples ? 0 : pigments_[column * samples + firsts[sample]].colour; };
    std::uint32_t colour = colour_of(0);
    const bool is_veiled = veils_.lie_on(column, row);
    if (is_veiled || std::bit_cast<std::uint32_t>(firsts) != firsts[0] * 0x01010101U) {
      std::array colours{colour, colour_of(1), colour_of(2), colour_of(3)};
      if (is_veiled) veils_.lay(column, row, colours);
      colour = mean_of(colours);
    }
    if (share_ < 256) colour = scaled(colour, share_);
    if (colour != 0) pixels[column] = colour >= 0xFF000000 ? colour : laid_over(pigment_of(colour), pixels[column]);
  }
}

}  // namespace appl::render::space
