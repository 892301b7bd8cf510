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
  // A presenter's clicker sends these.
  if (key == "pageup") return Control::Earlier;
  if (key == "pagedown") return Control::Later;
  if (key == "keypad-") return Control::Slower;
  if (key == "/" || key == "?") return Control::Keys;
  const auto* found = std::ranges::find(shortcuts, key, &Shortcut::key);
  return found == shortcuts.end() ? std::nullopt : std::optional(found->control);
}

std::int64_t Transport::frame() const { return std::min(position, made); }

void Transport::seek(std::int64_t frame) {
  position = std::max(first, std::min(frame, growing ? std::max(last, made + 1) : made));
  played_from = position;
  playing = false;
}

void Transport::note_slide_ends(const std::vector<std::int64_t>& made_ends,
                                const std::vector<std::int64_t>& foreseen_ends) {
  slide_ends = made_ends;
  const std::int64_t known = std::max(made, made_ends.empty() ? 0 : made_ends.back());
  if (growing)
    slide_ends.insert(slide_ends.end(), std::ranges::upper_bound(foreseen_ends, known),
                      foreseen_ends.end());
  if (growing && !slide_ends.empty()) last = std::max(last, slide_ends.back());
}

bool Transport::is_in_open_slide() const {
  return playing && !reverse && growing && !slide_end_after(played_from);
}

std::optional<std::int64_t> Transport::slide_end_after(std::int64_t frame) const {
  const auto next = std::ranges::upper_bound(slide_ends, std::max(frame, first - 1));
  return next == slide_ends.end() ? std::nullopt : std::optional(*next);
}

void Transport::go_a_slide_back() {
  const auto own = std::ranges::lower_bound(slide_ends, frame());
  seek(own == slide_ends.begin() ? first : own[-1]);
}

/// It plays the next slide, or skips the rest of one that is playing.
void Transport::go_a_slide_on() {
  if (is_in_open_slide() && last <= made) return;
  if (playing && !reverse) return seek(slide_end_after(played_from).value_or(last));
  if (growing || position < made) operate(Control::Play);
}

void Transport::operate(Control control) {
  switch (control) {
    case Control::Start: return seek(first);
    case Control::End: return seek(last);
    case Control::Back: return seek(std::min(position, last) - 1);
    case Control::Forward: return seek(position + 1);
    case Control::Earlier: return slide_ends.empty() ? operate(Control::Back) : go_a_slide_back();
    case Control::Later: return slide_ends.empty() ? operate(Control::Forward) : go_a_slide_on();
    case Control::Play:
      playing = !playing;
      reverse = false;
      played_from = position;
      if (playing && !growing && position >= made) played_from = (position = first) - 1;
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
  const std::optional<std::int64_t> stop = reverse ? std::nullopt : slide_end_after(played_from);
  if (stop && position >= *stop) {
    seek(*stop);
  } else if (reverse ? position <= first : position >= made && !growing) {
    playing = loop && made > first;
    if (playing) position = reverse ? made : first;
    played_from = position - 1;
  } else {
    position = reverse ? std::max(position - stride, first) : position + stride;
    if (stop) position = std::min(position, *stop);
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
