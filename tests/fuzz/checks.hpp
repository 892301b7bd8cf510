#pragma once

#include <appl/render.hpp>
#include <appl/standard_host.hpp>
#include <cstdio>
#include <cstdlib>

#include "runtime/engine/state.hpp"

/// What the targets share.
namespace appl::test {

/// Tight, so that what is merely long or large is refused before the fuzzer loses patience.
constexpr Limits tight{.fuel = 20'000, .memory = 32 << 20, .strands = 1000, .nesting = 50};

/// Every file holds the same bytes, and nothing reaches the disk.
struct Sandbox : StandardHost {
  void print(std::string_view line) override { (printed += line) += '\n'; }
  std::string read_data(const std::string& /*name*/, const std::string& /*script*/) override {
    return file;
  }
  void write_data(const std::string& /*name*/, const std::string& /*script*/,
                  std::string_view content) override {
    file = content;
  }

  std::string file;
  std::string printed;
};

inline Sandbox& sandbox(const std::string& file) {
  static Sandbox shared;  // Fonts are slow to load.
  shared.file = file;
  shared.printed.clear();
  return shared;
}

inline void require(bool holds, const std::string& complaint) {
  if (!holds) throw std::logic_error(complaint);
}

inline void show(const std::string& statements) {
  if (std::getenv("APPL_FUZZ_SHOW")) std::fprintf(stderr, "%s\n", statements.c_str());
}

template <typename Read>
bool is_accepted(Read read) {
  try {
    read();
    return true;
  } catch (const Failure&) {
    return false;
  } catch (const vm::ScriptError&) {
    return false;
  }
}

inline void look_at(Engine& engine) {
  Image image{{48, 27}};
  if (const std::shared_ptr<const Frame> frame = engine.frame()) draw(*frame, image);
}

}  // namespace appl::test
