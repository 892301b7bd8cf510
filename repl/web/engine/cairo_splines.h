#pragma once

// Cairo 1.16 gives its splines functions of two arguments, and calls them with three, which
// WebAssembly refuses. toolchain.sh puts `without_tangent` in place of each such cast.
static int (*spline_follower)(void* closure, const void* point);

static inline int follow_spline(void* closure, const void* point, const void* tangent) {
  (void)tangent;
  return spline_follower(closure, point);
}

static inline void* without_tangent(void* follower) {
  spline_follower = follower;
  return follow_spline;
}
