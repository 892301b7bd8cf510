#pragma once

#include <string>

namespace appl::test {

/// The bytes choose a function of x and y, which may or may not be fit for a shader.
void shader(const std::string& bytes);

}  // namespace appl::test
