#include "stdlib/prelude/shapes/bent_image.hpp"

#include "runtime/frame/deep.hpp"
#include "runtime/frame/extent.hpp"
#include "runtime/frame/texels.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/shape_nodes.hpp"

namespace appl::stdlib {
namespace {

using Triangle = std::array<Point, 3>;

Transform onto_triangle(const Triangle& corners) {
  const Point one = corners[1] - corners[0], other = corners[2] - corners[0];
  return {one.x, one.y, other.x, other.y, corners[0].x, corners[0].y};
}

/// `from` is in shares of the image's sides, and `to` in the result's pixels.
void draw_triangle(const BentImage& bent, const Triangle& from, const Triangle& to,
                   Bitmap& result) {
  if (!std::isnormal(determinant(onto_triangle(to)))) return;
  const Transform to_weights = inverse(onto_triangle(to));
  const Transform to_shares = onto_triangle(from) * to_weights;
  const Point pixel{length({to_shares.xx, to_shares.xy}), length({to_shares.yx, to_shares.yy})};
  const Bitmap* image = bent.image.get();
  while (image->half && pixel.x * image->size.width > 2 && pixel.y * image->size.height > 2)
    image = image->half.get();
  const Box box =
      overlap(box_around(to), {{}, {1.0 * result.size.width, 1.0 * result.size.height}});
  if (box.empty()) return;
  for (int y = static_cast<int>(box.low.y); y < box.high.y; ++y) {
    for (int x = static_cast<int>(box.low.x); x < box.high.x; ++x) {
      constexpr double hair = 1e-9;
      const Point weights = to_weights({x + 0.5, y + 0.5});
      if (weights.x < -hair || weights.y < -hair || weights.x + weights.y > 1 + hair) continue;
      const Point share = to_shares({x + 0.5, y + 0.5});
      const Colour colour = colour_in(
          *image, {share.x * image->size.width, share.y * image->size.height}, bent.sharp);
      // The image's own edge is softened over a pixel.
      const double inside = std::min(std::min(share.x, 1 - share.x) / pixel.x,
                                     std::min(share.y, 1 - share.y) / pixel.y);
      const double alpha = 255 * colour.alpha * std::clamp(inside + 0.5, 0.0, 1.0);
      const auto byte = [alpha](float channel) {
        return static_cast<std::uint32_t>(std::lrint(channel * alpha));
      };
      result.pixels[static_cast<std::size_t>(y) * result.size.width + x] =
          byte(1) << 24 | byte(colour.red) << 16 | byte(colour.green) << 8 | byte(colour.blue);
    }
  }
}

Bitmap draw_mesh(const BentImage& bent, const Path& mesh, CanvasSize size) {
  constexpr int cells = BentImage::cells;
  const Box box = box_around(mesh.points);
  const Transform to_pixels =
      Transform{.xx = size.width / box.size().x, .yy = -size.height / box.size().y} *
      shift_by({-box.low.x, -box.high.y});
  Bitmap result{size,
                std::vector<std::uint32_t>(static_cast<std::size_t>(size.width) * size.height)};
  for (int row = 0; row < cells; ++row) {
    allow_stop();
    for (int column = 0; column < cells; ++column) {
      for (const int side : {0, 1}) {
        Triangle from, to;
        const std::array<std::array<int, 2>, 3> corners{
            {{column, row}, {column + side, row + 1 - side}, {column + 1, row + 1}}};
        for (int at = 0; at < 3; ++at) {
          const auto [across, down] = corners[at];
          from[at] = Point{1.0 * across, 1.0 * down} * (1.0 / cells);
          to[at] = to_pixels(mesh.points[down * (cells + 1) + across]);
        }
        draw_triangle(bent, from, to, result);
      }
    }
  }
  result.digest = digest_of_pixels(result);
  return result;
}

}  // namespace

const vm::ContentKind& BentImage::description() {
  static const vm::ContentKind kind{"bent image", vm::BuiltInType::Path,
                                    vm::make_content<BentImage>};
  return kind;
}

std::shared_ptr<const Path> BentImage::mesh_over(const Box& box, const Transform& transform) {
  std::vector<Point> corners;
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column)
      corners.push_back(transform({std::lerp(box.low.x, box.high.x, 1.0 * column / cells),
                                   std::lerp(box.high.y, box.low.y, 1.0 * row / cells)}));
  }
  return std::make_shared<const Path>(polyline_path(corners, false));
}

void BentImage::capture(vm::Capturer& capturer, Picture& picture, const vm::Placement& placed,
                        float opacity) {
  const std::shared_ptr<const Path> mesh = outline(capturer.scene, picture);
  const Box box = box_around(mesh->points);
  if (!std::isnormal(box.size().x * box.size().y)) return;
  // It has the film's own pixels, unless it is zoomed far beyond the film's edges.
  const CanvasSize film = capturer.scene.canvas();
  const double seen = capturer.own_gauge(picture).pixels_across({{}, 0.5});
  const double fineness =
      std::min(std::isfinite(seen) ? seen : film.height / 2.0,
               2.0 * std::max(film.width, film.height) / std::max(box.size().x, box.size().y));
  const CanvasSize wanted{static_cast<int>(box.size().x * fineness) + 1,
                          static_cast<int>(box.size().y * fineness) + 1};
  if (!drawn_ || drawn_->size != wanted || *drawn_mesh_ != *mesh) {
    drawn_ = std::make_shared<const Bitmap>(draw_mesh(*this, *mesh, wanted));
    drawn_mesh_ = mesh;
  }
  Node look = vm::look_of(picture, placed,
                          opacity * static_cast<float>(std::clamp(picture.style.drawn, 0.0, 1.0)));
  look.path = std::make_shared<const Path>(box_path(box));
  look.image = drawn_;
  look.stroke = {};
  capturer.add_stretched(placed, [&] { capturer.nodes.push_back(look); });
}

void BentImage::record(vm::Record& record) {
  Freeform::record(record);
  record.image("image", image);
  if (image->pixels.empty()) record.refuse("image", "an image");
  double is_sharp = sharp ? 1 : 0;
  record.number("sharp", is_sharp);
  sharp = is_sharp != 0;
  if (std::ssize(path->points) != (cells + 1) * (cells + 1))
    record.refuse("path", "the corners of a mesh");
}

void install_bent_image(Library& library) { library.kind(BentImage::description()); }

}  // namespace appl::stdlib
