#pragma once

#include <appl/console.hpp>

/// The answers to the prompt's questions. They throw Failure if there is none.
namespace appl::cli {

std::string help_on(const Console& console, const std::string& query);
std::vector<Console::Source> sources_of(const Console& console, const std::string& word);
std::string listing_of(const Console& console, const std::string& word);
std::string agenda_table(const Console& console);
std::string names_table(const Console& console);

}  // namespace appl::cli
