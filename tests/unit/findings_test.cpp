// Each input that a fuzzer has found a fault with, and those that it starts from.
#include <appl/files.hpp>
#include <filesystem>

#include "tests/catch.hpp"
#include "tests/fuzz/targets.hpp"

namespace appl::test {
namespace {

TEST_CASE("what the fuzzers found is mended") {
  const std::string folder = GENERATE("seeds", "findings");
  int tried = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(APPL_ROOT "/tests/fuzz/" + folder)) {
    if (entry.is_directory()) continue;
    INFO(entry.path().string());
    CHECK_NOTHROW(
        fuzz_targets().at(entry.path().parent_path().filename())(read_file(entry.path())));
    ++tried;
  }
  CHECK(tried > 0);
}

}  // namespace
}  // namespace appl::test
