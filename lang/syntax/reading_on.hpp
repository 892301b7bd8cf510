#pragma once

#include "lang/syntax/layout.hpp"

namespace appl::lang {

/// Reads a file's statements past its mistakes, as well as it can guess what was meant, and gives
/// at most one mistake for a line. Throws TooMuch.
std::vector<Phrase> read_phrases(const SourceFile& file, std::vector<Diagnostic>& mistakes);

}  // namespace appl::lang
