#pragma once

#include <cmath>
#include <map>

#include "runtime/frame/trees.hpp"
#include "stdlib/prelude/morphing/outlines.hpp"

namespace appl::stdlib {

/// What lies between any two drawings. Their shapes are paired in the order of drawing. What cannot
/// be bent from one into the other, such as an image, a clip or a blend, fades out or in.
class DrawingMorph {
public:
  DrawingMorph(std::vector<Node> from, std::vector<Node> to);

  [[nodiscard]] std::vector<Node> at(double t) const;
  [[nodiscard]] std::size_t bytes() const;

private:
  /// A shape of one drawing, with its transforms worked in.
  struct Piece {
    std::size_t node;
    Node shape;
  };
  struct Side {
    std::vector<Node> nodes;
    std::vector<Piece> pieces{};
    bool is_flat = true;                             ///< Its pieces are all that there is to it.
    std::multimap<std::size_t, std::size_t> ways{};  ///< That start or end at each node.
  };
  /// From one shape to another. One with no partner is its own, shrunk to a point.
  struct Way {
    Node from;
    Node to;
    std::optional<OutlineMorph> outlines{};
  };

  void pair_pieces();
  template <typename Add>
  void pair_by_places(const std::vector<Piece>& few, const std::vector<Piece>& many, Add add);
  void add_way(const Piece* from, const Piece* to, Way way);
  static void add_stage(const Way& way, double t, std::vector<Node>& nodes);
  void add_side(const Side& side, Tree tree, const Transform& outer, float opacity, double t,
                std::vector<Node>& nodes) const;

  std::array<Side, 2> sides_;
  std::vector<Way> ways_;
};

/// Two that fade across by this hide nearly all that is behind them, even half way.
inline float faded_in(double t) {
  return static_cast<float>(1 - std::pow(1 - std::clamp(t, 0.0, 1.0), 2));
}

}  // namespace appl::stdlib
