#pragma once

#include "runtime/picture/picture.hpp"

namespace appl::vm {

/// Says how large things in some coordinates look on the screen, in the film's pixels.
class Gauge {
public:
  /// For a drawing that is not for the screen. It finds everything large.
  Gauge() = default;
  /// For the screen's own coordinates.
  explicit Gauge(CanvasSize size);

  /// For coordinates that are placed in these.
  [[nodiscard]] Gauge within(const Placing& placing, double pen_scale) const;
  [[nodiscard]] Gauge within(const Placement& placement) const;
  /// For the inside of a space whose own coordinates these are.
  [[nodiscard]] Gauge through(const View& view) const;
  /// For what shows from as far as this outside the view, as it does in a shadow.
  [[nodiscard]] Gauge widened(double length) const;
  /// With the picture's CUTOFF, if it has one.
  [[nodiscard]] Gauge heeding(const Picture& picture) const;

  [[nodiscard]] bool is_blind() const { return half_screen_ == Point{}; }
  /// The pixels that a unit covers at the near side of a ball.
  [[nodiscard]] double pixels_per_unit(const Ball& ball) const {
    return is_blind() ? Box::far : stretch_ / (is_deep_ ? distance_of(ball) : std::abs(map_.at.z));
  }
  [[nodiscard]] double pixels_across(const Ball& ball) const {
    return 2 * ball.radius * pixels_per_unit(ball);
  }
  /// How much larger a stroke may look than that says, since a MATRIX does not squash the pen.
  [[nodiscard]] double pen_excess() const { return pen_ > stretch_ ? pen_ / stretch_ : 1; }
  [[nodiscard]] bool is_in_view(const Ball& ball) const;
  /// Nothing if these are seen in perspective.
  [[nodiscard]] std::optional<Transform> to_screen() const;
  [[nodiscard]] Box screen() const;
  [[nodiscard]] double pixel() const { return 1 / half_screen_.y; }

  double cutoff = 0;

private:
  [[nodiscard]] Gauge with(const Placing& map, double pen) const;
  [[nodiscard]] double distance_of(const Ball& ball) const;

  Placing map_;  ///< To an x and y which, divided by the z, are pixels from the screen's centre.
  Point half_screen_;
  double stretch_ = 0;  ///< The most that it lengthens anything in x and y.
  double pen_ = 0;
  double margin_ = 0;
  bool is_deep_ = false;
};

/// For a picture's own coordinates, wherever it is now.
Gauge gauge_for(Scene& scene, Picture& picture);

}  // namespace appl::vm
