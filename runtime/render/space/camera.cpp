#include "runtime/render/space/camera.hpp"

#include "runtime/frame/extent.hpp"

namespace appl::render::space {

Camera::Camera(const View& view, const Transform& to_pixels, const Box& own_window)
    : lens(view),
      window(own_window),
      onto(to_pixels * lens.matrix * scale_by(lens.focal)),
      back(inverse(onto)),
      magnification(scale_of(to_pixels) * lens.focal),
      bounds_(grown(window, 2000)) {}

std::vector<Vertex> Camera::cut(std::vector<Triple> corners) const {
  const bool is_line = corners.size() == 2;
  const auto keep = [&](const auto& room) {
    std::vector<Triple> kept;
    for (std::size_t at = 0; at < corners.size(); ++at) {
      Triple in = corners[at];
      Triple out = corners[(at + 1) % corners.size()];
      if (room(in) >= 0) kept.push_back(in);
      if ((room(in) >= 0) == (room(out) >= 0) || (is_line && at == 1)) continue;
      // Always from the inside, so that faces which share an edge cut it at the same place.
      if (!(room(in) >= 0)) std::swap(in, out);
      kept.push_back(in + (out - in) * (room(in) / (room(in) - room(out))));
    }
    corners = std::move(kept);
  };
  keep([&](Triple seen) { return lens.nearest - seen.z; });
  for (const auto axis : {&Point::x, &Point::y}) {
    const auto past = [&](Triple seen, Point corner) {
      const Point offset =
          without_shift(onto)({seen.x, seen.y}) + (onto({}) - corner) * lens.divisor(seen.z);
      return offset.*axis;
    };
    keep([&](Triple seen) { return past(seen, bounds_.low); });
    keep([&](Triple seen) { return -past(seen, bounds_.high); });
  }
  std::vector<Vertex> vertices;
  for (const Triple corner : corners) {
    Beyond beyond = 0;
    const Vertex vertex = vertices.emplace_back(vertex_of(corner, beyond));
    // Sums with enormous numbers may have missed.
    if (!contains(grown(bounds_, 100), {{vertex.x, vertex.y}, {vertex.x, vertex.y}})) return {};
  }
  return vertices;
}

void Projection::make(const Mesh& mesh, const Placing& own_seeing, const Camera& camera) {
  seeing = own_seeing;
  vertices.resize(mesh.points.size());
  beyond.resize(mesh.points.size());
  for (std::size_t at = 0; at < mesh.points.size(); ++at)
    vertices[at] = camera.vertex_of(own_seeing(widened(mesh.points[at])), beyond[at]);
}

}  // namespace appl::render::space
