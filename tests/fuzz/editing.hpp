#pragma once

#include <string>

/// Targets for what serves an editor.
namespace appl::test {

/// The bytes are a script.
void typing(const std::string& bytes);
/// The bytes are a stream of messages, or else one on each line.
void server(const std::string& bytes);

}  // namespace appl::test
