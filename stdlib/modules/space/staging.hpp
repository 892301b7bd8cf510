#pragma once

#include "runtime/picture/detail.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// A group with an eye, and light and air.
struct World final : vm::ContentOf<World, vm::Group> {
  enum class Xray : std::uint8_t { None, Facets, Orders };

  static const vm::ContentKind& description();
  [[nodiscard]] const View* view() const override { return &own_view; }
  /// The hull of what it shows.
  std::shared_ptr<const Path> outline(vm::Scene& scene, Picture& picture) override;
  void capture(vm::Capturer& capturer, Picture& picture, const vm::Placement& placed,
               float opacity) override;

  View own_view;
  double ambient = 0.14;
  double fog = 0;
  Colour fog_colour{0, 0, 0, 0};
  bool has_shadows = false;
  Xray xray = Xray::None;
};

struct Lamp final : vm::ContentOf<Lamp> {
  static const vm::ContentKind& description();
  [[nodiscard]] bool is_solid() const override { return true; }
  [[nodiscard]] bool is_outline() const override { return false; }
  void capture(vm::Capturer& /*capturer*/, Picture& /*picture*/, const vm::Placement& /*placed*/,
               float /*opacity*/) override {}

  bool is_distant = true;
  bool casts = true;
  double falloff = 0;
};

/// What a frame is to hold of a space. The gauge is for the space's own coordinates, as a flat
/// picture.
Space staged(vm::Detail& detail, Picture& space, const vm::Gauge& gauge);
/// Of a space with nothing in it but a solid, which is turned but not otherwise placed.
Space staged_alone(vm::Detail& detail, Picture& solid, const vm::Gauge& gauge);

// reusing.cpp
/// The gauge is as for `staged`, and must not be in perspective.
void add_card(vm::Detail& detail, const World& world, const vm::Gauge& gauge, Prop prop,
              std::vector<Prop>& props);

// wires.cpp
/// Adds the props of a line that leaves its plane. `look` has its place, and its picture's opacity.
void add_course(const vm::Style& style, const vm::Course& course, Prop look,
                std::vector<Prop>& props);

}  // namespace appl::stdlib
