// Drawing on plates, which the renderer does.
#include "runtime/render/plates.hpp"

#include <appl/standard_host.hpp>

#include "runtime/render/shading/shading.hpp"

namespace appl {

void StandardHost::stamp(Bitmap& plate, std::span<const Node> nodes, const Transform& to_pixels) {
  render::stamp(plate, nodes, to_pixels);
}

void StandardHost::repaint(Bitmap& plate, const Shader& shader, const Transform& to_places) {
  render::filter(plate, shader, to_places);
}

}  // namespace appl
