#pragma once

#include <algorithm>
#include <appl/geometry.hpp>
#include <cmath>
#include <optional>
#include <vector>

/// The game's own rules, which know nothing of scripts. Places are in APPL's screen units.
struct Bricks {
  static constexpr appl::Point brick_half{0.125, 0.04};
  static constexpr appl::Point paddle_half{0.22, 0.02};
  static constexpr double paddle_y = -0.88;
  static constexpr double side = 16.0 / 9;

  std::vector<appl::Point> wall;
  appl::Point ball{0, -0.8};
  appl::Point velocity{};
  double paddle = 0;
  int lives = 3;
  int score = 0;

  [[nodiscard]] bool in_play() const { return velocity.y != 0; }
  void serve() { velocity = {0.014, 0.026}; }

  /// Returns where a brick was broken, if one was.
  std::optional<appl::Point> step() {
    ball = in_play() ? ball + velocity : appl::Point{paddle, paddle_y + 0.05};
    if (std::abs(ball.x) > side) velocity.x = -std::copysign(velocity.x, ball.x);
    if (ball.y > 0.8) velocity.y = -std::abs(velocity.y);
    if (velocity.y < 0 && touches({paddle, paddle_y}, paddle_half))
      velocity = {(ball.x - paddle) * 0.12, -velocity.y};
    if (ball.y < -1.05) {
      velocity = {};
      --lives;
    }
    const auto hit =
        std::ranges::find_if(wall, [&](appl::Point at) { return touches(at, brick_half); });
    if (hit == wall.end()) return std::nullopt;
    const appl::Point place = *hit;
    wall.erase(hit);
    velocity.y = -velocity.y;
    score += 10;
    return place;
  }

  [[nodiscard]] bool touches(appl::Point centre, appl::Point half) const {
    return std::abs(ball.x - centre.x) < half.x + 0.02 &&
           std::abs(ball.y - centre.y) < half.y + 0.02;
  }
};
