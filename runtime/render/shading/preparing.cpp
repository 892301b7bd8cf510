// What a filter sees of its picture: the pixels, their means in blocks, or a blur of them.
#include "runtime/render/shading/preparing.hpp"

#include "runtime/frame/deep.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/texels.hpp"

namespace appl::render {
namespace {

/// What is left of it above a floor, brought back to the full range.
Texel brighter_part(Texel texel, float floor) {
  const float brightest = std::max({texel[0], texel[1], texel[2]});
  return brightest > floor ? texel * ((brightest - floor) / (brightest * (1 - floor))) : Texel{};
}

/// The mean of the pixels in each square of a grid. `to_grid` leads from the pixels to that, and
/// is then moved to lead to the result. A square counts only the pixels that the image has.
Bitmap means_in_squares(const Bitmap& image, Transform& to_grid, float floor) {
  const Box box =
      bounds(box_path({{}, {1.0 * image.size.width, 1.0 * image.size.height}}), to_grid);
  const Point low{std::floor(box.low.x), std::floor(box.low.y)};
  to_grid = shift_by(low * -1) * to_grid;
  const CanvasSize size{static_cast<int>(box.high.x - low.x) + 1,
                        static_cast<int>(box.high.y - low.y) + 1};
  std::vector<std::array<double, 5>> sums(static_cast<std::size_t>(size.width) * size.height);
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      const Point square = to_grid({x + 0.5, y + 0.5});
      const Texel texel =
          floor > 0 ? brighter_part(texel_at(image, x, y), floor) : texel_at(image, x, y);
      auto& sum = sums[static_cast<std::size_t>(square.y) * size.width +
                       static_cast<std::size_t>(square.x)];
      for (int channel = 0; channel < 4; ++channel) sum[channel] += texel[channel];
      ++sum[4];
    }
  }
  Bitmap means = clear_deep(size);
  for (std::size_t at = 0; at < means.deep.size(); ++at) {
    const auto& sum = sums[at / 4];
    if (sum[4] > 0)
      means.deep[at] = static_cast<std::uint16_t>(std::lrint(65535 * sum[at % 4] / sum[4]));
  }
  return means;
}

}  // namespace

ReadyTexture made_ready(const Shader::Texture& texture, const Unfiltered& unfiltered,
                        std::deque<Bitmap>& made) {
  if (texture.image) return {texture.image.get(), texture.onto, texture.sharp};
  if (!unfiltered.image) return {&made.emplace_back(clear_deep({1, 1})), {}, true};
  const Transform& onto = unfiltered.onto;
  const double finest = std::min(scale_of(onto), length({onto.xy, onto.yy}));
  const double area = std::abs(determinant(onto));
  // A square of less than a pixel or two might hold the centre of none.
  if (texture.block * finest > 1.5 && texture.block * texture.block * area > 2) {
    Transform to_grid = scale_by(1 / texture.block) * inverse(onto);
    const Bitmap& means = made.emplace_back(means_in_squares(*unfiltered.image, to_grid, 0));
    return {&means, to_grid * onto, true};
  }
  if (texture.blur == 0 && texture.floor == 0) return {unfiltered.image, onto, false};
  // A wide blur leaves no detail, so it is made on fewer pixels.
  const double deviation = std::min(texture.blur * std::sqrt(area), 1e6);
  const double coarseness = std::max(std::floor(deviation / 3), 1.0);
  Transform to_grid = scale_by(1 / coarseness);
  Bitmap& soft = made.emplace_back(
      means_in_squares(*unfiltered.image, to_grid, static_cast<float>(texture.floor)));
  blur(soft, Point{1, 1} * (deviation / coarseness));
  return {&soft, to_grid * onto, false};
}

}  // namespace appl::render
