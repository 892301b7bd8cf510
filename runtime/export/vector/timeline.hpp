#pragma once

#include <appl/frame.hpp>
#include <functional>
#include <list>
#include <map>

#include "runtime/export/vector/flattening.hpp"
#include "runtime/export/vector/keyframes.hpp"
#include "runtime/frame/trees.hpp"

namespace appl::output {

/// One node, for as long as it keeps its place in the order and changes only what can be animated.
/// Lengths are in pixels, with y downward. Frames count from 0.
struct Track {
  struct Sample {
    std::int64_t frame;
    Node node;
  };

  std::int64_t first = 0;
  std::int64_t end = 0;
  std::vector<Sample> samples;  ///< One for each change.
  std::list<Track> members;     ///< From back to front.
  std::list<Track> matte;
  double magnification = 0;  ///< The greatest scale that its own coordinates are seen at.
  double outer_magnification = 0;

  [[nodiscard]] const Node& look() const { return samples[0].node; }

  [[nodiscard]] std::vector<Key> position() const;
  /// In degrees, clockwise, and without jumps of a whole turn.
  [[nodiscard]] std::vector<Key> rotation() const;
  /// Along x and y, which differ only around an image.
  [[nodiscard]] std::vector<Key> scale() const;
  /// The x and y of each point of its path.
  [[nodiscard]] std::vector<Key> points() const;
  [[nodiscard]] std::vector<Key> length(double (*of)(const Node&)) const;
  [[nodiscard]] std::vector<Key> opacity() const;
  [[nodiscard]] std::vector<Key> colour(Paint Node::*paint) const;
  [[nodiscard]] std::vector<Key> alpha(Paint Node::*paint) const;

private:
  friend class Timeline;
  using Live = std::vector<std::list<Track>::iterator>;

  [[nodiscard]] std::vector<Key> keys(const std::function<Numbers(const Node&)>& read,
                                      double tolerance) const;

  Live live_members_, live_matte_;
  std::shared_ptr<const Path> source_path_;  ///< What the last sample's was made from.
};

/// A film as tracks. The background is one of them, gradients have their placing, and a tint has
/// been put into the paints that it covers.
class Timeline {
public:
  explicit Timeline(bool transparent) : transparent_(transparent) {}

  /// Throws Failure once the film has too many changes to be held.
  void add(const Frame& frame);

  std::list<Track> tracks;
  CanvasSize size;
  double rate = 24;
  std::int64_t frames = 0;
  bool had_motion_blur = false;
  Flattener flattener;

private:
  struct Setting {
    double magnification = 1;
    std::optional<Colour> tint{};
    Point shift{};
  };

  void follow(std::span<const Node> nodes, std::list<Track>& all, Track::Live& live,
              const Setting& outer);
  Node in_pixels(const Node& node, const Setting& setting, const Track* known);
  /// The image in one colour, for a shadow or a matte. Null if it is opaque, so that its outline
  /// will do.
  std::shared_ptr<const Bitmap> silhouette_of(const std::shared_ptr<const Bitmap>& image,
                                              Colour tint);

  bool transparent_;
  Track::Live live_;
  std::map<std::pair<std::shared_ptr<const Bitmap>, std::uint32_t>, std::shared_ptr<const Bitmap>>
      silhouettes_;
  std::size_t bytes_ = 0;
};

}  // namespace appl::output
