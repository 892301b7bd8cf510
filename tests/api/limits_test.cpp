#include <appl/file_host.hpp>
#include <filesystem>
#include <thread>

#include "tests/api/support.hpp"

namespace appl::test {
namespace {

namespace fs = std::filesystem;

void check_usable(Engine& engine) {
  *engine.run("A = []; FOREACH P.0 in SCREEN DO DELETE P.0");
  *engine.run("DEACTIVATE ALL");
  *engine.load("NEWCIRCLE P.fresh; MOVE P.fresh to 1,0 over 2");
  for (int frame = 0; frame < 3; ++frame) *engine.advance();
  CHECK(engine.has_ended());
  CHECK(*engine.evaluate<double>("X of P.fresh") == 1);
}

TEST_CASE("each limit stops a script, even inside TRY, and leaves the engine usable") {
  const auto [script, cause] = GENERATE(table<std::string, std::string>({
      {"WHILE TRUE DO x = 1", "fuel"},
      {"WHILE TRUE DO SWALLOW", "fuel"},
      {"A = [SPIN()]", "fuel"},
      {"ORDER [1, 2] by @(n) SPIN()", "fuel"},
      {"RELAY; PAUSE for 1", "4 MiB of memory"},
      {"BUSY", "fuel"},
      {"A = []; WHILE TRUE DO PUT RANGE(1, 999) into A", "4 MiB of memory"},
      {"WHILE TRUE DO NEWCIRCLE P.a", "4 MiB of memory"},
      {"WHILE TRUE DO SCHEDULE PAUSE for 9", "more than 50 strands"},
      {"DEEP", "nested more than 60 deep"},
      {"x = ECHO()", "nested more than 20 deep"},
  }));
  const bool later = GENERATE(false, true);
  INFO(script << later);
  Engine engine(
      {.limits = {.fuel = 200'000, .memory = 4 << 20, .strands = 50, .depth = 60, .nesting = 20}});
  *engine.function("ECHO()", [&] { return *engine.call("ECHO"); });
  *engine.command("SWALLOW", [&] { engine.call("SPIN"); });
  *engine.process("BUSY", [](Process& process) {
    while (true) process.pause(0);
  });
  *engine.load(
      "DEFINE SPIN()\nWHILE TRUE DO x = 1\nEND\nDEFINE DEEP\nDEEP\nEND\nDEFINE RELAY\nSCHEDULE "
      "RELAY\nEND");
  Result<> result = engine.load((later ? "PAUSE for 1\nTRY\n" : "TRY\n") + script + "\nEND");
  for (int frame = 0; frame < 3 && result; ++frame) result = engine.advance();
  CHECK(failure_of(result).kind == Error::Kind::Limit);
  CHECK_THAT(result.error().message, ContainsSubstring(cause));
  check_usable(engine);
}

TEST_CASE("garbage that is made only inside the host's calls is collected") {
  Engine engine({.limits = {.memory = 4 << 20}});
  for (int call = 0; call < 2000; ++call) REQUIRE(engine.evaluate("SIZE of (RANGE(1, 999) + 1)"));
}

TEST_CASE("a host without text refuses it at its line, and goes on") {
  Engine engine;
  CHECK(failure_of(engine.load("\nNEWTEXT P.t as 'a'")).line == 2);
  CHECK(engine.advance());
}

TEST_CASE("fuel is given afresh to each call") {
  Engine engine({.limits = {.fuel = 1200}});
  *engine.load("EVERYFRAME DO FOR i = 1 to 1000 DO x = i");
  for (int frame = 0; frame < 5; ++frame) CHECK(engine.advance());
  CHECK(!engine.run("FOR i = 1 to 1300 DO x = i"));
}

TEST_CASE("another thread can interrupt, and learns where the script was") {
  const std::string script =
      GENERATE("\nSTARTED; WHILE TRUE DO x = 1", "PAUSE for 1\nSTARTED; WHILE TRUE DO x = 1");
  Engine engine({.limits = {.fuel = std::numeric_limits<std::int64_t>::max()}});
  std::jthread watchdog;
  *engine.command("STARTED", [&] { watchdog = std::jthread([&] { engine.interrupt(); }); });
  Result<> result = engine.load(script);
  while (result) result = engine.advance();
  CHECK(result.error().kind == Error::Kind::Interrupted);
  CHECK(result.error().line == 2);
  check_usable(engine);
}

TEST_CASE("a script reaches only the folders that it is granted") {
  std::string pattern = (fs::temp_directory_path() / "appl-test-XXXXXX").string();
  const fs::path root = mkdtemp(pattern.data());
  write_file(root / "in/part.appl", "x = 1");
  write_file(root / "inner/secret.appl", "x = 2");
  fs::create_directory_symlink(root / "inner", root / "in/link");
  const std::string script = root / "in/main.appl";

  Engine plain;
  for (const char* text : {"USE 'part.appl'", "SAVE 'a.json'", "RESTORE 'part.appl'"})
    CHECK_THAT(failure_of(plain.load(text, script)).message,
               ContainsSubstring("this host lets no script"));
  CHECK(plain.load("USE palette"));

  FileHost host({.read = {root / "in"}, .write = {root / "in/saves"}});
  Engine engine(host);
  CHECK(engine.load("USE 'part.appl'; SAVE 'saves/a.json'; RESTORE 'saves/a.json'", script));
  for (const char* text :
       {"USE '../inner/secret.appl'", "USE 'link/secret.appl'", "USE 'link/../inner/secret.appl'",
        "SAVE 'a.json'", "SAVE 'saves/../a.json'", "SAVE 'saves/new/../../a.json'"})
    CHECK_THAT(failure_of(engine.load(text, script)).message,
               ContainsSubstring("this host lets no script"));
  fs::remove_all(root);
}

}  // namespace
}  // namespace appl::test
