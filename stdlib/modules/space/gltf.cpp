// What a glTF file says, as parts, pieces and animations.
#include <numeric>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"
#include "stdlib/modules/space/gltf_file.hpp"

namespace appl::stdlib {
namespace {

using Channel = ModelFile::Channel;

std::vector<Mesh::Vector> vectors_of(const std::vector<double>& numbers) {
  std::vector<Mesh::Vector> vectors;
  for (std::size_t at = 2; at < numbers.size(); at += 3)
    vectors.push_back(narrowed({numbers[at - 2], numbers[at - 1], numbers[at]}));
  return vectors;
}

/// glTF's colours are shares of light.
Colour colour_of_light(std::span<const double> light) {
  const auto channel = [&](std::size_t at) { return encoded(std::clamp(light[at], 0.0, 1.0)); };
  return from_rgb(channel(0), channel(1), channel(2), light.size() > 3 ? light[3] : 1);
}

Placing placing_at(std::span<const double> m) {
  return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

/// Leaves in the piece the cutoff for its image alone.
void apply_cutoff(ModelFile::Piece& piece) {
  const double least = *piece.cutoff > 0 ? *piece.cutoff / piece.colour.alpha - 1e-6 : 0;
  for (Colour& colour : piece.mesh.colours) colour.alpha = colour.alpha >= least ? 1 : 0;
  piece.colour.alpha = least <= 1 ? 1 : 0;
  piece.cutoff = least;
}

/// KHR_texture_transform may name another set of coordinates.
int uv_set_of(const tinygltf::TextureInfo& use) {
  const auto found = use.extensions.find("KHR_texture_transform");
  return found != use.extensions.end() && found->second.Has("texCoord")
             ? found->second.Get("texCoord").GetNumberAsInt()
             : use.texCoord;
}

Mesh::Wrap wrap_of(int mode) {
  return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? Mesh::Wrap::Clamp
         : mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Mesh::Wrap::Mirror
                                                         : Mesh::Wrap::Repeat;
}

/// A skin undoes the scale of its own node, which it cannot if that is 0.
void keep_from_zero(double& scale) {
  if (scale == 0) scale = 1e-6;
}

class GltfReader {
public:
  GltfReader(const std::string& content, const ReadBeside& read, const DecodeText& decode)
      : file_(content, read, decode), given_(file_.model) {}

  ModelFile read() {
    for (const std::string& why : file_.unread)
      model_.left_out.insert(fmt::format("a texture ({})", why));
    for (const std::string& name : given_.extensionsUsed) {
      if (name != "KHR_materials_unlit" && name != "KHR_mesh_quantization" &&
          name != "KHR_texture_transform")
        model_.left_out.insert(name);
    }
    if (!given_.cameras.empty()) model_.left_out.insert("cameras");
    if (given_.scenes.size() > 1) model_.left_out.insert("all but one of its scenes");
    for (const tinygltf::Image& image : given_.images)
      model_.images.emplace_back(image.uri.empty() ? image.name : image.uri,
                                 std::string(image.image.begin(), image.image.end()));
    for (const int root : roots()) add_part(root, std::nullopt, 1);
    for (const auto& [node, part] : std::map(parts_)) add_skin(given_.nodes[node].skin, part);
    for (const tinygltf::Animation& animation : given_.animations) add_animation(animation);
    return std::move(model_);
  }

private:
  [[nodiscard]] std::vector<int> roots() const {
    if (!given_.scenes.empty())
      return item_of(given_.scenes, std::max(given_.defaultScene, 0), "scene").nodes;
    std::set<int> all;
    for (int at = 0; at < std::ssize(given_.nodes); ++at) all.insert(at);
    for (const tinygltf::Node& node : given_.nodes) {
      for (const int child : node.children) all.erase(child);
    }
    return {all.begin(), all.end()};
  }

  void add_part(int index, std::optional<std::size_t> parent, std::size_t depth) {
    const tinygltf::Node& node = item_of(given_.nodes, index, "node");
    if (!parts_.emplace(index, model_.parts.size()).second)
      throw Failure(fmt::format("node {} is in two places, or inside itself", index));
    if (depth > ModelFile::most_depth)
      throw Failure(fmt::format("its nodes are nested more than {} deep", ModelFile::most_depth));
    if (parts_.size() > ModelFile::most_parts)
      throw Failure(fmt::format("it has more than {} nodes", ModelFile::most_parts));
    ModelFile::Part part{node.name, parent};
    place(node, part);
    for (double* scale : {&part.matrix.xx, &part.matrix.yy, &part.scale_z}) {
      if (node.skin != -1) keep_from_zero(*scale);
    }
    if (node.mesh != -1) {
      const tinygltf::Mesh& mesh = item_of(given_.meshes, node.mesh, "mesh");
      if (!pieces_.contains(node.mesh)) pieces_[node.mesh] = pieces_of(mesh);
      part.pieces = pieces_[node.mesh];
      part.weights = node.weights.empty() ? mesh.weights : node.weights;
      std::size_t targets = 0;
      for (const tinygltf::Primitive& primitive : mesh.primitives)
        targets = std::max(targets, primitive.targets.size());
      part.weights.resize(targets);
      if (part.name.empty()) part.name = mesh.name;
    }
    model_.parts.push_back(std::move(part));
    for (const int child : node.children) add_part(child, parts_[index], depth + 1);
  }

  static void place(const tinygltf::Node& node, ModelFile::Part& part) {
    const auto has = [](const std::vector<double>& numbers, std::size_t count, const char* key) {
      if (!numbers.empty() && numbers.size() != count)
        throw Failure(
            fmt::format("a node's {} has {} numbers, not {}", key, numbers.size(), count));
      if (std::ranges::any_of(numbers, [](double number) { return !(std::abs(number) < 1e18); }))
        throw Failure(fmt::format("a node's {} is beyond 1e18", key));
      return !numbers.empty();
    };
    if (has(node.translation, 3, "translation"))
      part.at = {node.translation[0], node.translation[1], node.translation[2]};
    if (has(node.rotation, 4, "rotation"))
      part.turn =
          normalised({node.rotation[3], {node.rotation[0], node.rotation[1], node.rotation[2]}});
    if (has(node.scale, 3, "scale"))
      std::tie(part.matrix.xx, part.matrix.yy, part.scale_z) =
          std::tie(node.scale[0], node.scale[1], node.scale[2]);
    if (!has(node.matrix, 16, "matrix")) return;
    const Placing whole = placing_at(node.matrix);
    part.at = whole.at;
    part.turn = orientation_of(whole);
    const Placing rest = undone(to_placing(part.turn)) * whole;
    part.matrix = {rest.x.x, 0, rest.y.x, rest.y.y};
    part.scale_z = rest.z.z;
  }

  std::vector<std::size_t> pieces_of(const tinygltf::Mesh& mesh) {
    std::vector<std::size_t> numbers;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION")) {
        model_.left_out.insert("lines and points");
        continue;
      }
      numbers.push_back(model_.pieces.size());
      model_.pieces.push_back(piece_of(primitive));
    }
    return numbers;
  }

  std::vector<double> numbers_for(const std::map<std::string, int>& attributes,
                                  const std::string& key, std::initializer_list<int> widths) {
    const auto found = attributes.find(key);
    return found == attributes.end() ? std::vector<double>()
                                     : file_.numbers(found->second, widths, key);
  }

  ModelFile::Piece piece_of(const tinygltf::Primitive& primitive) {
    const std::map<std::string, int>& attributes = primitive.attributes;
    ModelFile::Piece piece{{.points = vectors_of(numbers_for(attributes, "POSITION", {3})),
                            .normals = vectors_of(numbers_for(attributes, "NORMAL", {3}))}};
    Mesh& mesh = piece.mesh;
    const std::size_t count = mesh.points.size();
    add_faces(primitive, mesh);
    const std::vector<double> colours = numbers_for(attributes, "COLOR_0", {3, 4});
    const std::size_t width = colours.size() == 3 * count ? 3 : 4;
    for (std::size_t at = 0; at + width <= colours.size(); at += width)
      mesh.colours.push_back(colour_of_light(std::span(colours).subspan(at, width)));
    mesh.mixes_light = !colours.empty();
    dress(primitive, piece);
    if (piece.cutoff) apply_cutoff(piece);
    check_mesh(mesh);

    const std::vector<double> joints = numbers_for(attributes, "JOINTS_0", {4});
    const std::vector<double> weights = numbers_for(attributes, "WEIGHTS_0", {4});
    if (joints.size() != weights.size() || (!joints.empty() && joints.size() != 4 * count))
      throw Failure("a skin's joints and weights are not one for each point");
    for (auto at = std::ptrdiff_t{0}; at < std::ssize(joints); at += 4) {
      for (const std::vector<double>* all : {&joints, &weights})
        piece.influences.insert(piece.influences.end(), all->begin() + at, all->begin() + at + 4);
    }
    if (attributes.contains("JOINTS_1"))
      model_.left_out.insert("all but four joints for each point");
    for (const std::map<std::string, int>& target : primitive.targets) {
      Mesh& more = piece.targets.emplace_back(
          Mesh{.points = vectors_of(numbers_for(target, "POSITION", {3})),
               .normals = vectors_of(numbers_for(target, "NORMAL", {3}))});
      if (more.points.size() != count && !more.points.empty())
        throw Failure("a morph target has not as many points as its mesh");
      if (more.points.empty() && !more.normals.empty()) more.points.resize(count);
      check_mesh(more);
    }
    return piece;
  }

  void add_faces(const tinygltf::Primitive& primitive, Mesh& mesh) {
    const bool is_indexed = primitive.attributes.contains("indices");
    std::vector<std::uint32_t> order(is_indexed ? 0 : mesh.points.size());
    std::iota(order.begin(), order.end(), 0);
    for (const double index : numbers_for(primitive.attributes, "indices", {1})) {
      if (index < 0 || index >= static_cast<double>(mesh.points.size()))
        throw Failure(
            fmt::format("a face refers to point {}, but its mesh has only {}, numbered from 0",
                        index, mesh.points.size()));
      order.push_back(static_cast<std::uint32_t>(index));
    }
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
      throw Failure(fmt::format("a mesh has the unknown mode {}", primitive.mode));
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES && order.size() % 3 != 0)
      throw Failure(
          fmt::format("a mesh has {} corners, which do not make whole triangles", order.size()));
    for (std::size_t at = 2; at < order.size();
         at += primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
      Mesh::Face& face =
          mesh.faces.emplace_back(Mesh::Face{order[at - 2], order[at - 1], order[at]});
      if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && at % 2 == 1)
        std::swap(face[0], face[1]);
      if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) face[0] = order[0];
    }
  }

  void dress(const tinygltf::Primitive& primitive, ModelFile::Piece& piece) {
    static const tinygltf::Material plain;
    const tinygltf::Material& material =
        primitive.material == -1 ? plain
                                 : item_of(given_.materials, primitive.material, "material");
    const tinygltf::PbrMetallicRoughness& look = material.pbrMetallicRoughness;
    if (look.baseColorFactor.size() == 4) piece.colour = colour_of_light(look.baseColorFactor);
    if (primitive.material == -1 && piece.mesh.colours.empty()) piece.colour = plain_solid_colour;
    if (primitive.material != -1)
      piece.shine = 0.7 * std::pow(std::clamp(1 - look.roughnessFactor, 0.0, 1.0), 1.5);
    piece.mesh.is_one_sided = !material.doubleSided;
    piece.is_unlit = material.extensions.contains("KHR_materials_unlit");
    const bool has_alpha = material.alphaMode == "BLEND" || material.alphaMode == "MASK";
    if (!has_alpha) piece.colour.alpha = 1;
    if (material.alphaMode == "MASK") piece.cutoff = material.alphaCutoff;
    for (Colour& colour : piece.mesh.colours) colour.alpha = has_alpha ? colour.alpha : 1;
    if (std::max({material.normalTexture.index, material.occlusionTexture.index,
                  material.emissiveTexture.index, look.metallicRoughnessTexture.index}) >= 0)
      model_.left_out.insert("textures of anything but colour");
    if (std::ranges::any_of(material.emissiveFactor, [](double light) { return light > 0; }))
      model_.left_out.insert("glowing materials");
    add_uvs(numbers_for(primitive.attributes,
                        fmt::format("TEXCOORD_{}", uv_set_of(look.baseColorTexture)), {2}),
            look.baseColorTexture, piece.mesh);
    if (look.baseColorTexture.index == -1) return;
    const tinygltf::Texture& texture =
        item_of(given_.textures, look.baseColorTexture.index, "texture");
    if (texture.source == -1 || item_of(given_.images, texture.source, "image").image.empty())
      return;
    piece.image = texture.source;
    piece.image_has_alpha = has_alpha;
    piece.image_is_raw = true;
    if (texture.sampler == -1) return;
    const tinygltf::Sampler& sampler = item_of(given_.samplers, texture.sampler, "sampler");
    piece.image_is_sharp = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
    piece.mesh.wraps = {wrap_of(sampler.wrapS), wrap_of(sampler.wrapT)};
  }

  static void add_uvs(const std::vector<double>& numbers, const tinygltf::TextureInfo& use,
                      Mesh& mesh) {
    Transform change;
    if (const auto found = use.extensions.find("KHR_texture_transform");
        found != use.extensions.end() && found->second.IsObject()) {
      const auto pair = [&](const char* key, Point otherwise) {
        const tinygltf::Value& value = found->second.Get(key);
        return value.IsArray() && value.ArrayLen() == 2
                   ? Point{value.Get(0).GetNumberAsDouble(), value.Get(1).GetNumberAsDouble()}
                   : otherwise;
      };
      const Point turn = direction(found->second.Get("rotation").GetNumberAsDouble());
      const Point scale = pair("scale", {1, 1});
      change = shift_by(pair("offset", {})) * Transform{turn.x, -turn.y, turn.y, turn.x} *
               Transform{.xx = scale.x, .yy = scale.y};
    }
    // Its textures start at the top.
    for (std::size_t at = 1; at < numbers.size(); at += 2) {
      const Point place = change({numbers[at - 1], numbers[at]});
      mesh.uvs.push_back({static_cast<float>(place.x), static_cast<float>(1 - place.y)});
    }
  }

  void add_skin(int index, std::size_t number) {
    if (index == -1) return;
    const tinygltf::Skin& skin = item_of(given_.skins, index, "skin");
    const std::vector<double> matrices =
        skin.inverseBindMatrices == -1
            ? std::vector<double>()
            : file_.numbers(skin.inverseBindMatrices, {16}, "inverseBindMatrices");
    if (skin.inverseBindMatrices != -1 && matrices.size() < 16 * skin.joints.size())
      throw Failure(fmt::format("skin {} has fewer matrices than joints", index));
    ModelFile::Part& part = model_.parts[number];
    for (const int joint : skin.joints) {
      if (!parts_.contains(joint))
        throw Failure(
            fmt::format("skin {} has node {} as a joint, which is not in the scene", index, joint));
      part.unbindings.push_back(
          matrices.empty() ? Placing{}
                           : placing_at(std::span(matrices).subspan(16 * part.joints.size())));
      part.joints.push_back(parts_[joint]);
    }
    for (const std::size_t piece : part.pieces) {
      const std::vector<double>& influences = model_.pieces[piece].influences;
      for (std::size_t at = 0; at < influences.size(); at += at % 4 == 3 ? 5 : 1) {
        if (influences[at + 4] != 0 &&
            !(influences[at] >= 0 && influences[at] < static_cast<double>(skin.joints.size())))
          throw Failure(
              fmt::format("a point follows joint {}, but skin {} has only {}, numbered from 0",
                          influences[at], index, skin.joints.size()));
      }
    }
  }

  void add_animation(const tinygltf::Animation& given) {
    constexpr std::array<std::string_view, 4> subjects{"translation", "rotation", "scale",
                                                       "weights"};
    ModelFile::Animation animation{given.name.empty()
                                       ? fmt::format("animation {}", model_.animations.size() + 1)
                                       : given.name};
    // Names may repeat, but an animation is chosen by its name.
    if (const int count = ++namesakes_[animation.name]; count > 1)
      animation.name += fmt::format(" ({})", count);
    for (const tinygltf::AnimationChannel& each : given.channels) {
      const auto subject = static_cast<std::size_t>(std::ranges::find(subjects, each.target_path) -
                                                    subjects.begin());
      if (each.target_node != -1) item_of(given_.nodes, each.target_node, "node");
      if (subject == subjects.size() || !parts_.contains(each.target_node)) continue;
      const tinygltf::AnimationSampler& sampler = item_of(given.samplers, each.sampler, "sampler");
      const ModelFile::Part& part = model_.parts[parts_[each.target_node]];
      const std::array<std::vector<double>, 4> rests{
          {{part.at.x, part.at.y, part.at.z},
           {part.turn.v.x, part.turn.v.y, part.turn.v.z, part.turn.w},
           {part.matrix.xx, part.matrix.yy, part.scale_z},
           part.weights}};
      Channel channel{parts_[each.target_node],
                      static_cast<Channel::Subject>(subject),
                      Channel::Manner::Linear,
                      file_.numbers(sampler.input, {1}, "times"),
                      file_.numbers(sampler.output, {1, 3, 4}, "an animation"),
                      rests[subject]};
      if (channel.subject == Channel::Subject::Scale && !part.joints.empty())
        std::ranges::for_each(channel.values, keep_from_zero);
      constexpr std::array<std::string_view, 3> manners{"STEP", "LINEAR", "CUBICSPLINE"};
      const auto* manner = std::ranges::find(manners, sampler.interpolation);
      if (manner == manners.end())
        throw Failure(fmt::format("in '{}', the interpolation '{}' is unknown", animation.name,
                                  sampler.interpolation));
      channel.manner = static_cast<Channel::Manner>(manner - manners.begin());
      if (!channel.is_whole())
        throw Failure(
            fmt::format("in '{}', the times of a {} do not rise, or do not match its values",
                        animation.name, each.target_path));
      animation.channels.push_back(std::move(channel));
    }
    model_.animations.push_back(std::move(animation));
  }

  GltfFile file_;
  const tinygltf::Model& given_;
  ModelFile model_;
  std::map<int, std::size_t> parts_;                ///< By node.
  std::map<int, std::vector<std::size_t>> pieces_;  ///< By mesh.
  std::map<std::string, int> namesakes_;            ///< How many animations have each name.
};

}  // namespace

ModelFile read_gltf(const std::string& content, const ReadBeside& read, const DecodeText& decode) {
  return GltfReader(content, read, decode).read();
}

}  // namespace appl::stdlib
