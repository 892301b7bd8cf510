
#include <appl/space.hpp>

#include "tests/catch.hpp"
#include "tests/unit/support.hpp"

namespace appl::test {
namespace {

using Status = Engine::Status;

TEST_CASE("an endless loop gives control back when its fuel is spent") {
  Host host;
  Engine engine(host, {});
  REQUIRE(engine.prepare({"test.appl", "WHILE TRUE DO n = 1"}));
  CHECK(engine.step(1000) == Status::OutOfFuel);
  CHECK(engine.step(1000) == Status::OutOfFuel);
}

TEST_CASE("an interrupt stops code that cannot be put aside, and TRY does not catch it") {
  struct : Host {
    bool interrupted() override { return true; }
  } host;
  Engine engine(host, {});
  REQUIRE(engine.prepare(
      {"test.appl",
       "DEFINE SPIN(n)\n WHILE TRUE DO n = 1\nEND\nTRY\n A = SORTED([1], SPIN)\nEND"}));
  CHECK(engine.step(1000) == Status::Error);
  CHECK_THAT(engine.take_messages(),
             ContainsSubstring("test.appl:2:") && ContainsSubstring("interrupted"));
}

TEST_CASE("garbage never counts against the memory limit, and what is kept does") {
  const Options small{.limits = {.memory = 8 << 20}};
  CHECK(perform("NOCONTEXT\nFOR i = 1 to 200000 DO\n NEWPIX P.a\n NEWPIX P.b as [P.a]\n PUT P.b "
                "into P.a\nEND",
                small)
            .succeeded);
  CHECK(perform("FOR i = 1 to 200000 DO\n NEWCIRCLE P.a\n DELETE P.a\nEND", small).succeeded);
  CHECK(perform("DEFINE CHURN(n)\n FOR i = 1 to 5000 DO A = RANGE(1, 1000)\n RETURN n\nEND\nA = "
                "SORTED([1], CHURN)",
                small)
            .succeeded);
  CHECK_THAT(perform("WHILE TRUE DO NEWCIRCLE P.a", small).messages, ContainsSubstring("memory"));
  CHECK_THAT(perform("A = RANGE(1, 1e12)", small).messages, ContainsSubstring("memory"));
}

TEST_CASE("a counter that is redrawn in every frame leaves nothing behind") {
  const Outcome outcome =
      perform("FOR n = 1 to 10000 DO\n NEWTEXT P.count as n\n PAUSE for 1\n DELETE P.count\nEND",
              {.limits = {.memory = 8 << 20}});
  REQUIRE(outcome.frames.size() == 10000);
  CHECK(outcome.frames.back()->nodes.size() == 1);
}

TEST_CASE("a surface is made again only when a name that it reads has changed") {
  Host host;
  Engine engine(host, {});
  REQUIRE(engine.prepare({"test.appl", R"(USE space; NEWSPACE P.world; SETCONTEXT P.world; rise = 0
    NEWSURFACE P.ramp as @(x, y) rise*x WITH SIDES 200, FILL @(x, y, z) RGB(rise, 0, 0)
    ROTATE P.ramp by 1 around 1,0,0 over 2; ORBIT P.world by 1 over 1; rise = 1; PAUSE for 1)"}));
  std::vector<std::shared_ptr<const Mesh>> meshes;
  while (engine.step(1e9) == Status::FrameReady)
    meshes.push_back(engine.frame()->nodes.at(0).space->props.at(0).mesh);
  REQUIRE(meshes.size() == 4);
  CHECK(meshes[2] == meshes[0]);
  CHECK(meshes[3]->extent.high.z == 1);
}

TEST_CASE("a frame keeps its ids, shares unchanged paths, and is not changed afterwards") {
  const Outcome outcome = perform("NEWSTAR P.star\nMOVE P.star to 1,0 over 2 using LINEAR");
  const Node& first = outcome.frames.at(0)->nodes.at(0);
  const Node& second = outcome.frames.at(1)->nodes.at(0);
  CHECK(first.id == second.id);
  CHECK(first.path == second.path);
  CHECK(first.transform.dx == 0.5);
  CHECK(second.transform.dx == 1);
}

TEST_CASE("live input is waited for, and its record replays the same") {
  const Script script{"test.appl",
                      "NEWPT PT.a at STYLUS\nWAITUNTIL BUTTON 1\nPRINT X of PT.a, MOVIETIME"};
  RecordingHost host;
  Engine engine(host, {.live_input = true});
  REQUIRE(engine.prepare(script));
  REQUIRE(engine.step(1000) == Status::NeedsInput);
  std::string record =
      "appl-input 1\n" + to_record_line(engine.feed({.value = 1, .place = {0.25, 0}})) + "\n";
  for (int frame = 0; frame < 3; ++frame) REQUIRE(engine.step(1000) == Status::FrameReady);
  record +=
      to_record_line(engine.feed({.device = InputEvent::Device::Button, .name = "1", .value = 1}));
  CHECK(engine.step(1000) == Status::Done);
  CHECK(host.lines == std::vector<std::string>{"0.25 4"});
  CHECK(perform(script, {.input = parse_input_record("test.input", record)}).lines == host.lines);
}

TEST_CASE("a bad input record is refused at its place") {
  CHECK_THROWS_WITH(parse_input_record("a.input", "1 stylus off"),
                    ContainsSubstring("not an input record"));
  CHECK_THROWS_WITH(parse_input_record("a.input", "appl-input 2"), ContainsSubstring("version"));
  CHECK_THROWS_WITH(parse_input_record("a.input", "appl-input 1\n1 stylus down 0,5 1"),
                    ContainsSubstring("a.input:2:15:"));
  CHECK_THROWS_WITH(parse_input_record("a.input", "appl-input 1\n5 stylus off\n4 stylus off"),
                    ContainsSubstring("a.input:3:1:"));
}

TEST_CASE("a plain host grants no files") {
  Host host;
  Engine engine(host, {});
  CHECK_FALSE(engine.prepare({"test.appl", "USE 'other.appl'"}));
  CHECK_THAT(engine.take_messages(), ContainsSubstring("lets no script read other.appl"));
}

}  // namespace
}  // namespace appl::test
