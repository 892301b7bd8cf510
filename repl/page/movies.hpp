#pragma once

#include <string>

namespace appl::page {

/// A GENESYS movie without what its film never shows: the drawings of its guides and hidden
/// classes, and the artwork that only those use. What is no movie is given back as it is.
std::string without_unseen_work(const std::string& file_content);

}  // namespace appl::page
