#pragma once

#include <vector>

#include "lang/source/diagnostic.hpp"
#include "lang/syntax/phrase.hpp"

namespace appl::lang {

/// Reads a file's tokens, brackets and templates. Throws SourceError.
std::vector<Item> read_items(const SourceFile& file);

/// The same, but it reads past mistakes, and leaves spoilt items for them. Throws TooMuch.
std::vector<Item> read_items(const SourceFile& file, std::vector<Diagnostic>& mistakes);

/// For a text that is being typed: an item that holds all of it, then each bracket or quote that
/// is still open at its end.
std::vector<Item> read_open_items(const SourceFile& file);

}  // namespace appl::lang
