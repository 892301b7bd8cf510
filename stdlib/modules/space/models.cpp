// Making pictures of the file of a model.
#include <fmt/ranges.h>

#include <appl/text.hpp>

#include "runtime/frame/deep.hpp"
#include "runtime/frame/halving.hpp"
#include "runtime/frame/stopping.hpp"
#include "runtime/picture/depth.hpp"
#include "stdlib/formats/text.hpp"
#include "stdlib/modules/space/dressing.hpp"
#include "stdlib/modules/space/model.hpp"
#include "stdlib/modules/space/skin.hpp"

namespace appl::stdlib {
namespace {

/// A model starts with its longest side this long, which shows all of it however it is turned.
constexpr double first_size = 1.4;

ModelFile read_model(const Call& call, const std::string& content) {
  const std::string& name = call.text(1);
  const std::string folder = name.substr(0, name.rfind('/') + 1);
  const ReadBeside read = [&](const std::string& other) {
    if (other.empty()) throw Failure("it names a file that has no name");
    if (other.find("://") != std::string::npos)
      throw Failure(fmt::format("{} is not a file, and nothing is fetched", other));
    return call.machine.host.read_data(other.starts_with('/') ? other : folder + other,
                                       calling_script(call));
  };
  const DecodeText decode = [&](const std::string& bytes) {
    return data::text_of(bytes, call.given(4) && !call[4].is_none() ? call.text(4) : "",
                         "NEWMODEL P.0 from file in 'windows-1252'");
  };
  const std::string ending =
      detail::lower_case(name.substr(std::min(name.rfind('.'), name.size())));
  if (ending == ".gltf" || ending == ".glb") return read_gltf(content, read, decode);
  if (ending == ".obj") return read_obj(content, read, decode);
  if (ending == ".stl") return read_stl(content, decode);
  throw Failure("a model's name must end in .gltf, .glb, .obj or .stl");
}

/// Files often have faces that run the other way from their normals. An outline shell means to.
void agree_with_normals(Mesh& mesh) {
  if (mesh.normals.empty() || mesh.is_one_sided) return;
  for (Mesh::Face& face : mesh.faces) {
    const Triple given = widened(mesh.normals[face[0]]) + widened(mesh.normals[face[1]]) +
                         widened(mesh.normals[face[2]]);
    if (dot(unit(given), unit(face_normal(mesh, face))) < -0.5) std::swap(face[0], face[1]);
  }
}

/// Wholly clear or wholly solid. Pixels are premultiplied.
std::uint32_t masked(std::uint32_t pixel, double cutoff) {
  const std::uint32_t alpha = pixel >> 24;
  if (alpha < 255 * cutoff) return 0;
  const auto channel = [&](int shift) {
    return std::min(255U, ((pixel >> shift & 255U) * 255 + alpha / 2) / std::max(alpha, 1U))
           << shift;
  };
  return 0xFF000000U | channel(16) | channel(8) | channel(0);
}

class Assembler {
public:
  Assembler(const Call& call, ModelFile& file)
      : call_(call), scene_(call.machine.scene), file_(file) {
    std::size_t triangles = 0;
    for (const ModelFile::Part& part : file.parts) {
      for (const std::size_t piece : part.pieces)
        triangles += file.pieces[piece].mesh.faces.size() + 1;
    }
    if (triangles > most_triangles)
      throw Failure(fmt::format("it has more than {} triangles", most_triangles));
    if (std::ranges::all_of(file.pieces,
                            [](const ModelFile::Piece& piece) { return piece.mesh.faces.empty(); }))
      throw Failure("it has no faces");
    for (ModelFile::Piece& piece : file.pieces) riggings_.push_back(rigging_of(piece));
  }

  /// It holds one group, which holds the parts at the size that they are to start.
  Picture& assemble() {
    Picture& whole = scene_.make(Model());
    Picture& fitting = add(whole, std::make_unique<vm::Group>());
    std::vector<Picture*> parts;
    for (const ModelFile::Part& part : file_.parts) {
      Picture& parent = part.parent ? *parts[*part.parent] : fitting;
      // A group has each key once, so a namesake goes in a group of its own.
      Picture& holder =
          parent.find_key(part.name) ? add(parent, std::make_unique<vm::Group>()) : parent;
      Picture& made = *parts.emplace_back(&add(holder, std::make_unique<vm::Group>()));
      made.place() = {.at = {part.at.x, part.at.y}, .matrix = part.matrix};
      made.set_stance({part.at.z, part.scale_z, part.turn});
      if (!part.name.empty()) holder.set_key(scene_.heap, holder.items.size() - 1, part.name);
    }
    for (std::size_t at = 0; at < parts.size(); ++at) {
      for (const std::size_t piece : file_.parts[at].pieces)
        add_piece(*parts[at], file_.parts[at], piece, parts);
    }
    const Extent extent = vm::extent_in(scene_, fitting, whole);
    const double longest = std::max({extent.size().x, extent.size().y, extent.size().z});
    const double unit = std::isnormal(longest) ? first_size / longest : 1;
    const Triple shift = extent.centre() * -unit;
    fitting.place() = {.at = {shift.x, shift.y}, .matrix = {.xx = unit, .yy = unit}};
    fitting.set_stance({shift.z, unit});
    auto& model = whole.change<Model>();
    model.parts = std::move(parts);
    model.animations =
        std::make_shared<const std::vector<ModelFile::Animation>>(std::move(file_.animations));
    return whole;
  }

private:
  std::shared_ptr<const Skin::Rigging> rigging_of(ModelFile::Piece& piece) {
    Mesh& mesh = piece.mesh;
    check_mesh(mesh);
    scene_.heap.charge(bytes_of(mesh));
    agree_with_normals(mesh);
    // New points would have no joints or targets, so one that bends is left with flat faces.
    if (mesh.normals.empty() && piece.influences.empty() && piece.targets.empty())
      add_normals(mesh);
    add_plain_uvs(mesh);
    Skin::Rigging rigging{finished(std::move(mesh)), std::move(piece.influences)};
    for (Mesh& target : piece.targets) rigging.targets.push_back(finished(std::move(target)));
    return std::make_shared<const Skin::Rigging>(std::move(rigging));
  }

  /// It is put in before it is placed, so that it is not moved to stay where it was.
  Picture& add(Picture& holder, std::unique_ptr<vm::Content> content) {
    allow_stop();
    Picture& made = scene_.make(std::move(content));
    made.set_origin(&holder);
    scene_.put(holder, made);
    return made;
  }

  void add_piece(Picture& holder, const ModelFile::Part& part, std::size_t number,
                 std::span<Picture* const> parts) {
    const ModelFile::Piece& piece = file_.pieces[number];
    std::unique_ptr<Solid> solid;
    if (part.joints.empty() && riggings_[number]->targets.empty()) {
      auto plain = std::make_unique<Moulded>();
      plain->mesh = riggings_[number]->mesh;
      solid = std::move(plain);
    } else {
      auto skin = std::make_unique<Skin>();
      std::vector<Picture*> joints;
      for (const std::size_t joint : part.joints) joints.push_back(parts[joint]);
      skin->set_sources(joints);
      skin->rigging = riggings_[number];
      skin->unbindings = part.unbindings;
      skin->weights = part.weights;
      skin->weights.resize(skin->rigging->targets.size());
      solid = std::move(skin);
    }
    if (piece.image) solid->image = texture_of(piece);
    solid->image_has_alpha = piece.image_has_alpha && solid->image;
    vm::Style& style = add(holder, std::move(solid)).style;
    style.fill.colour = piece.colour;
    vm::change_setting(style.finish, &vm::Finish::shine, piece.shine);
    if (piece.is_unlit) vm::change_setting(style.finish, &vm::Finish::shading, Prop::Shading::None);
  }

  std::shared_ptr<const Bitmap> image_of(const ModelFile::Piece& piece) {
    const bool is_opaque = !piece.image_has_alpha || piece.cutoff.value_or(1) <= 0;
    const auto [entry, is_new] = images_.try_emplace({*piece.image, is_opaque});
    if (!is_new) return entry->second;
    const auto& [name, bytes] = file_.images[*piece.image];
    try {
      Host& host = call_.machine.host;
      entry->second = host.decode_image(bytes);
      if (piece.image_is_raw) entry->second = host.raw_image(entry->second, is_opaque);
    } catch (const Failure& failure) {
      file_.left_out.insert(fmt::format("the texture '{}' ({})", name, failure.what()));
    }
    return entry->second;
  }

  /// The renderer blends pixels, so those that are to be sharp are made large.
  std::shared_ptr<const Bitmap> texture_of(const ModelFile::Piece& piece) {
    std::shared_ptr<const Bitmap> image = image_of(piece);
    if (!image) return image;
    const CanvasSize size = image->size;
    const int zoom =
        piece.image_is_sharp ? std::clamp(1024 / std::max(size.width, size.height), 1, 32) : 1;
    if (zoom == 1 && !piece.cutoff) return image;
    std::shared_ptr<const Bitmap>& known = textures_[{image.get(), zoom, piece.cutoff}];
    if (known) return known;
    scene_.heap.charge(image->pixels.size() * zoom * zoom * sizeof(std::uint32_t));
    Bitmap made{{size.width * zoom, size.height * zoom}};
    made.pixels.reserve(image->pixels.size() * zoom * zoom);
    for (int y = 0; y < made.size.height; ++y) {
      allow_stop();
      for (int x = 0; x < made.size.width; ++x) {
        const std::uint32_t pixel =
            image->pixels[static_cast<std::size_t>(y / zoom) * size.width + x / zoom];
        made.pixels.push_back(piece.cutoff ? masked(pixel, *piece.cutoff) : pixel);
      }
    }
    if (made.pixels == image->pixels) return known = image;
    made.half = halved(made);
    made.digest = digest_of_pixels(made);
    return known = std::make_shared<const Bitmap>(std::move(made));
  }

  const Call& call_;
  vm::Scene& scene_;
  ModelFile& file_;
  std::vector<std::shared_ptr<const Skin::Rigging>> riggings_;
  /// By number, and whether it is to be opaque.
  std::map<std::pair<std::size_t, bool>, std::shared_ptr<const Bitmap>> images_;
  /// By image, zoom and cutoff.
  std::map<std::tuple<const Bitmap*, int, std::optional<double>>, std::shared_ptr<const Bitmap>>
      textures_;
};

Value new_model(const Call& call) {
  return with_file(call, 1, [&](const std::string& content) -> Value {
    ModelFile file = read_model(call, content);
    Picture& whole = Assembler(call, file).assemble();
    if (!file.left_out.empty())
      call.machine.warn(
          fmt::format("{} is shown without {}", call.text(1), fmt::join(file.left_out, "; ")), "");
    const vm::Context& context = call.machine.context();
    whole.set_origin(&call.machine.scene.origin_in(context));
    whole.place().at = call.point(2);
    call.machine.scene.join_context(whole, context);
    return &whole;
  });
}

}  // namespace

void install_models(Library& library) {
  library.maker("NEWMODEL P.0 from file at x,y = 0,0 in encoding = NONE", new_model)
      .constructs()
      .help(
          "Makes a group of the parts in a glTF, GLB, OBJ or STL file, centred and about 1.4 "
          "across.\nFIND gives a part by its name.");
}

}  // namespace appl::stdlib
