#include <appl/render.hpp>
#include <random>

#include "tests/catch.hpp"
#include "tests/unit/support.hpp"

namespace appl::test {
namespace {

std::string version_1() { return read_file(APPL_ROOT "/tests/scripts/saving/version1.json"); }

std::string saved_by(Talk& talk) {
  REQUIRE(talk.say("SAVE 'out'").empty());
  return talk.files["out"];
}

std::string replaced(std::string text, const std::string& old, const std::string& fresh) {
  return text.replace(text.find(old), old.size(), fresh);
}

TEST_CASE("what is restored saves the same again, and draws the same") {
  Talk first({.collect_always = true});
  Talk second;
  first.files["in"] = version_1();
  REQUIRE(first.say("RESTORE 'in'").empty());
  second.files["in"] = saved_by(first);
  REQUIRE(second.say("RESTORE 'in'; RESTORE 'in'").empty());
  CHECK(saved_by(second) == saved_by(first));
  Image one{{320, 180}};
  Image other = one;
  draw(*first.engine.frame(), one);
  draw(*second.engine.frame(), other);
  CHECK(one.pixels == other.pixels);
}

TEST_CASE("effects, lettering and the camera are saved") {
  Talk first;
  Talk second;
  REQUIRE(first
              .say(R"(
    NEWCURVE P.a through [[0, 0], [1, 0], [1, 1], NONE, [-1, 0], [-1, 1]] WITH SMOOTHNESS 0,
      CORNER 0.2, ARROWHEAD 'both', HEADSIZE 2, LINECAP 'butt', DASH 0.1, DASHOFFSET 0.05, DEPTH 1
    NEWTEXT P.b as '' WITH MARKUP 'a <u>b</u> c', WRAPWIDTH 0.3, LINESPACING 2, LETTERSPACING 0.1
    NEWTEXT P.c as 'one two' at 0,-0.5 WITH FILL LINEARGRADIENT(['red', 'blue'], 0, [0.2, 0.4])
    NEWINSTANCE P.d from FIND(P.c, 'two') WITH BLUR 0.01, SHADOW 'red', BLEND 'add', MATTE P.b
    LET ZOOM of CAMERA be 1.5; MOVE CAMERA to 0.2,0)")
              .empty());
  second.files["in"] = saved_by(first);
  REQUIRE(second.say("RESTORE 'in'").empty());
  CHECK(second.say("TEXT of LAST of WORDS of P.c") == "two\n");
  CHECK(fingerprint(*second.engine.frame()) == fingerprint(*first.engine.frame()));
}

TEST_CASE("a restored raster is drawn, and can be painted") {
  Talk first;
  Talk second;
  first.say("USE raster\nNEWRASTER P.r across 4 by 4; PAINT P.r at 2,2; PAUSE for 1");
  second.files["in"] = saved_by(first);
  REQUIRE(second.say("RESTORE 'in'").empty());
  const std::uint64_t before = fingerprint(*second.engine.frame());
  CHECK(before == fingerprint(*first.engine.frame()));
  for (Talk* talk : {&first, &second}) talk->say("USE raster\nPAINT P.r at 3,3; PAUSE for 1");
  CHECK(fingerprint(*second.engine.frame()) == fingerprint(*first.engine.frame()));
  CHECK(fingerprint(*second.engine.frame()) != before);
}

TEST_CASE("a restored body goes on, and does not meet the one that it replaces") {
  Talk talk;
  talk.say(
      "USE physics\nGRAVITY 0,0; NEWCIRCLE P.a WITH BODY 'free', VELOCITY [1, 0]; PAUSE for 1s");
  CHECK(talk.say("SAVE 'f'; RESTORE 'f'; PAUSE for 1s; ROUND(100*POSITION of P.a)") ==
        "[200, 0]\n");
}

TEST_CASE("an EVERYFRAME during a picture is saved with its state, and other strands are named") {
  Talk first;
  Talk second;
  REQUIRE(first
              .say(R"(
    ticks = 0
    DEFINE PACE P.0
      steps = 0
      EVERYFRAME during P.0 DO
        GLOBAL ticks
        ALTER steps by 2; ALTER ticks by 1; X of P.0 = steps
      END
    END
    NEWPOINT P.a; PACE P.a; SCHEDULE MOVE P.a by 0,1 over 99; PAUSE for 3)")
              .empty());
  CHECK_THAT(first.say("SAVE 'out'"), ContainsSubstring("warning") && ContainsSubstring("MOVE"));
  second.files["in"] = first.files["out"];
  REQUIRE(second.say("RESTORE 'in'").empty());
  CHECK(second.say("PAUSE for 2; PRINT X of P.a, ticks") == "10 5\n");
}

TEST_CASE("RESTORE replaces the screen and what it names, and leaves other names") {
  Talk talk;
  talk.say("a = 1; NEWCIRCLE P.old; DEFINE F()\n RETURN 1\nEND\nSAVE 'f'");
  talk.say("a = 2; b = 3; NEWSTAR P.new; DEFINE F()\n RETURN 2\nEND");
  CHECK(talk.say("RESTORE 'f'; a, b, F(), SIZE of SCREEN, P.old IN SCREEN") ==
        "[1, 3, 1, 1, TRUE]\n");
}

TEST_CASE("long chains, cycles and odd numbers are kept") {
  Talk talk;
  talk.say(
      "A = [LOG(0)]; PUT A into A; CHAIN = [7]; FOR i = 1 to 50000 DO CHAIN = [CHAIN]\nSAVE 'f'; A "
      "= []; CHAIN = []");
  CHECK(talk.say("RESTORE 'f'; FOR i = 1 to 50000 DO CHAIN = CHAIN[1]\nA[2, 2, 1], CHAIN") ==
        "[-inf, [7]]\n");
}

TEST_CASE("a file that cannot be restored is refused, and changes nothing") {
  const std::string good = version_1();
  const auto [text, cause] = GENERATE_COPY(table<std::string, std::string>({
      {good.substr(0, good.size() / 2), "it is cut short at line"},
      {"", "it was not written by SAVE"},
      {R"({"name": "other"})", "it was not written by SAVE"},
      {std::string(100'000, '['), "it was not written by SAVE"},
      {replaced(good, R"("version":1)", R"("version":3)"), "a newer APPL wrote it"},
      {replaced(good, R"("tips":7.0)", R"("tips":1e9)"), "/shape/tips should be 10000 or less"},
      {replaced(good, R"("rate":30.0)", R"("rate":"fast")"), "/film/rate should be a number"},
      {replaced(good, "RETURN X of P.1", "RETURN XX of P.1"), "XX is not an attribute"},
  }));
  Talk talk;
  talk.say("third = 5; NEWCIRCLE P.mine");
  const std::string before = saved_by(talk);
  talk.files["bad"] = text;
  CHECK_THAT(talk.say("RESTORE 'bad'"),
             ContainsSubstring("cannot restore bad: ") && ContainsSubstring(cause));
  CHECK(saved_by(talk) == before);
  CHECK_THAT(talk.say("NEWCLOCK P.a"), ContainsSubstring("NEWCLOCK is not a command"));
}

TEST_CASE("no damage to a file's numbers gets past RESTORE to do harm") {
  const std::string good = version_1();
  std::mt19937 random(1);
  int refused = 0;
  constexpr int trials = 300;
  for (int trial = 0; trial < trials; ++trial) {
    std::string text = good;
    const std::size_t at =
        text.find(R"("object":)", random() % text.rfind(R"("object":)")) + std::size(R"("object")");
    text.replace(at, text.find('}', at) - at, std::to_string(random() % 40));
    Talk talk;
    talk.files["in"] = text;
    if (talk.say("RESTORE 'in'").find("cannot restore") != std::string::npos) ++refused;
    talk.say("PAUSE for 1; SAVE 'out'");
    talk.engine.frame();
  }
  CHECK((refused > 0 && refused < trials));
}

}  // namespace
}  // namespace appl::test
