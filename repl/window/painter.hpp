#pragma once

#include <appl/render.hpp>
#include <atomic>
#include <future>
#include <optional>

#include "doorbell.hpp"

namespace appl::cli {

/// What the canvas shows.
struct Sight {
  bool operator==(const Sight&) const = default;

  std::shared_ptr<const Frame> frame{};
  std::vector<std::shared_ptr<const Frame>> ghosts{};  ///< For the onion skin, oldest first.
};

/// Draws the canvas on another thread, so that a slow frame holds up neither script nor window.
class Painter {
public:
  Painter(DrawOptions options, Doorbell& doorbell) : renderer_(options), doorbell_(doorbell) {}

  [[nodiscard]] bool is_busy() const { return drawing_.valid(); }
  void start(Sight sight, CanvasSize size);
  /// The image, once the doorbell has rung for it.
  std::optional<Image> take();

private:
  Renderer renderer_;
  Doorbell& doorbell_;
  std::atomic<bool> done_ = false;
  std::future<Image> drawing_;
};

}  // namespace appl::cli
