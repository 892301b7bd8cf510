#pragma once

namespace appl::cli {

/// Puts the terminal back as it is now: when this is destroyed, and also if the program crashes, or
/// a library ends it, as Xlib does when the display is lost. There is one at a time.
class SavedTerminalModes {
public:
  explicit SavedTerminalModes(bool marks_pastes);
  ~SavedTerminalModes();
  SavedTerminalModes(const SavedTerminalModes&) = delete;
  SavedTerminalModes& operator=(const SavedTerminalModes&) = delete;
};

}  // namespace appl::cli
