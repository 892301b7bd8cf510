// Checks on Blake's subdivision, from the scene of his Table 6.1.
#include "runtime/frame/subdivision.hpp"

#include <map>

#include "tests/catch.hpp"

namespace appl::test {
namespace {

Prop hilly_land(double facet_size) {
  Relief relief{2};
  for (int at = 0; at < 25; ++at) relief.heights.push_back(chance_at(1, 2, at % 5, at / 5));
  const Triple size{2048, 60, 2048};
  Prop prop{.placing = scaling(size), .fill = {1, 1, 1}};
  prop.land = std::make_shared<const Land>(Land{.relief = finished_relief(relief),
                                                .bump = 0.5,
                                                .gain = 0.6,
                                                .most_levels = finest_level,
                                                .facet_size = facet_size,
                                                .low = -1,
                                                .high = 1,
                                                .size = size});
  return prop;
}

std::vector<Patch> patches_of(const Prop& prop, const View& view, double pixels) {
  std::vector<Patch> all;
  Subdivision(prop, Lens(view), {{-1, -1}, {1, 1}}, pixels, most_facets_drawn)
      .for_each([&](const Patch& patch) {
        all.push_back(patch);
        return true;
      });
  return all;
}

const View from_a_corner{
    .eye = {-1024, 90, 1024}, .target = {-1023, 89.5, 1023}, .field = 2 * std::atan(0.5)};
/// It takes in the whole land, of which one side is much the nearer.
const View of_it_all{.eye = {0, 300, 1600}, .field = 2.4};

}  // namespace

TEST_CASE("halving the facets adds a level, and only their share of the screen matters") {
  const auto deepest = [](double facet_size, double pixels) {
    return std::ranges::max(patches_of(hilly_land(facet_size), of_it_all, pixels), {},
                            &Patch::level)
        .level;
  };
  CHECK(deepest(8, 1024) == deepest(16, 1024) + 1);
  CHECK(deepest(4, 1024) == deepest(16, 1024) + 2);
  CHECK(std::ranges::equal(patches_of(hilly_land(8), from_a_corner, 256),
                           patches_of(hilly_land(16), from_a_corner, 512),
                           [](const Patch& one, const Patch& other) {
                             return one.level == other.level && one.height[0] == other.height[0];
                           }));
}

TEST_CASE("the patches tile the land, and each facet is as small as was asked") {
  double area = 0;
  for (const Patch& patch : patches_of(hilly_land(8), of_it_all, 1024)) {
    area += std::pow(std::ldexp(patch.side, -patch.level), 2);
    REQUIRE(patch.facet_pixels <= 8);
  }
  CHECK(area == 1);
}

TEST_CASE("patches agree along their edges, whatever their levels") {
  constexpr int finest = 14;
  std::map<std::pair<int, int>, std::pair<float, int>> heights;
  int seams_between_levels = 0;
  for (const Patch& patch : patches_of(hilly_land(16), from_a_corner, 256)) {
    const int stride = patch.side + 1, shift = finest - patch.level;
    for (int at = 0; at < 2 * patch.side; ++at) {
      // At each corner of its edges, and half way between them.
      for (const auto& [x, z] :
           {std::pair(at, 0), {at, 2 * patch.side}, {0, at}, {2 * patch.side, at}}) {
        const float height = (patch.height[z / 2 * stride + x / 2] +
                              patch.height[(z + 1) / 2 * stride + (x + 1) / 2]) /
                             2;
        const auto [known, is_new] = heights.try_emplace(
            {(2 * patch.column + x) << shift, (2 * patch.row + z) << shift}, height, patch.level);
        REQUIRE(std::abs(known->second.first - height) < 1e-6);
        seams_between_levels += known->second.second != patch.level ? 1 : 0;
      }
    }
  }
  CHECK(seams_between_levels > 100);
}

TEST_CASE("what is drawn lies within the land's extent, and comes to its true height") {
  const Prop prop = hilly_land(0.5);
  const double x = 0.1234, z = -0.3;
  const Triple ground = prop.placing({x, height_at(*prop.land, x, z), z});
  const Extent whole = extent_of(*prop.land);
  for (const double above : {100.0, 1.0}) {
    const View view{.eye = ground + Triple{0, above, 1e-6}, .target = ground};
    for_each_rough_face(prop, Lens(view), {{}, {}}, [&](Triple a, Triple /*b*/, Triple /*c*/) {
      REQUIRE(a.y > whole.low.y);
      REQUIRE(a.y < whole.high.y);
      // It has slopes of a few, and these faces are a hundredth of their distance across.
      if (std::hypot(a.x - x, a.z - z) * 2048 < above / 100)
        REQUIRE(std::abs(a.y * 60 - ground.y) < above / 10);
    });
  }
}

}  // namespace appl::test
