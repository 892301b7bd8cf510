#pragma once

#include <list>

#include "runtime/frame/card.hpp"
#include "runtime/render/space/camera.hpp"
#include "runtime/render/space/textures.hpp"

namespace appl::render::space {

/// The pixels of a card, and how to find those of the frame among them.
struct Lookup {
  const Image* image = nullptr;
  Placing to_image;         ///< From a pixel's x, y and 1, to be divided by the z.
  bool is_aligned = false;  ///< That only shifts by whole pixels.
};

/// Images of cards, kept for as long as each frame uses them. Each depends only on its snapshot, so
/// it makes no difference which thread draws it, or when.
class CardImages {
public:
  /// It has no image if that would have more pixels than there is room for; else it takes those.
  Lookup of(const Prop& prop, const View& view, const Camera& camera, const Pose& pose,
            const DrawFlat& draw, double& room);
  /// Drops those that have not been used since the last time.
  void age();

  /// From the screen to the pixels of the frame that is being drawn. With none, nothing is reused.
  std::optional<Transform> to_pixels;

private:
  struct Entry {
    std::shared_ptr<const Snapshot> snapshot;
    Transform onto;  ///< From the view.
    Image image;
    bool is_used = true;
  };

  Lookup look_up(const Prop& prop, const View& view, const Transform& from_view, Box box,
                 int fineness, const std::shared_ptr<const Snapshot>& snapshot,
                 const DrawFlat& draw, double& room);

  std::list<Entry> entries_;
  std::vector<std::vector<std::uint32_t>> spares_;
};

/// Fills some clear pixels, whose first is at a place in the frame. Their rows are whole vectors.
void resample(const Lookup& lookup, int left, int top, const Pixels& pixels);

}  // namespace appl::render::space
