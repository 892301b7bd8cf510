#include "runtime/frame/mesh.hpp"

#include <fmt/format.h>

#include <appl/digest.hpp>
#include <appl/result.hpp>

namespace appl {
namespace {

template <typename Visit>
void for_each_array(const Mesh& mesh, Visit visit) {
  const auto raw = [&](const auto&... arrays) {
    (visit(std::string_view(reinterpret_cast<const char*>(arrays.data()),
                            std::span(arrays).size_bytes())),
     ...);
  };
  raw(mesh.points, mesh.normals, mesh.uvs, mesh.colours, mesh.faces, mesh.lines);
}

}  // namespace

void check_mesh(const Mesh& mesh) {
  const std::size_t count = mesh.points.size();
  if (mesh.faces.size() > most_triangles)
    throw Failure(fmt::format("a mesh may have at most {} triangles", most_triangles));
  for (const std::size_t size : {mesh.normals.size(), mesh.uvs.size(), mesh.colours.size()}) {
    if (size != 0 && size != count)
      throw Failure(fmt::format(
          "a mesh has {} points, but {} of their normals, colours or places on a texture", count,
          size));
  }
  const auto check_index = [count](std::uint32_t index) {
    if (index >= count)
      throw Failure(fmt::format("a mesh refers to point {}, but has only {}", index + 1.0, count));
  };
  for (const Mesh::Face& face : mesh.faces) std::ranges::for_each(face, check_index);
  for (const std::uint32_t index : mesh.lines) {
    if (index != Mesh::pen_up) check_index(index);
  }
  const auto check_numbers = [](const auto& rows) {
    for (const auto& row : rows) {
      if (!std::ranges::all_of(row, [](float number) { return std::abs(number) < 1e18F; }))
        throw Failure("a mesh has a number that is not finite, or is beyond 1e18");
    }
  };
  check_numbers(mesh.points);
  check_numbers(mesh.normals);
  check_numbers(mesh.uvs);
}

std::shared_ptr<const Mesh> finished(Mesh mesh) {
  check_mesh(mesh);
  mesh.extent = {};
  for (const Mesh::Vector& point : mesh.points) mesh.extent.include(widened(point));
  double square = 0;
  for (const Triple centre = mesh.extent.centre(); const Mesh::Vector& point : mesh.points)
    square = std::max(square, dot(widened(point) - centre, widened(point) - centre));
  mesh.radius = std::sqrt(square);
  mesh.is_translucent = false;
  for (Colour& colour : mesh.colours) {
    for (float* channel : {&colour.red, &colour.green, &colour.blue, &colour.alpha})
      *channel = *channel > 0 ? std::min(*channel, 1.0F) : 0;
    mesh.is_translucent = mesh.is_translucent || colour.alpha < 1;
  }
  mesh.creases = std::min<std::size_t>(mesh.creases, mesh.lines.size());
  const std::array manner{static_cast<char>(mesh.wraps[0]), static_cast<char>(mesh.wraps[1]),
                          static_cast<char>(mesh.is_one_sided),
                          static_cast<char>(mesh.mixes_light)};
  mesh.digest = detail::digest_of({manner.data(), manner.size()}, mesh.creases);
  for_each_array(
      mesh, [&](std::string_view bytes) { mesh.digest = detail::digest_of(bytes, mesh.digest); });
  return std::make_shared<const Mesh>(std::move(mesh));
}

std::size_t bytes_of(const Mesh& mesh) {
  std::size_t total = sizeof(Mesh);
  for_each_array(mesh, [&](std::string_view bytes) { total += bytes.size(); });
  return total;
}

}  // namespace appl
