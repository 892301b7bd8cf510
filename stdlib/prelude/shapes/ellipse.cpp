#include <numbers>

#include "runtime/frame/path.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

/// By Gauss's arithmetic-geometric mean, each step of which doubles the digits that are right.
double perimeter_of(double major, double minor) {
  double squares = (major * major + minor * minor) / 2;
  for (double weight = 1; major - minor > 1e-15 * major; weight *= 2) {
    squares -= weight * (major - minor) * (major - minor) / 4;
    std::tie(major, minor) = std::pair((major + minor) / 2, std::sqrt(major * minor));
  }
  return 2 * std::numbers::pi * squares / major;
}

struct Ellipse final : vm::ContentOf<Ellipse> {
  static const vm::ContentKind& description() {
    static const vm::ContentKind kind{"ellipse",
                                      vm::BuiltInType::Ellipse,
                                      vm::make_content<Ellipse>,
                                      {vm::dimension("", "width", vm::field<&Ellipse::width>()),
                                       vm::dimension("", "height", vm::field<&Ellipse::height>())},
                                      true};
    return kind;
  }

  std::shared_ptr<const Path> outline(vm::Scene& /*scene*/, Picture& /*picture*/) override {
    return std::make_shared<const Path>(ellipse_path({width / 2, height / 2}));
  }
  [[nodiscard]] std::optional<Measures> measures() const override {
    if (width * height <= 1e-12) return std::nullopt;
    const auto [minor, major] = std::minmax(width, height);
    return Measures{std::numbers::pi * minor * major / 4, perimeter_of(major / 2, minor / 2)};
  }
  bool resize(double Point::*axis, double size) override {
    (axis == &Point::x ? width : height) = size;
    return true;
  }

  double width = 0.4;
  double height = 0.2;
};

}  // namespace

void install_ellipse(Library& library) { library.kind(Ellipse::description(), "NEWELLIPSE"); }

}  // namespace appl::stdlib
