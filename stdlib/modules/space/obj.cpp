// Wavefront OBJ, with its MTL files.
#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <appl/result.hpp>
#include <map>
#include <sstream>

#include "lang/source/spelling.hpp"
#include "runtime/frame/colour.hpp"
#include "runtime/frame/stopping.hpp"
#include "stdlib/formats/text.hpp"
#include "stdlib/modules/space/obj_text.hpp"
#include "stdlib/modules/space/polygons.hpp"

namespace appl::stdlib {
namespace {

std::string with_slashes(std::string name) {
  std::ranges::replace(name, '\\', '/');
  return name;
}

class ObjReader {
public:
  ObjReader(const ReadBeside& read, const DecodeText& decode) : read_(read), decode_(decode) {}

  ModelFile read(const std::string& content) {
    ObjText text(decode_(content));
    model_.left_out = text.left_out;
    for (const std::string& names : text.libraries) add_libraries(with_slashes(names));
    std::istringstream stream(std::move(text.geometry));
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> none;
    std::string doubts, mistakes;
    if (!tinyobj::LoadObj(&numbers_, &shapes, &none, &doubts, &mistakes, &stream, nullptr, false,
                          false))
      throw Failure(std::string(data::trimmed(mistakes)));
    std::map<std::pair<std::size_t, std::string>, Growing> pieces;
    for (const tinyobj::shape_t& shape : shapes) {
      const auto& [object, group, material] = text.runs[std::stoul(shape.name)];
      const std::size_t whole = part_named(object, std::nullopt);
      add_faces(
          shape.mesh,
          pieces[{group.empty() || group == object ? whole : part_named(group, whole), material}]);
    }
    for (auto& [key, own] : pieces) add_piece(key.first, key.second, own);
    return std::move(model_);
  }

private:
  struct Growing {
    ModelFile::Piece piece;
    std::map<std::array<int, 3>, std::uint32_t> points;
    bool lacks_normals = false;
  };
  struct Material {
    tinyobj::material_t look;
    std::string folder;
  };

  /// Gives why it cannot, or nothing.
  std::string add_library(const std::string& name) {
    std::vector<tinyobj::material_t> looks;
    std::map<std::string, int> numbers;
    std::string content, doubts, mistakes;
    try {
      content = read_(name);
    } catch (const Failure& failure) {
      return failure.what();
    }
    try {
      std::istringstream stream(checked_materials(decode_(content), model_.left_out));
      tinyobj::LoadMtl(&numbers, &looks, &stream, &doubts, &mistakes);
    } catch (const Failure& failure) {
      throw Failure(fmt::format("in {}, {}", name, failure.what()));
    }
    for (const tinyobj::material_t& look : looks)
      materials_.try_emplace(look.name, Material{look, name.substr(0, name.rfind('/') + 1)});
    return {};
  }

  /// The format parts names with spaces, but exporters write names that have them.
  void add_libraries(const std::string& names) {
    if (!libraries_.insert(names).second) return;
    const std::string fault = add_library(names);
    const auto is_read = [this](const std::string& name) { return add_library(name).empty(); };
    if (fault.empty() || std::ranges::all_of(lang::split_words(names), is_read)) return;
    model_.left_out.insert(fmt::format("its materials ({})", fault));
    lacks_library_ = true;
  }

  std::size_t part_named(const std::string& name, std::optional<std::size_t> parent) {
    const auto [entry, is_new] = parts_.try_emplace({parent, name}, model_.parts.size());
    if (is_new) model_.parts.push_back({name, parent});
    if (parts_.size() > ModelFile::most_parts + (parts_.contains({}) ? 1 : 0))
      throw Failure(fmt::format("it has more than {} parts", ModelFile::most_parts));
    return entry->second;
  }

  void add_faces(const tinyobj::mesh_t& given, Growing& own) const {
    std::size_t next = 0;
    for (const std::size_t count : given.num_face_vertices) {
      allow_stop();
      std::vector<std::uint32_t> corners;
      while (corners.size() < count) corners.push_back(point_for(given.indices[next++], own));
      add_polygon(corners, own.piece.mesh);
    }
  }

  void add_piece(std::size_t part, const std::string& material, Growing& own) {
    if (own.lacks_normals) own.piece.mesh.normals.clear();
    own.piece.colour = own.piece.mesh.colours.empty() ? plain_solid_colour : Colour{1, 1, 1};
    if (const auto known = materials_.find(material);
        known != materials_.end() && !material.empty()) {
      dress(known->second.look, known->second.folder, own.piece);
    } else if (!lacks_library_ && !lang::is_one_of(material, "None (null)") && !material.empty()) {
      model_.left_out.insert(fmt::format("the material '{}', which no MTL file has", material));
    }
    model_.parts[part].pieces.push_back(model_.pieces.size());
    model_.pieces.push_back(std::move(own.piece));
  }

  std::uint32_t point_for(tinyobj::index_t corner, Growing& own) const {
    Mesh& mesh = own.piece.mesh;
    const auto [entry, is_new] = own.points.try_emplace(
        {corner.vertex_index, corner.texcoord_index, corner.normal_index}, mesh.points.size());
    if (!is_new) return entry->second;
    const auto row = [](const std::vector<float>& all, std::size_t index, std::size_t width) {
      return Mesh::Vector{all.at(index * width), all.at(index * width + 1),
                          width > 2 ? all.at(index * width + 2) : 0};
    };
    mesh.points.push_back(row(numbers_.vertices, corner.vertex_index, 3));
    own.lacks_normals = own.lacks_normals || corner.normal_index == -1;
    mesh.normals.push_back(
        corner.normal_index == -1 ? Mesh::Vector{} : row(numbers_.normals, corner.normal_index, 3));
    if (!numbers_.texcoords.empty()) {
      const Mesh::Vector place = corner.texcoord_index == -1
                                     ? Mesh::Vector{}
                                     : row(numbers_.texcoords, corner.texcoord_index, 2);
      mesh.uvs.push_back({place[0], place[1]});
    }
    if (numbers_.colors.size() == numbers_.vertices.size()) {
      const Mesh::Vector colour = row(numbers_.colors, corner.vertex_index, 3);
      mesh.colours.push_back({colour[0], colour[1], colour[2]});
    }
    return entry->second;
  }

  void dress(const tinyobj::material_t& material, const std::string& folder,
             ModelFile::Piece& piece) {
    const auto& [red, green, blue] = material.diffuse;
    piece.colour = from_rgb(red, green, blue, material.dissolve);
    piece.shine = std::clamp(std::ranges::max(material.specular), 0.0F, 1.0F);
    if (!material.alpha_texname.empty() && material.alpha_texname != material.diffuse_texname)
      model_.left_out.insert("textures of anything but colour");
    if (material.diffuse_texname.empty()) return;
    const std::string name = folder + with_slashes(material.diffuse_texname);
    const auto known =
        std::ranges::find(model_.images, name, &std::pair<std::string, std::string>::first);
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
      uv = {uv[0] * options.scale[0] + options.origin_offset[0],
            uv[1] * options.scale[1] + options.origin_offset[1]};
  }

  const ReadBeside& read_;
  const DecodeText& decode_;
  tinyobj::attrib_t numbers_;
  std::set<std::string> libraries_;
  bool lacks_library_ = false;
  std::map<std::string, Material> materials_;
  std::map<std::pair<std::optional<std::size_t>, std::string>, std::size_t>
      parts_;  ///< By parent and name.
  ModelFile model_;
};

}  // namespace

ModelFile read_obj(const std::string& content, const ReadBeside& read, const DecodeText& decode) {
  return ObjReader(read, decode).read(content);
}

}  // namespace appl::stdlib
