// Cutting polygons into triangles, with GLU's tessellator, which needs no graphics card.
#include "stdlib/modules/space/polygons.hpp"

#include <GL/glu.h>

#include <appl/result.hpp>
#include <deque>

#include "runtime/frame/extent.hpp"
#include "runtime/frame/stopping.hpp"

namespace appl::stdlib {
namespace {

/// In sets that lie clear of each other from top to bottom, as lines of text do. Each step of the
/// tessellator costs as much as all that it has beside it.
std::vector<std::vector<const std::vector<Point>*>> in_bands(const Outlines& outlines) {
  std::vector<std::pair<Box, const std::vector<Point>*>> boxed;
  for (const std::vector<Point>& outline : outlines) {
    // The tessellator would crash.
    if (!std::ranges::all_of(outline, [](Point point) { return length(point) < 1e19; }))
      throw Failure("a mesh has a number that is not finite, or is beyond 1e18");
    boxed.emplace_back(box_around(outline), &outline);
  }
  std::ranges::stable_sort(boxed, {}, [](const auto& each) { return each.first.low.y; });
  std::vector<std::vector<const std::vector<Point>*>> bands;
  double top = 0;
  for (const auto& [box, outline] : boxed) {
    if (bands.empty() || box.low.y > top) {
      bands.emplace_back();
      top = box.low.y;
    }
    bands.back().push_back(outline);
    top = std::max(top, box.high.y);
  }
  return bands;
}

/// The pieces of some outlines, as places among their points, which come first.
class Tessellation {
public:
  Tessellation(const Outlines& outlines, bool even_odd, bool only_borders) {
    const std::unique_ptr<GLUtesselator, void (*)(GLUtesselator*)> owner(gluNewTess(),
                                                                         gluDeleteTess);
    GLUtesselator* tool = owner.get();
    const auto on = [tool](GLenum event, auto* function) {
      gluTessCallback(tool, event, reinterpret_cast<_GLUfuncptr>(function));
    };
    on(
        GLU_TESS_BEGIN_DATA,
        +[](GLenum /*kind*/, Tessellation* self) { self->runs.emplace_back(); });
    on(
        GLU_TESS_VERTEX_DATA,
        +[](Corner* corner, Tessellation* self) { self->runs.back().push_back(corner->index); });
    on(
        GLU_TESS_COMBINE_DATA, +[](const double* at, Corner** parents, const float* /*weights*/,
                                   Corner** made, Tessellation* self) {
          *made = self->add({at[0], at[1]});
          // Where two points are one, it is neither new nor a crossing.
          if (parents[0] && parents[0]->at == (*made)->at) (*made)->index = parents[0]->index;
        });
    // With this it gives plain triangles, and no fans or strips.
    on(
        GLU_TESS_EDGE_FLAG, +[](GLboolean /*is_border*/) {});
    gluTessProperty(tool, GLU_TESS_WINDING_RULE,
                    even_odd ? GLU_TESS_WINDING_ODD : GLU_TESS_WINDING_NONZERO);
    gluTessProperty(tool, GLU_TESS_BOUNDARY_ONLY, only_borders ? GL_TRUE : GL_FALSE);
    gluTessNormal(tool, 0, 0, 1);
    for (const auto& band : in_bands(outlines)) {
      gluTessBeginPolygon(tool, this);
      for (const std::vector<Point>* outline : band) {
        gluTessBeginContour(tool);
        for (const Point point : *outline) {
          Corner* corner = add(point);
          gluTessVertex(tool, corner->at.data(), corner);
        }
        gluTessEndContour(tool);
      }
      gluTessEndPolygon(tool);
    }
  }

  [[nodiscard]] std::size_t size() const { return corners_.size(); }
  [[nodiscard]] Point operator[](std::size_t index) const {
    return {corners_[index].at[0], corners_[index].at[1]};
  }

  std::vector<std::vector<std::uint32_t>> runs;

private:
  struct Corner {
    std::array<double, 3> at;
    std::uint32_t index;
  };

  Corner* add(Point point) {
    return &corners_.emplace_back(
        Corner{{point.x, point.y, 0}, static_cast<std::uint32_t>(corners_.size())});
  }

  std::deque<Corner> corners_;
};

}  // namespace

Outlines untangled(const Outlines& outlines, bool even_odd) {
  const Tessellation borders(outlines, even_odd, true);
  Outlines result;
  for (const std::vector<std::uint32_t>& run : borders.runs) {
    result.emplace_back();
    for (const std::uint32_t index : run) result.back().push_back(borders[index]);
  }
  return result;
}

void add_inside(const Outlines& outlines, bool even_odd, const Placing& plane, Mesh& mesh) {
  allow_stop();
  const Tessellation pieces(outlines, even_odd, false);
  const auto first = static_cast<std::uint32_t>(mesh.points.size());
  for (std::size_t at = 0; at < pieces.size(); ++at)
    mesh.points.push_back(narrowed(plane({pieces[at].x, pieces[at].y, 0})));
  mesh.normals.resize(mesh.points.size(), narrowed(unit(cross(plane.x, plane.y))));
  for (const std::vector<std::uint32_t>& run : pieces.runs) {
    for (std::size_t at = 2; at < run.size(); at += 3)
      mesh.faces.push_back({first + run[at - 2], first + run[at - 1], first + run[at]});
  }
}

void add_polygon(std::span<const std::uint32_t> corners, Mesh& mesh) {
  if (corners.size() < 3) return;
  const auto turn_at = [&](std::size_t at) {
    return face_normal(mesh, {corners[at], corners[(at + 1) % corners.size()],
                              corners[(at + 2) % corners.size()]});
  };
  Triple normal;
  for (std::size_t at = 2; at < corners.size(); ++at)
    normal = normal + face_normal(mesh, {corners[0], corners[at - 1], corners[at]});
  bool is_convex = true;
  for (std::size_t at = 0; at < corners.size() && corners.size() > 3; ++at)
    is_convex = is_convex && dot(turn_at(at), normal) >= 0;
  if (is_convex) {
    for (std::size_t at = 2; at < corners.size(); ++at)
      mesh.faces.push_back({corners[0], corners[at - 1], corners[at]});
    return;
  }
  const Triple across = across_from(normal);
  const Triple upward = cross(unit(normal), across);
  Outlines flat(1);
  for (const std::uint32_t corner : corners)
    flat[0].push_back(
        {dot(widened(mesh.points[corner]), across), dot(widened(mesh.points[corner]), upward)});
  const Tessellation pieces(flat, false, false);
  // Where its sides cross, the nearest corner stands in.
  const auto corner_for = [&](std::uint32_t index) {
    if (index < corners.size()) return corners[index];
    const auto distance = [&](Point point) {
      return std::hypot(point.x - pieces[index].x, point.y - pieces[index].y);
    };
    return corners[std::ranges::min_element(flat[0], {}, distance) - flat[0].begin()];
  };
  for (const std::vector<std::uint32_t>& run : pieces.runs) {
    for (std::size_t at = 2; at < run.size(); at += 3)
      mesh.faces.push_back({corner_for(run[at - 2]), corner_for(run[at - 1]), corner_for(run[at])});
  }
}

}  // namespace appl::stdlib
