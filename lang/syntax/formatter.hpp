#pragma once

#include <string>

#include "lang/source/source_file.hpp"

namespace appl::lang {

/// The same statements and comments on the same lines, with their indents and spaces made regular.
/// Throws SourceError if the text cannot be read as phrases.
std::string formatted(const SourceFile& file);

}  // namespace appl::lang
