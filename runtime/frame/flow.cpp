#include "runtime/frame/flow.hpp"

#include "runtime/frame/extent.hpp"
#include "runtime/frame/mesh.hpp"
#include "runtime/frame/stopping.hpp"
#include "runtime/frame/subdivision.hpp"

namespace appl {
namespace {

using Face = std::array<Triple, 3>;

class FlowFinder {
public:
  FlowFinder(const Space& before, const Space& now, const Probes& probes)
      : flows(static_cast<std::size_t>(probes.columns) * probes.rows),
        probes_(probes),
        old_lens_(before.view),
        lens_(now.view),
        depths_(flows.size(), Box::far) {}

  void add(const Prop& was, const Prop& prop) {
    allow_stop();
    old_seeing_ = old_lens_.seeing(was);
    seeing_ = lens_.seeing(prop);
    const auto add_rigid = [&](Triple a, Triple b, Triple c) { add_face({a, b, c}, {a, b, c}); };
    if (prop.land) {
      const Box window{probes_.first, probes_.at(probes_.columns - 1, probes_.rows - 1)};
      return for_each_rough_face(prop, lens_, window, add_rigid);
    }
    if (!prop.mesh) {
      return for_each_leaf(prop.nodes, {}, [&](const Node& shape, const Transform& transform) {
        const auto [low, high] = own_bounds(shape);
        const auto corner = [&](double x, double y) { return in_plane(transform)({x, y, 0}); };
        if (!shape.fill.visible() || low.x > high.x) return;
        add_rigid(corner(low.x, low.y), corner(high.x, low.y), corner(high.x, high.y));
        add_rigid(corner(low.x, low.y), corner(high.x, high.y), corner(low.x, high.y));
      });
    }
    if (prop.fill.alpha <= 0 && prop.nodes.empty()) return;
    // A surface that waves keeps its faces, and moves their corners.
    const Mesh& old = was.mesh && was.mesh->faces == prop.mesh->faces ? *was.mesh : *prop.mesh;
    const auto corners = [](const Mesh& mesh, const Mesh::Face& face) {
      return Face{widened(mesh.points[face[0]]), widened(mesh.points[face[1]]),
                  widened(mesh.points[face[2]])};
    };
    for (const Mesh::Face& face : shown_of(prop.mesh->faces, prop)) {
      if (!lens_.is_turned_away(*prop.mesh, face, seeing_))
        add_face(corners(old, face), corners(*prop.mesh, face));
    }
  }

  std::vector<std::optional<Point>> flows;

private:
  void add_face(const Face& was, const Face& face) {
    const Face seen{seeing_(face[0]), seeing_(face[1]), seeing_(face[2])};
    const auto visible =
        std::ranges::count_if(seen, [&](Triple corner) { return lens_.can_see(corner); });
    if (visible == 0) return;
    Box box = visible < 3 ? grown({{}, {}}, Box::far) : Box{};
    for (const Triple corner : seen) box.include(lens_.project(corner));
    const auto range = [&](double Point::*axis, int count) {
      const auto index = [&](Point corner) {
        return (corner.*axis - probes_.first.*axis) / probes_.spacing;
      };
      return std::pair(
          static_cast<int>(std::clamp(std::ceil(index(box.low) - 1e-9), 0.0, 1.0 * count)),
          static_cast<int>(std::clamp(std::floor(index(box.high) + 1e-9), -1.0, count - 1.0)));
    };
    const auto [left, right] = range(&Point::x, probes_.columns);
    const auto [bottom, top] = range(&Point::y, probes_.rows);
    for (int row = bottom; row <= top; ++row) {
      for (int column = left; column <= right; ++column) probe(was, seen, column, row);
    }
  }

  void probe(const Face& was, const Face& seen, int column, int row) {
    const Point place = probes_.at(column, row);
    const Placing projecting = lens_.projecting();
    const auto offset = [&](Triple corner) {
      const Triple shown = projecting(corner);
      return Point{shown.x, shown.y} - place * shown.z;
    };
    const Point a = offset(seen[0]), b = offset(seen[1]), c = offset(seen[2]);
    const Triple shares = Triple{cross(b, c), cross(c, a), cross(a, b)} *
                          (1 / (cross(b, c) + cross(c, a) + cross(a, b)));
    const Triple met = Placing{seen[0], seen[1], seen[2]}(shares);
    const std::size_t index = static_cast<std::size_t>(row) * probes_.columns + column;
    if (!(std::min({shares.x, shares.y, shares.z}) >= -1e-9 && -met.z <= depths_[index]) ||
        !lens_.can_see(met))
      return;
    depths_[index] = -met.z;
    const Triple old = old_seeing_(Placing{was[0], was[1], was[2]}(shares));
    const Point flow = place - old_lens_.project(old);
    flows[index] =
        old_lens_.can_see(old)
            ? std::optional(Point{without_speck(flow.x, 100), without_speck(flow.y, 100)})
            : std::nullopt;
  }

  const Probes& probes_;
  Lens old_lens_, lens_;
  Placing old_seeing_, seeing_;
  std::vector<double> depths_;
};

}  // namespace

std::vector<std::optional<Point>> flow_between(const Space& before, const Space& now,
                                               const Probes& probes) {
  FlowFinder finder(before, now, probes);
  const std::vector<const Prop*> earlier = earlier_props(before, now);
  for (std::size_t at = 0; at < now.props.size(); ++at) finder.add(*earlier[at], now.props[at]);
  return std::move(finder.flows);
}

}  // namespace appl
