#pragma once

#include "conversation/transcript.hpp"

namespace appl::cli {

/// Writes a conversation as a script. Each statement can be put faithfully, with all that happened
/// to it, or tidily, which leaves out what usually makes no difference to the film.
class Wording {
public:
  Wording(const Take& take, const std::vector<Said>& said, std::string path);

  /// One choice for each statement; then one for the gestures that nothing asked about, one for
  /// the folder that files are named from, and one for the names that never got a value.
  [[nodiscard]] std::size_t choices() const { return said_.size() + 3; }
  /// The choice that leaves out the folder from which files are named.
  [[nodiscard]] std::size_t folder_choice() const { return said_.size() + 1; }
  [[nodiscard]] std::string script(const std::vector<bool>& tidy) const;

  /// A copy of what each RESTORE read, since the user is likely to SAVE over the file.
  [[nodiscard]] std::map<std::string, std::string> data() const;

private:
  struct Piece {
    Said said;
    std::vector<InputEvent> gestures;
    bool tidy;
  };

  [[nodiscard]] std::string heading() const;
  [[nodiscard]] std::string copy_name(const Said& said) const;
  [[nodiscard]] bool leaves_out(const Said& said, bool tidy) const;
  [[nodiscard]] std::vector<InputEvent> gestures_of(std::size_t index) const;
  [[nodiscard]] std::vector<Piece> pieces(const std::vector<bool>& tidy) const;
  [[nodiscard]] std::string statement(const Piece& piece) const;

  const Take& take_;
  const std::vector<Said>& said_;
  std::string path_;
};

}  // namespace appl::cli
