#pragma once

#include <span>

#include "runtime/frame/lens.hpp"
#include "runtime/frame/path.hpp"

namespace appl::render::space {

/// A place among the pixels. See Lens for the last two.
struct Vertex {
  float x, y, nearness, divisor;
};

/// Takes what a lens sees to pixels, and cuts off what is behind the eye or far out of the window.
class Camera {
public:
  /// A bit for each of the five planes that a place is beyond.
  using Beyond = std::uint8_t;

  /// The transform only moves, turns, scales and mirrors.
  Camera(const View& view, const Transform& to_pixels, const Box& own_window);

  [[nodiscard]] Vertex vertex_of(Triple seen, Beyond& beyond) const {
    const double least = 1e-9 * lens.distance;
    const double exact = lens.divisor(seen.z);
    const double divisor = std::abs(exact) < least ? least : exact;
    const double shrinking = 1 / divisor;
    const Point pixel = onto({seen.x * shrinking, seen.y * shrinking});
    beyond = static_cast<Beyond>(lens.can_see(seen) ? side_of(pixel) : behind);
    return {snapped(pixel.x), snapped(pixel.y),
            static_cast<float>((seen.z + lens.distance) * shrinking), static_cast<float>(divisor)};
  }
  /// From the units of the view to pixels.
  [[nodiscard]] Transform from_view() const {
    return onto * scale_by(1 / lens.focal) * inverse(lens.matrix);
  }
  /// What is left of a polygon, or of a line if it has two corners.
  [[nodiscard]] std::vector<Vertex> cut(std::vector<Triple> corners) const;

  /// How much nearer a place comes, if it moves toward the eye by the width of a pixel there.
  [[nodiscard]] float pixel_deep(float nearness) const {
    return static_cast<float>((1 + nearness * lens.perspective) / magnification);
  }

  Lens lens;
  Box window;
  Transform onto, back;  ///< To and from pixels, for an x and y that have been divided.
  double magnification;  ///< Of that, for pens.

private:
  static constexpr int behind = 16;

  /// To 1/256 of a pixel, so that the sums which decide what a triangle covers are nearly exact.
  static float snapped(double pixels) {
    constexpr double rounder = 0x1.8p44;
    return static_cast<float>(pixels + rounder - rounder);
  }
  [[nodiscard]] int side_of(Point pixel) const {
    return (pixel.x >= bounds_.low.x ? 0 : 1) | (pixel.x <= bounds_.high.x ? 0 : 2) |
           (pixel.y >= bounds_.low.y ? 0 : 4) | (pixel.y <= bounds_.high.y ? 0 : 8);
  }

  Box bounds_;  ///< So wide of the window that few things need cutting, and no cut end shows.
};

/// A mesh among the pixels.
struct Projection {
  void make(const Mesh& mesh, const Placing& own_seeing, const Camera& camera);

  /// Calls `whole(index)` for each face that is in bounds, and `piece(index, a, b, c)` for each
  /// triangle of what is left of the others. The backs of a one-sided mesh are left out.
  template <typename Whole, typename Piece>
  void for_each(const Mesh& mesh, std::span<const Mesh::Face> faces, const Camera& camera,
                Whole whole, Piece piece) const {
    const double way = is_mirroring(seeing) ? -determinant(camera.onto) : determinant(camera.onto);
    const auto shows = [&](const Vertex& a, const Vertex& b, const Vertex& c) {
      return !mesh.is_one_sided ||
             way * cross(Point{b.x - a.x, b.y - a.y}, Point{c.x - a.x, c.y - a.y}) > 0;
    };
    for (std::uint32_t index = 0; index < faces.size(); ++index) {
      const auto [a, b, c] = faces[index];
      if ((beyond[a] | beyond[b] | beyond[c]) == 0) {
        if (shows(vertices[a], vertices[b], vertices[c])) whole(index);
      } else if ((beyond[a] & beyond[b] & beyond[c]) == 0) {
        const auto seen = [&](std::uint32_t at) { return seeing(widened(mesh.points[at])); };
        const std::vector<Vertex> left = camera.cut({seen(a), seen(b), seen(c)});
        for (std::size_t at = 2; at < left.size(); ++at) {
          if (shows(left[0], left[at - 1], left[at])) piece(index, left[0], left[at - 1], left[at]);
        }
      }
    }
  }

  Placing seeing;
  std::vector<Vertex> vertices;
  std::vector<Camera::Beyond> beyond;
};

}  // namespace appl::render::space
