#include "stdlib/modules/space/terrain.hpp"

#include <appl/digest.hpp>
#include <numbers>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/frame/land.hpp"
#include "runtime/picture/shape_nodes.hpp"

namespace appl::stdlib {
namespace {

/// The rough copy that is measured, and casts shadows, has the squares of this level.
constexpr int rough_level = 7;

Mesh rough_copy(const std::vector<float>& heights) {
  constexpr std::uint32_t side = 1 << rough_level, stride = side + 1;
  Mesh mesh;
  for (std::uint32_t at = 0; at < heights.size(); ++at) {
    const std::uint32_t column = at % stride, row = at / stride;
    const float x = static_cast<float>(column) / side, z = static_cast<float>(row) / side;
    mesh.points.push_back({x - 0.5F, heights[at], z - 0.5F});
    mesh.uvs.push_back({x, 1 - z});
    if (column == side || row == side) continue;
    mesh.faces.push_back({at, at + stride + 1, at + 1});
    mesh.faces.push_back({at, at + stride, at + stride + 1});
  }
  return mesh;
}

/// For a number that follows from others until it is set.
template <double Terrain::*member, double (*otherwise)(const Terrain&)>
vm::Access unless_set() {
  return {[](const Picture& picture) -> vm::Setting {
            const Terrain& terrain = *picture.to<Terrain>();
            return terrain.*member == Terrain::unset ? otherwise(terrain) : terrain.*member;
          },
          vm::field<member>().set, 0.0};
}

double breadth_of(const Terrain& terrain) { return terrain.true_breadth(); }
double dry_level_of(const Terrain& terrain) { return terrain.lowest(); }

}  // namespace

const vm::ContentKind& Terrain::description() {
  using vm::field;
  const auto number = [](std::string_view word, const char* key, vm::Access access, double most,
                         std::string_view help) {
    vm::Attribute row = vm::dimension(word, key, std::move(access), help);
    row.most = most;
    return row;
  };
  constexpr double vast = 1e15;
  static const vm::ContentKind kind = solid_kind<Terrain>(
      "terrain", "SOLID TERRAIN",
      {vm::dimension("", "width", field<&Terrain::width>()),
       {.key = "height", .access = field<&Terrain::height>()},
       {.key = "breadth", .access = field<&Terrain::breadth>()},
       {.key = "water", .access = field<&Terrain::water>()},
       {.key = "trueHeights", .access = field<&Terrain::has_true_heights>()},
       vm::dimension("", "proportion", field<&Terrain::proportion>()),
       vm::dimension("BREADTH", nullptr, unless_set<&Terrain::breadth, breadth_of>()),
       sides_row(field<&Terrain::sides>(), 1),
       {.word = "SEED",
        .key = "seed",
        .access = field<&Terrain::seed>(),
        .jumps = true,
        .writes = vm::Outline,
        .help = "The number from which a terrain takes all that it leaves to chance. It starts as "
                "the film's."},
       number("ROUGHNESS", "roughness", field<&Terrain::roughness>(), 1,
              "How rugged a terrain is, from 0, which adds nothing to its coarse shape, to 1. It "
              "starts as 0.5."),
       {.word = "FACETSIZE",
        .key = "facetSize",
        .access = field<&Terrain::facet_size>(),
        .least = 0,
        .wanted = "a number of pixels, 0 or more",
        .help = "The most pixels that a terrain's facets are across. It starts as 4. At 0 they are "
                "all as small\nas its SUBDIVISIONS allow."},
       number("SUBDIVISIONS", "levels", field<&Terrain::levels>(), finest_level,
              "The most times that a terrain's squares are halved. It starts as 24."),
       {.word = "WATER",
        .access = unless_set<&Terrain::water, dry_level_of>(),
        .least = -vast,
        .most = vast,
        .reads = vm::Outline,
        .help = "The y, from a terrain's own place, up to which it is flooded. Until this is set "
                "it is dry."},
       {.word = "WATERCOLOUR",
        .key = "waterColour",
        .access = field<&Terrain::water_colour>(),
        .help = "The colour of a terrain's deep water. It is paler near the shore."},
       {.word = "CLIFFCOLOUR",
        .key = "cliffColour",
        .access = field<&Terrain::cliff_colour>(),
        .help = "The colour of a terrain wherever it is steeper than its STEEPNESS, or 'none'."},
       number("STEEPNESS", "steepness", field<&Terrain::steepness>(), std::numbers::pi / 2,
              "The slope at which a terrain takes its CLIFFCOLOUR. It starts as about 45deg."),
       number("HAZE", "haze", field<&Terrain::haze>(), vast,
              "Adds to the FOG of a terrain's space, so that EXP(-HAZE) of a colour is left across "
              "its WIDTH.")});
  return kind;
}

void Terrain::dress(vm::Style& style, Colour ink) const {
  static const auto natural = [] {
    Gradient gradient{.stops = {0, 0.015, 0.05, 0.28, 0.52, 0.7, 0.78, 1}};
    for (const char* name :
         {"#d9c89c", "#c4b884", "#6f9647", "#3f6e3a", "#6f7548", "#8b8272", "#eef1f5", "#ffffff"})
      gradient.colours.push_back(parse_colour(name).value());
    return std::make_shared<const Gradient>(std::move(gradient));
  }();
  Solid::dress(style, ink);
  style.fill = {{1, 1, 1}, natural};
}

bool Terrain::resize(double Point::*axis, double size) {
  (axis == &Point::x ? width : height) = size;
  return true;
}

void Terrain::record(vm::Record& record) {
  Solid::record(record);
  double level = shape ? shape->level : -1;
  record.number("shapeLevel", level, -1);
  if (level < 0) return;
  std::vector<double> heights;
  if (shape) heights.assign(shape->heights.begin(), shape->heights.end());
  record.numbers("shape", heights);
  if (record.is_reading())
    shape = finished_relief(
        {static_cast<int>(std::min(level, 99.0)), {heights.begin(), heights.end()}});
}

std::size_t Terrain::held_bytes() const {
  return Solid::held_bytes() +
         (shape ? shape->heights.size() * sizeof(float) / shape.use_count() : 0);
}

Solid::Form Terrain::build(vm::Scene& /*scene*/, Picture& /*picture*/) { return sized(); }

double Terrain::lowest() const {
  const Form form = sized();
  return form.land->low * form.size.y;
}

Solid::Form Terrain::sized() const {
  if (!built_.mesh || built_from_ != std::tuple(shape, seed, roughness)) {
    Land land{.seed = static_cast<std::uint32_t>(detail::digest_of(fmt::format("{}", seed))),
              .gain = 0.81 * std::sqrt(roughness)};
    land.relief = shape ? shape : relief_by_chance(land.seed, land.gain, rough_level);
    land.bump = (shape ? 0.5 : 0.3) * (land.relief->high - land.relief->low) *
                std::pow(land.gain, std::max(land.relief->level - 1, 1));
    built_.mesh = finished(rough_copy(heights_at(land, rough_level)));
    land.low = built_.mesh->extent.low.y;
    land.high = built_.mesh->extent.high.y;
    built_.land = std::make_shared<const Land>(std::move(land));
    built_from_ = {shape, seed, roughness};
  }
  Land land = *built_.land;
  const double wanted = height == unset ? width / 8 : height;
  const bool is_as_given = (height == unset && has_true_heights) || land.high == land.low;
  land.size = {width, is_as_given ? 1 : wanted / (land.high - land.low), true_breadth()};
  land.most_levels = static_cast<int>(std::round(levels));
  return {built_.mesh, land.size, std::make_shared<const Land>(land)};
}

std::shared_ptr<const Land> Terrain::dressed(Land land, const vm::Style& style) const {
  const auto dimmed = [&](Colour colour) { return vm::dimmed({colour}, style.intensity).colour; };
  land.facet_size = facet_size;
  if (water != unset && land.size.y > 0) land.water = water / land.size.y;
  land.water_colour = dimmed(water_colour);
  land.cliff_colour = dimmed(cliff_colour);
  land.steepness = steepness;
  constexpr int shades = 128;
  for (int at = 0; at < shades && style.fill.gradient; ++at)
    land.colours.push_back(colour_along({{1, 1, 1}, style.fill.gradient}, at / (shades - 1.0)));
  return std::make_shared<const Land>(std::move(land));
}

}  // namespace appl::stdlib
