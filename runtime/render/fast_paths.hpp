#pragma once

#include "runtime/render/ink.hpp"
#include "runtime/render/tiles.hpp"

/// Vectorised drawing. Coordinates are pixels, colours are premultiplied, and whatever lies outside
/// the surface is clipped. Highway compiles each file once for each instruction set, and picks one
/// when the program runs.
namespace appl::render {

/// Below this many pixels a circle's edge is too curved for `fill_circle`.
constexpr double least_circle_radius = 1.5;
/// Above this, single precision cannot place an edge.
constexpr double greatest_radius = 10'000;

/// A straight part of an outline.
struct Piece {
  Point from;
  Point to;
  bool first = false;  ///< Of an open outline, so it has a cap.
  bool last = false;
  /// For strokes: how far along the shape it begins and ends, and its end measured the short way
  /// round a closed outline. A new outline counts as a long way.
  double begins = 0;
  double ends = 0;
  double ends_before_start = 0;
  Point incoming{};  ///< The step of the piece before, if this one turns sharply back from it.
};

void fill_circle(const Surface& surface, Point centre, double radius, const Ink& ink);
/// `tiles` must be empty and fit the surface, and is left so.
void fill_pieces(const Surface& surface, Tiles& tiles, std::span<const Piece> pieces, bool even_odd,
                 const Ink& ink);
/// With round joins and caps. Likewise.
void stroke_pieces(const Surface& surface, Tiles& tiles, std::span<const Piece> pieces,
                   double thickness, const Ink& ink);
/// The layer has the surface's size, and a tile's width can be read beyond each of its rows.
void blend_layer(const Surface& surface, const Surface& layer, float opacity);
void blend_layer(const Surface& surface, const Surface& layer, float opacity, Blend mode);
void clear(const Surface& surface, std::uint32_t colour);
/// Adds one of several instants, counted from 0, to a sum for each channel. The last is replaced by
/// their mean.
void expose(const Surface& surface, std::uint16_t* sums, int instant, int instants);
/// Lays pixels over a plate's ink, which has 16 bits to a channel, or adds them to it.
void lay_on_ink(std::uint16_t* ink, const std::uint32_t* pixels, int count, bool adds);

}  // namespace appl::render
