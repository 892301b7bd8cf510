#include "tests/api/support.hpp"
#include "tests/catch.hpp"

namespace appl::test {
namespace {

struct OnExit {
  std::function<void()> action;
  ~OnExit() { action(); }
};

TEST_CASE_METHOD(Hosted, "a process pauses, waits and calls script processes, on the same agenda") {
  bool open = false;
  std::vector<double> times;
  *engine.process("ERRAND P.0 for frames",
                  [&](Process& process, const Picture& picture, double frames) {
                    process.pause(frames);
                    times.push_back(number("MOVIETIME"));
                    process.wait_until([&] { return open; });
                    times.push_back(number("MOVIETIME"));
                    process.run("MOVE $1 to 1,0 over 4", picture);
                    times.push_back(number("MOVIETIME"));
                  });
  *engine.command("OPEN", [&] { open = true; });
  *engine.load("NEWPT PT.a; SCHEDULE OPEN after 5; ERRAND PT.a for 2; PRINT MOVIETIME, X of PT.a");
  advance(12);
  CHECK(times == std::vector<double>{3, 6, 10});
  CHECK(printed == "10 1\n");
}

TEST_CASE_METHOD(Hosted, "a process begins as soon as it is run") {
  *engine.process("GREET n", [&](Process& process, int n) {
    printed += "hello ";
    if (n < 0) throw std::runtime_error("rude");
    process.pause(n);
  });
  *engine.run("GREET 0; TRY\nGREET -1\nELSE\nPRINT LASTERROR\nEND\nGREET 1; PRINT 'later'");
  CHECK(printed == "hello hello GREET: rude\nhello ");
  CHECK(failure_of(engine.run("GREET -1")).message == "GREET: rude");
}

TEST_CASE_METHOD(Hosted, "statements that run side by side have their own loop names") {
  for (const int first : {1, 11})
    *engine.run("FOR i = $1 to $1 + 1 DO\nPAUSE for 1\nPRINT i\nEND", first);
  advance(3);
  CHECK(printed == "1\n11\n2\n12\n");
}

TEST_CASE_METHOD(Hosted, "fractions of a frame do not drift through processes") {
  *engine.process("BEAT", [](Process& process) { process.pause(1.4); });
  *engine.load("FOR i = 1 to 10 DO BEAT\nPRINT MOVIETIME");
  advance(20);
  CHECK(printed == "15\n");
}

TEST_CASE("a process that is ended runs its destructors, which may use the engine") {
  std::vector<int> ended;
  auto hosted = std::make_unique<Hosted>();
  Engine& engine = hosted->engine;
  *engine.process("HOLD n", [&](Process& process, int n) {
    const OnExit note{[&] {
      process.pause();
      ended.push_back(*engine.evaluate<int>("$1*2", n));
    }};
    if (n == 4) process.run("DEACTIVATE FIRST HOLD");
    process.wait_until([] { return false; });
  });
  *engine.command("COUNT", [&] { hosted->printed += std::to_string(ended.size()); });
  *engine.load("job = SCHEDULE HOLD 1; PAUSE for 1; DEACTIVATE job; COUNT");
  hosted->advance(2);
  CHECK(hosted->printed == "1");

  const Job job = *engine.call<Job>("HOLD", 2);
  hosted->advance(1);
  job.stop();
  CHECK(ended == std::vector{2, 4});
  *engine.run("SCHEDULE HOLD 4");
  *engine.run("HOLD 3");
  hosted->advance(1);
  *engine.run("HOLD 5");
  hosted.reset();
  CHECK_THAT(ended, Catch::Matchers::UnorderedEquals(std::vector{2, 4, 6, 8, 10}));
  CHECK(job.is_done());
}

TEST_CASE_METHOD(Hosted, "errors pass both ways through a process") {
  *engine.process("GUARD n", [&](Process& process, int n) {
    try {
      process.run("PAUSE for $1; ERROR $1", n);
    } catch (const Error& error) {
      process.pause(3 - n);
      printed += error.message;
      if (n == 1) throw;
    }
    throw std::runtime_error("tired");
  });
  *engine.load(
      "FOR n = 1 to 2 DO SCHEDULE DO\nTRY\nGUARD n\nELSE\nPRINT '', LASTERROR\nEND\nEND\nPAUSE for "
      "9\nGUARD 2",
      "a.appl");
  advance(12);
  CHECK(printed == "12 1\n GUARD: tired\n");
  const Error error = failure_of(engine.advance());
  CHECK(std::tie(error.message, error.file, error.line) == std::tuple("GUARD: tired", "a.appl", 9));
  advance(1);
}

TEST_CASE_METHOD(Hosted, "a process may call script that needs more stack than it has") {
  *engine.function("DOWN(n)",
                   [&](int n) { return n == 0 ? 0 : 1 + *engine.call<int>("DOWN", n - 1); });
  *engine.process("DIVE", [&](Process& /*process*/) {
    printed = std::to_string(*engine.call<int>("DOWN", 400));
  });
  *engine.run("DIVE");
  advance(1);
  CHECK(printed == "400");
}

TEST_CASE_METHOD(Hosted, "a process cannot start where time cannot pass") {
  *engine.process("NAP", [](Process& process) { process.pause(); });
  *engine.load("EVERYFRAME DO NAP");
  CHECK_THAT(failure_of(engine.advance()).message, ContainsSubstring("NAP takes time"));
}

}  // namespace
}  // namespace appl::test
