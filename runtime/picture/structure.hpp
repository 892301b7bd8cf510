#pragma once

#include "runtime/picture/scene.hpp"

/// Pictures against a PIXSTRUCTURE, in the form that lang/bind/bind_structures.cpp encodes.
namespace appl::vm {

bool fits_structure(Value picture, Value structure);

/// Inserts any ANY groups that were left out, empty. False, with nothing changed, if it cannot fit.
bool conform_to_structure(Scene& scene, Value picture, Value structure);

}  // namespace appl::vm
