#pragma once

#include <map>

#include "lang/syntax/phrase.hpp"

namespace appl::lang {

/// The scalars and aggregates that a file sets with `=`, outside any block. Each has a digest of
/// its statements and all that they mention, by which RESTORE tells that it has been edited.
using Settings = std::map<std::string, std::string>;

Settings settings_in(const std::vector<Phrase>& phrases);

}  // namespace appl::lang
