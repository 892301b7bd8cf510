#pragma once

#include <map>
#include <optional>

#include "lang/compile/compile_file.hpp"

/// The built-in sources, and what they offer before any of them is loaded.
namespace appl::stdlib {

std::vector<lang::SourceFile> prelude_files();

/// Throws SourceError if there is none of that name.
lang::LoadedSource load_module(const std::string& wanted);

/// What `USE` calls the built-in source at this path, if it is a module or part of one.
std::optional<std::string_view> module_name(std::string_view path);

/// The public words of each module.
const std::map<std::string, std::set<std::string>>& module_words(
    const lang::Vocabulary& vocabulary);

/// The first that has the word and is not loaded, or "".
std::string module_with(const std::string& word, const lang::Vocabulary& vocabulary);

/// If the mistake may come from a missing USE, says so in its help.
void suggest_module(lang::Diagnostic& mistake, const lang::Vocabulary& vocabulary);

}  // namespace appl::stdlib
