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
  void add(const Body& body, std::uint32_t face, int column, int row, int sample, float nearness, Pigment& result);
  void finish();

  const Fog fog;

private:
  using Weights = std::array<float, 3>;
  struct Waiting {
    Pigment* result;
    float alpha, nearness;
  };

  static Colour colour_at(const Body& body, const Mesh::Face& face, const Weights& weights, float x, float y);

  const Camera& camera_;
  float ambient_;
  std::vector<Lamp> lamps_;
  std::vector<std::pair<std::size_t, Shadow>> shadows_;  ///< Each with the number of its lamp.
  Spots spots_;
  std::array<Waiting, Spots::most> waiting_{};
  std::array<float, 6> back_;  ///< The camera's, and the two below are its lens's.
  float distance_, perspective_;
};

}  // namespace appl::render::space
