#include "runtime/values/value.hpp"

#include <cmath>

namespace appl::vm {
namespace {

constexpr int channel_bits = 12;
/// 255 × 16, so that bytes, halves and tenths are all exact.
constexpr float full_channel = 4080;

}  // namespace

Value::Value(Colour colour) {
  std::uint64_t payload = 0;
  for (const float channel : {colour.red, colour.green, colour.blue, colour.alpha}) {
    payload =
        payload << channel_bits | static_cast<std::uint64_t>(std::lround(channel * full_channel));
  }
  bits_ = tagged(ColourTag, payload);
}

Colour Value::colour() const {
  const auto channel = [this](int place) {
    return static_cast<float>(bits_ >> (place * channel_bits) & 0xFFFU) / full_channel;
  };
  return {channel(3), channel(2), channel(1), channel(0)};
}

}  // namespace appl::vm
