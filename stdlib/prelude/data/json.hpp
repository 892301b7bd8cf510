#pragma once

#include <string>

#include "runtime/values/heap.hpp"

namespace appl::stdlib::data {

/// Arrays and objects both become aggregates, and null becomes NONE. Comments are allowed.
vm::Value read_json(vm::Heap& heap, const std::string& text);

/// The reverse, without spaces. Colours become text. Fails on what JSON cannot hold.
std::string to_json(vm::Value value);

/// A text as JSON spells it.
std::string quoted(const std::string& text);

}  // namespace appl::stdlib::data
