#pragma once

#include <cstddef>

namespace appl::vm {

/// Calls in progress on one strand. They live on the heap, so this only catches runaway recursion.
constexpr std::size_t max_call_depth = 100'000;

/// Script entered from C++ that enters script again, as in a chain of LETs. Each takes C++ stack.
constexpr int max_reentry_depth = 1200;

/// Aggregates inside one another, for the walks that recurse: printing, comparing, copying.
constexpr int max_data_depth = 2000;

/// One text, which is copied whole by whatever extends it. Shared elements can also make a small
/// aggregate print without end.
constexpr std::size_t max_text_bytes = std::size_t{64} << 20;

/// Twenty times the largest crowd that we aim to animate.
constexpr std::size_t max_strands = 2'000'000;

}  // namespace appl::vm
