#include "lang/source/utf8.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

namespace appl::lang {

namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string with_each(std::string_view text, utf8proc_int32_t (*change)(utf8proc_int32_t)) {
  std::string changed;
  while (!text.empty()) {
    const auto [value, length] = first_code_point(text);
    if (length == 0) {
      changed += text[0];
    } else {
      append_code_point(changed, change(static_cast<utf8proc_int32_t>(value)));
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return changed;
}

}  // namespace

CodePoint first_code_point(std::string_view text) {
  utf8proc_int32_t value = 0;
  const utf8proc_ssize_t length = utf8proc_iterate(bytes_of(text), std::ssize(text), &value);
  if (length <= 0) return {};
  return {static_cast<char32_t>(value), static_cast<std::size_t>(length)};
}

void append_code_point(std::string& text, char32_t value) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(
      bytes.begin(),
      bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(value), bytes.data()));
}

bool is_capital(char32_t letter) {
  const auto code = static_cast<utf8proc_int32_t>(letter);
  return utf8proc_tolower(code) != code;
}

bool is_part_of_word(char32_t character) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(character));
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_PC;
}

std::string in_capitals(std::string_view text) {
  // Releases of utf8proc differ over the capital of ß, and Unicode gives it none.
  return with_each(text, [](utf8proc_int32_t letter) {
    return letter == U'ß' ? letter : utf8proc_toupper(letter);
  });
}

std::string in_small_letters(std::string_view text) { return with_each(text, utf8proc_tolower); }

std::string composed(std::string_view text) {
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t length =
      utf8proc_map(bytes_of(text), std::ssize(text), &result,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(result, std::free);
  return length < 0 ? std::string(text) : std::string(result, result + length);
}

std::size_t count_code_points(std::string_view text) {
  return text.size() - std::ranges::count_if(text, continues_code_point);
}

}  // namespace appl::lang
