#pragma once

#include "lsp/protocol.hpp"

namespace appl::lsp {

/// Between the bytes of a UTF-8 text and the protocol's positions, which count UTF-16 units in a
/// line. "\n", "\r\n" and "\r" each end one.
class Lines {
public:
  explicit Lines(std::string_view text);

  /// A position past the end of its line, or of the text, stands for that end.
  [[nodiscard]] std::size_t offset_of(const Json& position) const;
  [[nodiscard]] Json position_of(std::size_t offset) const;
  [[nodiscard]] Json range_of(std::size_t begin, std::size_t end) const {
    return {{"start", position_of(begin)}, {"end", position_of(end)}};
  }

private:
  std::string_view text_;
  std::vector<std::size_t> starts_{0};
  /// The last answer, so that many places on one long line cost no more than the line.
  mutable std::pair<std::size_t, std::size_t> known_{0, 0};
};

}  // namespace appl::lsp
