#include "runtime/picture/capture.hpp"
#include "runtime/picture/shape_nodes.hpp"
#include "stdlib/prelude/shapes/photo.hpp"
#include "stdlib/prelude/shapes/rectangle.hpp"

namespace appl::stdlib {
namespace {

/// A rectangle that is filled with pixels, and keeps their proportions.
struct Photo final : vm::ContentOf<Photo, Rectangle> {
  static const vm::ContentKind& description() {
    static const vm::ContentKind kind{
        "image",
        vm::BuiltInType::Rectangle,
        vm::make_content<Photo>,
        {vm::dimension("", "width", vm::field<&Rectangle::width>()),
         vm::dimension("", "height", vm::field<&Rectangle::height>()),
         vm::dimension("CORNER", "corner", vm::field<&Rectangle::corner>())}};
    return kind;
  }

  void dress(vm::Style& style, Colour /*ink*/) const override { style.fill.colour = {1, 1, 1, 1}; }
  [[nodiscard]] bool is_outline() const override { return false; }
  Ball ball(vm::Scene& /*scene*/, Picture& /*picture*/, double /*enough*/) override {
    return {{}, std::hypot(width, height) / 2};
  }
  bool resize(double Point::*axis, double size) override {
    const double aspect = 1.0 * bitmap->size.width / bitmap->size.height;
    width = axis == &Point::x ? size : size * aspect;
    height = axis == &Point::x ? size / aspect : size;
    return true;
  }
  void capture(vm::Capturer& capturer, Picture& picture, const vm::Placement& placed,
               float opacity) override {
    Node look = vm::look_of(picture, placed, opacity);
    look.image = bitmap;
    capturer.add_stretched(
        placed, [&] { vm::add_outline(capturer.scene, picture, look, {}, capturer.nodes); });
  }
  /// Pictures that share the pixels each answer for a part of them.
  [[nodiscard]] std::size_t bytes() const override {
    return sizeof(*this) +
           (bitmap ? bitmap->pixels.size() * sizeof(std::uint32_t) / bitmap.use_count() : 0);
  }
  void record(vm::Record& record) override { record.image("image", bitmap); }

  std::shared_ptr<const Bitmap> bitmap;
};

Value new_image(const Call& call) {
  return with_file(call, 1, [&](const std::string& content) -> Value {
    return &call.machine.scene.make_in(
        call.machine.context(), make_photo(call.machine.host.decode_image(content)), call.point(2));
  });
}

}  // namespace

std::unique_ptr<vm::Content> make_photo(std::shared_ptr<const Bitmap> bitmap) {
  auto photo = std::make_unique<Photo>();
  photo->bitmap = std::move(bitmap);
  photo->resize(&Point::y, 2);
  return photo;
}

void install_image(Library& library) {
  library.kind(Photo::description());
  library.maker("NEWIMAGE P.0 from file at x,y = 0,0", new_image).constructs();
}

}  // namespace appl::stdlib
