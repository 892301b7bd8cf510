#include "window/transport.hpp"

#include <algorithm>
#include <cmath>

namespace appl::cli {
namespace {

constexpr double least_speed = 0.25;
constexpr double greatest_speed = 4;

}  // namespace

std::optional<Control> control_for(std::string_view key) {
  if (key == "+" || key == "keypad+") return Control::Faster;
  if (key == "keypad-") return Control::Slower;
  if (key == "/" || key == "?") return Control::Keys;
  const auto* found = std::ranges::find(shortcuts, key, &Shortcut::key);
  return found == shortcuts.end() ? std::nullopt : std::optional(found->control);
}

std::int64_t Transport::frame() const { return std::min(position, made); }

void Transport::seek(std::int64_t frame) {
  position = std::max(first, std::min(frame, growing ? std::max(last, made + 1) : made));
  playing = false;
}

void Transport::operate(Control control) {
  switch (control) {
    case Control::Start: return seek(first);
    case Control::End: return seek(last);
    case Control::Back: return seek(std::min(position, last) - 1);
    case Control::Forward: return seek(position + 1);
    case Control::Play:
      playing = !playing;
      reverse = false;
      if (playing && !growing && position >= made) position = first;
      break;
    case Control::Reverse:
      playing = !is_on(Control::Reverse);
      reverse = true;
      position = playing && position <= first ? std::max(made, first) : frame();
      break;
    case Control::Speed: speed = speed >= greatest_speed ? least_speed : 2 * speed; break;
    case Control::Slower: speed = std::max(speed / 2, least_speed); break;
    case Control::Faster: speed = std::min(2 * speed, greatest_speed); break;
    case Control::Loop: loop = !loop; break;
    case Control::Onion: onion = !onion; break;
    case Control::Grid: grid = !grid; break;
    case Control::Pointer: pointer = !pointer; break;
    case Control::Keys: keys = !keys; break;
    case Control::Eye:
    case Control::FilmsEye: break;
  }
}

void Transport::advance() {
  // Above its own speed a film skips frames, since it may not be drawn any faster.
  const std::int64_t stride = std::max<std::int64_t>(std::lround(speed), 1);
  if (reverse ? position <= first : position >= made && !growing) {
    playing = loop && made > first;
    if (playing) position = reverse ? made : first;
  } else {
    position = reverse ? std::max(position - stride, first) : position + stride;
    if (!growing) position = frame();
  }
}

bool Transport::is_on(Control control) const {
  switch (control) {
    case Control::Reverse: return playing && reverse;
    case Control::Speed: return speed != 1;
    case Control::Loop: return loop;
    case Control::Onion: return onion;
    case Control::Grid: return grid;
    case Control::Pointer: return pointer;
    case Control::Keys: return keys;
    default: return false;
  }
}

}  // namespace appl::cli
