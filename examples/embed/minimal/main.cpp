// An animation in the host's own loop, drawn here as a row of text for each frame.
#include <appl/engine.hpp>
#include <iostream>

int main() {
  appl::Engine engine;
  engine.command("RING times", [](int times) { std::cout << std::string(times, '!') << '\n'; });
  const appl::Result<> loaded = engine.load(R"(
    NEWCIRCLE P.ball
    MOVE P.ball to 1,0 over 0.5s using EASEOUT
    RING 3)");
  if (!loaded) {
    std::cerr << loaded.error().what();
    return 1;
  }

  const appl::Picture ball = *engine.get<appl::Picture>("P.ball");
  while (engine.advance() && !engine.has_ended()) {
    std::cout << std::string(std::lround(60 * *ball.get<double>("X")), ' ') << "o\n";
  }
}
