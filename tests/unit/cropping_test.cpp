// What is drawn in place of a vast shape, beside what Cairo draws of the shape itself.
#include "runtime/frame/cropping.hpp"

#include <appl/render.hpp>
#include <appl/visitor.hpp>
#include <random>

#include "runtime/frame/path.hpp"
#include "runtime/frame/stroking.hpp"
#include "tests/catch.hpp"

namespace appl::test {
namespace {

constexpr int crop_side = 200;
const Box crop_window{{}, {crop_side, crop_side}};

/// The share of pixels at which two shapes differ by more than a soft edge can.
double share_unlike(Node one, Node other) {
  std::vector<Image> images(2, Image{{crop_side, crop_side}});
  one.transform = other.transform = inverse(to_pixels(images[0].size));
  draw(Frame{.nodes = {one}}, images[0], {.cairo_only = true});
  draw(Frame{.nodes = {other}}, images[1], {.cairo_only = true});
  double unlike = 0;
  for (std::size_t at = 0; at < images[0].pixels.size(); ++at)
    unlike +=
        std::abs(int(images[0].pixels[at] & 255U) - int(images[1].pixels[at] & 255U)) > 100 ? 1 : 0;
  return unlike / (crop_side * crop_side);
}

/// It wanders in and out of the window, in curves that are wider than the pens.
Path wandering_path(std::mt19937& random) {
  std::uniform_real_distribution place(-150.0, 350.0);
  Path path;
  path.move_to({place(random), place(random)});
  for (int piece = 0; piece < 4; ++piece) {
    const Point from = path.points.back();
    const Point to{place(random), place(random)};
    const Point aside = Point{to.y - from.y, from.x - to.x} * 0.3;
    if (random() % 2 == 0) {
      path.line_to(to);
    } else {
      path.cubic_to(lerp(from, to, 0.3) + aside, lerp(from, to, 0.7) + aside, to);
    }
  }
  if (random() % 2 == 0) path.close();
  return path;
}

TEST_CASE("a cropped path has the same inside within the window") {
  for (unsigned seed = 0; seed < 100; ++seed) {
    INFO("seed " << seed);
    std::mt19937 random(seed);
    const Node shape{.even_odd = seed % 2 == 0,
                     .path = transformed(wandering_path(random), {}),
                     .fill = {{1, 1, 1}}};
    Node cut = shape;
    cut.path = transformed(cropped(*shape.path, {}, crop_window), {});
    CHECK(share_unlike(shape, cut) == 0);
  }
}

TEST_CASE("the region of a stroke is what Cairo strokes, with any cap, join, dash and nib") {
  for (unsigned seed = 0; seed < 216; ++seed) {
    INFO("seed " << seed);
    std::mt19937 random(seed);
    Pen pen{static_cast<Pen::Cap>(seed % 3), static_cast<Pen::Join>(seed / 3 % 3)};
    if (seed / 9 % 2 == 1) pen.dashes = {70, 45, 20};
    if (seed / 18 % 2 == 1) pen.nib = {1, 0.2, 0.3, 0.8};
    pen.dash_offset = seed;
    const auto path = transformed(wandering_path(random), {});
    // The frame turns y over twice, which leaves the nib as it is.
    const Node stroke{.path = path,
                      .stroke = {{1, 1, 1}},
                      .thickness = 16,
                      .pen = std::make_shared<const Pen>(pen)};
    const Node region{.path = transformed(stroke_region(*path, pen, 16, crop_window), {}),
                      .fill = {{1, 1, 1}}};
    CHECK(share_unlike(stroke, region) < 0.002);
  }
}

}  // namespace
}  // namespace appl::test
