#pragma once

#include "runtime/render/space/kernels.hpp"

namespace appl::render::space {

/// How near to a light the solids come, in each direction from it.
class Shadow {
public:
  using Casters = std::span<const Prop* const>;

  static bool casts(const Prop& prop) {
    return prop.mesh && !prop.mesh->faces.empty() && prop.fill.alpha > 0;
  }
  /// A distant light's `place` is the way toward it.
  Shadow(Casters casters, Triple place, bool is_distant, const Camera& viewer);

  /// The share of the light that reaches a place on a surface. Both are as the eye sees them.
  [[nodiscard]] float unshaded(Triple seen, Triple normal) const;

private:
  struct Map {
    Camera camera;
    Placing from_eye;
    int side;
    std::vector<float> nearness;
  };

  void add_map(Casters casters, const View& view, const Box& area, const Lens& eye, double finest);

  std::vector<Map> maps_;  ///< One, or one for each side of a cube.
};

}  // namespace appl::render::space
