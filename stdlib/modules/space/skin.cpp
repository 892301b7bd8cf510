#include "stdlib/modules/space/skin.hpp"

#include "runtime/picture/depth.hpp"
#include "stdlib/modules/space/dressing.hpp"

namespace appl::stdlib {
namespace {

void add_target(const Mesh& target, double weight, Mesh& mesh) {
  for (const auto rows : {&Mesh::points, &Mesh::normals}) {
    for (std::size_t at = 0; at < std::min((target.*rows).size(), (mesh.*rows).size()); ++at)
      (mesh.*rows)[at] = narrowed(widened((mesh.*rows)[at]) + widened((target.*rows)[at]) * weight);
  }
}

void follow_joints(std::span<const double> influences, std::span<const Placing> poses, Mesh& mesh) {
  for (std::size_t at = 0; at < std::min(mesh.points.size(), influences.size() / 8); ++at) {
    Placing sum{{}, {}, {}, {}};
    double total = 0;
    for (std::size_t which = 8 * at; which < 8 * at + 4; ++which) {
      const double weight = influences[which + 4];
      if (!(weight > 0 && influences[which] >= 0 &&
            influences[which] < static_cast<double>(poses.size())))
        continue;
      const Placing& pose = poses[static_cast<std::size_t>(influences[which])];
      sum = {sum.x + pose.x * weight, sum.y + pose.y * weight, sum.z + pose.z * weight,
             sum.at + pose.at * weight};
      total += weight;
    }
    if (total == 0) continue;
    mesh.points[at] = narrowed(sum(widened(mesh.points[at])) * (1 / total));
    if (!mesh.normals.empty())
      mesh.normals[at] = narrowed(unit(for_normals(sum).direction(widened(mesh.normals[at]))));
  }
}

}  // namespace

const vm::ContentKind& Skin::description() {
  static const vm::ContentKind kind = solid_kind<Skin>("skin", "SOLID MESH", {});
  return kind;
}

bool Skin::has_news(vm::Scene& /*scene*/, Picture& picture) {
  std::vector<Placing> now;
  for (std::size_t at = 0; at < std::min(sources().size(), unbindings.size()); ++at)
    now.push_back(vm::placing_in(*sources()[at], picture) * unbindings[at]);
  return std::exchange(poses_, now) != now;
}

Solid::Form Skin::build(vm::Scene& /*scene*/, Picture& /*picture*/) {
  Mesh mesh = *rigging->mesh;
  for (std::size_t at = 0; at < std::min(weights.size(), rigging->targets.size()); ++at) {
    if (weights[at] != 0) add_target(*rigging->targets[at], weights[at], mesh);
  }
  follow_joints(rigging->influences, poses_, mesh);
  return {finished(std::move(mesh))};
}

std::unique_ptr<vm::Content> Skin::still(vm::Scene& scene, Picture& picture) const {
  auto cast = std::make_unique<Moulded>();
  cast->mesh = Skin(*this).form(scene, picture).mesh;
  cast->set_texture(texture());
  cast->image = image;
  cast->image_has_alpha = image_has_alpha;
  return cast;
}

std::size_t Skin::bytes() const {
  std::size_t shared = bytes_of(*rigging->mesh) + rigging->influences.size() * sizeof(double);
  for (const auto& target : rigging->targets) shared += bytes_of(*target);
  return SolidOf::bytes() + shared / rigging.use_count() + 2 * unbindings.size() * sizeof(Placing);
}

void Skin::record(vm::Record& record) {
  Solid::record(record);
  Rigging own = *rigging;
  record.mesh("mesh", own.mesh);
  record.numbers("influences", own.influences, 8);
  record.numbers("weights", weights);
  own.targets.resize(weights.size(), finished({}));
  for (std::size_t at = 0; at < weights.size(); ++at)
    record.mesh(fmt::format("target{}", at + 1).c_str(), own.targets[at]);
  std::vector<double> numbers;
  for (const auto& [x, y, z, at] : unbindings) {
    for (const Triple axis : {x, y, z, at}) numbers.insert(numbers.end(), {axis.x, axis.y, axis.z});
  }
  record.numbers("unbindings", numbers, 12);
  if (!record.is_reading()) return;
  rigging = std::make_shared<const Rigging>(std::move(own));
  const auto axis = [&](std::size_t at) {
    return Triple{numbers[at], numbers[at + 1], numbers[at + 2]};
  };
  for (std::size_t at = 0; at < numbers.size(); at += 12)
    unbindings.push_back({axis(at), axis(at + 3), axis(at + 6), axis(at + 9)});
}

}  // namespace appl::stdlib
