#pragma once

#include <appl/console.hpp>

namespace appl::cli {

struct Completion {
  std::size_t typed = 0;  ///< The bytes before the cursor that `text` replaces.
  std::string text{};
  std::vector<std::string> choices{};
};

/// Completes the word that ends `line`, in whatever case it is typed, as far as its choices agree.
/// Inside quotes, it completes a file's name.
Completion complete(std::string_view line, const std::vector<Console::Spelling>& spellings);

}  // namespace appl::cli
