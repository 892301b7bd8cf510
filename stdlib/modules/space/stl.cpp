#include <fmt/format.h>

#include <appl/result.hpp>
#include <appl/text.hpp>
#include <charconv>
#include <cstring>

#include "runtime/frame/stopping.hpp"
#include "stdlib/formats/text.hpp"
#include "stdlib/modules/space/dressing.hpp"
#include "stdlib/modules/space/model_file.hpp"

namespace appl::stdlib {
namespace {

constexpr std::size_t stl_header = 84;
constexpr std::size_t stl_face = 50;

void read_packed_corners(const std::string& content, std::size_t faces, Mesh& mesh) {
  mesh.points.resize(3 * faces);
  // Each face starts with a normal, which is often wrong.
  for (std::size_t at = 0; at < faces; ++at)
    std::memcpy(&mesh.points[3 * at], &content[stl_header + at * stl_face + sizeof(Mesh::Vector)],
                3 * sizeof(Mesh::Vector));
}

void read_written_corners(std::string_view text, Mesh& mesh) {
  bool has_ended = false;
  for (std::size_t line = 1; !text.empty(); ++line) {
    allow_stop_at(line);
    std::string_view rest = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(
        rest.size() + (text.substr(rest.size()).starts_with("\r\n") ? 2 : 1), text.size()));
    const auto take_word = [&rest] {
      rest = data::trimmed(rest);
      const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
      rest.remove_prefix(word.size());
      return word.substr(word.starts_with('+') ? 1 : 0);
    };
    const std::string word = detail::lower_case(take_word());
    if (!word.empty()) has_ended = word == "endsolid";
    if (word == "endloop" && mesh.points.size() % 3 != 0)
      throw Failure(fmt::format("the face that ends on line {} has not three corners", line));
    if (word != "vertex") continue;
    for (float& number : mesh.points.emplace_back()) {
      const std::string_view digits = take_word();
      const auto [end, fault] = std::from_chars(digits.begin(), digits.end(), number);
      if (fault != std::errc() || end != digits.end())
        throw Failure(fmt::format("line {} should have three numbers after `vertex`", line));
    }
  }
  if (!has_ended) throw Failure("it stops short, with no `endsolid`");
}

}  // namespace

ModelFile read_stl(const std::string& content, const DecodeText& decode) {
  std::uint32_t faces = 0;
  if (content.size() >= stl_header)
    std::memcpy(&faces, &content[stl_header - sizeof(faces)], sizeof(faces));
  const std::size_t size = stl_header + stl_face * faces;
  Mesh mesh;
  ModelFile model{.parts = {{.pieces = {0}}}};
  // A binary one may start with `solid` too, so only its size tells.
  if (content.size() >= size && content.size() < size + stl_face) {
    read_packed_corners(content, faces, mesh);
    // Some programs put a colour in each face's last two bytes, and others put spaces.
    for (std::size_t end = stl_header + stl_face; end <= size; end += stl_face) {
      if (content[end - 1] != 0 && content.compare(end - 2, 2, "  ") != 0)
        model.left_out = {"its colours"};
    }
  } else if (content.find('\0') == std::string::npos || content.starts_with("\xFF\xFE") ||
             content.starts_with("\xFE\xFF")) {
    read_written_corners(decode(content), mesh);
  } else {
    throw Failure(
        fmt::format("it says that it has {} triangles, which take {} bytes, but it has {}", faces,
                    size, content.size()));
  }
  for (std::uint32_t at = 2; at < mesh.points.size(); at += 3)
    mesh.faces.push_back({at - 2, at - 1, at});
  check_mesh(mesh);
  weld(mesh);
  model.pieces.push_back({std::move(mesh), plain_solid_colour});
  return model;
}

}  // namespace appl::stdlib
