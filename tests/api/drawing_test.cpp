#if APPL_RENDERER

#include <appl/render.hpp>

#include "tests/api/support.hpp"

namespace appl::test {
namespace {

TEST_CASE_METHOD(Hosted, "a frame is drawn into part of the caller's pixels, and nowhere else") {
  *engine.load(
      "BACKGROUND 'blue'; NEWCIRCLE P.a at -1,0 WITH RADIUS 0.6, FILL 'red'\n"
      "NEWRECTANGLE P.b at 2,0 WITH WIDTH 2, HEIGHT 1, FILL 'red', OPACITY 0.6");
  constexpr std::uint32_t green = 0xFF00FF00;
  std::vector<std::uint32_t> pixels(std::size_t{30} * 10, green);
  const auto row = [&] {
    return std::vector{pixels[150], pixels[155], pixels[160], pixels[169], pixels[170]};
  };
  Pixels part{pixels.data(), {20, 10}, 120};

  draw(*engine.frame(), part, {.over = true});
  CHECK(row() == std::vector<std::uint32_t>{green, 0xFFFF0000, green, 0xFF996600, green});
  draw(*engine.frame(), part, {.transparent = true});
  CHECK(row() == std::vector<std::uint32_t>{0, 0xFFFF0000, 0, 0x99990000, green});
  part.order = Pixels::Order::Rgba;
  draw(*engine.frame(), part);
  CHECK(row() == std::vector<std::uint32_t>{0xFFFF0000, 0xFF0000FF, 0xFFFF0000, 0xFF660099, green});

  part.stride = 40;
  CHECK_THROWS_AS(draw(*engine.frame(), part), Failure);
}

}  // namespace
}  // namespace appl::test

#endif
