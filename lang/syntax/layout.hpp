#pragma once

#include <vector>

#include "lang/syntax/phrase.hpp"

namespace appl::lang {

/// Reads a file into statements and blocks. Throws SourceError.
///
/// A block is an item of the phrase that opens it. An ELSE that belongs to a block starts a phrase
/// inside that block, where the binder finds it.
std::vector<Phrase> read_phrases(const SourceFile& file);

}  // namespace appl::lang
