#pragma once

#include <cstddef>

namespace appl::lang {

/// Spans count bytes in 32 bits; this is far below that, and far above any script typed by hand.
constexpr std::size_t max_source_bytes = std::size_t{16} << 20;

/// Brackets, blocks and USEs inside one another. Every stage recurses on them.
constexpr int max_nesting = 200;

/// Operators, or ELSEIFs, in one chain. Each makes the bound tree one level deeper.
constexpr int max_chain = 1000;

/// Parameters of one definition. Matching keeps the used ones in a 64-bit set.
constexpr std::size_t max_parameters = 60;

/// Statements that DO PART may stand for in one program, since parts are copied into place.
constexpr int max_part_statements = 100'000;

/// Mistakes reported at once. A file with more is seldom a script at all.
constexpr std::size_t max_mistakes = 100;

}  // namespace appl::lang
