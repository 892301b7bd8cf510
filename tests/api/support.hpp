#pragma once

#include <appl/engine.hpp>

#include "tests/catch.hpp"

namespace appl::test {

/// An engine that collects garbage at every chance, and keeps what it prints.
struct Hosted : Host {
  void print(std::string_view line) override { printed += std::string(line) + "\n"; }

  void advance(int frames) {
    for (int frame = 0; frame < frames; ++frame) *engine.advance();
  }
  double number(const std::string& expression) { return *engine.evaluate<double>(expression); }

  std::string printed;
  Engine engine{*this, {.collect_always = true}};
};

template <typename T>
Error failure_of(const Result<T>& result) {
  REQUIRE(!result);
  return result.error();
}

}  // namespace appl::test
