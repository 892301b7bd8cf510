#pragma once

#include "request.hpp"

/// Running a script unseen, to learn something before the real run.
namespace appl::cli {

/// The request, with its --scene turned into frames. Nothing if the script fails first, which has
/// then been reported. Throws UsageError if there is no such scene.
std::optional<Request> with_scene_found(Request request);

/// The request, with its --shard given its frames and its identity. Nothing if the script fails.
std::optional<Request> with_shard_found(Request request);

/// Differs between any two builds of this program.
std::string build_identity();

/// False, after its message, if the film has a formula that needs TeX and there is none.
bool has_what_formulas_need(const Request& request);

/// Throws Failure if the output would replace a file that the script reads too late to stop that.
void check_later_reads(const Request& request);

/// Whether the film has no frame after this one.
bool ends_with_frame(const Request& request, std::int64_t frame);

}  // namespace appl::cli
