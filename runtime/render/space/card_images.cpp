#include "runtime/render/space/card_images.hpp"

#include <utility>

#include "runtime/frame/extent.hpp"

namespace appl::render::space {
namespace {

/// An image that is to be warped has so many pixels each way for each of the frame's.
constexpr int fineness_for_warps = 2;

/// Each texel becomes what a pixel of the frame would be, if that had its corner there. The weights
/// are -1, 9, 9 and -1 each way, which sharpen it as much as interpolating will blur it.
void widen_texels(Image& image) {
  static_assert(fineness_for_warps == 2);
  constexpr std::size_t channels = 4;
  const std::size_t stride = channels * image.size.width;
  auto* bytes = reinterpret_cast<std::uint8_t*>(image.pixels.data());
  std::array<std::vector<std::int16_t>, 4> sums;
  for (std::vector<std::int16_t>& row : sums) row.resize(stride);
  for (std::size_t row = 0, height = image.size.height; row < height; ++row) {
    std::rotate(sums.begin(), sums.begin() + 1, sums.end());
    const std::uint8_t* own = bytes + row * stride;
    std::int16_t* d = sums[3].data();
    for (std::size_t at = channels; at < stride - 2 * channels; ++at)
      d[at] = static_cast<std::int16_t>(
          (9 * (own[at] + own[at + channels]) - own[at - channels] - own[at + 2 * channels] + 2) >>
          2);
    if (row < 2) continue;
    const std::int16_t *a = sums[0].data(), *b = sums[1].data(), *c = sums[2].data();
    std::uint8_t* done = bytes + (row - 2) * stride;
    for (std::size_t at = 0; at < stride; ++at) {
      const auto sum = static_cast<std::int16_t>(9 * (b[at] + c[at]) - a[at] - d[at] + 32);
      done[at] = static_cast<std::uint8_t>(
          std::clamp<std::int16_t>(static_cast<std::int16_t>(sum >> 6), 0, 255));
    }
    // No colour may pass its alpha.
    for (std::size_t at = 0; at < stride; at += channels) {
      for (std::size_t channel = 0; channel < 3; ++channel)
        done[at + channel] = std::min(done[at + channel], done[at + 3]);
    }
  }
}

}  // namespace

Lookup CardImages::of(const Prop& prop, const View& view, const Camera& camera, const Pose& pose,
                      const DrawFlat& draw, double& room) {
  if (prop.snapshot && to_pixels) {
    const Snapshot& snapshot = *prop.snapshot;
    const Prop old = as_it_was(prop, snapshot);
    const Transform from_view = *to_pixels * snapshot.to_screen;
    const Pose then(Lens(snapshot.view), old, from_view);
    const Drift drift(then, pose, pose.corners_within(camera.window));
    const Box box = bounds(box_path(snapshot.box), *to_pixels);
    const bool is_aligned = drift.is_whole_shift(1);
    if (drift.is_slight() && contains(grown(box, 0.5), drift.was)) {
      Lookup lookup = look_up(old, snapshot.view, from_view, box,
                              is_aligned ? 1 : fineness_for_warps, prop.snapshot, draw, room);
      lookup.is_aligned = is_aligned;
      lookup.to_image =
          lookup.to_image *
          (is_aligned ? Placing{.z = {-std::round(drift.shift.x), -std::round(drift.shift.y), 1}}
                      : pose.onto(then));
      if (lookup.image) return lookup;
    }
  }
  return look_up(prop, view, camera.from_view(), pose.box_within(camera.window), 1, nullptr, draw,
                 room);
}

Lookup CardImages::look_up(const Prop& prop, const View& view, const Transform& from_view, Box box,
                           int fineness, const std::shared_ptr<const Snapshot>& snapshot,
                           const DrawFlat& draw, double& room) {
  constexpr double border = 3, vector = 8, longest_side = 32000;
  box = grown({{std::floor(box.low.x), std::floor(box.low.y)},
               {std::ceil(box.high.x), std::ceil(box.high.y)}},
              border);
  const Point size = Point{std::ceil(box.size().x / vector) * vector, box.size().y} * fineness;
  if (box.empty() || !(size.x * size.y <= room) || std::max(size.x, size.y) > longest_side)
    return {};
  room -= size.x * size.y;
  const Transform onto = scale_by(fineness) * shift_by(box.low * -1) * from_view;
  auto entry = std::ranges::find_if(entries_, [&](const Entry& each) {
    return snapshot && each.snapshot == snapshot && each.onto == onto;
  });
  if (entry == entries_.end()) {
    entry = entries_.insert(
        entry, {snapshot, onto, {{static_cast<int>(size.x), static_cast<int>(size.y)}}});
    Image& image = entry->image;
    if (!spares_.empty()) {
      image.pixels = std::move(spares_.back());
      spares_.pop_back();
    }
    image.pixels.assign(static_cast<std::size_t>(size.x * size.y), 0);
    const std::optional<Transform> square_on = square_on_placing(prop, Lens(view));
    if (square_on) {
      draw(prop.nodes, onto * *square_on, {image.pixels.data(), image.size});
    } else {
      draw(projected(prop, view, bounds(box_path({{}, size}), inverse(onto))), onto,
           {image.pixels.data(), image.size});
    }
    if (fineness > 1) widen_texels(image);
  }
  entry->is_used = true;
  // A pixel's centre is half a pixel from the corner whose texel stands for it.
  const Point first = (box.low + Point{0.5, 0.5}) * -fineness;
  return {
      &entry->image, {{1.0 * fineness, 0, 0}, {0, 1.0 * fineness, 0}, {first.x, first.y, 1}}, true};
}

void CardImages::age() {
  spares_.resize(std::min(spares_.size(), entries_.size()));
  entries_.remove_if([this](Entry& entry) {
    if (std::exchange(entry.is_used, false) && entry.snapshot) return false;
    spares_.push_back(std::move(entry.image.pixels));
    return true;
  });
}

}  // namespace appl::render::space
