#include <xxhash.h>

#include <appl/digest.hpp>

namespace appl::detail {

std::uint64_t digest_of(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace appl::detail
