// The parts of a video say what they are, so that joining them can be checked.
#include <fmt/format.h>

#include <sstream>

#include "runtime/export/video.hpp"
#include "runtime/host/files/staging.hpp"

namespace appl {
namespace output {
namespace {

constexpr std::string_view label_start = "appl-part-1 ";

struct Part {
  std::string file;
  Shard shard{};
};

/// Counting its packets reads the whole file, and so finds one that was cut short.
Part probe(const std::string& file, const ExportOptions& options) {
  Command command("ffprobe", "joining");
  // ffprobe 8's parser complains of sound that is whole, and packets can be counted without it.
  command.add({"-fflags", "+noparse+nofillin"});
  command.add({"-format_whitelist", "mov,matroska", "-count_packets", "-show_entries"});
  command.add(
      {"stream=nb_read_packets:format_tags=comment", "-of", "default=nw=1", Command::file(file)});
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error))
    throw Failure(fmt::format("there is no file named {}", file));
  ChildProcess child(command.arguments, options.cancelled);
  try {
    child.finish();
  } catch (const Failure&) {
    throw Failure(fmt::format("{} is damaged, or is not a video", file));
  }
  if (child.said().starts_with('[') || child.said().find("\n[") != std::string::npos)
    throw Failure(fmt::format("{} is damaged or cut short; render it again", file));
  const auto line_after = [&](std::string_view mark) {
    const std::size_t at = child.said().find(mark);
    if (at == std::string::npos)
      throw Failure(fmt::format("{} was not made by appl render --shard", file));
    return std::istringstream(
        child.said().substr(at + mark.size(), child.said().find('\n', at) - at - mark.size()));
  };
  Part part{file};
  Shard& shard = part.shard;
  std::istringstream label = line_after(label_start);
  label >> shard.number >> shard.count >> shard.first_frame >> shard.last_frame;
  label.ignore();
  for (std::string name; std::getline(label, name, '=');)
    std::getline(label, shard.identity[name], ';');
  std::int64_t frames = 0;
  line_after("nb_read_packets=") >> frames;
  if (frames != shard.last_frame - shard.first_frame + 1 || shard.number < 1 ||
      shard.number > shard.count)
    throw Failure(fmt::format("{} has {} frames, but should have {} to {}; render it again", file,
                              frames, shard.first_frame, shard.last_frame));
  return part;
}

void check_one_film(std::vector<Part>& parts) {
  std::ranges::stable_sort(parts, {}, [](const Part& part) { return part.shard.number; });
  const Part& model = parts.front();
  for (Part& part : parts) {
    const auto refuse = [&](const std::string& what) {
      throw Failure(fmt::format("{} and {} are not of one film: they differ in their {}",
                                model.file, part.file, what));
    };
    for (const auto& [name, value] : model.shard.identity) {
      if (part.shard.identity[name] != value) refuse(name);
    }
    if (part.shard.count != model.shard.count) refuse("number of parts");
  }
  for (std::size_t at = 1; at < parts.size(); ++at) {
    if (parts[at].shard.number == parts[at - 1].shard.number)
      throw Failure(fmt::format("part {} is given twice, as {} and {}", parts[at].shard.number,
                                parts[at - 1].file, parts[at].file));
  }
  for (int number = 1; number <= model.shard.count; ++number) {
    if (number > std::ssize(parts) || parts[number - 1].shard.number != number)
      throw Failure(fmt::format("part {} of {} is missing", number, model.shard.count));
  }
}

}  // namespace

std::string label_of(const Shard& shard) {
  std::string label = fmt::format("{}{} {} {} {};", label_start, shard.number, shard.count,
                                  shard.first_frame, shard.last_frame);
  for (const auto& [name, value] : shard.identity) label += fmt::format("{}={};", name, value);
  return label;
}

}  // namespace output

void join_shards(const std::vector<std::string>& files, const ExportOptions& options) {
  using output::Command;
  namespace fs = std::filesystem;
  if (files.empty()) throw Failure("there are no parts to join");
  const FilmFormat format = format_for(options.path);
  std::vector<output::Part> parts;
  for (const std::string& file : files) {
    parts.push_back(output::probe(file, options));
    std::error_code missing;
    if (fs::equivalent(file, options.path, missing))
      throw Failure(fmt::format("{} is one of the parts", options.path));
    if (format_for(file) != format)
      throw Failure(fmt::format("{} must end as {} does, since joining converts nothing",
                                options.path, file));
  }
  check_one_film(parts);

  // The list names links, so that nothing in a part's name needs quoting.
  output::Staging staging(options.path);
  const double rate = std::strtod(parts[0].shard.identity["frame rate"].c_str(), nullptr);
  std::vector<std::pair<std::string, double>> links;
  for (const auto& [file, shard] : parts) {
    const std::string link = fmt::format("part{}", shard.number);
    fs::create_symlink(fs::absolute(file), staging.scratch(link));
    links.emplace_back(link, static_cast<double>(shard.last_frame - shard.first_frame + 1) / rate);
  }
  Command command("ffmpeg", "joining");
  output::add_joined_input(command, staging, links);
  command.add({"-i", "part1"});
  command.add({"-map", "0:v", "-map", "1:a?", "-c", "copy", "-metadata", "comment="});
  output::add_container(command, format, staging.stage(options.path));
  try {
    output::ChildProcess(command.arguments, options.cancelled, staging.scratch("")).finish();
  } catch (const Failure& failure) {
    staging.fail(failure.what());
  }
  staging.publish();
}

}  // namespace appl
