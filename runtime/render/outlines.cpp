#include "runtime/render/outlines.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/frame/path.hpp"

namespace appl::render {
namespace {

/// How far a straight piece may stray from its curve, in pixels.
constexpr double tolerance = 0.08;

void add_curve(std::vector<Point>& points, const Point* handles, double scale) {
  constexpr double most_pieces = 1000;
  const std::array control{points.back(), handles[0], handles[1], handles[2]};
  const int pieces = pieces_for(control.data(), tolerance / scale, most_pieces);
  for (int piece = 1; piece <= pieces; ++piece)
    points.push_back(cubic_at(control.data(), static_cast<double>(piece) / pieces));
}

Outlines flatten_for(const Path& path, double scale) {
  Outlines flat;
  flat.points.reserve(path.points.size() + 1);
  std::size_t begin = 0;
  Point start;
  const auto end_outline = [&](bool is_closed = false) {
    if (flat.points.size() == begin + 1) flat.points.pop_back();
    if (flat.points.size() > begin) flat.end(is_closed);
    begin = flat.points.size();
  };
  path.for_each([&](Path::Verb verb, const Point* at) {
    if (verb == Path::Verb::Move) {
      end_outline();
      start = at[0];
    }
    if (flat.points.size() == begin) flat.points.push_back(start);
    if (verb == Path::Verb::Cubic) add_curve(flat.points, at, scale);
    if (verb == Path::Verb::Line) flat.points.push_back(at[0]);
    if (verb == Path::Verb::Close) {
      flat.points.push_back(start);
      end_outline(true);
    }
  });
  end_outline();
  return flat;
}

}  // namespace

OutlineCache::Entry& OutlineCache::entry(const std::shared_ptr<const Path>& path) {
  Entry& found = entries_[path.get()];
  found.used = true;
  if (found.path) return found;
  found.path = path;
  for (const Point point : path->points) found.bounds.include(point);
  return found;
}

const Outlines& OutlineCache::flattened(Entry& entry, double scale) {
  const int exponent = std::ilogb(scale) + 1;
  const auto known = std::ranges::find(entry.by_scale, exponent, &std::pair<int, Outlines>::first);
  if (known != entry.by_scale.end()) return known->second;
  return entry.by_scale.emplace_back(exponent, flatten_for(*entry.path, std::ldexp(1.0, exponent)))
      .second;
}

void OutlineCache::age() {
  std::erase_if(entries_, [](auto& each) { return !each.second.used; });
  for (auto& [path, each] : entries_) each.used = false;
}

}  // namespace appl::render
