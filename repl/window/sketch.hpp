#pragma once

#include <appl/frame.hpp>
#include <appl/standard_host.hpp>
#include <map>
#include <utility>

namespace appl::cli {

/// Builds the window's own shapes as nodes, for the film's renderer to draw. Y runs downward.
class Sketch {
public:
  /// The nodes so far, which it then forgets.
  std::vector<Node> take() { return std::exchange(nodes_, {}); }

  /// Coordinates and sizes that follow are multiplied by `scale`, and measured from `origin`.
  void move_to(Point origin, double scale) { frame_ = {scale, 0, 0, scale, origin.x, origin.y}; }

  void box(const Box& box, double corner, Colour fill, Colour stroke = clear, double thickness = 1);
  void circle(Point centre, double radius, Colour fill, Colour stroke = clear,
              double thickness = 1);
  void polygon(const std::vector<Point>& points, Colour fill);
  void line(const std::vector<Point>& points, Colour colour, double thickness);
  /// `align` of its width lies left of `at`, which is at half its height.
  void text(const std::string& words, Point at, double size, Colour colour, double align = 0);
  double width_of(const std::string& words, double size) { return shaped(words).second * size; }

  static constexpr Colour clear{0, 0, 0, 0};

private:
  void add(Path path, Colour fill, Colour stroke, double thickness);
  const std::pair<std::shared_ptr<const Path>, double>& shaped(const std::string& words);

  std::vector<Node> nodes_;
  Transform frame_;
  StandardHost typesetter_;
  std::map<std::string, std::pair<std::shared_ptr<const Path>, double>>
      texts_;  ///< With their widths.
};

}  // namespace appl::cli
