#include "stdlib/modules/space/round.hpp"

#include <numbers>

namespace appl::stdlib {
namespace {

/// So few that solids share meshes, and keep them as they move.
constexpr std::array steps_of_sides{6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256};

/// The middle of a side is then within a fifth of a pixel of its circle.
int sides_for(double radius_in_pixels) {
  constexpr double most_stray = 0.2;
  const double needed = std::numbers::pi * std::sqrt(radius_in_pixels / (2 * most_stray));
  return *std::lower_bound(steps_of_sides.begin(), steps_of_sides.end() - 1, needed);
}

}  // namespace

Solid::Form Round::build(vm::Scene& scene, Picture& /*picture*/) {
  fitted_.clear();
  return build_with(scene, static_cast<int>(std::round(sides)));
}

const Solid::Form& Round::fitted_form(vm::Scene& scene, Picture& picture, double pixels) {
  constexpr double most_refined = 200'000;  // Triangles, for a long tube.
  const Form& plain = form(scene, picture);
  if (has_own_sides || tints || !std::isfinite(pixels) || girth(plain) == 0) return plain;
  const int count = sides_for(girth(plain) * pixels);
  if (count == sides ||
      static_cast<double>(plain.mesh->faces.size()) * (count / sides - 1) > most_refined)
    return plain;
  if (const auto known = fitted_.find(count); known != fitted_.end()) return known->second;
  return fitted_[count] = build_with(scene, count);
}

std::size_t Round::held_bytes() const {
  std::size_t bytes = Solid::held_bytes();
  for (const auto& [count, each] : fitted_) bytes += bytes_of(*each.mesh) / each.mesh.use_count();
  return bytes;
}

std::vector<vm::Attribute> with_sides(double first, std::vector<vm::Attribute> rows) {
  rows.push_back(
      sides_row({[](const Picture& picture) -> vm::Setting { return picture.to<Round>()->sides; },
                 [](Picture& picture, vm::Setting setting) {
                   picture.change<Round>().sides = std::get<double>(setting);
                   picture.change<Round>().has_own_sides = true;
                 },
                 first}));
  rows.push_back({.key = "ownSides",
                  .access = {[](const Picture& picture) -> vm::Setting {
                               return picture.to<Round>()->has_own_sides;
                             },
                             [](Picture& picture, vm::Setting setting) {
                               picture.change<Round>().has_own_sides = std::get<bool>(setting);
                             },
                             false}});
  return rows;
}

}  // namespace appl::stdlib
