#pragma once

#include <filesystem>
#include <optional>

namespace appl::output {

/// The file that writing to a path reaches, even by a link that leads to no file yet. Nothing if
/// its links form a circle.
std::optional<std::filesystem::path> destination_of(const std::filesystem::path& path);

/// The open descriptor that a path stands for, as /dev/stdout does, or as does the name of a log
/// that our output is redirected to.
std::optional<int> descriptor_named(const std::filesystem::path& path);

}  // namespace appl::output
