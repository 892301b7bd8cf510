// Seeded scenes, drawn by the fast paths and by Cairo.
#include <fmt/format.h>

#include <appl/render.hpp>
#include <cmath>

#include "runtime/frame/halving.hpp"
#include "runtime/frame/path.hpp"
#include "tests/catch.hpp"
#include "tests/unit/support.hpp"

namespace appl::test {
namespace {

/// Odd, so that neither side is a whole number of tiles or vectors.
constexpr CanvasSize canvas{643, 361};

double decibels(const Image& one, const Image& other, int channels) {
  double squares = 0;
  for (std::size_t at = 0; at < one.pixels.size(); ++at) {
    for (const int shift : {24, 16, 8, 0}) {
      const double difference =
          static_cast<double>(one.pixels[at] >> shift & 255U) - (other.pixels[at] >> shift & 255U);
      squares += difference * difference;
    }
  }
  return 10 * std::log10(255.0 * 255 * channels * static_cast<double>(one.pixels.size()) / squares);
}

/// Pictures all over the canvas and past its edges, turned, scaled and mirrored.
std::string scattered(int seed, int count, const std::string& picture) {
  return fmt::format(R"(
    SEED {}
    DEFINE INK()
      RETURN RGB(RANDOM(), RANDOM(), RANDOM(), MIN(1, RANDOM(0.1, 1.5)))
    END
    DEFINE SPREAD(count, size)
      RETURN [[RANDOM(-size, size), RANDOM(-size, size)] FOREACH k in RANGE(1, count)]
    END
    FOR i = 1 to {} DO
      {}
      MOVE P.0 to RANDOM(-2, 2),RANDOM(-1.15, 1.15)
      ANGLE of P.0 = RANDOM(0, TAU)
      SCALE of P.0 = RANDOM(0.5, 1.5)*(IF i MOD 2 = 0 THEN 1 ELSE -1)
    END)",
                     seed, count, picture);
}

TEST_CASE("the fast paths agree with Cairo") {
  const auto [count, picture] = GENERATE(table<int, std::string>({
      {300, "NEWCIRCLE P.0 WITH RADIUS RANDOM(0.1, 0.6)^2.5, FILL INK()"},
      {2000, "NEWCIRCLE P.0 WITH RADIUS RANDOM(0, 0.012), FILL INK()"},
      {4, "NEWCIRCLE P.0 WITH RADIUS RANDOM(1, 2), FILL RGB(1, 0.5, 0, 0.4)"},
      {80, "NEWCIRCLE P.0 WITH FILL 'none', STROKE INK(), THICKNESS RANDOM(0, 0.05)"},
      {100, "NEWLINE P.0 from 0,0 to RANDOM(0, 2),0 WITH STROKE INK(), THICKNESS RANDOM(0, 0.3)^2"},
      {100, "NEWLINE P.0 from 0,0 to RANDOM(0, 9),0 WITH THICKNESS RANDOM(0, 0.006)"},
      {40, "NEWCURVE P.0 through SPREAD(6, 0.5) WITH STROKE INK(), THICKNESS RANDOM(0, 0.2)^2"},
      {40, "NEWCURVE P.0 through SPREAD(8, 0.4) WITH SMOOTHNESS 0, THICKNESS RANDOM(0, 0.02)"},
      {60, "NEWPOLYGON P.0 through SPREAD(7, 0.4) WITH FILL INK()"},
      {30, "NEWPOLYGON P.0 through SPREAD(5, 20) WITH FILL RGB(0, 0.5, 1, 0.3), STROKE 'white'"},
      {100, "NEWELLIPSE P.0 WITH WIDTH RANDOM(0, 0.8), HEIGHT RANDOM(0, 0.5)^2, FILL INK()"},
      {80, "NEWSTAR P.0 WITH RADIUS 0.2, FILL INK(), STROKE INK(), OPACITY RANDOM(0.2, 1.5)"},
      {400,
       "NEWSTAR P.0 WITH RADIUS RANDOM(0.03, 0.15), FILL INK(), STROKE 'white', THICKNESS 0.005"},
      {40, "NEWTEXT P.0 as 'Baecker 1969 &g' WITH FONTSIZE RANDOM(0.01, 0.2), FILL INK()"},
      {60,
       "NEWARROW P.0 from 0,0 to 0.5,0 WITH STROKE INK(), DASH IF i MOD 2 = 0 THEN [0.03] ELSE []"},
      {60,
       "NEWCIRCLE P.0 WITH RADIUS RANDOM(0.01, 0.5), FILL RADIALGRADIENT([INK(), INK(), 'none'])"},
      {60,
       "NEWSTAR P.0 WITH RADIUS 0.3, FILL LINEARGRADIENT([INK(), INK(), INK()], i, [0.2, 0.3, "
       "0.9])"},
      {40,
       "NEWCURVE P.0 through SPREAD(5, 0.5) WITH STROKE LINEARGRADIENT([INK(), INK()]), THICKNESS "
       "0.05"},
      {20,
       R"(NEWSVG P.0 as "<svg viewBox='0 0 9 9'><radialGradient id='g' r='0.3' fx='0.6' fy='0.4' " +
          "spreadMethod='{['pad', 'reflect', 'repeat'][i MOD 3 + 1]}'><stop stop-color='red'/><stop offset='0.5' stop-color='teal'/>" +
          "<stop offset='1' stop-color='#e21'/></radialGradient><rect width='4' height='2' fill='url(#g)'/></svg>")"},
      {6,
       R"(NEWSVG P.0 as "<svg viewBox='0 0 9 9'><linearGradient id='g' x1='0.4' x2='0.6'><stop stop-color='red'/>" +
          "<stop stop-color='#e41'/><stop stop-color='#c63'/><stop offset='1' stop-color='teal'/><stop offset='1' stop-color='#297'/>" +
          "</linearGradient><rect width='6' height='3' fill='url(#g)'/></svg>")"},
      {60, "NEWPOLYGON P.0 through SPREAD(7, 0.4) WITH FILL INK(), FILLRULE 'evenodd'"},
      {40,
       "NEWCURVE P.0 through SPREAD(5, 0.5) WITH SMOOTHNESS 0, STROKE INK(), THICKNESS RANDOM(0, "
       "0.3)^2,\n"
       "LINECAP ['butt', 'round', 'square'][i MOD 3 + 1], LINEJOIN ['miter', 'round', "
       "'bevel'][FLOOR(i/3) MOD 3 + 1]"},
      {40,
       "NEWSTAR P.0 WITH RADIUS 0.3, FILL 'none', STROKE INK(), THICKNESS RANDOM(0, 0.04), "
       "LINEJOIN 'miter',\n"
       "LINECAP ['butt', 'round', 'square'][i MOD 3 + 1], DASH [RANDOM(0, 0.2), 0.05, 0.1], "
       "DASHOFFSET RANDOM(-1, 1)"},
      {40,
       "NEWCIRCLE P.0 WITH RADIUS 0.3, FILL 'none', STROKE INK(), THICKNESS 0.02, DASH [0.05*(i "
       "MOD 2), 0.05]"},
      {30,
       "NEWSTAR P.cut WITH RADIUS 0.3, VISIBILITY HIDDEN\n"
       "NEWCIRCLE P.0 WITH RADIUS 0.2, FILL INK(), CLIP P.cut, OPACITY RANDOM(0.5, 1.5); MEASURE "
       "P.cut relative to P.0"},
      {30, "NEWSTAR P.0 WITH RADIUS 0.3, FILL INK(), BLUR RANDOM(0, 0.3)^2, SHADOW INK()"},
      {20,
       "NEWIMAGE P.photo from '" APPL_ROOT "/tests/bench/films/sunset.jpg' WITH SHARP i MOD 5 = 0\n"
       "SCALE of P.photo = RANDOM(0.2, 1)^2; OPACITY of P.photo = RANDOM(0.3, 1.5)\n"
       "NEWGROUP P.0; IF i MOD 2 = 0 THEN PUT P.photo into P.0 ELSE MOVE P.photo to RANDOM(-2, "
       "2),RANDOM(-1, 1)"},
      {40,
       "NEWGROUP P.0 WITH OPACITY RANDOM(); NEWSTAR P.a; NEWCIRCLE P.b at 0.1,0 WITH FILL INK()\n"
       "PUT P.a into P.0; PUT P.b into P.0"},
  }));
  const int seed = GENERATE(1, 2, 3);
  CAPTURE(picture, seed);
  const Outcome outcome = perform(scattered(seed, count, picture));
  REQUIRE(outcome.messages.empty());
  Image fast{canvas};
  Image reference{canvas};
  const bool transparent = seed == 3;
  draw(*outcome.frames.at(0), fast, {false, transparent});
  draw(*outcome.frames.at(0), reference, {true, transparent});
  const double agreement = decibels(fast, reference, transparent ? 4 : 3);
  CHECK(agreement >= 40);
  CHECK(std::isfinite(agreement));  // Or it was all Cairo's.
}

// One at a time, since several in turn would magnify the least difference.
TEST_CASE("each blend mode agrees with Cairo's") {
  const std::string mode =
      GENERATE("add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge",
               "color-burn", "hard-light", "soft-light", "difference", "exclusion", "hue",
               "saturation", "color", "luminosity");
  const bool transparent = GENERATE(false, true);
  CAPTURE(mode, transparent);
  const Outcome outcome = perform(scattered(
      1, 40,
      "NEWSTAR P.0 WITH RADIUS 0.7, FILL INK(), OPACITY RANDOM(0.5, 1.5), BLUR (i MOD 3)/50\n"
      "IF i > 30 THEN BLEND of P.0 = '" +
          mode + "'"));
  Image fast{canvas};
  Image reference{canvas};
  draw(*outcome.frames.at(0), fast, {false, transparent});
  draw(*outcome.frames.at(0), reference, {true, transparent});
  CHECK(decibels(fast, reference, transparent ? 4 : 3) >= 40);
}

TEST_CASE("a translucent picture lends its luminosity by the formula") {
  const Outcome outcome = perform(
      "BACKGROUND RGB(0.2, 0.4, 0.6)\n"
      "NEWCIRCLE P.0 WITH RADIUS 9, FILL RGB(0.6, 0.6, 0.6), OPACITY 0.5, BLEND 'luminosity'");
  Image image{canvas};
  draw(*outcome.frames.at(0), image, {GENERATE(false, true)});
  const double lift = (0.6 - (0.3 * 0.2 + 0.59 * 0.4 + 0.11 * 0.6)) / 2;
  for (const auto& [shift, level] : {std::pair(16, 0.2), {8, 0.4}, {0, 0.6}})
    CHECK(std::abs((image.pixels[0] >> shift & 255U) - 255 * (level + lift)) < 1.5);
}

TEST_CASE("a squashed image keeps the mean of its thin lines") {
  Bitmap lines{{640, 64}};
  for (int at = 0; at < 640 * 64; ++at)
    lines.pixels.push_back(at % 10 == 0 ? 0xFF000000 : 0xFFFFFFFF);
  lines.half = halved(lines);
  const Frame frame{.size = {64, 64},
                    .nodes = {{.path = std::make_shared<const Path>(box_path({{-1, -1}, {1, 1}})),
                               .fill = {{1, 1, 1, 1}},
                               .image = std::make_shared<const Bitmap>(lines)}}};
  Image image{frame.size};
  draw(frame, image, {GENERATE(false, true)});
  for (const std::uint32_t pixel : image.pixels) REQUIRE(std::abs((pixel & 255U) - 0.9 * 255) <= 1);
}

TEST_CASE("a renderer that keeps what is still draws the same pixels as a fresh one") {
  const Outcome outcome =
      perform(scattered(1, 1500, "NEWSTAR P.0 WITH FILL INK(), STROKE INK()") + R"(
    NEWTEXT P.front as 'front'
    ANIMATE SCALE of P.front to 5 over 4
    MOVE 700TH of SCREEN by 0.2,0 over 3
    BACKGROUND 'navy'; PAUSE for 3
    DELETE P.front; PAUSE for 2
    FILL of FIRST of SCREEN = 'red'; PAUSE for 2)");
  REQUIRE(outcome.frames.size() == 14);
  Renderer renderer;
  Image kept{canvas};
  Image fresh{canvas};
  for (const auto& frame : outcome.frames) {
    renderer.draw(frame, kept);
    draw(*frame, fresh);
    CAPTURE(frame->number);
    CHECK(static_cast<bool>(kept.pixels == fresh.pixels));
  }
}

TEST_CASE("pictures that have not changed share their paths with the frame before") {
  const Outcome outcome = perform(R"(
    NEWPT PT.a; NEWPT PT.b at 1,0; NEWARROW P.arrow from PT.a to PT.b
    NEWSTAR P.star WITH STROKE 'red', TRIMEND 0.5; NEWTEXT P.text as 'a'
    ROTATE [P.star, P.text] by 1 over 2)");
  const std::vector<Node>& before = outcome.frames.at(0)->nodes;
  const std::vector<Node>& after = outcome.frames.at(1)->nodes;
  CHECK(std::ranges::equal(before, after, {}, &Node::path, &Node::path));
  CHECK(std::ranges::count(before, nullptr, &Node::path) == std::ssize(before) - 5);
}

}  // namespace
}  // namespace appl::test
