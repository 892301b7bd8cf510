#pragma once

#include <appl/frame.hpp>

/// What lies between two ways of painting a shape.
namespace appl {

/// A solid line is taken as dashes with no gaps.
std::vector<double> blend_dashes(const std::vector<double>& from, const std::vector<double>& to,
                                 double t);

/// Whether `blend_looks` goes from one to the other without a jump.
bool can_blend(const Node& from, const Node& to);

/// The paints, pen and opacity between those of two shapes. The rest is as in `from`.
Node blend_looks(const Node& from, const Node& to, double t);

}  // namespace appl
