#include "stdlib/formats/bvh.hpp"

#include <fmt/format.h>

#include <appl/result.hpp>
#include <charconv>
#include <cmath>
#include <numbers>
#include <set>

#include "lang/source/spelling.hpp"
#include "runtime/frame/stopping.hpp"
#include "stdlib/formats/text.hpp"

namespace appl::stdlib::data {
namespace {

class Words {
public:
  explicit Words(std::string_view text) : rest_(text) {}

  [[noreturn]] void refuse(std::string_view cause) const {
    throw Failure(fmt::format("line {}: {}", line_, cause));
  }

  [[noreturn]] void refuse(std::string_view wanted, std::string_view found) const {
    refuse(found.empty() ? fmt::format("the file ends where {} should be", wanted)
                         : fmt::format("expected {}, not '{:.40}'", wanted, found));
  }

  /// Whether another word is on this line.
  bool line_goes_on() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
    return !rest_.empty() && rest_[0] != '\n';
  }

  bool ended() {
    for (; !line_goes_on() && !rest_.empty(); ++line_) rest_.remove_prefix(1);
    return rest_.empty();
  }

  /// In lower case.
  std::string next() { return lang::lower_case(std::string(take(" \t\n{}:"))); }
  std::string name() { return std::string(line_goes_on() ? trimmed(take("\n{")) : ""); }

  void expect(std::string_view word) {
    if (const std::string found = next(); found != lang::lower_case(std::string(word)))
      refuse(word, found);
  }

  double number() {
    constexpr double greatest = 1e12;
    const std::string_view word = take(" \t\n{}");
    const char* end = word.data() + word.size();
    double number = 0;
    const auto read = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, number);
    if (read.ec != std::errc() || read.ptr != end || !(std::abs(number) < greatest))
      refuse("a number", word);
    return number;
  }

  std::size_t count(std::string_view what, double least, double most) {
    const double found = number();
    if (found != std::floor(found) || found < least || found > most)
      refuse(fmt::format("there must be {} to {} {}, not {}", least, most, what, found));
    return static_cast<std::size_t>(found);
  }

  std::array<double, 3> offset() {
    expect("OFFSET");
    return {number(), number(), number()};
  }

private:
  /// Up to one of the stops, or the stop itself if it comes first.
  std::string_view take(std::string_view stops) {
    if (ended()) return {};
    const std::string_view word =
        rest_.substr(0, std::max<std::size_t>(rest_.find_first_of(stops), 1));
    rest_.remove_prefix(word.size());
    return word;
  }

  std::string_view rest_;
  int line_ = 1;
};

void read_channels(Words& words, Bvh::Joint& joint) {
  std::set<std::string> seen;
  for (std::size_t left = words.count("channels", 0, 6); left > 0; --left) {
    const std::string word = words.next();
    if (!lang::is_one_of(word, "xposition yposition zposition xrotation yrotation zrotation"))
      words.refuse("a channel like Xposition or Zrotation", word);
    if (!seen.insert(word).second)
      words.refuse(fmt::format("{} has the channel {} twice", joint.name, word));
    joint.channels.push_back({word[1] == 'r', word[0] - 'x'});
  }
}

void read_hierarchy(Words& words, std::vector<Bvh::Joint>& joints) {
  constexpr std::size_t most_joints = 10'000;
  std::set<std::string> names;
  int open = -1;
  words.expect("HIERARCHY");
  for (std::string word = words.next(); open >= 0 || word != "motion" || joints.empty();
       word = words.next()) {
    if (word == (open < 0 ? "root" : "joint")) {
      if (joints.size() == most_joints) words.refuse("there are more than 10,000 joints");
      std::string name = words.name();
      while (name.empty() || !names.insert(name).second)
        name += fmt::format(" {}", joints.size() + 1);
      words.expect("{");
      joints.push_back({name, open, words.offset()});
      if (open >= 0 && joints[open].tip == std::array<double, 3>{})
        joints[open].tip = joints.back().offset;
      open = static_cast<int>(joints.size()) - 1;
    } else if (open < 0) {
      words.refuse(joints.empty() ? "ROOT" : "MOTION", word);
    } else if (word == "channels" && joints[open].channels.empty()) {
      read_channels(words, joints[open]);
    } else if (word == "end") {
      words.name();
      words.expect("{");
      joints[open].tip = words.offset();
      words.expect("}");
    } else if (word == "}") {
      open = joints[open].parent;
    } else {
      words.refuse("JOINT, End Site or }", word);
    }
  }
}

void add_value(Bvh::Channel& channel, double value, const Bvh::Joint& joint) {
  if (!channel.turns) return channel.values.push_back(value - joint.offset[channel.axis]);
  const double angle = value * std::numbers::pi / 180;
  const double before = channel.values.empty() ? angle : channel.values.back();
  channel.values.push_back(before + std::remainder(angle - before, 2 * std::numbers::pi));
}

}  // namespace

Bvh read_bvh(const std::string& bytes, const std::string& encoding) {
  const std::string text =
      text_of(bytes, encoding,
              "READBVH(file, 'windows-1252') or NEWFIGURE P.0 from file in 'windows-1252'");
  Words words(text);
  Bvh bvh;
  read_hierarchy(words, bvh.joints);
  for (const char* word : {"Frames", ":"}) words.expect(word);
  const std::size_t frames = words.count("frames", 1, 1e8);
  for (const char* word : {"Frame", "Time", ":"}) words.expect(word);
  bvh.frame_time = words.number();
  if (bvh.frame_time < 1e-4 || bvh.frame_time > 100)
    words.refuse(fmt::format("a frame must last 0.0001 to 100 seconds, not {}", bvh.frame_time));
  for (std::size_t frame = 1; frame <= frames; ++frame) {
    allow_stop();
    if (words.ended())
      words.refuse(fmt::format("the file ends after {} of {} frames", frame - 1, frames));
    for (Bvh::Joint& joint : bvh.joints) {
      for (Bvh::Channel& channel : joint.channels) {
        if (!words.line_goes_on())
          words.refuse(
              fmt::format("frame {} has too few numbers: {} lacks one", frame, joint.name));
        add_value(channel, words.number(), joint);
      }
    }
    if (words.line_goes_on())
      words.refuse(fmt::format("frame {} has more numbers than there are channels", frame));
  }
  if (!words.ended())
    words.refuse(fmt::format("there are more than the {} frames declared", frames));
  return bvh;
}

}  // namespace appl::stdlib::data
