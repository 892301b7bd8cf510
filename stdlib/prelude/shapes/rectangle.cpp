#include "stdlib/prelude/shapes/rectangle.hpp"

#include <numbers>

#include "runtime/frame/path.hpp"

namespace appl::stdlib {

const vm::ContentKind& Rectangle::description() {
  static const vm::ContentKind kind{
      "rectangle",
      vm::BuiltInType::Rectangle,
      vm::make_content<Rectangle>,
      {vm::dimension("", "width", vm::field<&Rectangle::width>()),
       vm::dimension("", "height", vm::field<&Rectangle::height>()),
       vm::dimension("CORNER", "corner", vm::field<&Rectangle::corner>(), R"(
  The radius of the corners of a rectangle, a polygon, or a curve whose
  SMOOTHNESS is 0. It starts as 0, which is sharp.
    NEWRECTANGLE P.card WITH WIDTH 1, HEIGHT 0.6, CORNER 0.1)")},
      true};
  return kind;
}

std::shared_ptr<const Path> Rectangle::outline(vm::Scene& /*scene*/, Picture& /*picture*/) {
  constexpr double right_angle = std::numbers::pi / 2;
  const double radius = std::min({corner, width / 2, height / 2});
  const Point inner{width / 2 - radius, height / 2 - radius};
  const std::array<Point, 4> centres{inner, {-inner.x, inner.y}, inner * -1, {inner.x, -inner.y}};
  if (radius == 0) return std::make_shared<const Path>(polyline_path(centres, true));
  Path path;
  double angle = 0;
  for (const Point centre : centres) {
    const Point start = centre + direction(angle) * radius;
    if (angle == 0) {
      path.move_to(start);
    } else {
      path.line_to(start);
    }
    add_arc(path, {radius, 0, 0, radius, centre.x, centre.y}, angle, angle + right_angle);
    angle += right_angle;
  }
  path.close();
  return std::make_shared<const Path>(std::move(path));
}

std::optional<vm::Content::Measures> Rectangle::measures() const {
  const double radius = std::min({corner, width / 2, height / 2});
  const double saved = 4 - std::numbers::pi;
  return Measures{width * height - saved * radius * radius, 2 * (width + height - saved * radius)};
}

void install_rectangle(Library& library) { library.kind(Rectangle::description(), "NEWRECTANGLE"); }

}  // namespace appl::stdlib
