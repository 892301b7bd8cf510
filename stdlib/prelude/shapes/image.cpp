#include "runtime/picture/capture.hpp"
#include "runtime/picture/shape_nodes.hpp"
#include "stdlib/prelude/shapes/photo.hpp"

namespace appl::stdlib {
namespace {

struct Photo final : vm::ContentOf<Photo, Pictorial> {
  static const vm::ContentKind& description() {
    static const vm::ContentKind kind{"image", vm::BuiltInType::Rectangle, vm::make_content<Photo>,
                                      rows()};
    return kind;
  }

  std::shared_ptr<const Bitmap> pixels(vm::Scene& scene) override {
    if (bitmap->later.empty()) return bitmap;
    constexpr double slack = 1e-6;
    const double turns = (scene.seconds - started + slack) / bitmap->period;
    const auto next = std::ranges::upper_bound(
        bitmap->later, (turns - std::floor(turns)) * bitmap->period, {}, &Bitmap::Later::start);
    return next == bitmap->later.begin() ? bitmap : next[-1].bitmap;
  }
  bool resize(double Point::*axis, double size) override {
    resize_in_proportion(axis, size, bitmap->size);
    return true;
  }
  [[nodiscard]] std::unique_ptr<Content> still(vm::Scene& /*scene*/,
                                               Picture& /*picture*/) const override {
    return copy();
  }
  /// Pictures that share the pixels each answer for a part of them.
  [[nodiscard]] std::size_t bytes() const override {
    return sizeof(*this) + (bitmap ? (1 + bitmap->later.size()) * bitmap->pixels.size() *
                                         sizeof(std::uint32_t) / bitmap.use_count()
                                   : 0);
  }
  void record(vm::Record& record) override {
    record.image("image", bitmap);
    if (bitmap->pixels.empty()) record.refuse("image", "an image");
    if (!bitmap->later.empty()) record.number("started", started);
  }

  std::shared_ptr<const Bitmap> bitmap;
  double started = 0;  ///< When an animated one did, in seconds.
};

Value new_image(const Call& call) {
  return with_file(call, 1, [&](const std::string& content) -> Value {
    vm::Scene& scene = call.machine.scene;
    return &scene.make_in(call.machine.context(),
                          make_photo(scene.host.decode_image(content), scene.seconds),
                          call.point(2));
  });
}

}  // namespace

std::vector<vm::Attribute> Pictorial::rows() {
  return {vm::dimension("", "width", vm::field<&Rectangle::width>()),
          vm::dimension("", "height", vm::field<&Rectangle::height>()),
          vm::dimension("CORNER", "corner", vm::field<&Rectangle::corner>()),
          {.word = "SHARP",
           .key = "sharp",
           .access = {
               [](const Picture& picture) -> vm::Setting { return picture.to<Pictorial>()->sharp; },
               [](Picture& picture, vm::Setting setting) {
                 picture.change<Pictorial>().sharp = std::get<bool>(setting);
               },
               false}}};
}

void Pictorial::capture(vm::Capturer& capturer, Picture& picture, const vm::Placement& placed,
                        float opacity) {
  Node look = vm::look_of(picture, placed, opacity);
  look.image = pixels(capturer.scene);
  look.sharp = sharp;
  capturer.add_stretched(
      placed, [&] { vm::add_outline(capturer.scene, picture, look, {}, capturer.nodes); });
}

std::unique_ptr<vm::Content> Pictorial::still(vm::Scene& scene, Picture& picture) const {
  auto photo = std::make_unique<Photo>();
  photo->bitmap = static_cast<Pictorial&>(picture.content()).pixels(scene);
  std::tie(photo->width, photo->height, photo->corner, photo->sharp) =
      std::tie(width, height, corner, sharp);
  return photo;
}

void Pictorial::resize_in_proportion(double Point::*axis, double size, CanvasSize pixels) {
  const double aspect = 1.0 * pixels.width / pixels.height;
  width = axis == &Point::x ? size : size * aspect;
  height = axis == &Point::x ? size / aspect : size;
}

std::unique_ptr<vm::Content> make_photo(std::shared_ptr<const Bitmap> bitmap, double seconds) {
  auto photo = std::make_unique<Photo>();
  photo->bitmap = std::move(bitmap);
  photo->started = seconds;
  photo->resize(&Point::y, 2);
  return photo;
}

void install_image(Library& library) {
  library.kind(Photo::description());
  library.maker("NEWIMAGE P.0 from file at x,y = 0,0", new_image).constructs();
}

}  // namespace appl::stdlib
