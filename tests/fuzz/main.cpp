// libFuzzer's entry. One program serves for all targets, since each would take long to link.
#include <array>
#include <cstdint>
#include <cstdlib>
#include <random>

#include "tests/fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const appl::test::FuzzTarget target = [] {
    const char* name = std::getenv("APPL_FUZZ_TARGET");
    return appl::test::fuzz_targets().at(name ? name : "source");
  }();
  target({data, data + size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

/// Changing bytes seldom makes an extreme number, so now and then we put one in.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  constexpr std::array extremes{"0",    "-1",   "1e-9",  "1e-320", "1e6",    "3e9",
                                "1e19", "1e38", "1e154", "1e308",  "-1e308", "2147483647"};
  std::minstd_rand random(seed);
  std::string text(data, data + size);
  const std::size_t begin = text.find_first_of("0123456789", random() % (size + 1));
  if (random() % 3 != 0 || begin == std::string::npos) return LLVMFuzzerMutate(data, size, most);
  text.replace(begin, text.find_first_not_of("0123456789.", begin) - begin,
               extremes[random() % extremes.size()]);
  return text.copy(reinterpret_cast<char*>(data), most);
}
