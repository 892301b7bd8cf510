#include "runtime/render/space/ground.hpp"

#include <bit>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/extent.hpp"
#include "runtime/render/space/shader.hpp"

namespace appl::render::space {
namespace {

/// In pixels. Squares no larger look smooth with one colour for each triangle, and have corners
/// enough for shadows.
constexpr double small_square = 4;
/// Larger ones would show that their colours are not in perspective, and might pass behind the eye.
constexpr double large_square = 48;

Triple light_from(Colour colour) {
  return {light_of(colour.red), light_of(colour.green), light_of(colour.blue)};
}

bool can_be_painted(const Prop& prop, const Space& space) {
  const Land& land = *prop.land;
  const bool is_shadowed = std::ranges::any_of(space.lights, &Light::casts);
  return prop.opacity * prop.fill.alpha >= 1 && land.water_colour.alpha >= 1 &&
         prop.nodes.empty() && prop.mesh->colours.empty() &&
         prop.shading == Prop::Shading::Smooth && prop.stroke.alpha <= 0 && prop.first_share <= 0 &&
         prop.last_share >= 1 && !space.shows_facets &&
         !(is_shadowed && land.facet_size > small_square);
}

}  // namespace

GroundLook::GroundLook(const Prop& prop, const Space& space, const Placing& own_seeing)
    : seeing(own_seeing), normals(for_normals(own_seeing)) {
  const Land& land = *prop.land;
  const double factor = (volume_of(seeing) < 0 ? -1 : 1) / norm(normals.y);
  normals = normals * scaling({factor, factor, factor});
  for (std::size_t at = 0; at < shades; ++at) {
    Colour own{1, 1, 1};
    if (!land.colours.empty()) {
      const double place = 1.0 * static_cast<double>(at * (land.colours.size() - 1)) / (shades - 1);
      own =
          mix(land.colours[static_cast<std::size_t>(place)],
              land.colours[static_cast<std::size_t>(std::ceil(place))], place - std::floor(place));
    }
    const Mesh::Vector light = narrowed(light_from(
        {own.red * prop.fill.red, own.green * prop.fill.green, own.blue * prop.fill.blue}));
    for (const std::size_t channel : {0, 1, 2}) palette[channel][at] = light[channel];
  }
  shore = std::clamp(land.water, land.low, std::lerp(land.low, std::max(land.low, land.high), 0.9));
  rate = land.high > shore ? 1 / (land.high - shore) : 0;
  steepening = {land.size.y / land.size.x, land.size.y / land.size.z};
  cliff_start = std::max(std::tan(land.steepness), 1e-6);
  cliff_share = land.cliff_colour.alpha;
  cliff = light_from(land.cliff_colour);
  water = land.water;
  deeps = light_from(land.water_colour);
  shallows =
      light_from(blend(land.water_colour, {0.6F, 0.92F, 0.84F, land.water_colour.alpha}, 0.6));
  sky = light_from(space.fog_colour.alpha > 0 ? space.fog_colour : Colour{0.72F, 0.82F, 0.92F});
}

Subdivision subdivision_for(const Prop& prop, const Camera& camera, std::size_t most_facets) {
  const Transform to_pixels = camera.from_view();
  return {prop, camera.lens, bounds(box_path(camera.window), inverse(to_pixels)),
          scale_of(to_pixels), most_facets};
}

void lay_out(const Patch& patch, const Sod& sod) {
  float* column = sod.numbers;
  for (const Patch::Corners* own :
       {&patch.x, &patch.z, &patch.height, &patch.slope_x, &patch.slope_z, &patch.growth}) {
    std::copy_n(own->begin(), sod.stride, column);
    column += sod.stride;
  }
}

void Ground::clear(const Space& space, const Camera& camera) {
  space_ = &space;
  camera_ = &camera;
  turfs.clear();
  countries_.clear();
  used_ = 0;
}

bool Ground::add(const Prop& prop) {
  if (!can_be_painted(prop, *space_)) return false;
  Subdivision subdivision = subdivision_for(prop, *camera_, most_facets_drawn);
  if (subdivision.is_seen_from_below) return false;
  const float mirroring =
      (volume_of(subdivision.seeing) < 0) == (determinant(camera_->onto) < 0) ? 1 : -1;
  countries_.push_back({{prop, *space_, subdivision.seeing},
                        static_cast<float>(prop.shine),
                        subdivision.is_under_eye ? mirroring : 0,
                        false});
  const std::size_t before = turfs.size();
  const bool is_whole = subdivision.for_each([&](const Patch& patch) {
    if (patch.has_water) add_turf(patch, true);
    if (patch.has_ground) add_turf(patch, false);
    countries_.back().has_large_squares |= patch.facet_pixels > small_square;
    return patch.facet_pixels <= large_square;
  });
  if (!is_whole) turfs.resize(before);
  return is_whole;
}

void Ground::add_turf(const Patch& patch, bool is_water) {
  const GroundLook& look = countries_.back().look;
  const Lens& lens = camera_->lens;
  const std::size_t last = patch.size() - 1;
  Box box;
  double nearest = -Box::far;
  for (const Triple corner :
       corners_of({{patch.x[0], is_water ? look.water : patch.low, patch.z[0]},
                   {patch.x[last], is_water ? look.water : patch.high, patch.z[last]}})) {
    const Triple seen = look.seeing(corner);
    box.include(camera_->onto(Point{seen.x, seen.y} * (1 / lens.divisor(seen.z))));
    nearest = std::max(nearest, seen.z);
  }
  box = nearest > lens.nearest ? camera_->window : overlap(grown(box, 0.1), camera_->window);
  if (box.empty()) return;
  const auto range = [](double low, double high) {
    return Range{static_cast<int>(low), static_cast<int>(std::ceil(high))};
  };
  constexpr std::size_t vector = Strip::spare;
  const std::size_t stride = (patch.size() + vector - 1) / vector * vector + vector;
  if (numbers_.size() < used_ + Sod::columns * stride)
    numbers_.resize(2 * (used_ + Sod::columns * stride));
  turfs.push_back({used_, stride, patch.side, is_water, false,
                   static_cast<std::uint32_t>(countries_.size() - 1), range(box.low.y, box.high.y),
                   range(box.low.x, box.high.x),
                   static_cast<float>(lens.nearness(std::min(nearest, lens.nearest)))});
  lay_out(patch, {&numbers_[std::exchange(used_, used_ + Sod::columns * stride)], stride});
}

void Ground::paint(std::span<const std::uint32_t> which, Strip& strip, Shader& shader) {
  for (const std::uint32_t index : which) {
    strip.prime();
    Turf& turf = turfs[index];
    const Range rows{std::max(turf.rows.first, strip.rows.first),
                     std::min(turf.rows.end, strip.rows.end)};
    if (is_covered(strip, rows, turf.columns, turf.nearest)) continue;
    const Sod sod{&numbers_[turf.first], turf.stride, turf.side, turf.is_water,
                  turf.is_water ? 0 : countries_[turf.land].hidden_side};
    if (!std::exchange(turf.is_lit, true)) light(turf, sod, shader);
    space::paint(strip, sod, countries_[turf.land].has_large_squares);
  }
}

void Ground::light(const Turf& turf, const Sod& sod, Shader& shader) {
  const Country& country = countries_[turf.land];
  constexpr std::size_t cache_line = 16;
  for (std::size_t at = 0; at < Sod::columns * sod.stride; at += cache_line)
    __builtin_prefetch(sod.numbers + at);
  spots_.shine = turf.is_water ? country.shine : 0;
  for (std::size_t first = 0; first < sod.size(); first += Spots::most) {
    spots_.count = std::min(Spots::most, sod.size() - first);
    dress(country.look, sod, first, camera_->lens, spots_);
    shader.light(spots_);
    settle(spots_, *camera_, *space_, sod, first);
  }
  float* pigments = sod[Sod::Pigment];
  const auto pigment = [pigments](int at) { return std::bit_cast<std::uint32_t>(pigments[at]); };
  for_each_young(sod.side, sod[Sod::Growth], [&](int at, int one, int other) {
    constexpr std::uint32_t even = 0x00FF00FF;
    const auto old = static_cast<std::uint32_t>(128 * (1 - sod[Sod::Growth][at]));
    const auto sum = [&](int shift) {
      return (pigment(at) >> shift & even) * (256 - 2 * old) +
             ((pigment(one) >> shift & even) + (pigment(other) >> shift & even)) * old + 0x00800080;
    };
    pigments[at] = std::bit_cast<float>((sum(0) >> 8 & even) | (sum(8) & ~even));
  });
}

}  // namespace appl::render::space
