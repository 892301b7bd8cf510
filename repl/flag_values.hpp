#pragma once

#include "request.hpp"

/// Each throws UsageError, which names its flag.
namespace appl::cli {

CanvasSize parse_size(std::string_view text);
double parse_rate(std::string_view text);
FrameRange parse_frames(std::string_view text);
std::uint64_t parse_seed(std::string_view text);
Shard parse_shard(std::string_view text);
double parse_patience(std::string_view text);

/// Picks the format by the name unless it was given, and checks that the flags suit it.
void settle_output(ExportOptions& output, bool format_given);

}  // namespace appl::cli
