// Clipper unites only polygons, so each corner that it is given is remembered as a place on a
// curve.
#include "runtime/host/media/overlaps.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <polyclipping/clipper.hpp>

#include "runtime/frame/path.hpp"

namespace appl {
namespace {

namespace clipper = ClipperLib;

constexpr double grid_steps = 1 << 24;
/// How far a polygon's side strays from its curve.
constexpr double flatness = 1e-4;

Point off_grid(clipper::IntPoint corner) {
  return Point{static_cast<double>(corner.X), static_cast<double>(corner.Y)} * (1 / grid_steps);
}

double perimeter_of(const clipper::Paths& polygons) {
  double sum = 0;
  for (const clipper::Path& polygon : polygons) {
    for (std::size_t at = 0; at < polygon.size(); ++at)
      sum += length(off_grid(polygon[at]) - off_grid(polygon[(at + 1) % polygon.size()]));
  }
  return sum;
}

class Uniter {
public:
  explicit Uniter(const Path& path) {
    path.for_each([this](Path::Verb verb, const Point* at) {
      if (verb == Path::Verb::Move) polygons_.emplace_back();
      if (verb == Path::Verb::Move || verb == Path::Verb::Line) add_corner(at[0]);
      if (verb == Path::Verb::Cubic) add_curve({at[-1], at[0], at[1], at[2]});
    });
  }

  /// Nothing if it has no overlaps.
  [[nodiscard]] std::optional<Path> united() const {
    clipper::Clipper solver(clipper::ioPreserveCollinear);
    solver.AddPaths(polygons_, clipper::ptSubject, true);
    clipper::Paths outlines;
    solver.Execute(clipper::ctUnion, outlines, clipper::pftNonZero, clipper::pftNonZero);
    if (perimeter_of(outlines) > perimeter_of(polygons_) - flatness) return std::nullopt;
    double area = 0;
    for (const clipper::Path& polygon : polygons_) area += clipper::Area(polygon);
    if (area < 0) clipper::ReversePaths(outlines);
    Path path;
    for (const clipper::Path& outline : outlines) add_outline(path, outline);
    return path;
  }

private:
  /// Part of a curve, from one share of it to another.
  struct Stretch {
    std::size_t curve;
    double from, to;
  };

  void add_corner(Point point) {
    polygons_.back().emplace_back(std::llround(point.x * grid_steps),
                                  std::llround(point.y * grid_steps));
  }

  void add_curve(const Cubic& curve) {
    const int sides = std::max(pieces_for(curve.data(), flatness, 100), 2);
    for (int side = 0; side < sides; ++side) {
      const clipper::IntPoint start = polygons_.back().back();
      add_corner(cubic_at(curve.data(), (side + 1.0) / sides));
      for (const clipper::IntPoint end : {start, polygons_.back().back()})
        sides_by_end_.emplace(std::pair(end.X, end.Y),
                              Stretch{curves_.size(), 1.0 * side / sides, (side + 1.0) / sides});
    }
    curves_.push_back(curve);
  }

  /// What a side of the union was cut from, if that was a curve and it keeps one of its ends.
  [[nodiscard]] std::optional<Stretch> source_of(clipper::IntPoint from,
                                                 clipper::IntPoint to) const {
    for (const clipper::IntPoint end : {from, to}) {
      for (auto [each, last] = sides_by_end_.equal_range({end.X, end.Y}); each != last; ++each) {
        const Stretch& side = each->second;
        const Point start = cubic_at(curves_[side.curve].data(), side.from);
        const Point along = cubic_at(curves_[side.curve].data(), side.to) - start;
        const auto share_at = [&](clipper::IntPoint corner) {
          return dot(off_grid(corner) - start, along) / dot(along, along);
        };
        const auto is_on_side = [&](clipper::IntPoint corner) {
          return length(start + along * std::clamp(share_at(corner), 0.0, 1.0) - off_grid(corner)) <
                 4 / grid_steps;
        };
        if (is_on_side(from) && is_on_side(to))
          return Stretch{side.curve, std::lerp(side.from, side.to, share_at(from)),
                         std::lerp(side.from, side.to, share_at(to))};
      }
    }
    return std::nullopt;
  }

  void add_outline(Path& path, const clipper::Path& outline) const {
    const auto corner = [&](std::size_t at) { return outline[at % outline.size()]; };
    path.move_to(off_grid(corner(0)));
    for (std::size_t at = 0; at < outline.size();) {
      std::optional<Stretch> whole = source_of(corner(at), corner(at + 1));
      for (++at; whole && at < outline.size(); ++at) {
        const std::optional<Stretch> next = source_of(corner(at), corner(at + 1));
        if (!next || next->curve != whole->curve || std::abs(next->from - whole->to) > 1e-3) break;
        whole->to = next->to;
      }
      if (whole) {
        const Cubic part = part_of(curves_[whole->curve], whole->from, whole->to);
        path.cubic_to(part[1], part[2], off_grid(corner(at)));
      } else if (at < outline.size()) {
        path.line_to(off_grid(corner(at)));
      }
    }
    path.close();
  }

  clipper::Paths polygons_;
  std::vector<Cubic> curves_;
  std::multimap<std::pair<clipper::cInt, clipper::cInt>, Stretch> sides_by_end_;
};

}  // namespace

Path without_overlaps(const Path& path) { return Uniter(path).united().value_or(path); }

}  // namespace appl
