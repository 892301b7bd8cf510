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

/// Those that have the word, and are not loaded.
std::vector<std::string> modules_with(const std::string& word, const lang::Vocabulary& vocabulary);

/// Adds a USE before the file's first, or else at its top.
lang::Fix use_of(const std::string& module, const lang::SourceFile& file);

/// Where a mistake may come from a missing USE, says so in its help, and drops the later ones that
/// the same USE would mend.
void suggest_modules(std::vector<lang::Diagnostic>& mistakes, const lang::Vocabulary& vocabulary);

}  // namespace appl::stdlib
