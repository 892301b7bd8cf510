#pragma once

#include <appl/frame.hpp>
#include <span>
#include <unordered_map>

namespace appl::render {

/// A path as straight pieces. A closed outline ends with its first point again.
struct Outlines {
  std::vector<Point> points;
  std::vector<std::size_t> ends;  ///< Of each outline, in `points`.
  std::vector<bool> closed;       ///< One that only comes back to its start is not, and has caps.

  /// Makes an outline of the points since the last.
  void end(bool is_closed) {
    ends.push_back(points.size());
    closed.push_back(is_closed);
  }
  void clear() {
    points.clear();
    ends.clear();
    closed.clear();
  }

  template <typename Visit>
  void for_each(Visit visit) const {
    std::size_t begin = 0;
    for (const std::size_t end : ends) {
      visit(std::span(points).subspan(begin, end - begin));
      begin = end;
    }
  }
};

/// Keeps what has been worked out about each path for as long as frames go on using it.
class OutlineCache {
public:
  struct Entry {
    std::shared_ptr<const Path> path;  ///< Held, so that no other takes its address.
    Box bounds;                        ///< Of its points, so not tight around curves.
    bool used = true;
    std::vector<std::pair<int, Outlines>> by_scale{};
  };

  Entry& entry(const std::shared_ptr<const Path>& path);
  /// Fine enough for this many pixels to a unit. The result does not depend on what was kept.
  static const Outlines& flattened(Entry& entry, double scale);
  /// Forgets the paths that have not been asked for since the last time.
  void age();

private:
  std::unordered_map<const Path*, Entry> entries_;
};

}  // namespace appl::render
