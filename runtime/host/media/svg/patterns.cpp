// A pattern becomes copies of its tile, so that it stays sharp at any size.
#include <fmt/format.h>

#include "runtime/frame/path.hpp"
#include "runtime/frame/stopping.hpp"
#include "runtime/host/media/svg/importer.hpp"
#include "runtime/host/media/svg/paints.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

using enum Style::Axis;

/// In one shape. Plain tiles share their paths, while each of the others is a picture.
constexpr double most_plain_tiles = 250'000;
constexpr double most_other_tiles = 10'000;

/// A pattern element, with those that it takes what it lacks from.
struct Lineage {
  Lineage(const Element* element, Document& document) {
    for (; element && element->tag == "pattern" && std::ranges::count(all, element) == 0 &&
           std::ssize(all) < deepest_nesting;
         element = document.target_of(element))
      all.push_back(element);
  }

  std::string_view operator[](std::string_view name) const {
    const auto found = std::ranges::find_if(all, [&](auto* each) { return each->has(name); });
    return found == all.end() ? "" : (*found)->attribute(name);
  }

  [[nodiscard]] const Element* with_content() const {
    const auto found =
        std::ranges::find_if(all, [](auto* each) { return !each->children.empty(); });
    return found == all.end() ? all.front() : *found;
  }

  std::vector<const Element*> all;
};

Box tile_of(const Lineage& pattern, const Style& style, const Box& bounds) {
  const bool by_bounds = pattern["patternUnits"] != "userSpaceOnUse";
  const Style measure{{}, style.font_size, by_bounds ? Point{1, 1} : style.viewport};
  const auto pair = [&](const char* x, const char* y) {
    return Point{measure.length(pattern[x], X).value_or(0),
                 measure.length(pattern[y], Y).value_or(0)};
  };
  const Transform outward = by_bounds ? onto(bounds) : Transform{};
  return {outward(pair("x", "y")), outward(pair("x", "y") + pair("width", "height"))};
}

/// Whether its copies can be drawn as one path for each of its shapes.
bool is_plain(const Part& tile) {
  bool plain = true;
  for_each_part(tile, [&](const Part& part) {
    const Node& look = part.look;
    plain =
        plain && !is_finished(part) && !look.image && !look.fill.gradient && !look.stroke.gradient;
  });
  return plain;
}

Part repeated_plainly(Importer& importer, Part tile, const std::vector<Point>& offsets) {
  for_each_part(tile, [&](Part& part) {
    part.name.clear();
    if (!part.look.path) return;
    importer.count_points(offsets.size() * part.look.path->points.size());
    auto all = std::make_shared<Path>();
    for (const Point offset : offsets) append(*all, *part.look.path, shift_by(offset));
    part.look.path = std::move(all);
  });
  return tile;
}

}  // namespace

std::optional<Part> tiles_over(Importer& importer, const Element* element, const Path& outline,
                               double margin, const Setting& user, const Box& box) {
  const Lineage pattern(element, importer.document);
  const Box tile = tile_of(pattern, user.style, box);
  const Point size = tile.size();
  const Transform frame = user.transform *
                          transform_of(pattern["patternTransform"]).value_or(Transform{}) *
                          shift_by(tile.low);
  if (!(size.x > 0 && size.y > 0) || !std::isnormal(determinant(frame))) return std::nullopt;

  const Element* source = pattern.with_content();
  Importer::Visit visit(importer, element, importer.around(source, user));
  Setting& own = visit.setting;
  own.transform = frame;
  if (const std::optional<Box> view = view_box_of(pattern["viewBox"])) {
    own.transform = frame * fit(*view, size, pattern["preserveAspectRatio"]);
  } else if (pattern["patternContentUnits"] == "objectBoundingBox") {
    own.transform = frame * without_shift(onto(box));
  }
  std::optional<Part> content = importer.children_of(source, own);
  if (!content) return std::nullopt;

  // In whole tiles. A hair is let off, so that one tile that just covers the shape is alone.
  constexpr double hair = 1e-6;
  const Transform to_tiles = inverse(frame * Transform{.xx = size.x, .yy = size.y});
  const Box covered = bounds(outline, to_tiles);
  const Point spare{margin * length({to_tiles.xx, to_tiles.xy}) - hair,
                    margin * length({to_tiles.yx, to_tiles.yy}) - hair};
  const Point first{std::floor(covered.low.x - spare.x), std::floor(covered.low.y - spare.y)};
  const Point count =
      Point{std::ceil(covered.high.x + spare.x), std::ceil(covered.high.y + spare.y)} - first;

  if (reaches_outside(*content, {{}, size}, frame, Reach::Ink)) {
    // Tiles that are cut overlap by about a pixel of the film, which hides the seams.
    const double lap = std::min(1.0 / CanvasSize{}.height / scale_of(frame), size.x / 100);
    clip_to(*content, *transformed(box_path({{-lap, -lap}, size + Point{lap, lap}}), frame));
  }
  const bool plain = is_plain(*content);
  const double most = plain ? most_plain_tiles : most_other_tiles;
  if (!(count.x >= 1 && count.y >= 1)) return std::nullopt;
  if (count.x * count.y > most) {
    importer.document.unsupported.insert(fmt::format("a pattern of more than {} tiles", most));
    return std::nullopt;
  }
  std::vector<Point> offsets;
  for (int row = 0; row < count.y; ++row) {
    for (int column = 0; column < count.x; ++column)
      offsets.push_back(
          without_shift(frame)({(first.x + column) * size.x, (first.y + row) * size.y}));
  }
  if (plain) return repeated_plainly(importer, std::move(*content), offsets);
  importer.count_copies(*content, offsets.size());
  Part tiles;
  for (const Point offset : offsets) {
    allow_stop();
    tiles.members.push_back(shifted(*content, offset));
  }
  return tiles;
}

}  // namespace appl::svg
