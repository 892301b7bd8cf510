#pragma once

#include <appl/host.hpp>
#include <deque>
#include <optional>

#include "literals.hpp"

/// Typed text, taken apart without running or checking it.
namespace appl::cli {

struct Statement {
  Script text;
  bool starts_line = true;
};

/// From where its code starts, after any blank lines and comments.
std::string_view code_of(std::string_view text);
/// Its first word, and the rest without a closing `;`.
std::pair<std::string_view, std::string_view> first_word(std::string_view text);

/// The bytes of the whole statements that the text starts with.
std::size_t finished_length(std::string_view text);
/// What is unfinished at the end is a statement too, so that it gets its error.
std::deque<Statement> split_statements(const Script& text);

bool is_definition(std::string_view statement);
/// A definition together with those of the later ones that it seems to need, as one text, and their
/// places among them. In a file, a body may use what is defined below it.
std::pair<Script, std::vector<std::size_t>> with_needed_definitions(
    Script definition, const std::deque<Statement>& later);

/// A labelled definition, with the statement that starts with this label replaced or added. A label
/// alone removes its statement. Throws Failure.
std::string amended(const std::string& definition, std::string_view labelled);

}  // namespace appl::cli
