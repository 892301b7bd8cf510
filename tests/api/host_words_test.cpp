#include "tests/api/support.hpp"

namespace appl::test {
namespace {

TEST_CASE_METHOD(Hosted, "the host's words have typed arguments, defaults and pairs") {
  std::string heard;
  int health = 7;
  *engine.command("SAY words at x,y = 1,2 for frames = 1s", [&](std::string_view words, Point place,
                                                                int frames) {
    heard += std::string(words) + std::to_string(static_cast<int>(10 * place.x + place.y)) + "/" +
             std::to_string(frames) + " ";
  });
  *engine.function(
      "SPAN(A, scale = NONE)", [](const std::vector<double>& all, std::optional<double> scale) {
        return std::vector{all.front() * scale.value_or(1), all.back() * scale.value_or(1)};
      });
  *engine.attribute(
      "HEALTH of P.0", [&](const Picture&) { return health; },
      [&](const Picture&, int value) { health = value; });
  *engine.state("P.1 ABOVE P.2", [](const Picture& a, const Picture& b) {
    return *a.get<double>("Y") > *b.get<double>("Y");
  });
  *engine.load(R"(NEWPT PT.a at 3,4; NEWPT PT.b
                  SAY 'a'; SAY 'b' for 5 at PT.a
                  ALTER HEALTH of PT.a by 2
                  PRINT SPAN([1, 2, 3]), SPAN([1, 2], 10), HEALTH of PT.a, PT.a ISABOVE PT.b, PT.a ISNOTABOVE PT.b)");
  CHECK(heard == "a12/24 b34/5 ");
  CHECK(printed == "[1, 3] [10, 20] 9 TRUE FALSE\n");
  CHECK(failure_of(engine.run("SAY 3")).message == "SAY: expected text, but this is the number 3");
  CHECK(failure_of(engine.run("SAY")).kind == Error::Kind::Check);
}

TEST_CASE_METHOD(Hosted, "a header that does not suit its lambda is refused") {
  CHECK_THAT(failure_of(engine.command("A b to c", [](int) {})).message,
             ContainsSubstring("has 2 parameters, but its lambda takes 1"));
  CHECK_THAT(failure_of(engine.function("A", [] { return 1; })).message,
             ContainsSubstring("has brackets"));
  CHECK_THAT(failure_of(engine.command("lower", [] {})).what(), ContainsSubstring("write LOWER"));
  CHECK(failure_of(engine.command("A b = NOWHERE(1)", [](int) {})).kind == Error::Kind::Check);
  CHECK(!engine.run("A"));
}

TEST_CASE_METHOD(Hosted, "they join families") {
  *engine.command("HIDE STAR.0", [&](const Picture&) { printed += "host\n"; });
  *engine.load(
      "DEFINETYPE BALL.0\nNEWCIRCLE BALL.0\nEND\nNEWSTAR P.s; NEWCIRCLE P.c; NEWBALL P.b\nHIDE "
      "P.s; HIDE P.c");
  *engine.command("HIDE BALL.0", [&](const Picture&) { printed += "ball\n"; });
  *engine.load(
      "DEFINE HIDE STAR.0\nPRINT 'script'\nINHERITED HIDE STAR.0\nEND\nHIDE P.s; HIDE P.b\nPRINT "
      "P.s ISHIDDEN, P.c ISHIDDEN");
  CHECK(printed == "host\nscript\nhost\nball\nFALSE TRUE\n");
}

TEST_CASE_METHOD(Hosted, "script calls host calls script") {
  *engine.function("VIA(n)", [&](int n) { return *engine.call<int>("FACTORIAL", n); });
  *engine.command("NUDGE P.0", [&](const Picture& picture) {
    *engine.run("MOVE $1 by 1,0; MOVE $1 by 0,2 over 2", picture);
    *engine.load("loaded = X of PT.a");
  });
  *engine.load(
      "DEFINE FACTORIAL(n)\nRETURN IF n = 0 THEN 1 ELSE n*VIA(n - 1)\nEND\nNEWPT PT.a; NUDGE PT.a");
  CHECK(number("loaded") == 1);
  CHECK(*engine.call<int>("FACTORIAL", 10) == 3'628'800);
  advance(2);
  CHECK(*engine.evaluate<Point>("PT.a") == Point{1, 2});
}

TEST_CASE_METHOD(Hosted, "what a callback throws is an error in the script") {
  *engine.command("BREAKDOWN", [] { throw std::out_of_range("no such level"); });
  *engine.command("ODD", [] { throw 3; });
  *engine.command("RELAY", [&] { *engine.call("FAULTY"); });
  *engine.command("STEPON", [&] { *engine.advance(); });
  *engine.load("DEFINE FAULTY\nx = 1/0\nEND\nTRY\nBREAKDOWN\nELSE\nPRINT LASTERROR\nEND", "a.appl");
  CHECK(printed == "BREAKDOWN: no such level\n");
  const Error odd = failure_of(engine.load("x = 1\nODD", "b.appl"));
  CHECK(std::tie(odd.message, odd.file, odd.line) ==
        std::tuple("ODD: the host threw an exception", "b.appl", 2));
  const Error relayed = failure_of(engine.run("RELAY"));
  CHECK(std::tie(relayed.message, relayed.file, relayed.line) ==
        std::tuple("division by zero", "a.appl", 2));
  CHECK_THAT(failure_of(engine.run("STEPON")).message,
             ContainsSubstring("a callback cannot advance"));
}

}  // namespace
}  // namespace appl::test
