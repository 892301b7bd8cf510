#pragma once

#include "lang/compile/compile_file.hpp"

namespace appl::lang {

/// Tells which mistakes only follow from another, and would go when that is mended.
class Echoes {
public:
  /// For a file that has been bound, and has mistakes.
  void note(const BoundFile& file);
  /// Any word or name may have been in it.
  void note_unread_file() { lacks_file_ = true; }

  [[nodiscard]] bool has(const Diagnostic& mistake) const;
  /// Whether a statement that could not be bound mentions the name.
  [[nodiscard]] bool may_have_assigned(std::string_view name) const {
    return names_.contains(name);
  }

private:
  void note_phrase(const Phrase& phrase);
  void note_blocks(const std::vector<Item>& items);
  void note_names(const std::vector<Item>& items);
  void note_words(const Phrase& definition);
  void note_parts(const std::vector<Item>& items);

  bool lacks_file_ = false;
  std::vector<Span> spoilt_;                  ///< Statements that could not be read.
  std::set<std::string, std::less<>> names_;  ///< Those in statements that could not be bound.
  std::set<std::string> words_;               ///< Those of definitions with a faulty header.
};

}  // namespace appl::lang
