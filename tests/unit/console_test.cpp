#include <appl/console.hpp>

#include "tests/catch.hpp"
#include "tests/unit/support.hpp"

namespace appl::test {
namespace {

using Pieces = std::vector<std::string_view>;

TEST_CASE("a text is cut where a statement ends, mistakes or not") {
  CHECK(Console::first_statements("a = 1; b = 2\nc = 3\n") == Pieces{"a = 1; ", "b = 2\n"});
  for (const std::string whole :
       {"// Note.\nDEFINE A\n  x == 1\n  if x THEN\n  END\nEND\n", "NEWPT PT.a\n\n  at 1,2\n",
        "PRINT 'two\nlines'\n", "x = 1 +\n  2\n", "IF a\n  THEN PRINT ')'\n", "END\n",
        "x = (1]\n"}) {
    INFO(whole);
    CHECK(Console::first_statements(whole + "next = 1\n") == Pieces{whole});
  }
  for (const char* open :
       {"DEFINE A\n", "x = [1,\n", "PRINT \"a {1 +\n", "MOVE P.a to\n", "// Only a note.\n"})
    CHECK(!Console::first_statements(open));
}

TEST_CASE("a text with a mistake leaves no word, type or name behind") {
  Talk talk;
  CHECK_THAT(talk.say("DEFINETYPE BALL.0\n NEWCIRCLE BALL.0\nEND\nfresh = 1\nUSE palette\nWRONG"),
             ContainsSubstring("WRONG is not a command"));
  CHECK_THAT(talk.say("NEWBALL P.a"), ContainsSubstring("NEWBALL is not a command"));
  CHECK_THAT(talk.say("fresh"), ContainsSubstring("nothing is named fresh"));
  CHECK(talk.say("USE palette\nSIZE of PALETTE(2)") == "2\n");
}

TEST_CASE("a conversation keeps its context, and lets a definition wait for a name") {
  Talk talk({.collect_always = true});
  CHECK_THAT(talk.say("DEFINE TWICE()\n RETURN 2*later\nEND"),
             ContainsSubstring("warning: nothing is named later"));
  talk.say("later = 4; NEWGROUP P.group; SETCONTEXT P.group");
  talk.say("NEWCIRCLE P.a");
  CHECK(talk.say("TWICE(), SIZE of P.group") == "[8, 1]\n");
  talk.say("SCHEDULE DO; later = 5; END");
  CHECK(talk.say("GO; later") == "5\n");
}

TEST_CASE("the console is usable after any failure") {
  const std::string failing =
      GENERATE("DEFINE DEEP\n DEEP\nEND\nDEEP", "A = []; WHILE TRUE DO PUT RANGE(1, 9999) into A",
               "EVERYFRAME DO ERROR\nPAUSE for 2", "NEWPT PT.a; LET X of PT.a be 1/0; PAUSE for 1",
               "TOGETHER\n PAUSE for 9\n DO; PAUSE for 1; ERROR; END\nEND", "SUSPEND SELF",
               "WAITUNTIL 1/0 = 1", "NEWPT PT.a at ...");
  INFO(failing);
  Talk talk({.limits = {.memory = 8 << 20}});
  CHECK_THAT(talk.say(failing), ContainsSubstring("error: "));
  talk.say("CONTINUE for 1");
  talk.say("A = []");
  talk.say("DEACTIVATE ALL; FOREACH P.0 in SCREEN DO DELETE P.0");
  CHECK(talk.say("GO; PAUSE for 2; MOVIETIME") == "3\n");
}

TEST_CASE("looking at the screen between frames changes no later frame") {
  const std::string start = "NEWPT PT.a; LET X of PT.a be RANDOM()";
  const std::string rest = "PAUSE for 1; PRINT RANDOM()";
  Talk talk;
  talk.say(start);
  CHECK(talk.say(rest) == perform(start + "\n" + rest).lines.at(0) + "\n");
}

TEST_CASE("a picture is found by its place, and named by the way to it") {
  Talk talk;
  talk.say(
      "DEFINETYPE PIN.0\n NEWGROUP PIN.0 at 1,0; SETCONTEXT PIN.0; NEWSTAR PART.HEAD\nEND\n"
      "NEWPIX P.pins; SETCONTEXT P.pins; NEWPIN P.last; NEWPT P.last at 0.5,0; NEWLINE P.last from "
      "0.5,0 to 0,0");
  const auto name_at = [&](Point place) {
    return talk.console.name_of(picture_at(*talk.engine.frame(), place, 0.02));
  };
  CHECK(name_at({1, 0}) == "HEAD of P.pins[1]");
  CHECK(name_at({0.49, 0}) == "P.pins[2]");
  CHECK(name_at({0.2, 0.01}) == "P.last");
  CHECK(name_at({0.2, 0.1}).empty());
}

TEST_CASE("every word has help, whose example is sound") {
  Talk talk;
  for (const auto& [word, starts_statement, follows] : talk.console.spellings()) {
    INFO(word);
    const std::string help = talk.console.help(word);
    CHECK((help.find("\n  ") != std::string::npos ||
           help.find("is a connective") != std::string::npos));
    CHECK(!(help.starts_with("  ") || help.starts_with("The nearest")));  // Those are searches.
    const std::size_t example = help.find("\n\n    ");
    if (example == std::string::npos) continue;
    RecordingHost host;
    Engine engine(host, {});
    engine.prepare({"help", help.substr(example)});
    CHECK(engine.take_messages().empty());
  }
}

}  // namespace
}  // namespace appl::test
