#include "tests/crossing/cell.hpp"

#include <fstream>
#include <iterator>

namespace appl::test {
namespace {

/// Keeps saved data in memory.
struct SavingHost : RecordingHost {
  explicit SavingHost(std::string& own_saved) : saved(own_saved) {}
  std::string read_data(const std::string& name, const std::string& script) override {
    return name == "saved" ? saved : RecordingHost::read_data(name, script);
  }
  void write_data(const std::string& /*name*/, const std::string& /*script*/,
                  std::string_view content) override {
    saved = content;
  }
  std::string& saved;
};

/// Side by side, in the folder that CROSSING_FAULTS names.
void show_fault(const std::string& name, const Image& got, const Image& wanted) {
  const char* folder = std::getenv("CROSSING_FAULTS");
  if (!folder) return;
  std::ofstream file(fmt::format("{}/{}.ppm", folder, name));
  file << fmt::format("P6 {} {} 255\n", 2 * look_size.width, look_size.height);
  for (int at = 0; at < 2 * look_size.width * look_size.height; ++at) {
    const Image& image = at / look_size.width % 2 == 0 ? got : wanted;
    const std::uint32_t pixel =
        image.pixels[at / (2 * look_size.width) * look_size.width + at % look_size.width];
    for (const int shift : {16, 8, 0}) file.put(static_cast<char>(pixel >> shift));
  }
}

}  // namespace

std::vector<double> Cell::Film::numbers(std::size_t line) const {
  std::istringstream stream(lines.at(line));
  return {std::istream_iterator<double>(stream), {}};
}

Cell::Film Cell::perform_script(int rate, const std::string& script, const Options& options) {
  SavingHost host(saved_);
  Options own = options;
  own.rate = rate;
  Engine engine(host, own);
  Film film;
  auto status =
      engine.prepare({kind.file, script}) ? Engine::Status::OutOfFuel : Engine::Status::Error;
  while (status == Engine::Status::OutOfFuel || status == Engine::Status::FrameReady) {
    status = engine.step(100'000);
    if (status == Engine::Status::FrameReady && engine.frames_made() >= rate / 3 + first_kept)
      film.frames.push_back(engine.frame());
  }
  film.lines = host.lines;
  film.messages = host.warnings + engine.take_messages();
  return film;
}

Cell::Film Cell::attempt(int rate, const std::string& statements,
                         const std::vector<InputEvent>& input) {
  const char* more = statements.find("NEWWARP") == std::string::npos ? "" : "USE shapes\n";
  return perform_script(
      rate,
      fmt::format("{}{}{}\nPAUSE for {}\n{}\n", more, kind.head, kind.block, rate / 3, statements),
      {.input = input});
}

Cell::Film Cell::film(int rate, const std::string& statements,
                      const std::vector<InputEvent>& input) {
  Film made = attempt(rate, statements, input);
  if (!made.messages.empty()) throw std::runtime_error(made.messages);
  return made;
}

void Cell::expect(bool holds, const std::string& law) {
  if (!holds) faults.push_back(law);
}

void Cell::compare(int count, int allowed, const Image& got, const Image& wanted,
                   const std::string& law) {
  expect(count <= allowed, fmt::format("{} ({} pixels differ)", law, count));
  if (count > allowed) show_fault(kind.name + " " + law, got, wanted);
}

void Cell::expect_same(const Image& got, const Image& wanted, const std::string& law) {
  compare(count_changed(got, wanted), 0, got, wanted, law);
}

void Cell::expect_alike(const Image& got, const Image& wanted, const std::string& law, int leeway) {
  compare(count_unlike(got, wanted), leeway, got, wanted, law);
}

void Cell::expect_refusal(const std::string& statements, const std::string& cause) {
  const std::string messages = attempt(slow_rate, statements).messages;
  expect(messages.find("error: ") != std::string::npos && messages.find(cause) != std::string::npos,
         fmt::format("it is refused, since {}: {}", cause, messages));
}

}  // namespace appl::test
