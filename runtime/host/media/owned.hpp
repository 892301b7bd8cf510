#pragma once

#include <memory>

namespace appl {

template <auto release>
struct Releaser {
  template <typename T>
  void operator()(T* resource) const {
    release(resource);
  }
};

/// Something that a C library made, with the function that frees it.
template <typename T, auto release>
using Owned = std::unique_ptr<T, Releaser<release>>;

}  // namespace appl
