// A picture that keeps pixels.
#include <appl/shader.hpp>

#include "runtime/frame/deep.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/trees.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/prelude/shapes/photo.hpp"

namespace appl::stdlib {
namespace {

/// Half a gibibyte of ink.
constexpr double most_plate_pixels = 64'000'000;
constexpr double longest_plate_side = 16'384;

CanvasSize checked_size(double across, double down) {
  across = std::max(std::round(across), 1.0);
  down = std::max(std::round(down), 1.0);
  if (!(across * down <= most_plate_pixels && std::max(across, down) <= longest_plate_side))
    vm::fail(
        fmt::format(
            "this plate would be {} by {}, but one may have at most {} pixels, and {} on a side",
            across, down, most_plate_pixels, longest_plate_side),
        "make it smaller, and give it a SCALE");
  return {static_cast<int>(across), static_cast<int>(down)};
}

class Plate final : public vm::ContentOf<Plate, Pictorial> {
public:
  static const vm::ContentKind& description() {
    static const vm::ContentKind kind{"plate", vm::BuiltInType::Rectangle, vm::make_content<Plate>,
                                      rows()};
    return kind;
  }

  std::shared_ptr<const Bitmap> pixels(vm::Scene& scene) override {
    if (shown_) return shown_;
    // The ink must not depend on whether anyone has looked, so what is waiting is drawn on a copy.
    Plate copy = *this;
    return shown_ = std::make_shared<const Bitmap>(shallow(*copy.exact_pixels(scene, false)));
  }

  std::shared_ptr<const Bitmap> exact_pixels(vm::Scene& scene, bool kept) override {
    settle(scene);
    if (kept && ink_->digest == 0) ink_->digest = digest_of_pixels(*ink_);
    return ink_;
  }

  void forget() override { shown_ = nullptr; }

  [[nodiscard]] std::size_t bytes() const override {
    return sizeof(*this) + waiting_.capacity() * sizeof(Node) +
           (ink_ ? 2 * ink_->deep.size() / ink_.use_count() : 0);
  }

  void record(vm::Record& record) override {
    std::shared_ptr<const Bitmap> ink = ink_;
    double has_ink = ink ? 1 : 0;
    record.number("inked", has_ink);
    if (has_ink != 0) record.image("ink", ink);
    record.nodes("stamps", waiting_);
    record.number("columns", grid.x, 0);
    record.number("rows", grid.y, 0);
    if (!record.is_reading() || !ink) return;
    if (ink->deep.empty()) record.refuse("ink", "deep pixels");
    ink_ = std::make_shared<Bitmap>(*ink);
  }

  /// The nodes are in its own coordinates. Stamps wait, since many together cost far less.
  void stamp(vm::Scene& scene, std::vector<Node>& nodes) {
    constexpr std::size_t most_waiting = 50'000;
    const bool holds_pixels = std::ranges::any_of(
        nodes, [](const Node& node) { return node.image || node.space || has_shader(node); });
    std::ranges::move(nodes, std::back_inserter(waiting_));
    shown_ = nullptr;
    if (holds_pixels || waiting_.size() > most_waiting) settle(scene);
  }

  /// Draws the stamps that are waiting, on ink of the size that it should have.
  void settle(vm::Scene& scene) {
    const double fineness = scene.canvas().height / 2.0;
    const CanvasSize size = grid.x > 0 ? checked_size(grid.x, grid.y)
                                       : checked_size(width * fineness, height * fineness);
    if (!ink_ || ink_->size != size) {
      scene.heap.charge(std::size_t{8} * size.width * size.height);
      ink_ = std::make_shared<Bitmap>(ink_ ? resampled(*ink_, size, sharp) : clear_deep(size));
      shown_ = nullptr;
    }
    if (waiting_.empty()) return;
    std::vector<Node> stamps = std::exchange(waiting_, {});
    if (width > 0 && height > 0) scene.host.stamp(own_ink(scene), stamps, onto(size));
    stamps.clear();
    waiting_ = std::move(stamps);
  }

  /// To be changed.
  Bitmap& ink(vm::Scene& scene) {
    settle(scene);
    return own_ink(scene);
  }

  Point grid{};  ///< Its columns and rows, or 0 if it has the film's own pixels.

private:
  /// Copies of a plate, and the shaders that sample it, share its ink until it changes.
  Bitmap& own_ink(vm::Scene& scene) {
    if (ink_.use_count() > 1) {
      scene.heap.charge(2 * ink_->deep.size());
      ink_ = std::make_shared<Bitmap>(*ink_);
    }
    shown_ = nullptr;
    ink_->digest = 0;
    return *ink_;
  }

  std::shared_ptr<Bitmap> ink_;
  std::vector<Node> waiting_;
  std::shared_ptr<const Bitmap> shown_;
};

Plate& plate_in(const Call& call, std::size_t index, std::string_view word) {
  Picture& picture = call.picture(index);
  if (!picture.to<Plate>())
    vm::fail_kind(call[index], word, "a plate",
                  "make one with NEWPLATE, and STAMP the picture on it");
  call.machine.bindings.refresh(picture, vm::Geometry);
  return static_cast<Plate&>(picture.content());
}

Value new_plate(const Call& call) {
  const CanvasSize film = call.machine.film.size();
  Plate plate;
  plate.grid = call.point(1);
  if (plate.grid != Point{}) checked_size(plate.grid.x, plate.grid.y);
  plate.height = 2;
  plate.width =
      plate.grid == Point{} ? 2.0 * film.width / film.height : 2 * plate.grid.x / plate.grid.y;
  return &call.machine.scene.make_in(call.machine.context(), std::move(plate), call.point(3));
}

void stamp(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  Picture& picture = call.picture(0);
  Picture& sheet = call.picture(1);
  Plate& plate = plate_in(call, 1, call.word);
  if (call.machine.bindings.any()) call.machine.bindings.refresh_drawn({&picture});
  vm::Capturer capturer(scene);
  if (picture.is_collection()) {
    for (Picture* member : vm::members_in_order(scene, picture)) {
      // The screen is stamped as it looks.
      if (!member->hidden || !scene.is_built_in(picture)) capturer.add(*member, sheet);
    }
  } else {
    capturer.add(picture, sheet);
  }
  // Its ANCHOR moves its pixels, and not its coordinates.
  const Point corner = vm::outline_placement(scene, sheet, sheet).at;
  for (std::size_t at = 0; corner != Point{} && at < capturer.nodes.size();
       at += 1 + capturer.nodes[at].descendants)
    capturer.nodes[at].transform = shift_by(corner * -1) * capturer.nodes[at].transform;
  plate.stamp(scene, capturer.nodes);
}

void fade_plate(const Call& call) {
  const double share = call.finite(1);
  if (share < 0 || share > 1) vm::fail_kind(call[1], call.word, "a share from 0 to 1");
  fade(plate_in(call, 0, call.word).ink(call.machine.scene), 1 - share);
}

void blur_plate(const Call& call) {
  Plate& plate = plate_in(call, 0, call.word);
  Bitmap& ink = plate.ink(call.machine.scene);
  const Transform onto = plate.onto(ink.size);
  if (extent(call, 1) > 0) blur(ink, Point{onto.xx, -onto.yy} * extent(call, 1));
}

void repaint(const Call& call) {
  const auto* paint = call[1].to<vm::GradientObject>();
  if (!paint || !paint->gradient->shading)
    vm::fail_kind(call[1], "REPAINT", "a function of x and y, or a shader");
  Plate& plate = plate_in(call, 0, "REPAINT");
  Bitmap& ink = plate.ink(call.machine.scene);
  call.machine.host.repaint(ink, *paint->gradient->shading.shader, inverse(plate.onto(ink.size)));
}

}  // namespace

void install_plate(Library& library) {
  library.kind(Plate::description());
  library.maker("NEW_PLATE P.0 across columns,rows at x,y", new_plate).constructs();
  library.command("STAMP P.0 onto P.plate", stamp)
      .help(
          "Draws a picture on a plate, where it is now, with its BLEND. It may be hidden, and is "
          "not touched.");
  library.command("FADE P.plate by share", fade_plate)
      .help("Takes a share of a plate's ink away, at once. At 1 it is clear again.");
  library.command("SOFTEN P.plate by deviation", blur_plate)
      .help("Blurs a plate's ink, at once and for good.");
  library.command("_REPAINTPLATE P.plate with $shader", repaint);
  library.command("_SETTLEPLATE P.plate", [](const Call& call) {
    // A MORPH may have made it something else.
    if (call.picture(0).to<Plate>()) plate_in(call, 0, call.word).settle(call.machine.scene);
  });
}

}  // namespace appl::stdlib
