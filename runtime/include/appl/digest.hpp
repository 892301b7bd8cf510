#pragma once

#include <cstdint>
#include <string_view>

/// Hosts should not rely on this.
namespace appl::detail {

/// By xxHash's XXH3, which is the same in every build. One digest can seed the next.
std::uint64_t digest_of(std::string_view bytes, std::uint64_t seed = 0);

}  // namespace appl::detail
