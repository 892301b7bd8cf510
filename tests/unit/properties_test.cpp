// What must hold of every program, tried on generated ones. fast_paths_test.cpp has one more.
#include <fmt/format.h>

#include <appl/export.hpp>

#include "tests/catch.hpp"
#include "tests/fuzz/programs.hpp"
#include "tests/unit/support.hpp"

namespace appl::test {
namespace {

std::string program_from(unsigned seed) {
  const std::string bytes = random_bytes(seed, 500);
  Choices choices(bytes);
  return generate_program(choices) + "PAUSE for 2\n";
}

std::vector<std::uint64_t> fingerprints(const Outcome& outcome) {
  std::vector<std::uint64_t> all;
  for (const auto& frame : outcome.frames) all.push_back(fingerprint(*frame));
  return all;
}

TEST_CASE("a script gives the same wherever it runs out of fuel") {
  RecordingHost host;
  Engine engine(host);
  REQUIRE(engine.prepare({"test.appl", R"(
    SUMS = [0, 0]; text = ''; odd = FALSE
    FOR k = 1 to 100 DO
      SUMS = SUMS + [1, k]
      text = IF odd THEN text + 'a' ELSE 'bc' + text
      odd = NOT odd AND text <> ''
    END
    PRINT SUMS, SIZE of text)"}));
  const int fuel = GENERATE(range(1, 12));
  while (engine.step(fuel) == Engine::Status::OutOfFuel) {
  }
  CHECK(host.lines == std::vector<std::string>{"[100, 5050] 150"});
}

TEST_CASE("optimised bytecode does what unoptimised does") {
  const std::string program = program_from(GENERATE(range(0U, 100U)));
  INFO(program);
  const Outcome optimised = perform(program);
  const Outcome plain = perform(program, {.unoptimised = true});
  CHECK(optimised.lines == plain.lines);
  CHECK(optimised.messages == plain.messages);
  CHECK(fingerprints(optimised) == fingerprints(plain));
}

TEST_CASE("seeking to a frame gives what playing up to it does") {
  const unsigned seed = GENERATE(range(100U, 150U));
  const std::string program = program_from(seed);
  INFO(program);
  const Outcome played = perform(program);
  if (played.frames.empty()) return;
  const Frame& wanted = *played.frames[seed % played.frames.size()];

  RecordingHost host;
  Engine engine(host);
  engine.prepare({"test.appl", program});
  while (engine.frames_made() < wanted.number) REQUIRE(engine.step(5000) != Engine::Status::Error);
  CHECK(fingerprint(*engine.frame()) == fingerprint(wanted));
}

TEST_CASE("saving and then restoring changes nothing") {
  const std::string program = program_from(GENERATE(range(200U, 250U)));
  INFO(program);
  Talk first;
  first.say(program);
  first.say("DEACTIVATE ALL; SAVE 'out'");
  Talk second;
  second.files["in"] = first.files["out"];
  CHECK_THAT(second.say("RESTORE 'in'; SAVE 'out'"), !ContainsSubstring("error"));
  // An action is restored without those of its captures that it never reads.
  if (first.files["out"].find("an action") == std::string::npos)
    CHECK(second.files["out"] == first.files["out"]);
  // LETs may ask for the time or for chance, neither of which is saved.
  const std::string question = "SEED 1; GO for 1; PRINT a, b, c, A, B, WORK(1, 2), X of P.pair";
  const auto first_line = [](const std::string& text) { return text.substr(0, text.find('\n')); };
  const std::string answer = first_line(first.say(question));
  if (answer.find("error") != std::string::npos) return;
  CHECK(first_line(second.say(question)) == answer);
  CHECK(fingerprint(*second.engine.frame()) == fingerprint(*first.engine.frame()));
}

TEST_CASE("the number of threads changes no byte of a film") {
  const std::string program = program_from(GENERATE(range(300U, 315U)));
  INFO(program);
  const Outcome outcome = perform(program, {.size = CanvasSize{160, 90}});
  if (outcome.frames.empty()) return;
  const ScratchFolder folder;
  const auto film = [&](int threads) {
    const std::string pattern = fmt::format("{}/{}-%d.png", folder.path, threads);
    FilmWriter writer({.path = pattern, .format = FilmFormat::Png, .threads = threads});
    for (const auto& frame : outcome.frames) writer.add(frame);
    writer.finish();
    std::string bytes;
    for (const auto& frame : outcome.frames)
      bytes += read_file(fmt::format("{}/{}-{}.png", folder.path, threads, frame->number));
    return bytes;
  };
  CHECK(static_cast<bool>(film(1) == film(4)));
}

TEST_CASE("most generated programs run to their ends, and make frames") {
  int films = 0;
  for (unsigned seed = 0; seed < 20; ++seed) {
    const Outcome outcome = perform(program_from(seed));
    if (outcome.succeeded && outcome.frames.size() > 2) ++films;
  }
  CHECK(films >= 14);
}

}  // namespace
}  // namespace appl::test
