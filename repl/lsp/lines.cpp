#include "lsp/lines.hpp"

namespace appl::lsp {
namespace {

/// Those of the character that starts with this byte; none if it starts none.
std::size_t units_of(char byte) {
  const auto bits = static_cast<unsigned char>(byte);
  return bits >= 0xF0 ? 2 : (bits & 0xC0U) == 0x80 ? 0 : 1;
}

std::size_t count_in(const Json& position, const char* key) {
  const Json& number = position.at(key);
  if (!number.is_number_unsigned())
    throw Refusal(Refusal::InvalidParams, std::string(key) + " is not a whole number from 0");
  return number;
}

}  // namespace

Lines::Lines(std::string_view text) : text_(text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && text.substr(at + 1, 1) != "\n"))
      starts_.push_back(at + 1);
  }
}

std::size_t Lines::offset_of(const Json& position) const {
  const std::size_t line = count_in(position, "line");
  const std::size_t wanted = count_in(position, "character");
  if (line >= starts_.size()) return text_.size();
  std::size_t at = starts_[line];
  for (std::size_t units = 0; at < text_.size() && text_[at] != '\n' && text_[at] != '\r'; ++at) {
    if ((units += units_of(text_[at])) > wanted) break;
  }
  return at;
}

Json Lines::position_of(std::size_t offset) const {
  offset = std::min(offset, text_.size());
  const auto start = std::ranges::upper_bound(starts_, offset) - 1;
  auto& [at, units] = known_;
  if (at < *start || (start + 1 != starts_.end() && at >= start[1])) known_ = {*start, 0};
  for (; at < offset; ++at) units += units_of(text_[at]);
  for (; at > offset; --at) units -= units_of(text_[at - 1]);
  return {{"line", start - starts_.begin()}, {"character", units}};
}

}  // namespace appl::lsp
