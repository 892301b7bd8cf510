#pragma once

#include <map>
#include <string>

namespace appl::test {

/// Takes any bytes. A finding is a crash, a hang, or an exception that escapes.
using FuzzTarget = void (*)(const std::string& bytes);

const std::map<std::string, FuzzTarget>& fuzz_targets();

}  // namespace appl::test
