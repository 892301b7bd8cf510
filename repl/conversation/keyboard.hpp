#pragma once

#include <deque>
#include <optional>
#include <string>

namespace appl::cli {

/// What the terminal has sent and the line editor has not had yet. It tells pasting from typing.
class Keyboard {
public:
  struct Key {
    wchar_t character;
    bool pasted;
  };

  /// Reads what is ready, and after a line end, whatever follows at once. False if the terminal is
  /// gone.
  bool read();
  std::optional<Key> take();
  /// Whether another line came together with the last.
  [[nodiscard]] bool has_more_lines() const;
  void clear() { keys_.clear(); }

private:
  void decode(bool many_lines);

  std::string bytes_;
  std::deque<Key> keys_;
  bool bracketed_ = false;
  wchar_t last_ = 0;
};

}  // namespace appl::cli
