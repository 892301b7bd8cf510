#pragma once

#include "runtime/frame/trees.hpp"
#include "runtime/picture/scene.hpp"

/// Drawing an outline in a picture's style.
namespace appl::vm {

/// A picture may need more than one node, and each has an id of its own.
enum class Piece : std::uint8_t { Body, Stroke, Head, Whole };
inline std::uint64_t id_of(const Picture& picture, Piece piece) {
  return picture.id << Node::part_bits | static_cast<std::uint64_t>(piece);
}

/// For one of very many.
inline std::uint64_t id_of_part(const Picture& picture, std::uint64_t part) {
  constexpr std::uint64_t half = 1U << (Node::part_bits - 1);
  return picture.id << Node::part_bits | half | part % half;
}

double head_length_of(const Style& style, double thickness);
Paint dimmed(Paint paint, double intensity, double alpha = 1);

/// A node with the picture's paints and pen, and no outline yet.
Node look_of(const Picture& picture, const Placement& placed, float opacity);

/// Adds the picture's outline with that look. The placement's matrix goes into the outline first,
/// so that the pen, dashes and arrowheads keep their shapes.
void add_outline(Scene& scene, Picture& picture, Node look, const Placement& placed,
                 std::vector<Node>& nodes);

/// Adds a shape that is trimmed, has arrowheads, or is only so far drawn.
void add_pieces(const Picture& picture, Node whole, double drawn, Tracing& tracing,
                std::vector<Node>& nodes);

}  // namespace appl::vm
