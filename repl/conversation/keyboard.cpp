#include "conversation/keyboard.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cwchar>
#include <utility>

namespace appl::cli {
namespace {

constexpr std::string_view paste_start = "\033[200~";
constexpr std::string_view paste_end = "\033[201~";
/// Far quicker than fingers, and slower than the pieces of a paste.
constexpr int gap_milliseconds = 8;
constexpr wchar_t end_of_input = 4;

bool is_line_end(wchar_t character) { return character == '\n' || character == '\r'; }

}  // namespace

bool Keyboard::read() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  do {
    std::array<char, 4096> buffer{};
    const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) return false;
    bytes_.append(buffer.data(), std::max<ssize_t>(count, 0));
  } while (bytes_.find_first_of("\r\n\033") != std::string::npos &&
           poll(&input, 1, gap_milliseconds) > 0);
  decode(std::ranges::count_if(bytes_, is_line_end) > 1);
  return true;
}

void Keyboard::decode(bool many_lines) {
  std::string_view rest = bytes_;
  while (!rest.empty()) {
    if (rest.starts_with(paste_start) || rest.starts_with(paste_end)) {
      bracketed_ = rest.starts_with(paste_start);
      rest.remove_prefix(paste_start.size());
      continue;
    }
    wchar_t character = 0;
    std::mbstate_t state{};
    const auto length =
        static_cast<std::ptrdiff_t>(std::mbrtowc(&character, rest.data(), rest.size(), &state));
    if (length == -2) break;  // The rest of it is yet to come.
    rest.remove_prefix(std::max<std::ptrdiff_t>(length, 1));
    if (length <= 0 || (std::exchange(last_, character) == '\r' && character == '\n')) continue;
    keys_.push_back({is_line_end(character) ? L'\n' : character, bracketed_ || many_lines});
  }
  bytes_ = std::string(rest);
}

std::optional<Keyboard::Key> Keyboard::take() {
  if (keys_.empty()) return std::nullopt;
  const Key key = keys_.front();
  keys_.pop_front();
  return key;
}

/// The last line of a paste counts, though it may have to wait for Enter.
bool Keyboard::has_more_lines() const {
  return bracketed_ || std::ranges::any_of(keys_, [](const Key& key) {
           return key.pasted || key.character == end_of_input;
         });
}

}  // namespace appl::cli
