#pragma once

#include <polyclipping/clipper.hpp>

namespace appl::stdlib {

namespace clipper = ClipperLib;

/// The inside of one shape.
struct Filling {
  clipper::Paths outlines;
  clipper::PolyFillType rule;
};

/// Of all that is inside the first shapes, with all that is inside the second.
clipper::Paths combined(std::vector<Filling> first, std::vector<Filling> second,
                        clipper::ClipType operation);

}  // namespace appl::stdlib
