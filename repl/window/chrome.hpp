#pragma once

#include "window/layout.hpp"
#include "window/sketch.hpp"

/// All that the window draws besides the film.
namespace appl::cli {

/// What the engine has to say in the window.
struct Notices {
  bool operator==(const Notices&) const = default;

  double rate = 24;
  std::string error{};
  std::string request{};  ///< What the stylus is wanted for.
  std::shared_ptr<const std::vector<Box>> targets{};
  bool is_roaming = false;
};

struct Pointer {
  Point pixel{};
  std::string over{};  ///< The name of the picture there.
};

namespace theme {
constexpr Colour surround{0.055F, 0.059F, 0.075F};
constexpr Colour bar{0.098F, 0.106F, 0.137F};
constexpr Colour panel{0.098F, 0.106F, 0.137F, 0.93F};
constexpr Colour ink{0.89F, 0.90F, 0.94F};
constexpr Colour faint_ink{0.56F, 0.59F, 0.67F};
constexpr Colour wash{1, 1, 1, 0.11F};
constexpr Colour accent{1, 0.71F, 0.28F};
constexpr Colour alarm{0.62F, 0.13F, 0.16F, 0.95F};
constexpr double text_size = 12;
}  // namespace theme

void sketch_bar(Sketch& sketch, const Layout& layout, const Transport& transport, double rate,
                const std::optional<Pointer>& pointer);

/// The grid, the marks and notices, and the list of keys.
void sketch_aids(Sketch& sketch, const Layout& layout, const Transport& transport,
                 const Notices& notices, const std::optional<Pointer>& pointer);

}  // namespace appl::cli
