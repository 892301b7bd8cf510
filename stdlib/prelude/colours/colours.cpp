#include "runtime/frame/colour.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

/// `hue` is which argument is an angle, if any is.
void add_model(Library& library, std::string_view header,
               Colour (*convert)(double, double, double, double), std::optional<std::size_t> hue) {
  const auto make = [convert, hue](const Call& call) {
    // Well above 1, since arithmetic often overshoots a little, and is clamped.
    constexpr double suspicious = 8;
    for (std::size_t at = 0; at < 3; ++at) {
      if (at == hue || call.finite(at) <= suspicious) continue;
      call.machine.warn(fmt::format("{}'s amounts run from 0 to 1", call.word),
                        "divide by 255 or 100, and write a hue like 120deg");
    }
    return convert(call.finite(0), call.finite(1), call.finite(2),
                   call.given(3) ? call.finite(3) : 1);
  };
  library.function(header, make).gives(Kind::Scalar);
}

/// Its stops are the last argument.
Value gradient(const Call& call, Gradient gradient) {
  for (const Value colour : call.list(0).items)
    gradient.colours.push_back(vm::to_colour(colour, call.word));
  if (gradient.colours.size() < 2) vm::fail_kind(call[0], call.word, "two colours or more");
  if (const std::size_t last = call.values.size() - 1; call.given(last) && !call[last].is_none()) {
    std::vector<double>& stops = gradient.stops;
    for (const Value stop : call.list(last).items) stops.push_back(vm::to_finite(stop, call.word));
    if (stops.size() != gradient.colours.size() || !std::ranges::is_sorted(stops) || stops[0] < 0 ||
        stops.back() > 1)
      vm::fail_kind(call[last], call.word, "a stop for each colour, rising from 0 to 1");
  }
  return &call.machine.heap.make<vm::GradientObject>(
      std::make_shared<const Gradient>(std::move(gradient)));
}

}  // namespace

void install_colours(Library& library) {
  add_model(library, "RGB(red, green, blue, alpha = 1)", from_rgb, std::nullopt);
  add_model(library, "HSL(hue, saturation, lightness, alpha = 1)", from_hsl, 0);
  add_model(library, "OKLCH(lightness, chroma, hue, alpha = 1)", from_oklch, 2);
  library
      .function("LINEARGRADIENT(COLOURS, angle = 0, STOPS = NONE)",
                [](const Call& call) {
                  return gradient(call, {{}, call.given(1) ? call.finite(1) : 0});
                })
      .gives(Kind::Scalar);
  library
      .function("RADIALGRADIENT(COLOURS, STOPS = NONE)",
                [](const Call& call) {
                  return gradient(call, {{}, 0, true});
                })
      .gives(Kind::Scalar);
}

}  // namespace appl::stdlib
