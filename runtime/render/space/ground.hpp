#pragma once

#include "runtime/render/space/ground_kernels.hpp"

namespace appl::render::space {

class Shader;

/// The quick way to draw land that is opaque and plain: it is lit at the corners of its squares,
/// and painted straight on the samples. A patch that is hidden is not even lit.
class Ground {
public:
  struct Turf {
    std::size_t first, stride;  ///< Of its numbers.
    int side;
    bool is_water;
    bool is_lit;
    std::uint32_t land;
    Range rows, columns;
    float nearest;
  };

  void clear(const Space& space, const Camera& camera);
  /// False, with nothing added, if the land must be drawn as a mesh.
  bool add(const Prop& prop);
  void paint(std::span<const std::uint32_t> which, Strip& strip, Shader& shader);

  std::vector<Turf> turfs;  ///< Of each land, the nearer first.

private:
  struct Country {
    GroundLook look;
    float shine;
    float hidden_side;
    bool has_large_squares;
  };

  void add_turf(const Patch& patch, bool is_water);
  void light(const Turf& turf, const Sod& sod, Shader& shader);

  const Space* space_ = nullptr;
  const Camera* camera_ = nullptr;
  std::vector<Country> countries_;
  std::vector<float> numbers_;
  std::size_t used_ = 0;
  Spots spots_;
};

/// Copies a patch into columns of numbers, which are a stride apart.
void lay_out(const Patch& patch, const Sod& sod);
Subdivision subdivision_for(const Prop& prop, const Camera& camera, std::size_t most_facets);

/// The other way: meshes for the ground and the water, whose points are as `seeing` takes them.
struct LandMeshes {
  LandMeshes(const Prop& prop, const Space& space, const Camera& camera);

  Mesh ground, water;
  Placing seeing;
};

}  // namespace appl::render::space
