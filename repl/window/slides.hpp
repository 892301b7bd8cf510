#pragma once

#include "window/devices.hpp"
#include "window/transport.hpp"

namespace appl::cli {

/// What HOLDSLIDE waits for, as KEY names it.
constexpr const char* next_slide_key = "nextslide";

/// As `Transport::operate`, but a slide that is in the viewer's hands is for the script to end.
inline void operate(Control control, Transport& transport, Devices& devices, bool uses_input,
                    bool holds_slides) {
  const bool has_slides = holds_slides || !transport.slide_ends.empty();
  if (control != Control::Later || !uses_input || !has_slides || !transport.is_in_open_slide())
    return transport.operate(control);
  for (const bool down : {true, false}) devices.key(next_slide_key, down);
  // It will prove to have ended at the frame in view, and must not stop there.
  transport.played_from = transport.frame();
}

}  // namespace appl::cli
