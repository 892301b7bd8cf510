#pragma once

#include <appl/host.hpp>
#include <functional>
#include <map>

#include "runtime/host/media/emoji.hpp"
#include "runtime/host/media/markup.hpp"

namespace appl {

/// What a text holds that its font does not draw: emoji, and maths between dollar signs. Pango is
/// given one character for each, and told how much room that needs.
class Inlays {
public:
  using Setter = std::function<std::shared_ptr<const Formula>(const std::string& tex)>;

  /// Gives the text with those characters. If there is a setter for maths, each \$ becomes $.
  std::string take_from(std::string_view text, std::vector<EmojiFinder::Found> emoji,
                        const Setter& set);
  [[nodiscard]] bool empty() const { return all_.empty(); }
  /// `line` is how far a line of the font reaches below and above its baseline.
  void make_room(StyledText& styled, const Box& line);
  /// What starts at a byte of the styled text, drawn from 0,0; null if that is no inlay.
  [[nodiscard]] const TextOutline::Letter* at(std::size_t byte) const;
  /// The styled text, with its inlays as they were written.
  [[nodiscard]] std::string put_back(std::string_view text) const;

private:
  std::vector<TextOutline::Letter> all_;
  std::map<std::size_t, const TextOutline::Letter*> by_byte_;
};

}  // namespace appl
