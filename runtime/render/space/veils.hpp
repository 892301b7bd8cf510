#pragma once

#include "runtime/render/space/shader.hpp"

namespace appl::render::space {

/// All that is not an opaque face, as it lies on each pixel of a strip: translucent faces, lines
/// and flat pictures. They are put in order at each sample, so they may cross in any way.
class Veils {
public:
  /// False if there are too many for so large a strip.
  bool gather(const Cast& cast, std::span<const Cast::Entry> entries, Strip& strip,
              const Camera& camera, Shader& shader, const DrawFlat& draw);
  [[nodiscard]] bool empty() const { return veils_.empty(); }
  [[nodiscard]] bool lie_on(int column, int row) const {
    return last_[index_of(column, row)] != none;
  }
  /// Lays those that show on a pixel's samples.
  void lay(int column, int row, std::array<std::uint32_t, samples>& colours);

private:
  static constexpr std::uint32_t none = UINT32_MAX;
  struct Veil {
    Pigment pigment;
    float nearness;  ///< At the middle of the pixel.
    /// Of a surface, its slope. Of a line, the way from the middle of the pixel to its own.
    float x, y;
    float lift;  ///< How far a line may rise, to stay clear of a surface that it lies on; else 0.
    std::uint32_t owner;  ///< Its line, or its face.
    std::uint32_t plane;
    std::uint32_t mask = all_samples;
    std::uint32_t before = none;
  };
  struct Layer {
    std::array<float, samples> nearness;
    const Veil* veil;
    unsigned mask;
  };

  [[nodiscard]] std::size_t index_of(int column, int row) const {
    return strip_->index_of(column, row) / samples;
  }
  Veil* last_on(int column, int row);
  Veil& add(int column, int row, Veil veil);
  /// Whether something so near is behind all four opaque samples.
  [[nodiscard]] bool is_hidden(int column, int row, float nearness) const;
  void add_face(const Body& body, const Corners& corners, Shader& shader);
  void add_thread(const Thread& thread, const Fog& fog);
  void add_sheet(const Sheet& sheet, const Fog& fog, const DrawFlat& draw);
  void list_layers(int column, int row);

  Strip* strip_ = nullptr;
  const Camera* camera_ = nullptr;
  std::deque<Veil> veils_;
  std::vector<std::uint32_t> last_;  ///< For each pixel.
  std::vector<std::uint32_t> scratch_;
  std::vector<Layer> layers_;
  std::vector<const Layer*> order_;
};

/// Whether each of so many others has a corner in common with a face, so that their colours run
/// into each other. It has few branches, since they cannot be foreseen.
template <int count>
[[gnu::always_inline]] inline bool run_together(const Body& body, std::uint32_t one,
                                                const std::uint32_t* others) {
  std::uint32_t last = 0;
#pragma GCC unroll 3
  for (int at = 0; at < count; ++at) last = std::max(last, others[at] - body.first_face);
  if (!body.is_smooth || last >= body.faces.size()) return false;
  using Four = std::uint32_t __attribute__((vector_size(16)));
  const Mesh::Face& own = body.faces[one - body.first_face];
  const auto matches = [&](std::size_t corner) {
    const auto point = [&](int at) {
      return body.faces[others[std::min(at, count - 1)] - body.first_face][corner];
    };
    const Four points{point(0), point(1), point(2), own[0]};
    return (points == own[0]) | (points == own[1]) | (points == own[2]);
  };
  const auto shared = matches(0) | matches(1) | matches(2);
  return (shared[0] & shared[1] & shared[2]) != 0;
}

}  // namespace appl::render::space
