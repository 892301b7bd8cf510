#pragma once

#include <appl/host.hpp>
#include <functional>
#include <map>

namespace appl {

/// What a text holds that its font does not draw: emoji, and maths between dollar signs. A shaper
/// is given one character for each, and told how much room that needs.
class Inlays {
public:
  using Setter = std::function<std::shared_ptr<const Formula>(const std::string& tex)>;
  /// Is told where one stands in the styled text, in bytes, and the room that it needs.
  using RoomMaker = std::function<void(std::size_t begin, std::size_t end, const Box& room)>;

  struct Found {
    std::size_t byte;
    TextOutline::Letter letter;  ///< From 0,0 on its baseline.
  };

  /// Gives the text with those characters. If there is a setter for maths, each \$ becomes $.
  std::string take_from(std::string_view text, std::vector<Found> emoji, const Setter& set);
  [[nodiscard]] bool empty() const { return all_.empty(); }
  /// `line` is how far a line of the font reaches below and above its baseline.
  void make_room(std::string_view styled, const Box& line, const RoomMaker& make);
  /// What starts at a byte of the styled text, drawn from 0,0; null if that is no inlay.
  [[nodiscard]] const TextOutline::Letter* at(std::size_t byte) const;
  /// The styled text, with its inlays as they were written.
  [[nodiscard]] std::string put_back(std::string_view text) const;

private:
  std::vector<TextOutline::Letter> all_;
  std::map<std::size_t, const TextOutline::Letter*> by_byte_;
};

}  // namespace appl
