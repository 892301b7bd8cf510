// What a StandardHost leaves to the readers of images and SVG, and to the renderer.
#include <appl/digest.hpp>
#include <appl/standard_host.hpp>

#include "runtime/host/media/images.hpp"
#include "runtime/host/media/svg/importer.hpp"
#include "runtime/render/plates.hpp"
#include "runtime/render/shading/shading.hpp"

namespace appl {

std::shared_ptr<const Bitmap> StandardHost::decode_image(const std::string& file_content) {
  std::weak_ptr<const Bitmap>& known = images_[detail::digest_of(file_content)];
  std::shared_ptr<const Bitmap> image = known.lock();
  if (!image)
    known = image =
        decode_image_file(file_content, [this](const std::string& oddity) { warn(oddity); });
  return image;
}

std::shared_ptr<const Bitmap> StandardHost::raw_image(const std::shared_ptr<const Bitmap>& image,
                                                      bool is_opaque) {
  if (image->file.empty()) return image;
  std::weak_ptr<const Bitmap>& known = images_[detail::digest_of(image->file, is_opaque ? 2 : 1)];
  std::shared_ptr<const Bitmap> raw = known.lock();
  if (!raw) known = raw = decode_raw(image, is_opaque);
  return raw;
}

Artwork StandardHost::import_svg(const SvgRequest& request) {
  return svg::artwork_of(request, *this);
}

void StandardHost::stamp(Bitmap& plate, std::span<const Node> nodes, const Transform& to_pixels) {
  render::stamp(plate, nodes, to_pixels);
}

void StandardHost::repaint(Bitmap& plate, const Shader& shader, const Transform& to_places) {
  render::filter(plate, shader, to_places);
}

}  // namespace appl
