#pragma once

#include <vector>

#include "lang/syntax/phrase.hpp"

namespace appl::lang {

/// Reads a file's tokens, brackets and templates. Throws SourceError.
std::vector<Item> read_items(const SourceFile& file);

}  // namespace appl::lang
