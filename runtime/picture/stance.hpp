#pragma once

#include "runtime/frame/triples.hpp"

namespace appl::vm {

/// The part of a placement that only a space heeds. The tilt comes after ANGLE.
struct Stance {
  double z = 0;
  double scale_z = 1;
  Orientation tilt{};
  bool faces_eye = false;

  bool operator==(const Stance&) const = default;
};

}  // namespace appl::vm
