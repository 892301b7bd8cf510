#pragma once

#include <appl/result.hpp>
#include <string>

/// What the engine asks of the JavaScript round it. That is all that a script can reach.
namespace appl::web {

/// In the order of src/engine/supplies.ts. A File is the script's, and a Part is one of our own.
enum class Supply : std::uint8_t { File, Folder, Part, Sound, Formula, Emoji, Lossless, Lossy };

/// Throws Failure if it is refused, or delayed.
std::string ask_for(Supply what, std::string_view key);

/// The engine cannot wait for an answer that is on its way. So this throws Failure, and whatever
/// asked is begun again later.
[[noreturn]] void delay();
/// Since the last call. A script may have caught the Failure.
bool has_met_delay();

}  // namespace appl::web
