#include <appl/visitor.hpp>
#include <thread>

#include "tests/api/support.hpp"

namespace appl::test {
namespace {

TEST_CASE_METHOD(Hosted, "advancing until the script ends gives its film") {
  *engine.load("NEWCIRCLE P.a; MOVE P.a to 4,0 over 4 using LINEAR");
  std::vector<double> places;
  while (engine.advance() && !engine.has_ended())
    places.push_back(engine.frame()->nodes.at(0).transform.dx);
  CHECK(places == std::vector<double>{1, 2, 3, 4});
}

TEST_CASE_METHOD(Hosted,
                 "strands go on after the script, and what the host starts loses no frame") {
  *engine.load("n = 0; NEWCIRCLE P.a; EVERYFRAME DO n = n + 1");
  advance(3);
  const Job job = *engine.run("MOVE P.a to $1 over $2 using LINEAR", Point{2, 0}, 2);
  advance(1);
  CHECK(engine.frame()->nodes.at(0).transform.dx == 1);
  CHECK(engine.frame()->number == 4);
  advance(1);
  CHECK(!job.is_done());
  advance(1);
  CHECK(job.is_done());
  CHECK(number("n") == 6);
}

TEST_CASE_METHOD(Hosted, "values of every kind go in and come out") {
  const std::map<std::string, std::vector<int>> table{{"a", {1, 2}}, {"b", {}}};
  *engine.set("name", "it's {x}\nPRINT 1");
  *engine.set("lit", true);
  *engine.set("tint", Colour{1, 0.5, 0});
  *engine.set("TABLE", table);
  *engine.set("odd", std::bit_cast<double>(0xFFFC'0000'0000'1234));
  *engine.load("PRINT lit, tint, TABLE, odd; LET double be 2*SIZE of name; nothing = NONE");
  CHECK(printed == "TRUE #ff8000 [a: [1, 2], b: []] nan\n");
  CHECK(*engine.get<int>("double") == 32);
  CHECK(*engine.get<std::map<std::string, std::vector<int>>>("TABLE") == table);
  CHECK(!*engine.get<std::optional<double>>("nothing"));
  CHECK(*engine.evaluate<Colour>("'red'") == Colour{1, 0, 0});
  CHECK(*engine.get<int>("MOVIETIME") == 1);

  CHECK(failure_of(engine.get<double>("name")).message == "expected a number, but this is text");
  CHECK_THAT(failure_of(engine.evaluate<std::uint8_t>("256")).message,
             ContainsSubstring("whole number in range"));
  CHECK(failure_of(engine.get("missing")).message == "nothing is named missing");
  CHECK_THAT(failure_of(engine.set("P.a", 1)).message,
             ContainsSubstring("can only name a picture"));
  CHECK_THAT(failure_of(engine.set("a = 1", 1)).message, ContainsSubstring("is not a name"));
  *engine.run("A = []; PUT A into A");
  CHECK_THAT(failure_of(engine.get("A")).message, ContainsSubstring("holds itself"));
}

TEST_CASE_METHOD(Hosted, "a handle keeps its picture, and reaches its attributes") {
  *engine.load("NEWATTRIBUTE MASS as 2\nNEWPIX P.all; NEWSTAR P.a at 1,2; PUT P.a into P.all");
  const Picture star = engine.get<std::vector<Picture>>("P.all")->at(0);
  CHECK(engine.frame()->nodes.at(0).picture() == star.number());
  *engine.run("DELETE P.a; P.a = NONE; P.all = NONE");
  *star.set("MASS", 5);
  *star.set("POSITION", Point{3, 4});
  CHECK(*star.get<double>("MASS") + *star.get<double>("R") == 10);
  CHECK(failure_of(star.get("X of SCREEN + X")).message == "X of SCREEN + X is not an attribute");
  CHECK_THAT(failure_of(star.set("AREA", 1)).message,
             ContainsSubstring("can be read, but not set"));

  Picture orphan;
  {
    Engine other;
    CHECK(failure_of(other.set("P.a", star)).message == "this handle belongs to another engine");
    orphan = *other.get<Picture>("SCREEN");
  }
  CHECK(failure_of(orphan.get("X")).message == "this handle's engine has been destroyed");
}

TEST_CASE_METHOD(Hosted, "call fills in a header's connectives") {
  *engine.load(R"(DEFINE AREAOF(w, h = 2)
                    RETURN w*h
                  END
                  DEFINE PLACE P.0 at x,y over frames = 0
                    MOVE P.0 to x,y over frames
                  END
                  NEWPT PT.a; @twice = @(x) 2*x)");
  const Picture point = *engine.get<Picture>("PT.a");
  CHECK(*engine.call<int>("AREAOF", 3) + *engine.call<int>("AREAOF", 3, 4) == 18);
  CHECK(*engine.call<int>("MAX", 1, 5, 2) == 5);
  CHECK(engine.call<Job>("PLACE", point, 1, 2)->is_done());
  CHECK(!engine.call<Job>("PLACE", point, Point{3, 4}, 2)->is_done());
  advance(2);
  CHECK(*point.get<Point>("POSITION") == Point{3, 4});
  *engine.call("MOVE", point, Point{5, 6});
  CHECK(*point.get<Point>("POSITION") == Point{5, 6});
  CHECK(*engine.evaluate<int>("$1($2)", *engine.get("@twice"), 21) == 42);
  CHECK(failure_of(engine.call("AREAOF", 1, 2, 3)).message ==
        "no form of AREAOF takes 3 arguments");
  CHECK(failure_of(engine.call("PRINT 1;")).message == "PRINT 1; is not a command or a function");
}

TEST_CASE_METHOD(Hosted, "an error is a value with its place, and costs only its own strand") {
  const Error mistake = failure_of(engine.load("x = 1\nMOVEE P.a", "bad.appl"));
  CHECK(std::tie(mistake.kind, mistake.file, mistake.line, mistake.column, mistake.help) ==
        std::tuple(Error::Kind::Check, "bad.appl", 2, 1, "did you mean MOVE?"));
  CHECK(!engine.get("x"));

  *engine.load(
      "n = 0\nEVERYFRAME DO n = n + 1\nSCHEDULE ERROR 'late' after 1\nNEWPT PT.a\nLET X of PT.a be "
      "1/(3 - n)",
      "a.appl");
  advance(1);
  const Error late = failure_of(engine.advance());
  CHECK(std::tie(late.kind, late.message, late.line) == std::tuple(Error::Kind::Run, "late", 3));
  advance(1);
  CHECK(failure_of(engine.advance()).line == 5);
  advance(2);
  CHECK(number("n") == 4);
  CHECK(engine.frames_made() == 4);
  CHECK_THAT(failure_of(engine.load_file("missing.appl")).message,
             ContainsSubstring("cannot read missing.appl"));
}

TEST_CASE_METHOD(Hosted, "a device that is fed is seen in the next frame") {
  *engine.load("EVERYFRAME DO PRINT STYLUSDOWN, X of STYLUS, KEY 'a', KNOB 2\nWAITUNTIL BUTTON 1");
  engine.feed(InputEvent::stylus({0.5, 0}, true));
  advance(1);
  engine.feed(InputEvent::key("a", true));
  engine.feed(InputEvent::knob(2, 0.25));
  advance(1);
  CHECK(printed == "TRUE 0.5 FALSE 0\nTRUE 0.5 TRUE 0.25\n");
  CHECK(!engine.has_ended());
  engine.feed(InputEvent::button(1, true));
  advance(1);
  CHECK(engine.has_ended());
}

TEST_CASE_METHOD(Hosted, "a visitor gets shapes in screen units") {
  struct Lister : Visitor {
    void shape(const Node& node, const Transform& transform, float opacity) override {
      const auto lines = polylines(node, transform);
      for (const Point point : lines.at(0)) box.include(point);
      story += std::to_string(opacity).substr(0, 4);
    }
    void begin_group(const Node& /*group*/, const Transform& /*transform*/) override {
      story += "(";
    }
    void end_group(const Node& /*group*/) override { story += ")"; }
    Box box;
    std::string story;
  } lister;
  *engine.load(
      "NEWGROUP P.g at 1,0 WITH SCALE 2, OPACITY 0.5; SETCONTEXT P.g; NEWCIRCLE P.a at 1,0 WITH "
      "OPACITY 0.5");
  walk(*engine.frame(), lister);
  CHECK(lister.story == "(0.25)");
  CHECK(lister.box.high.x == Approx(3.2));
  CHECK(lister.box.low.y == Approx(-0.2));
}

TEST_CASE("engines on different threads do not meet") {
  const auto film = [](int seed) {
    Engine engine({.seed = seed});
    double sum = 0;
    engine.process("ADD amount", [&](Process& process, double amount) {
      process.pause();
      sum += amount;
    });
    *engine.load(
        "NEWSTAR P.a WITH FILL 'red'\nFOR i = 1 to 200 DO\nMOVE P.a to RANDOM(),0 over 2\nADD X of "
        "P.a\nEND");
    while (engine.advance() && !engine.has_ended()) {
    }
    return sum;
  };
  std::array<double, 4> sums{};
  {
    std::vector<std::jthread> threads;
    threads.reserve(sums.size());
    for (int at = 0; at < 4; ++at) threads.emplace_back([&, at] { sums.at(at) = film(at % 2); });
  }
  CHECK(sums == std::array{film(0), film(1), film(0), film(1)});
  CHECK(sums[0] != sums[1]);
}

}  // namespace
}  // namespace appl::test
