#pragma once

#include <map>

#include "runtime/picture/detail.hpp"
#include "runtime/values/data_path.hpp"

namespace appl::vm {

/// From SYSTEMORIGIN's coordinates, at a depth, to the canvas's. Nothing if the camera has passed
/// it.
std::optional<Placement> camera_view(const Scene& scene, double depth);

/// That through which a picture is seen.
Placement view_of(Scene& scene, Picture& picture);

/// From the back to the front, hidden or not.
std::vector<Picture*> members_in_order(Scene& scene, Picture& collection);

/// The matrices that have gone into the paths of nodes, by the numbers of their pictures.
using Stretches = std::map<std::uint64_t, Transform>;

/// Turns pictures into nodes. Each picture adds one tree at most.
class Capturer {
public:
  /// For a drawing that is not for the screen, and so has all its detail.
  explicit Capturer(Scene& own_scene)
      : scene(own_scene), own_detail_(own_scene), detail_(*own_detail_) {}
  /// The gauge is for the coordinates in which pictures will be added.
  Capturer(Detail& detail, const Gauge& gauge)
      : scene(detail.scene), detail_(detail), gauge_(gauge) {}

  /// The screen, through the camera, or the overlay.
  void add_screen(Picture& screen);
  /// In the coordinates of a frame, whether or not it is hidden.
  void add(Picture& picture, const Picture& frame, float share = 1);
  /// In its own coordinates, as if it were opaque; and only if asked, with its effects.
  void add_alone(Picture& picture, bool with_effects);

  // For contents.
  [[nodiscard]] Detail& detail() const { return detail_; }
  /// For the coordinates of the content that is being added.
  [[nodiscard]] Gauge own_gauge(const Picture& picture) const {
    return gauge_.within(own_placement_).heeding(picture);
  }
  void add_group(Picture& group, const Placement& placed, float opacity);
  /// What a picture links to, in the picture's own coordinates.
  void add_linked(Picture& linked);
  /// Applies the placement's matrix to the tree that `add_tree` adds.
  void add_stretched(const Placement& placed, const std::function<void()>& add_tree);

  Scene& scene;
  std::vector<Node> nodes;
  Stretches* stretches = nullptr;  ///< Filled, if they are wanted.
  bool skims = false;              ///< It only goes through the groups, for a survey.

private:
  [[nodiscard]] Placement stretched(const Placement& placement) const;
  void add_plainly(Picture& picture, const Picture& frame, float opacity);
  void add_again(Picture& picture, const Picture& frame, const Placement& placed);
  void add_with_effects(Picture& picture, const Picture& frame, float opacity);
  void add_softened(Picture& picture, const Picture& frame);
  void add_filtered(Picture& picture, const Picture& frame, const Paint& filter);

  std::optional<Detail> own_detail_;
  Detail& detail_;
  Gauge gauge_;
  Placement own_placement_;
  Placement stretch_;  ///< The matrix of the groups round the next picture, which their nodes lack.
  const DataPath* above_ = nullptr;
  bool silhouettes_ = false;  ///< Only the insides of outlines count, as in a clip.
  std::vector<const Picture*> being_cut_;
  std::size_t repeated_ = 0;
};

std::vector<Node> capture(Detail& detail, Picture& screen, Stretches* stretches = nullptr);

}  // namespace appl::vm
