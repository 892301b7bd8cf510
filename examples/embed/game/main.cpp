// A brick game. The host has the loop, the rules and its own drawing. The cut-scenes and the HUD
// are scripts, which wait for the host's processes. The paddle plays by itself until the mouse
// moves.
//
// `game FRAMES PICTURE.bmp` plays that many frames at full speed, and saves the last.
#include <SDL.h>

#include <appl/engine.hpp>
#include <appl/render.hpp>
#include <appl/standard_host.hpp>
#include <appl/visitor.hpp>
#include <array>
#include <iostream>

#include "bricks.hpp"

namespace {

constexpr appl::CanvasSize size{960, 540};
constexpr int frame_rate = 60;

void teach(appl::Engine& engine, Bricks& game) {
  *engine.function("SCORE()", [&] { return game.score; });
  *engine.function("LIVES()", [&] { return game.lives; });
  *engine.function("WON()", [&] { return game.wall.empty(); });
  *engine.command("RESTART", [&] { game = {}; });

  *engine.process("BUILDWALL with rows", [&](appl::Process& process, int rows) {
    for (int row = 0; row < rows; ++row) {
      for (int column = -6; column <= 6; ++column) {
        game.wall.push_back({0.265 * column, 0.68 - 0.1 * row});
        process.pause(0.6);
      }
    }
  });
  *engine.process("PLAYBALL", [&](appl::Process& process) {
    process.run("COUNTDOWN from 3");
    game.serve();
    process.wait_until([&] { return !game.in_play() || game.wall.empty(); });
    game.velocity = {};
  });
}

void draw_game(const Bricks& game, SDL_Surface& canvas) {
  const auto fill = [&](appl::Point centre, appl::Point half, Uint32 colour) {
    const appl::Point low = appl::to_pixels(size)(centre - appl::Point{half.x, -half.y});
    const SDL_Rect box{static_cast<int>(low.x), static_cast<int>(low.y),
                       static_cast<int>(half.x * size.height),
                       static_cast<int>(half.y * size.height)};
    SDL_FillRect(&canvas, &box, colour);
  };
  constexpr std::array<Uint32, 5> rows{0xFFFF6B6B, 0xFFFFA94D, 0xFFFFD43B, 0xFF69DB7C, 0xFF4DABF7};
  SDL_FillRect(&canvas, nullptr, 0xFF141A2E);
  for (const appl::Point brick : game.wall)
    fill(brick, Bricks::brick_half, rows[std::lround((0.68 - brick.y) * 10) % rows.size()]);
  fill({game.paddle, Bricks::paddle_y}, Bricks::paddle_half, 0xFFE9ECF5);
  fill(game.ball, {0.02, 0.02}, 0xFFFFFFFF);
}

/// False when the window is closed.
bool handle_events(std::optional<double>& mouse) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT) return false;
    if (event.type == SDL_MOUSEMOTION) mouse = (2.0 * event.motion.x - size.width) / size.height;
  }
  return true;
}

void play(SDL_Window* window, SDL_Surface& canvas, int frames) {
  Bricks game;
  appl::StandardHost host({.read = {SCRIPTS}});
  appl::Engine engine(host, {.rate = frame_rate});
  teach(engine, game);
  *engine.load_file(SCRIPTS "/story.appl");

  std::optional<double> mouse;
  const Uint64 start = SDL_GetTicks64();
  for (int frame = 1; (frames == 0 || frame <= frames) && handle_events(mouse); ++frame) {
    game.paddle = mouse.value_or(game.in_play() ? game.ball.x + 0.15 * std::sin(frame * 0.05) : 0);
    if (const auto broken = game.step()) engine.call("BURST", *broken);
    // A mistake in a script costs its strand, and not the game.
    if (const auto result = engine.advance(); !result) std::cerr << result.error().what();

    draw_game(game, canvas);
    appl::draw(*engine.frame(), {canvas.pixels, size, canvas.pitch}, {.over = true});
    SDL_BlitSurface(&canvas, nullptr, SDL_GetWindowSurface(window), nullptr);
    SDL_UpdateWindowSurface(window);
    while (frames == 0 && SDL_GetTicks64() < start + Uint64{1000} * frame / frame_rate)
      SDL_Delay(1);
  }
  std::cout << "Score: " << game.score << '\n';
}

}  // namespace

int main(int count, char** arguments) {
  SDL_Init(SDL_INIT_VIDEO);
  SDL_Window* window = SDL_CreateWindow("Bricks", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        size.width, size.height, 0);
  SDL_Surface* canvas =
      SDL_CreateRGBSurfaceWithFormat(0, size.width, size.height, 32, SDL_PIXELFORMAT_RGB888);
  try {
    if (!window || !canvas) throw std::runtime_error(SDL_GetError());
    play(window, *canvas, count > 1 ? std::stoi(arguments[1]) : 0);
    if (count > 2) SDL_SaveBMP(canvas, arguments[2]);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  SDL_FreeSurface(canvas);
  SDL_Quit();
  return 0;
}
