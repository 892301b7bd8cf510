#pragma once

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// The pictures that take a style given to `picture`: itself, or its members. A group keeps
/// OPACITY, LAYER and the effects for itself. Empty if the word is not a style.
std::vector<Picture*> styled_pictures(vm::Scene& scene, Picture& picture, std::string_view word);

}  // namespace appl::stdlib
