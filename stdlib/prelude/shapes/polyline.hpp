#pragma once

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// A line, arrow, curve or polygon. If its picture has a source, that gives the points.
struct Polyline final : vm::Content {
  enum class Form : std::uint8_t { Line, Arrow, Curve, Polygon };

  explicit Polyline(Form own_form = Form::Line, std::vector<Point> own_points = {})
      : form(own_form), points(std::move(own_points)) {}
  static const std::array<vm::ContentKind, 4>& descriptions();

  [[nodiscard]] const vm::ContentKind& kind() const override {
    return descriptions()[static_cast<std::size_t>(form)];
  }
  [[nodiscard]] bool can_follow() const override { return true; }
  [[nodiscard]] bool is_centred() const override { return false; }
  void dress(vm::Style& style, Colour ink) const override;
  std::shared_ptr<const Path> outline(vm::Scene& scene, Picture& picture) override;
  vm::Course course(vm::Scene& scene, Picture& picture) override;
  [[nodiscard]] std::unique_ptr<Content> copy() const override {
    return std::make_unique<Polyline>(*this);
  }
  [[nodiscard]] std::unique_ptr<Content> still(vm::Scene& scene, Picture& picture) const override {
    return std::make_unique<Polyline>(as_it_is(scene, picture));
  }
  [[nodiscard]] std::size_t bytes() const override {
    return sizeof(*this) + points.size() * sizeof(Point) + depths.size() * sizeof(double);
  }
  void record(vm::Record& record) override;

  /// With its points as they are now, even if it follows them.
  [[nodiscard]] Polyline as_it_is(vm::Scene& scene, Picture& picture) const;

  [[nodiscard]] Triple place(std::size_t index) const {
    return {points[index].x, points[index].y, depths.empty() ? 0 : depths[index]};
  }
  /// From then on it is not flat.
  void add(Triple place) {
    depths.resize(points.size());
    points.push_back({place.x, place.y});
    depths.push_back(place.z);
  }

  Form form;
  std::vector<Point> points;
  std::vector<double> depths;  ///< The z of each point, or none if it is flat.
  double smoothness = 0;
  double corner = 0;
  std::vector<std::size_t> breaks;  ///< The points before which the pen is lifted, rising.
};

// lines.cpp: for constructors.
/// A line or curve is placed at its start, and a polygon at its centre.
Value make_polyline(const Call& call, Polyline line);
/// One that follows two pictures.
Value line_between(const Call& call, Polyline::Form form, Picture& start, Picture& end);
/// A point that nothing draws, for the fixed end of such a line.
Picture& peg(const Call& call, Triple at);

}  // namespace appl::stdlib
