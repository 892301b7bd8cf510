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

/// What a layout does about mistakes.
struct Leniency {
  std::vector<Diagnostic>* mistakes = nullptr;  ///< Without these, it throws the first.
  /// ENDs are known not to match, so a definition ends the blocks that are open.
  bool doubts_ends = false;
  bool trusts_indents = false;
};

struct LaidOut {
  std::vector<Phrase> phrases;
  bool ends_match = true;
  std::size_t inner_definitions = 0;  ///< Inside a block, though not indented so.
};

LaidOut lay_out(std::vector<Item> items, Leniency leniency);

/// Whether a statement goes on after a line that ends in this.
bool asks_for_more(const Item& last);
/// Whether a line that starts with these goes on with the statement before.
bool runs_on(std::span<const Item> line);

}  // namespace appl::lang
