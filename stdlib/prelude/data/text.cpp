// The functions of text. Positions count code points, from 1.
#include "stdlib/formats/text.hpp"

#include <cmath>
#include <cstring>

#include "lang/source/utf8.hpp"
#include "runtime/frame/stoppable.hpp"
#include "runtime/values/limits.hpp"
#include "runtime/vm/print.hpp"
#include "stdlib/formats/numbers.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

void extend(std::string& text, std::string_view more) {
  if (text.size() + more.size() > vm::max_text_bytes)
    vm::fail(fmt::format("this text would be longer than {} MiB", vm::max_text_bytes >> 20));
  allow_stop();
  text += more;
}

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  for (; !text.empty(); text.remove_prefix(characters.back().size()))
    characters.push_back(
        text.substr(0, std::max<std::size_t>(lang::first_code_point(text).length, 1)));
  return characters;
}

/// string_view::find is quadratic on a text of near matches.
std::size_t place_of(std::string_view part, std::string_view text) {
  const void* found = memmem(text.data(), text.size(), part.data(), part.size());
  return found ? static_cast<const char*>(found) - text.data() : std::string_view::npos;
}

std::vector<std::string_view> cut_at(std::string_view text, std::string_view separator) {
  if (separator.empty()) return characters_of(text);
  std::vector<std::string_view> pieces;
  for (std::size_t at = 0; at <= text.size(); at += pieces.back().size() + separator.size()) {
    allow_stop_at(pieces.size());
    pieces.push_back(text.substr(at, place_of(separator, text.substr(at))));
  }
  return pieces;
}

Value split(const Call& call) {
  const bool words = !call.given(1) || call[1].is_none();
  std::string text = call.text(0);
  if (words)
    std::ranges::replace_if(
        text, [](char byte) { return byte >= '\t' && byte <= '\r'; }, ' ');
  auto& list = call.machine.heap.make<vm::Aggregate>();
  for (const std::string_view piece : cut_at(text, words ? " " : call.text(1))) {
    if (!words || !piece.empty())
      list.append(call.machine.heap, text_value(call, std::string(piece)));
  }
  return &list;
}

Value joined(const Call& call) {
  std::string text;
  for (const Value& item : call.list(0).items) {
    if (call.given(1) && &item != call.list(0).items.data()) extend(text, call.text(1));
    extend(text, vm::to_string(item));
  }
  return text_value(call, std::move(text));
}

Value replaced(const Call& call) {
  if (call.text(1).empty()) vm::fail_kind(call[1], call.word, "some text to look for");
  const std::string with = vm::to_string(call[2]);
  std::string text;
  bool first = true;
  for (const std::string_view piece : cut_at(call.text(0), call.text(1))) {
    if (!std::exchange(first, false)) extend(text, with);
    extend(text, piece);
  }
  return text_value(call, std::move(text));
}

template <std::string (*Change)(std::string_view)>
Value in_case(const Call& call) {
  return text_value(call, run_stoppably(call.text(0).size() > 1 << 20,
                                        [text = call.text(0)] { return Change(text); }));
}

Value substring(const Call& call) {
  const double first = std::round(call.finite(1));
  const double last = call.given(2) && !call[2].is_none() ? std::round(call.finite(2)) : Box::far;
  const std::string& text = call.text(0);
  const auto offset = [&](double index) {
    return call[0].as<vm::Text>().offset_of(
        static_cast<std::size_t>(std::clamp(index, 0.0, static_cast<double>(text.size()))));
  };
  const std::size_t start = offset(first - 1);
  return text_value(call, text.substr(start, std::max(offset(last), start) - start));
}

bool one_letter(vm::Machine& machine, std::span<Value> values) {
  const auto* text = values[0].to<vm::Text>();
  const double place = values[1].number();
  if (!text || place != values[2].number() || !text->is_plain_ascii() || place < 1 ||
      place > static_cast<double>(text->bytes()))
    return false;
  const auto code = static_cast<unsigned char>(text->text()[static_cast<std::size_t>(place - 0.5)]);
  if (code >= machine.letters.size()) return false;
  values[0] = machine.letters[code];
  return true;
}

Value index_of(const Call& call) {
  const std::string_view text = call.text(0);
  const std::size_t at = place_of(call.text(1), text);
  return at == std::string_view::npos
             ? 0.0
             : static_cast<double>(lang::count_code_points(text.substr(0, at)) + 1);
}

Value grouped(const Call& call) {
  const double decimals = call.given(1) ? std::round(extent(call, 1)) : 0;
  if (decimals > 20) vm::fail_kind(call[1], call.word, "0 to 20 decimals");
  const std::string separator = call.given(2) ? call.text(2) : ",";
  // Halves go away from zero, as in ROUND.
  const double size = std::nextafter(std::abs(call.finite(0)), Box::far);
  std::string text = fmt::format(
      "{:.{}f}",
      std::abs(call.finite(0)) * std::pow(10, decimals) < 1e14 ? size : std::abs(call.finite(0)),
      static_cast<int>(decimals));
  const bool negative = call.finite(0) < 0 && text.find_first_not_of("0.") != std::string::npos;
  std::size_t at = std::min(text.find('.'), text.size());
  if (separator == "." && at < text.size()) text[at] = ',';
  while (at > 3) text.insert(at -= 3, separator);
  return text_value(call, (negative ? "-" : "") + text);
}

}  // namespace

void install_text(Library& library) {
  const auto add = [&](std::string_view header, vm::Native native) {
    library.function(header, std::move(native)).gives(Kind::Text);
  };
  add("UPPERCASE(text)", in_case<lang::in_capitals>);
  add("LOWERCASE(text)", in_case<lang::in_small_letters>);
  add("TRIMMED(text)",
      [](const Call& call) { return text_value(call, std::string(data::trimmed(call.text(0)))); });
  add("JOINED(A, separator = '')", joined);
  add("REPLACED(text, old, new)", replaced);
  library.function("SUBSTRING(text, first, last = NONE)", substring)
      .gives(Kind::Text)
      .shortcut(one_letter);
  add("GROUPED(number, decimals = 0, separator = ',')", grouped);
  library.function("SPLIT(text, separator = NONE)", split).gives(Kind::Aggregate);
  library.function("INDEXOF(text, part)", index_of).gives(Kind::Number);
  library
      .function("NUMBER(text)",
                [](const Call& call) {
                  if (call[0].is_number()) return call[0];
                  const std::optional<data::Numeral> number = data::read_number(call.text(0), '.');
                  return number ? number->value : Value();
                })
      .gives(Kind::Scalar);
  library.state("$value NUMBER", [](const Call& call) { return call[0].is_number(); });
  library.state("$value FINITE", [](const Call& call) {
    return call[0].is_number() && std::isfinite(call[0].number());
  });
}

}  // namespace appl::stdlib
