#include <numbers>

#include "runtime/frame/path.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

struct Circle final : vm::ContentOf<Circle> {
  static const vm::ContentKind& description() {
    static const vm::ContentKind kind{
        "circle",
        vm::BuiltInType::Circle,
        vm::make_content<Circle>,
        {vm::dimension("RADIUS", "radius", vm::field<&Circle::radius>(), R"(
  The radius of a circle, an arc or a star. It starts as 0.1, and does not
  include SCALE. A group does not pass it on to its members.
    NEWCIRCLE P.ball
    ANIMATE RADIUS of P.ball to 0.5)")},
        true};
    return kind;
  }

  std::shared_ptr<const Path> outline(vm::Scene& /*scene*/, Picture& /*picture*/) override {
    return std::make_shared<const Path>(ellipse_path({radius, radius}));
  }
  [[nodiscard]] std::optional<double> disc() const override { return radius; }
  [[nodiscard]] std::optional<Measures> measures() const override {
    return Measures{std::numbers::pi * radius * radius, 2 * std::numbers::pi * radius};
  }
  bool resize(double Point::* /*axis*/, double size) override {
    radius = size / 2;
    return true;
  }

  double radius = 0.1;
};

}  // namespace

void install_circle(Library& library) { library.kind(Circle::description(), "NEWCIRCLE"); }

}  // namespace appl::stdlib
