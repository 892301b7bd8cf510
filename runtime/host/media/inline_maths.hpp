#pragma once

#include <appl/host.hpp>
#include <functional>
#include <map>

#include "runtime/host/media/markup.hpp"

namespace appl {

/// The maths between dollar signs in a text. Pango is given one character for each stretch of it,
/// and told how much room that needs.
class InlineMaths {
public:
  using Setter = std::function<std::shared_ptr<const Formula>(const std::string& tex)>;

  /// Gives the text with those characters, and with each \$ as $.
  std::string take_from(std::string_view text, const Setter& set);
  /// `line` is how far a line of the font reaches below and above its baseline.
  void make_room(StyledText& styled, const Box& line);
  /// What starts at a byte of the styled text, drawn from 0,0; null if that is no maths.
  [[nodiscard]] const TextOutline::Letter* at(std::size_t byte) const;
  /// The styled text, with its maths as it was written.
  [[nodiscard]] std::string put_back(std::string_view text) const;

private:
  struct Stretch {
    TextOutline::Letter letter;
    double width;
  };

  std::vector<Stretch> stretches_;
  std::map<std::size_t, const Stretch*> by_byte_;
};

}  // namespace appl
