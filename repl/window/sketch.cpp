#include "window/sketch.hpp"

namespace appl::cli {
namespace {

Path path_through(const std::vector<Point>& points) {
  Path path;
  for (const Point point : points) path.verbs.empty() ? path.move_to(point) : path.line_to(point);
  return path;
}

}  // namespace

void Sketch::add(Path path, Colour fill, Colour stroke, double thickness) {
  nodes_.push_back({.transform = frame_,
                    .path = std::make_shared<const Path>(std::move(path)),
                    .fill = {fill},
                    .stroke = {stroke},
                    .thickness = thickness});
}

void Sketch::box(const Box& box, double corner, Colour fill, Colour stroke, double thickness) {
  // How far along its tangents the handles of a quarter circle lie.
  constexpr double handle = 0.5523;
  const auto [low, high] = box;
  corner = std::min({corner, box.size().x / 2, box.size().y / 2});
  Path path;
  Point heading{corner, 0};
  path.move_to(low + heading);
  for (const Point vertex : {Point{high.x, low.y}, high, Point{low.x, high.y}, low}) {
    const Point turned{-heading.y, heading.x};
    path.line_to(vertex - heading);
    path.cubic_to(vertex - heading * (1 - handle), vertex + turned * (1 - handle), vertex + turned);
    heading = turned;
  }
  path.close();
  add(std::move(path), fill, stroke, thickness);
}

void Sketch::circle(Point centre, double radius, Colour fill, Colour stroke, double thickness) {
  nodes_.push_back({.transform = frame_ * Transform{.dx = centre.x, .dy = centre.y},
                    .radius = radius,
                    .fill = {fill},
                    .stroke = {stroke},
                    .thickness = thickness});
}

void Sketch::polygon(const std::vector<Point>& points, Colour fill) {
  Path path = path_through(points);
  path.close();
  add(std::move(path), fill, fill, 1.2);  // The stroke softens its corners.
}

void Sketch::line(const std::vector<Point>& points, Colour colour, double thickness) {
  add(path_through(points), clear, colour, thickness);
}

const std::pair<std::shared_ptr<const Path>, double>& Sketch::shaped(const std::string& words) {
  constexpr std::size_t most_texts = 400;
  constexpr std::size_t longest = 300;
  if (texts_.size() > most_texts) texts_.clear();
  auto& text = texts_[words];
  if (text.first) return text;
  TextOutline outline;
  try {
    outline = typesetter_.shape_text({words.substr(0, longest), "sans-serif"});
  } catch (const Failure&) {
    // With no font the bar has no words, but still works.
  }
  return text = {std::make_shared<const Path>(std::move(outline.path)), outline.box.size().x};
}

void Sketch::text(const std::string& words, Point at, double size, Colour colour, double align) {
  const auto& [path, width] = shaped(words);
  nodes_.push_back({.transform = frame_ * Transform{size, 0, 0, -size,
                                                    at.x + (0.5 - align) * width * size, at.y},
                    .path = path,
                    .fill = {colour}});
}

}  // namespace appl::cli
