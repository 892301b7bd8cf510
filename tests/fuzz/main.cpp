// libFuzzer's entry. One program serves for all targets, since each would take long to link.
#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const appl::test::FuzzTarget target = [] {
    const char* name = std::getenv("APPL_FUZZ_TARGET");
    return appl::test::fuzz_targets().at(name ? name : "source");
  }();
  target({data, data + size});
  return 0;
}
