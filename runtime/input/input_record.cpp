#include <fmt/format.h>

#include <appl/input.hpp>
#include <charconv>
#include <cmath>

#include "lang/source/diagnostic.hpp"
#include "lang/source/spelling.hpp"
#include "lang/source/utf8.hpp"

namespace appl {
namespace {

using Device = InputEvent::Device;

/// Reads the words of one line.
class LineReader {
public:
  explicit LineReader(lang::Span line) : rest_(line), word_(line) {}

  bool done() {
    const std::size_t start = std::min(rest_.text().find_first_not_of(" \t"), rest_.text().size());
    rest_.begin += static_cast<std::uint32_t>(start);
    return rest_.text().empty() || rest_.text().starts_with("//");
  }

  std::string_view word(std::string_view wanted) {
    const bool missing = done();
    const std::size_t size =
        missing ? 0 : std::min(rest_.text().find_first_of(" \t"), rest_.text().size());
    word_ = {rest_.file, rest_.begin, rest_.begin + static_cast<std::uint32_t>(size)};
    rest_.begin = word_.end;
    if (missing) refuse(wanted);
    return word_.text();
  }

  template <typename Number>
  Number number(std::string_view wanted) {
    const std::string_view text = word(wanted);
    Number value = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (failure != std::errc() || end != text.data() + text.size() ||
        !(std::abs(static_cast<double>(value)) < 1e15))
      refuse(wanted);
    return value;
  }

  std::string_view choice(std::string_view list) {
    const std::string wanted = fmt::format("one of: {}", list);
    if (!lang::is_one_of(word(wanted), list)) refuse(wanted);
    return word_.text();
  }

  [[noreturn]] void refuse(std::string_view wanted) const {
    lang::reject(word_, fmt::format("expected {}", wanted),
                 "lines are like `4 stylus down 0.5 -0.25`, `7 button 1 up`, `9 tog 2 on` and `9 "
                 "knob 1 0.75`");
  }

private:
  lang::Span rest_;
  lang::Span word_;
};

InputEvent read_event(LineReader& line, std::int64_t earliest) {
  InputEvent event{.tick = line.number<std::int64_t>("a tick")};
  if (event.tick < earliest) line.refuse(fmt::format("a tick of {} or later", earliest));
  const std::string_view device = line.choice("stylus button tog knob key type");
  if (device == "type") {
    event.device = Device::Typing;
    do {
      const auto code = line.number<std::uint32_t>("a character's code");
      if (code == 0 || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        line.refuse("a character's code");
      lang::append_code_point(event.name, code);
    } while (!line.done());
    return event;
  }
  if (device == "stylus") {
    const std::string_view state = line.choice("down up off");
    event.device = state == "off" ? Device::StylusOff : Device::Stylus;
    event.value = state == "down" ? 1 : 0;
    if (state != "off")
      event.place = {line.number<double>("the stylus's x"), line.number<double>("the stylus's y")};
    if (state == "down" && !line.done()) {
      constexpr std::string_view wanted = "the end of the line, or a pressure above 0 and up to 1";
      event.value = line.number<double>(wanted);
      if (event.value <= 0 || event.value > 1) line.refuse(wanted);
    }
    return event;
  }
  event.device = device == "button" ? Device::Button
                 : device == "tog"  ? Device::Toggle
                 : device == "knob" ? Device::Knob
                                    : Device::Key;
  event.name = device == "key" ? lang::lower_case(line.word("a key's name"))
                               : std::to_string(line.number<std::int64_t>("its number"));
  if (device == "knob") {
    event.value = line.number<double>("the knob's setting");
  } else {
    event.value =
        lang::is_one_of(line.choice(device == "tog" ? "on off" : "down up"), "on down") ? 1 : 0;
  }
  return event;
}

std::string codes_of(std::string_view text) {
  std::string codes;
  for (lang::CodePoint next; !text.empty() && (next = lang::first_code_point(text)).length > 0;
       text.remove_prefix(next.length))
    codes += fmt::format(" {}", static_cast<std::uint32_t>(next.value));
  return codes;
}

std::vector<InputEvent> read_record(const lang::SourceFile& file) {
  std::vector<InputEvent> events;
  bool headed = false;
  for (std::size_t begin = 0, end = 0; begin < file.text.size(); begin = end + 1) {
    end = std::min(file.text.find('\n', begin), file.text.size());
    const lang::Span span{&file, static_cast<std::uint32_t>(begin),
                          static_cast<std::uint32_t>(end)};
    LineReader line(span);
    if (line.done()) continue;
    if (headed) {
      events.push_back(read_event(line, events.empty() ? 1 : events.back().tick));
    } else if (line.word("") != "appl-input") {
      break;
    } else if (line.word("the record's version") != "1") {
      lang::reject(span, "this input record is of a version that this APPL cannot read");
    }
    headed = true;
    if (!line.done()) {
      line.word("");
      line.refuse("the end of the line");
    }
  }
  if (!headed)
    lang::reject({&file, 0, 0}, "this is not an input record",
                 fmt::format("its first line must be `{}`", input_record_header));
  return events;
}

}  // namespace

std::vector<InputEvent> parse_input_record(const std::string& file_name, std::string_view text) {
  lang::SourceFile file{file_name, std::string(text)};
  try {
    lang::decode(file);
    return read_record(file);
  } catch (const lang::SourceError& error) {
    throw RecordError(lang::render(error.diagnostic));
  }
}

std::string to_record_line(const InputEvent& event) {
  const std::string_view pressed = event.value != 0 ? "down" : "up";
  switch (event.device) {
    case Device::Stylus:
      return fmt::format("{} stylus {} {} {}{}", event.tick, pressed, event.place.x, event.place.y,
                         event.value > 0 && event.value < 1 ? fmt::format(" {}", event.value) : "");
    case Device::StylusOff: return fmt::format("{} stylus off", event.tick);
    case Device::Button: return fmt::format("{} button {} {}", event.tick, event.name, pressed);
    case Device::Toggle:
      return fmt::format("{} tog {} {}", event.tick, event.name, event.value != 0 ? "on" : "off");
    case Device::Knob: return fmt::format("{} knob {} {}", event.tick, event.name, event.value);
    case Device::Typing: return fmt::format("{} type{}", event.tick, codes_of(event.name));
    case Device::Key: break;
  }
  return fmt::format("{} key {} {}", event.tick, event.name, pressed);
}

}  // namespace appl
