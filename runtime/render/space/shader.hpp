#pragma once

#include "runtime/render/space/cast.hpp"
#include "runtime/render/space/pigment.hpp"
#include "runtime/render/space/shadows.hpp"

namespace appl::render::space {

/// Works out the colours of faces at pixels, many at a time.
class Shader {
public:
  Shader(const Space& space, const Camera& camera);

  /// `sample` is one that the face covers. `result` is set by the next `finish`, if not sooner.
  [[gnu::always_inline]] void add(const Body& body, std::uint32_t face, int column, int row,
                                  int sample, float nearness, Pigment& result) {
    const Mesh::Face& corners = body.faces[face - body.first_face];
    if (body.shading == Prop::Shading::None)
      return add_unlit(body, corners, column, row, nearness, result);
    if (&body != body_ || spots_.count == Spots::most) begin(body);
    const std::size_t at = spots_.count++;
    spots_.x[at] = static_cast<float>(column) + sample_xs[sample];
    spots_.y[at] = static_cast<float>(row) + sample_ys[sample];
    spots_.nearness[at] = nearness;
    results_[at] = &result;
    faces_[at] = &corners;
  }
  void finish();
  /// For spots that have their places, normals and shares already.
  void light(Spots& spots);

  const Fog fog;

private:
  void add_unlit(const Body& body, const Mesh::Face& face, int column, int row, float nearness,
                 Pigment& result) const;
  void begin(const Body& body);
  void fetch_corners();
  void fetch_colours();

  const Camera& camera_;
  float ambient_;
  std::vector<Lamp> lamps_;
  std::vector<std::pair<std::size_t, Shadow>> shadows_;  ///< Each with the number of its lamp.
  const Body* body_ = nullptr;
  Spots spots_;
  Spots::ColumnOf<const Mesh::Face*> faces_{};
  Spots::ColumnOf<Pigment*> results_{};
  Spots::Column alphas_{};
  std::size_t filled_ = 0;  ///< So many spots have the colour of the body, if it has only one.
};

}  // namespace appl::render::space
