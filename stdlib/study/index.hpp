#pragma once

#include <deque>

#include "lang/compile/compile_file.hpp"

namespace appl::study {

/// A word or a name, as opposed to each place where it is written.
struct Symbol {
  enum class Scope : std::uint8_t { Word, Global, Local };

  Scope scope = Scope::Word;
  /// With its mark, if it is private or hidden. A type's has no NEW, and a state's no IS.
  std::string name;
  const lang::Phrase* definition = nullptr;  ///< That a local belongs to, if any.

  auto operator<=>(const Symbol&) const = default;
};

struct Occurrence {
  Symbol symbol;
  lang::Span token;
  lang::Span stem;  ///< The part that spells the symbol: the CLOCK of NEWCLOCK, or of CLOCK.0.
  bool defines = false;
  bool is_part = false;                   ///< The `hand` of PART.hand, which makes the word HAND.
  const lang::BoundCall* call = nullptr;  ///< That this word is the head of.
};

/// What each word and name in some files stands for.
class Index {
public:
  Index(const std::deque<lang::BoundFile>& files, const lang::Vocabulary& vocabulary);

  /// The one that this place is in, or at the end of. May be null.
  [[nodiscard]] const Occurrence* at(const std::string& file, std::size_t offset) const;
  [[nodiscard]] std::vector<const Occurrence*> all_of(const Symbol& symbol) const;

  std::vector<Occurrence> occurrences;  ///< In the order of the files, and of their texts.
};

/// A word's, in any role, that a call in this unit can reach; oldest first.
std::vector<const lang::Definition*> definitions_of(const lang::Vocabulary& vocabulary,
                                                    const std::string& word, lang::UnitId unit);

/// Its top-level phrase, if this place is in the header or the body of a definition.
const lang::Phrase* definition_around(const lang::BoundFile& file, std::size_t offset);

/// The item of a definition's header that it is named by.
const lang::Item& title_of(const lang::Phrase& definition);

}  // namespace appl::study
