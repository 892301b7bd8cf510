#pragma once

#include <appl/frame.hpp>
#include <span>

namespace appl {

/// The caller's own pixels: rows from the top, four bytes each, with premultiplied alpha.
struct Pixels {
  enum class Order : std::uint8_t {
    Argb,  ///< One 32-bit 0xAARRGGBB, as SDL's ARGB8888 and Cairo's ARGB32. The quicker.
    Rgba,  ///< The bytes R, G, B and A.
  };

  void* data = nullptr;  ///< Aligned to four bytes.
  CanvasSize size{};
  std::ptrdiff_t stride =
      0;  ///< Bytes from one row to the next, a multiple of four; 0 if they touch.
  Order order = Order::Argb;
};

/// Pixels of its own, in the order Argb.
struct Image {
  CanvasSize size{};
  std::vector<std::uint32_t> pixels{};
};

struct DrawOptions {
  bool cairo_only = false;   ///< Uses the reference renderer for everything.
  bool transparent = false;  ///< Leaves out the background.
  bool over = false;         ///< Leaves it out, and draws on top of what the pixels hold.
};

/// Draws at the pixels' size, which need not be the frame's: the screen's height fills theirs. Safe
/// on any thread. Throws Failure if the pixels are not as described above.
void draw(const Frame& frame, const Pixels& pixels, const DrawOptions& options = {});
void draw(const Frame& frame, Image& image, const DrawOptions& options = {});

/// As `draw`, and quicker for one frame after another: it keeps flattened paths, and the picture of
/// whatever stays still at the back. The pixels are the same. It serves one thread at a time.
class Renderer {
public:
  explicit Renderer(const DrawOptions& options = {});
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  void draw(std::shared_ptr<const Frame> frame, const Pixels& pixels);
  void draw(std::shared_ptr<const Frame> frame, Image& image);

private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Draws on top of what the image holds. The transform leads from the nodes' units to its pixels.
void draw_over(std::span<const Node> nodes, const Transform& transform, Image& image);

}  // namespace appl
