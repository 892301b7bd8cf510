#pragma once

// Where Emscripten's C++ library differs from the native ones. Every file is given this.
#if defined(__EMSCRIPTEN__)
#include <version>
// Our code takes the iterators of arrays and views of text to be pointers.
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>

namespace std {

/// It reads only whole numbers.
template <floating_point Number>
from_chars_result from_chars(const char* first, const char* last, Number& number) {
  Number read = 0;
  const auto [end, failure] = fast_float::from_chars(first, last, read);
  if (failure != errc()) return {end, failure};
  const string_view text(first, end);
  const string_view digits = text.substr(0, text.find_first_of("eEiInN"));
  const bool is_lost =
      (isinf(read) || read == 0) && digits.find_first_of("123456789") != string_view::npos;
  if (is_lost) return {end, errc::result_out_of_range};
  number = read;
  return {end, errc()};
}

}  // namespace std
#endif
