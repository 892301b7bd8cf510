// Runs tests/scripts, whose expectations stand in comments:
//
//   // expect: TEXT         the next line printed
//   // error: TEXT          the script fails, naming this line, with a message that holds TEXT
//   // warning: TEXT        there is a warning that holds TEXT; any other fails the test
//   // frames: N            its film has N frames
//   // pixel: F X Y R G B   frame F has this colour, within 3, at X,Y on the screen
//   // set: name=value      as --set
//   // native only: WHY     the WebAssembly engine does not run this script
//   // native from here: WHY   nor the rest of this one
//
// NAME.input beside NAME.appl is its input. Folders named `parts` hold files that are only USEd.
// With SCRIPTS=plots/ in the environment, only the scripts whose paths hold that are run.
#include <appl/render.hpp>
#include <filesystem>
#include <sstream>

#include "tests/catch.hpp"
#include "tests/unit/support.hpp"

namespace appl::test {
namespace {

namespace fs = std::filesystem;

struct Note {
  int line;
  std::string text;
};

std::vector<Note> notes(const std::string& source, const std::string& kind) {
  const std::string mark = "// " + kind + ":";
  std::vector<Note> found;
  std::istringstream lines(source);
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    const std::size_t at = line.find(mark);
    if (at == std::string::npos) continue;
    line.erase(line.find_last_not_of("\r ") + 1);
    found.push_back({number, line.substr(std::min(at + mark.size() + 1, line.size()))});
  }
  return found;
}

/// The messages of one kind, "error" or "warning". Quoted source lines repeat the expectation, so
/// they are left out.
std::vector<std::string> prose_of(const std::string& messages, const std::string& kind) {
  std::vector<std::string> found;
  bool wanted = false;
  std::istringstream lines(messages);
  for (std::string line; std::getline(lines, line);) {
    if (line.find(" | ") != std::string::npos) continue;
    if (!line.starts_with(' ')) {
      wanted = line.find(": " + kind + ": ") != std::string::npos;
      if (wanted) found.emplace_back();
    }
    if (wanted) found.back() += line.substr(line.find(": ") + 1) + "\n";
  }
  return found;
}

bool holds(const std::string& message, const Note& note) {
  return message.find(note.text) != std::string::npos;
}

void check_messages(const std::string& all, const std::string& kind,
                    const std::vector<Note>& expected) {
  const std::vector<std::string> messages = prose_of(all, kind);
  for (const Note& note : expected) {
    INFO("the " << kind << " expected on line " << note.line);
    CHECK(std::ranges::any_of(messages,
                              [&](const std::string& message) { return holds(message, note); }));
  }
  for (const std::string& message : messages) {
    INFO("unexpected:" << message);
    CHECK(std::ranges::any_of(expected, [&](const Note& note) { return holds(message, note); }));
  }
}

void check_pixel(const Outcome& outcome, const Note& note) {
  INFO("pixel on line " << note.line);
  std::istringstream fields(note.text);
  std::size_t frame = 0;
  Point place;
  fields >> frame >> place.x >> place.y;
  const bool has_frame = frame >= 1 && frame <= outcome.frames.size();
  CHECK(has_frame);
  if (!has_frame) return;
  Image image{{640, 360}};
  draw(*outcome.frames.at(frame - 1), image);
  const std::uint32_t pixel = image.pixels.at(static_cast<int>((1 - place.y) * 180) * 640 +
                                              static_cast<int>(320 + place.x * 180));
  for (const int shift : {16, 8, 0}) {
    int wanted = 0;
    REQUIRE(fields >> wanted);
    CHECK((pixel >> shift & 255U) == Approx(wanted).margin(3));
  }
}

void check_script(const fs::path& path, bool collect_always) {
  INFO(path.string());
  const Script script = read_script_file(path);
  Options options{.collect_always = collect_always};
  if (const fs::path input = fs::path(path).replace_extension(".input"); fs::exists(input)) {
    options.input = parse_input_record(input, read_file(input));
  }
  for (const auto& [line, text] : notes(script.text, "set"))
    options.parameters[text.substr(0, text.find('='))] = text.substr(text.find('=') + 1);
  const std::vector<Note> frames = notes(script.text, "frames");
  const std::vector<Note> pixels = notes(script.text, "pixel");
  const Outcome outcome = perform(script, options, !frames.empty() || !pixels.empty());
  INFO(outcome.messages);

  std::vector<std::string> expected;
  for (const Note& note : notes(script.text, "expect")) expected.push_back(note.text);
  CHECK(outcome.lines == expected);
  const std::vector<Note> errors = notes(script.text, "error");
  CHECK(outcome.succeeded == errors.empty());
  for (const auto& [line, text] : errors) {
    CHECK_THAT(outcome.messages,
               ContainsSubstring(path.filename().string() + ":" + std::to_string(line) + ":"));
  }
  check_messages(outcome.messages, "error", errors);
  check_messages(outcome.messages, "warning", notes(script.text, "warning"));
  if (!frames.empty()) CHECK(outcome.frames.size() == std::stoul(frames[0].text));
  for (const Note& note : pixels) check_pixel(outcome, note);
}

std::vector<fs::path> all_scripts() {
  const char* wanted = std::getenv("SCRIPTS");
  std::vector<fs::path> paths;
  for (const auto& entry : fs::recursive_directory_iterator(APPL_ROOT "/tests/scripts")) {
    const fs::path& path = entry.path();
    if (wanted && path.string().find(wanted) == std::string::npos) continue;
    if (path.extension() == ".appl" && std::count(path.begin(), path.end(), "parts") == 0)
      paths.push_back(path);
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

TEST_CASE("every script does what its comments say", "[scripts]") {
  const std::vector<fs::path> paths = all_scripts();
  REQUIRE(!paths.empty());
  for (const fs::path& path : paths) check_script(path, false);
}

TEST_CASE("and does the same with the collector firing at every chance", "[collecting]") {
  for (const fs::path& path : all_scripts()) check_script(path, true);
}

}  // namespace
}  // namespace appl::test
