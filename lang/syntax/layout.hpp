#pragma once

#include <span>
#include <vector>

#include "lang/source/diagnostic.hpp"
#include "lang/syntax/phrase.hpp"

namespace appl::lang {

/// Reads a file into statements and blocks. Throws SourceError.
///
/// A block is an item of the phrase that opens it. An ELSE that belongs to a block starts a phrase
/// inside that block, where the binder finds it.
std::vector<Phrase> read_phrases(const SourceFile& file);

/// The same, but it reads past mistakes as well as it can guess what was meant, and gives at most
/// one for a line. Throws TooMuch.
std::vector<Phrase> read_phrases(const SourceFile& file, std::vector<Diagnostic>& mistakes);

/// Whether a statement goes on after a line that ends in this.
bool asks_for_more(const Item& last);
/// Whether a line that starts with these goes on with the statement before.
bool runs_on(std::span<const Item> line);

}  // namespace appl::lang
