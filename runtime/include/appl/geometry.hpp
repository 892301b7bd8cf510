#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

namespace appl {

/// Screen units: y runs from -1 at the bottom of the canvas to 1 at the top.
struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
};

/// Takes (x, y) to (xx x + xy y + dx, yx x + yy y + dy).
struct Transform {
  double xx = 1, yx = 0, xy = 0, yy = 1, dx = 0, dy = 0;

  bool operator==(const Transform&) const = default;
  Point operator()(Point p) const { return {xx * p.x + xy * p.y + dx, yx * p.x + yy * p.y + dy}; }

  /// `inner` first, then this.
  Transform operator*(const Transform& inner) const {
    const Point shift = (*this)({inner.dx, inner.dy});
    return {xx * inner.xx + xy * inner.yx,
            yx * inner.xx + yy * inner.yx,
            xx * inner.xy + xy * inner.yy,
            yx * inner.xy + yy * inner.yy,
            shift.x,
            shift.y};
  }
};

/// Starts empty.
struct Box {
  static constexpr double far = std::numeric_limits<double>::infinity();
  Point low{far, far};
  Point high{-far, -far};

  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] Point size() const { return empty() ? Point{} : high - low; }
  [[nodiscard]] Point centre() const { return empty() ? Point{} : (low + high) * 0.5; }
  void include(Point p) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }
  void include(const Box& other) {
    if (other.empty()) return;
    include(other.low);
    include(other.high);
  }
};

/// Outlines of straight and cubic pieces.
struct Path {
  enum class Verb : std::uint8_t { Move, Line, Cubic, Close };
  std::vector<Verb> verbs;
  std::vector<Point> points;  ///< One for a Move or Line, three for a Cubic.

  bool operator==(const Path&) const = default;
  void move_to(Point p) { add(Verb::Move, {p}); }
  void line_to(Point p) { add(Verb::Line, {p}); }
  void cubic_to(Point a, Point b, Point end) { add(Verb::Cubic, {a, b, end}); }
  void close() { add(Verb::Close, {}); }

  /// Calls `visit(verb, points)` for each piece. The point before those is where it starts.
  template <typename Visit>
  void for_each(Visit visit) const {
    const Point* at = points.data();
    for (const Verb verb : verbs) {
      visit(verb, at);
      at += verb == Verb::Cubic ? 3 : verb == Verb::Close ? 0 : 1;
    }
  }

private:
  void add(Verb verb, std::initializer_list<Point> more) {
    verbs.push_back(verb);
    for (const Point point : more) points.push_back(point);
  }
};

}  // namespace appl
