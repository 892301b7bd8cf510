#include <numbers>

#include "runtime/frame/path.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

struct Arc final : vm::ContentOf<Arc> {
  static const vm::ContentKind& description() {
    static const vm::ContentKind kind{"arc",
                                      vm::BuiltInType::Arc,
                                      vm::make_content<Arc>,
                                      {vm::dimension("RADIUS", "radius", vm::field<&Arc::radius>()),
                                       {.word = "STARTANGLE",
                                        .key = "start",
                                        .access = vm::field<&Arc::start>(),
                                        .writes = vm::Outline,
                                        .help = R"(
  The angles at which an arc starts and ends. They run anticlockwise from the
  right, and start as 0 and 180deg. If ENDANGLE is the smaller, the arc runs
  clockwise.
    NEWARC P.dial WITH RADIUS 0.5, STARTANGLE 90deg, ENDANGLE 90deg
    ANIMATE ENDANGLE of P.dial to -270deg over 2s)",
                                        .heading = "STARTANGLE ENDANGLE"},
                                       {.word = "ENDANGLE",
                                        .key = "end",
                                        .access = vm::field<&Arc::end>(),
                                        .writes = vm::Outline}},
                                      true};
    return kind;
  }

  void dress(vm::Style& style, Colour ink) const override { style.stroke.colour = ink; }
  std::shared_ptr<const Path> outline(vm::Scene& /*scene*/, Picture& /*picture*/) override {
    auto path = std::make_shared<Path>();
    path->move_to(direction(start) * radius);
    add_arc(*path, scale_by(radius), start, end);
    return path;
  }
  [[nodiscard]] std::optional<Measures> measures() const override {
    const double sweep = std::min(std::abs(end - start), 2 * std::numbers::pi);
    return Measures{radius * radius * (sweep - std::sin(sweep)) / 2, radius * sweep};
  }

  double radius = 0.1;
  double start = 0;
  double end = std::numbers::pi;
};

}  // namespace

void install_arc(Library& library) { library.kind(Arc::description(), "NEWARC"); }

}  // namespace appl::stdlib
