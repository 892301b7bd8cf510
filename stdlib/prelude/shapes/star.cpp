#include <numbers>

#include "runtime/frame/path.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

struct Star final : vm::ContentOf<Star> {
  static const vm::ContentKind& description() {
    static const vm::ContentKind kind{
        "star",
        vm::BuiltInType::Star,
        vm::make_content<Star>,
        {vm::dimension("RADIUS", "radius", vm::field<&Star::radius>()),
         // More would be finer than any canvas.
         {.word = "TIPS",
          .key = "tips",
          .access = vm::field<&Star::tips>(),
          .least = 2,
          .most = 10'000,
          .wanted = "2 to 10000 tips",
          .writes = vm::Outline,
          .help = R"(
  How many tips a star has. It starts as 5, and may be from 2 to 10,000.
    NEWSTAR P.sun WITH RADIUS 0.5, TIPS 12)"},
         {.word = "INNERRADIUS",
          .access = {inner_of, vm::field<&Star::inner_radius>().set, 0.0},
          .least = 0,
          .stops = true,
          .reads = vm::Outline,
          .writes = vm::Outline,
          .help = R"(
  How far the notches of a star are from its centre. Until it is set it is
  0.382 of RADIUS; after that it no longer follows RADIUS.
    NEWSTAR P.badge WITH RADIUS 0.5, TIPS 16, INNERRADIUS 0.4)"}}};
    return kind;
  }

  std::shared_ptr<const Path> outline(vm::Scene& /*scene*/, Picture& /*picture*/) override {
    const auto corners = 2 * std::lround(tips);
    std::vector<Point> points;
    for (int corner = 0; corner < corners; ++corner) {
      const double angle =
          std::numbers::pi / 2 + 2 * std::numbers::pi * corner / static_cast<double>(corners);
      points.push_back(direction(angle) * (corner % 2 == 0 ? radius : inner()));
    }
    return std::make_shared<const Path>(polyline_path(points, true));
  }
  void record(vm::Record& record) override { record.number("innerRadius", inner_radius, 0); }

  /// Until it is set, that of a regular five-pointed star.
  [[nodiscard]] double inner() const {
    return std::isnan(inner_radius) ? radius * (2 - std::numbers::phi) : inner_radius;
  }
  static vm::Setting inner_of(const Picture& picture) { return picture.to<Star>()->inner(); }

  double radius = 0.1;
  double inner_radius = std::numeric_limits<double>::quiet_NaN();
  double tips = 5;
};

}  // namespace

void install_star(Library& library) { library.kind(Star::description(), "NEWSTAR"); }

}  // namespace appl::stdlib
