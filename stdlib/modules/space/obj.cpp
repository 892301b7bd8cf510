// Wavefront OBJ, with its MTL files.
#include <appl/result.hpp>
#include <charconv>
#include <fmt/format.h>
#include <sstream>
#include <tiny_obj_loader.h>
#include "stdlib/modules/space/model_file.hpp"
#include "stdlib/modules/space/polygons.hpp"
#include "runtime/frame/stopping.hpp"
#include "stdlib/formats/text.hpp"
#include "runtime/frame/colour.hpp"

namespace appl::stdlib {
namespace {

/// tinyobjloader would take a number that it cannot read for 0.
void check_numbers(const std::string& text) {
  std::istringstream lines(text);
  std::size_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    allow_stop_at(++number);
    std::string_view rest = std::string_view(line).substr(0, line.find('#'));
    std::vector<std::string_view> words;
    for (; !(rest = data::trimmed(rest)).empty(); rest.remove_prefix(words.back().size())) words.push_back(rest.substr(0, rest.find_first_of(" \t")));
    if (words.empty() || (words[0] != "v" && words[0] != "vn" && words[0] != "vt")) continue;
    const auto is_number = [](std::string_view word) {
      double value = 0;
      return std::from_chars(word.begin() + (word[0] == '+' ? 1 : 0), word.end(), value).ptr == word.end() && std::isfinite(value);
    };
    if (words.size() < (words[0] == "vt" ? 2 : 4) || !std::all_of(words.begin() + 1, words.end(), is_number))
      throw Failure(fmt::format("line {} should have {} numbers after `{}`", number, words[0] == "vt" ? "two" : "three", words[0]));
  }
}

std::string with_line_feeds(std::string text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\r') text[at] = text[at + 1] == '\n' ? ' ' : '\n';
  }
  return text;
}

std::string with_slashes(std::string name) {
  std::ranges::replace(name, '\\', '/');
  return name;
}

class ObjReader : public tinyobj::MaterialReader {
public:
  explicit ObjReader(const ReadBeside& read) : read_(read) {}

  ModelFile read(const std::string& text) {
    std::istringstream stream(text);
    std::vector<tinyobj::shape_t> shapes;
    std::string doubts, mistakes;
    if (!tinyobj::LoadObj(&numbers_, &shapes, &materials_, &doubts, &mistakes, &stream, this, false, false))
      throw Failure(std::string(data::trimmed(mistakes)));
    if (shapes.size() > ModelFile::most_parts) throw Failure(fmt::format("it has more than {} parts", ModelFile::most_parts));
    for (const tinyobj::shape_t& shape : shapes) add_part(shape);
    return std::move(model_);
  }

  bool operator()(const std::string& name, std::vector<tinyobj::material_t>* materials, std::map<std::string, int>* numbers,
                  std::string* doubts, std::string* mistakes) override {
    try {
      std::istringstream stream(with_line_feeds(data::text_of(read_(with_slashes(name)), "", "")));
      tinyobj::LoadMtl(numbers, materials, &stream, doubts, mistakes);
      folder_ = with_slashes(name).substr(0, with_slashes(name).rfind('/') + 1);
      return true;
    } catch (const Failure& failure) {
      model_.left_out.insert(fmt::format("its materials ({})", failure.what()));
      return false;
    }
  }

private:
  struct Growing {
    ModelFile::Piece piece;
    std::map<std::array<int, 3>, std::uint32_t> points;
    bool lacks_normals = false;
  };

  void add_part(const tinyobj::shape_t& shape) {
    if (!shape.lines.indices.empty() || !shape.points.indices.empty()) model_.left_out.insert("lines and points");
    std::map<int, Growing> by_material;
    std::size_t next = 0;
    for (std::size_t face = 0; face < shape.mesh.num_face_vertices.size(); ++face) {
      allow_stop();
      Growing& own = by_material[shape.mesh.material_ids[face]];
      std::vector<std::uint32_t> corners;
      for (std::size_t at = 0; at < shape.mesh.num_face_vertices[face]; ++at) corners.push_back(point_for(shape.mesh.indices[next++], own));
      add_polygon(corners, own.piece.mesh);
    }
    // Its count of a face's corners is one byte.
    if (next != shape.mesh.indices.size()) throw Failure("it has a face with more than 255 corners; export it as triangles");
    ModelFile::Part& part = model_.parts.emplace_back(ModelFile::Part{shape.name});
    for (auto& [material, own] : by_material) {
      if (own.lacks_normals) own.piece.mesh.normals.clear();
      own.piece.colour = own.piece.mesh.colours.empty() ? plain_solid_colour : Colour{1, 1, 1};
      if (material >= 0 && material < std::ssize(materials_)) dress(materials_[material], own.piece);
      part.pieces.push_back(model_.pieces.size());
      model_.pieces.push_back(std::move(own.piece));
    }
  }

  std::uint32_t point_for(tinyobj::index_t corner, Growing& own) const {
    Mesh& mesh = own.piece.mesh;
    const auto [entry, is_new] = own.points.try_emplace({corner.vertex_index, corner.texcoord_index, corner.normal_index}, mesh.points.size());
    if (!is_new) return entry->second;
    const auto row = [](const std::vector<float>& all, int index, std::size_t width, const char* what) {
      if (index < 0 || static_cast<std::size_t>(index) >= all.size() / width)
        throw Failure(fmt::format("a face refers to {} {}, but there are {}", what, index + 1.0, all.size() / width));
      return Mesh::Vector{all[index * width], all[index * width + 1], width > 2 ? all[index * width + 2] : 0};
    };
    mesh.points.push_back(row(numbers_.vertices, corner.vertex_index, 3, "vertex"));
    own.lacks_normals = own.lacks_normals || corner.normal_index == -1;
    mesh.normals.push_back(corner.normal_index == -1 ? Mesh::Vector{} : row(numbers_.normals, corner.normal_index, 3, "normal"));
    if (!numbers_.texcoords.empty()) {
      const Mesh::Vector place = corner.texcoord_index == -1 ? Mesh::Vector{} : row(numbers_.texcoords, corner.texcoord_index, 2, "texture place");
      mesh.uvs.push_back({place[0], place[1]});
    }
    if (numbers_.colors.size() == numbers_.vertices.size()) {
      const Mesh::Vector colour = row(numbers_.colors, corner.vertex_index, 3, "colour");
      mesh.colours.push_back({colour[0], colour[1], colour[2]});
    }
    return entry->second;
  }

  void dress(const tinyobj::material_t& material, ModelFile::Piece& piece) {
    const auto& [red, green, blue] = material.diffuse;
    piece.colour = from_rgb(red, green, blue, material.dissolve);
    piece.shine = std::clamp(std::ranges::max(material.specular), 0.0F, 1.0F);
    for (const std::string* map : {&material.bump_texname, &material.normal_texname, &material.specular_texname, &material.alpha_texname, &material.displacement_texname, &material.emissive_texname}) {
      if (!map->empty()) model_.left_out.insert("textures of anything but colour");
    }
    if (material.diffuse_texname.empty()) return;
    const std::string name = folder_ + with_slashes(material.diffuse_texname);
    const auto known = std::ranges::find(model_.images, name, &std::pair<std::string, std::string>::first);
    const std::size_t number = known - model_.images.begin();
    try {
      if (known == model_.images.end()) model_.images.emplace_back(name, read_(name));
    } catch (const Failure& failure) {
      model_.left_out.insert(fmt::format("a texture ({})", failure.what()));
      return;
    }
    piece.image = number;
    // Exporters give the colour that the texture replaces, and not one to multiply it by.
    piece.colour = {1, 1, 1, piece.colour.alpha};
    piece.image_has_alpha = material.alpha_texname == material.diffuse_texname;
    const tinyobj::texture_option_t& options = material.diffuse_texopt;
    for (std::array<float, 2>& uv : piece.mesh.uvs)
      uv = {uv[0] * options.scale[0] + options.origin_offset[0], uv[1] * options.scale[1] + options.origin_offset[1]};
  }

  const ReadBeside& read_;
  tinyobj::attrib_t numbers_;
  std::vector<tinyobj::material_t> materials_;
  std::string folder_;  ///< Of the materials.
  ModelFile model_;
};

}  // namespace

ModelFile read_obj(const std::string& content, const ReadBeside& read) {
  const std::string text = with_line_feeds(data::text_of(content, "", ""));
  check_numbers(text);
  return ObjReader(read).read(text);
}

}  // namespace appl::stdlib
