#pragma once

#include <string>

/// Targets for the readers of images, lettering, pages and movies.
namespace appl::test {

void image(const std::string& bytes);
void markup(const std::string& bytes);
void tex_source(const std::string& bytes);
void typeset(const std::string& bytes);
void page_pack(const std::string& bytes);
void movie(const std::string& bytes);

}  // namespace appl::test
