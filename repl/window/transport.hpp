#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace appl::cli {

enum class Control : std::uint8_t {
  Start,
  Back,
  Reverse,
  Play,
  Forward,
  End,
  Earlier,
  Later,
  Loop,
  Speed,
  Slower,
  Faster,
  Onion,
  Grid,
  Pointer,
  Eye,
  FilmsEye,
  Keys
};

struct Shortcut {
  Control control;
  std::string_view key;  ///< As KEY names it.
  std::string_view cap;  ///< As the keyboard does.
  std::string_view meaning;
};

inline constexpr std::array shortcuts{
    Shortcut{Control::Play, "space", "Space", "play or pause"},
    Shortcut{Control::Reverse, "r", "R", "play backwards"},
    Shortcut{Control::Earlier, "left", "Left", "a slide or frame back"},
    Shortcut{Control::Later, "right", "Right", "a slide or frame on"},
    Shortcut{Control::Back, ",", ",", "one frame back"},
    Shortcut{Control::Forward, ".", ".", "one frame on"},
    Shortcut{Control::Start, "home", "Home", "first frame"},
    Shortcut{Control::End, "end", "End", "last frame"},
    Shortcut{Control::Slower, "-", "-", "slower"},
    Shortcut{Control::Faster, "=", "+", "faster"},
    Shortcut{Control::Loop, "l", "L", "loop"},
    Shortcut{Control::Onion, "o", "O", "onion skin"},
    Shortcut{Control::Grid, "g", "G", "grid"},
    Shortcut{Control::Pointer, "p", "P", "place and name"},
    Shortcut{Control::Eye, "e", "E", "print a space's EYE"},
    Shortcut{Control::FilmsEye, "f", "F", "back to the film's EYE"},
    Shortcut{Control::Keys, "h", "H", "these keys"},
};

std::optional<Control> control_for(std::string_view key);

/// Where the viewer is in the film, how it moves, and which aids are on.
struct Transport {
  bool operator==(const Transport&) const = default;

  void operate(Control control);
  void seek(std::int64_t frame);
  /// Moves on as playing does. At the end of a slide it stops, and at the film's it may loop.
  void advance();
  /// Those that have been made take the place of any that were foreseen up to there.
  void note_slide_ends(const std::vector<std::int64_t>& made_ends,
                       const std::vector<std::int64_t>& foreseen_ends);
  /// Whether it is playing a slide whose end is not known.
  [[nodiscard]] bool is_in_open_slide() const;
  [[nodiscard]] bool is_on(Control control) const;
  /// The frame in view, since `position` may be one that is still being made.
  [[nodiscard]] std::int64_t frame() const;

  std::int64_t position = 1;
  std::int64_t first = 1;
  std::int64_t made = 0;
  std::int64_t last = 0;  ///< The last that is known of.
  bool growing = true;    ///< More frames may follow `made`.
  std::vector<std::int64_t> slide_ends{};
  std::int64_t played_from = 0;  ///< The next slide to end after this frame stops the film.

  bool playing = true;
  bool reverse = false;
  bool loop = false;
  double speed = 1;

  bool onion = false;
  bool grid = false;
  bool pointer = false;
  bool keys = false;

private:
  [[nodiscard]] std::optional<std::int64_t> slide_end_after(std::int64_t frame) const;
  void go_a_slide_back();
  void go_a_slide_on();
};

}  // namespace appl::cli
