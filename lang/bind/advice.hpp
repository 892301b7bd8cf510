#pragma once

#include "lang/bind/vocabulary.hpp"
#include "lang/source/diagnostic.hpp"

/// The messages for words and calls that the binder cannot place.
namespace appl::lang {

/// `word` is not known in `role`: perhaps it is misspelled, in the wrong case or of another role.
[[noreturn]] void reject_word(const Item& word, Role role, const Vocabulary& vocabulary,
                              UnitId unit);

/// A name is read that nothing assigns.
Diagnostic unknown_name(Span span, const std::string& name, std::vector<std::string> known,
                        const Vocabulary& vocabulary, UnitId unit);

/// "its forms are: …"
std::string list_headers(const std::vector<const Header*>& headers);

/// "MOVE (a picture) to (a number)"
std::string sketch_call(std::string_view word, const std::vector<ArgumentShape>& arguments);

}  // namespace appl::lang
