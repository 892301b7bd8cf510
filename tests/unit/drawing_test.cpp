#include <numbers>
#include <span>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/path_data.hpp"
#include "tests/catch.hpp"
#include "tests/unit/support.hpp"

namespace appl::test {
namespace {

using std::numbers::pi;

bool crosses_itself(const Contour& contour) {
  const std::vector<Point>& p = contour.points;
  const auto side = [](Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  };
  for (std::size_t i = 1; i < p.size(); ++i) {
    for (std::size_t j = i + 2; j < p.size(); ++j) {
      if (side(p[i - 1], p[i], p[j - 1]) * side(p[i - 1], p[i], p[j]) < -1e-20 &&
          side(p[j - 1], p[j], p[i - 1]) * side(p[j - 1], p[j], p[i]) < -1e-20)
        return true;
    }
  }
  return false;
}

Path parse_path_data(std::string_view data) {
  Path path;
  read_path_data(data, path);
  return path;
}

std::shared_ptr<const Path> text_path(const std::string& settings) {
  return perform("NEWTEXT P.t as " + settings).frames.at(0)->nodes.at(0).path;
}

TEST_CASE("CSS colours are read in every notation") {
  for (const char* red :
       {"RED", "#f00", "#ff0000ff", "rgb(255, 0, 0)", "rgb(100% 0% 0% / 1)", "hsl(1turn 100% 50%)",
        "hwb(0 0% 0%)", "oklch(62.796% 0.25768 29.234)", "lab(54.29 80.8 69.89)"}) {
    CHECK(to_hex(parse_colour(red).value()) == "#ff0000");
  }
  for (const char* wrong : {"", "#12345", "#ggg", "rgb(1, 2)", "rgb(1, 2, 3, 4, 5)", "reddish"})
    CHECK_FALSE(parse_colour(wrong));
}

TEST_CASE("path data is measured as the formulas say") {
  CHECK(area(parse_path_data("m1 1h2v3h-2z")) == Approx(6));
  CHECK(length(parse_path_data("M0 0 3 4 3 0")) == Approx(9));
  CHECK(length(parse_path_data("M1 0A1 1 0 1 1 0-1")) == Approx(1.5 * pi));
  CHECK(length(parse_path_data("M1 0A1 1 0 0 1 0 1")) == Approx(0.5 * pi));
  CHECK(area(parse_path_data("M-1 0Q0 2 1 0Z")) == Approx(4.0 / 3));
  CHECK(bounds(parse_path_data("M-1 0Q0 2 1 0")).high.y == Approx(1));
  CHECK(length(trim(parse_path_data("M0 0h1M0 1h3"), 0.125, 0.5)) == Approx(1.5));
  CHECK_THROWS_WITH(parse_path_data("M0 0 L1 x"), ContainsSubstring("character 9"));
}

TEST_CASE("a square becomes a circle without crossing itself, whatever its start or winding") {
  const char* square =
      GENERATE("M1 1H-1V-1H1Z", "M1 1V-1H-1V1Z", "M-1-1H1V1H-1Z", "M-1 0V1H1V-1H-1Z");
  const Outcome outcome =
      perform(std::string("NEWPATH P.a as '") + square +
              "'\nNEWCIRCLE P.b WITH RADIUS 1, ANGLE 2\nHIDE P.b\nMORPH P.a into P.b over 6");
  for (const auto& frame : std::span(outcome.frames).first(5)) {
    const Path& path = *frame->nodes.at(0).path;
    CHECK_FALSE(crosses_itself(flatten(path).at(0)));
    CHECK(area(path) > 0.99 * pi);
    CHECK(area(path) < 4);
  }
}

TEST_CASE("glyph positions scale exactly with size") {
  const auto small = text_path("'Wavy fill' WITH FONTSIZE 0.01");
  const auto large = text_path("'Wavy fill' WITH FONTSIZE 1");
  REQUIRE(small->points.size() == large->points.size());
  REQUIRE(!small->points.empty());
  for (std::size_t i = 0; i < small->points.size(); ++i)
    CHECK(length(small->points[i] * 100 - large->points[i]) < 1e-12);
}

TEST_CASE("long and tall text keeps every glyph") {
  const std::size_t one = text_path("'H'")->points.size();
  CHECK(text_path("'" + std::string(1500, 'H') + "'")->points.size() == 1500 * one);
  std::string lines;
  for (int line = 0; line < 100; ++line) lines += "H\n";
  CHECK(text_path("'" + lines + "'")->points.size() == 100 * one);
}

TEST_CASE("Arabic keeps its joins and its order beside English") {
  const auto width = [](const std::string& words) {
    return bounds(*text_path("'" + words + "' WITH FONT 'DejaVu Sans'")).size().x;
  };
  CHECK(width("ببب") < 2.2 * width("ب"));
  // The tall alef is typed first, so it stands to the right of the flat beh.
  const auto mixed = text_path("'an اب' WITH FONT 'DejaVu Sans'");
  const Point top = *std::max_element(mixed->points.begin(), mixed->points.end(),
                                      [](Point a, Point b) { return a.y < b.y; });
  CHECK(bounds(*mixed).high.x - top.x < 0.03);
}

}  // namespace
}  // namespace appl::test
