#pragma once

#include <appl/frame.hpp>

namespace appl {

/// How far along it one of its colours is.
double stop_of(const Gradient& gradient, std::size_t index);

/// Its own placing, or that which spreads it across these bounds.
Transform placing_of(const Gradient& gradient, const Box& bounds);

/// The paint of a shape with these bounds, kept as it looks when the shape's coordinates change.
Paint carried(const Paint& paint, const Box& bounds, const Transform& change);

/// At a share of the way from its first colour to its last.
Colour colour_along(const Paint& paint, double share);

struct Stop {
  double share;
  Colour colour;
};

/// For a renderer that mixes colours without regard to their alpha, as most do: a stretch whose
/// alpha changes is given in steps. Each colour is multiplied by the tint.
std::vector<Stop> plain_stops(const Gradient& gradient, Colour tint);

/// Between colours, gradients, or one of each.
Paint blend(const Paint& from, const Paint& to, double t);
/// False for gradients that are laid out in different ways, between which that jumps half way.
bool can_blend(const Paint& from, const Paint& to);

}  // namespace appl
