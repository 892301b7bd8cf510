#pragma once

#include <map>
#include <span>
#include <vector>

#include "lang/bind/vocabulary.hpp"
#include "lang/source/diagnostic.hpp"

namespace appl::lang {

/// One node of a PIXSTRUCTURE: a group, one picture of a type, or any number of them.
struct Structure {
  std::vector<Structure> members{};
  TypeId type = no_id;
  bool group = false;
  bool any_number = false;
};

/// What one phrase of a file declares, or loads.
struct Declaration {
  enum class Form : std::uint8_t { Program, Stored, Type, StructuredType, Use };

  Form form = Form::Program;
  std::span<const Phrase> body{};
  std::span<const Item> fallback{};  ///< A stored attribute's default.
  Span span{};
  Span source{};  ///< `span`, and the body with its END.
  DefinitionId main = no_id;
  std::vector<DefinitionId> all{};  ///< `main`, and those that come with it.
  bool is_stand_in =
      false;            ///< Its header has a mistake. Nothing can call it, but its body is checked.
  UnitId unit = no_id;  ///< The file that a USE is the first to load.

  TypeId type = no_id;
  std::map<std::string, DefinitionId> parts{};  ///< By the name of the PART, or of the selector.

  // For the declarative form.
  Structure structure{};
  std::map<std::string, std::vector<int>> paths{};  ///< The positions that each selector means.
  DefinitionId transformer = no_id;
  DefinitionId test = no_id;
};

using Declarations = std::map<const Phrase*, Declaration>;

/// Reads all of a file's headers into the vocabulary, before any statement is bound.
void declare_headers(const std::vector<Phrase>& phrases, Vocabulary& vocabulary, UnitId unit,
                     Declarations& declarations, std::vector<Diagnostic>& mistakes);

}  // namespace appl::lang
