#pragma once

#include <cstddef>

/// Those that a host cannot set. The others are in appl::Limits.
namespace appl::vm {

/// Aggregates inside one another, for the walks that recurse: printing, comparing, copying.
constexpr int max_data_depth = 2000;

/// One text, which is copied whole by whatever extends it. Shared elements can also make a small
/// aggregate print without end.
constexpr std::size_t max_text_bytes = std::size_t{64} << 20;

/// Pictures that one frame shows by way of instances, clips and mattes, or shadows inside shadows,
/// which can double at each level.
constexpr std::size_t max_instanced = 2'000'000;

/// Each has a stack with a guard page, and Linux gives a program only about 65,000 mappings.
constexpr std::size_t max_processes = 10'000;
constexpr std::size_t process_stack_bytes = std::size_t{256} << 10;

}  // namespace appl::vm
