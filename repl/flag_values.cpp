#include "flag_values.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <charconv>

namespace appl::cli {
namespace {

template <typename Number>
std::optional<Number> to_number(std::string_view text) {
  Number number{};
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  return failure == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                    : std::nullopt;
}

}  // namespace

CanvasSize parse_size(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const int width = to_number<int>(text.substr(0, cross)).value_or(0);
  const int height =
      cross == std::string_view::npos ? 0 : to_number<int>(text.substr(cross + 1)).value_or(0);
  if (std::min(width, height) < 1 || std::max(width, height) > max_canvas_side) {
    throw UsageError(fmt::format("--size {}: write it like 1280x720, with sides of 1 to {}", text,
                                 max_canvas_side));
  }
  return {width, height};
}

double parse_rate(std::string_view text) {
  const std::size_t slash = text.find('/');
  const double divisor =
      slash == std::string_view::npos ? 1 : to_number<double>(text.substr(slash + 1)).value_or(0);
  const double rate = to_number<double>(text.substr(0, slash)).value_or(0) / divisor;
  if (rate >= min_frame_rate && rate <= max_frame_rate) return rate;
  throw UsageError(fmt::format("--fps {}: give {} to {} frames a second, such as 24 or 30000/1001",
                               text, min_frame_rate, max_frame_rate));
}

FrameRange parse_frames(std::string_view text) {
  const std::size_t dash = text.find('-');
  FrameRange range{to_number<std::int64_t>(text.substr(0, dash)).value_or(0)};
  const std::string_view last = dash == std::string_view::npos ? text : text.substr(dash + 1);
  if (!last.empty()) range.last = to_number<std::int64_t>(last).value_or(0);
  if (range.first < 1 || range.last.value_or(range.first) < range.first) {
    throw UsageError(fmt::format(
        "--frames {}: write a range like 1-240, or one frame; they count from 1", text));
  }
  return range;
}

std::uint64_t parse_seed(std::string_view text) {
  if (const auto seed = to_number<std::int64_t>(text)) return static_cast<std::uint64_t>(*seed);
  throw UsageError(fmt::format("--seed {}: give a whole number", text));
}

Shard parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  const Shard shard{to_number<int>(text.substr(0, slash)).value_or(0),
                    to_number<int>(text.substr(slash + 1)).value_or(0)};
  if (slash == std::string_view::npos || shard.number < 1 || shard.number > shard.count)
    throw UsageError(
        fmt::format("--shard {}: write it like 2/8, for the second of eight parts", text));
  return shard;
}

double parse_patience(std::string_view text) {
  const double seconds = to_number<double>(text).value_or(0);
  if (seconds > 0) return seconds;
  throw UsageError(fmt::format("--patience {}: give a number of seconds, such as 600", text));
}

void settle_output(ExportOptions& output, bool format_given) {
  using enum FilmFormat;
  const bool discarded = format_given && output.format == Null;
  if (discarded != output.path.empty()) {
    throw UsageError(discarded ? "--format null keeps no frames, so it takes no -o"
                               : "render needs -o OUT, such as -o film.mp4");
  }
  try {
    if (output.format == Sheet && format_for(output.path) != Png)
      throw Failure("a contact sheet's name must end in .png");
    if (!format_given) output.format = format_for(output.path);
  } catch (const Failure& failure) {
    throw UsageError(failure.what());
  }
  const FormatFacts& facts = facts_of(output.format);
  if (output.draw.transparent && !facts.alpha && facts.holds == FormatFacts::Holds::Film)
    throw UsageError(fmt::format(
        "{} cannot be transparent, since it keeps no alpha; render to {} or frames/%04d.png "
        "instead",
        facts.name,
        endings_of([](const FormatFacts& other) { return other.alpha && other.sound; })));
  if (output.format == Raw && isatty(STDOUT_FILENO) != 0)
    throw UsageError("-o - writes raw frames; pipe them into another program");
  const bool sequence = output.format == Png && is_numbered(output.path);
  if (output.resume && !sequence)
    throw UsageError("--resume needs numbered PNGs, such as -o frames/%04d.png");
  if (output.shard && !sequence && !facts.shards)
    throw UsageError(fmt::format("--shard needs {}, or numbered PNGs such as frames/%04d.png",
                                 endings_of(&FormatFacts::shards)));
}

}  // namespace appl::cli
