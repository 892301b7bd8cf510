// The plain values of three dimensions: places, turns, meshes, and spaces as they are drawn.
#include <bit>
#include <cstring>

#include "runtime/frame/base64.hpp"
#include "runtime/frame/land.hpp"
#include "runtime/frame/mesh.hpp"
#include "runtime/saving/format.hpp"

namespace appl::saved {
namespace {

static_assert(std::endian::native == std::endian::little);

template <typename AnyMesh, typename Visit>
void for_each_array(AnyMesh& mesh, Visit visit) {
  visit("points", mesh.points);
  visit("normals", mesh.normals);
  visit("uvs", mesh.uvs);
  visit("colours", mesh.colours);
  visit("faces", mesh.faces);
  visit("lines", mesh.lines);
}

Json land_to_json(const Land& land) {
  const std::span heights(land.relief->heights);
  Json json{
      {"level", land.relief->level},
      {"heights", to_base64({reinterpret_cast<const char*>(heights.data()), heights.size_bytes()})},
      {"seed", land.seed},
      {"bump", land.bump},
      {"gain", land.gain},
      {"levels", land.most_levels},
      {"facetSize", land.facet_size},
      {"span", {land.low, land.high}},
      {"size", to_json(land.size)},
      {"colours", Json::array()},
      {"cliffs", to_json(land.cliff_colour)},
      {"steepness", land.steepness},
      {"waterColour", to_json(land.water_colour)}};
  if (land.water > -Box::far) json["water"] = land.water;
  for (const Colour colour : land.colours) json["colours"].push_back(to_json(colour));
  return json;
}

template <typename Item>
std::vector<Item> read_array(const Field& field) {
  const std::optional<std::string> bytes = from_base64(field.text());
  if (!bytes || bytes->empty() || bytes->size() % sizeof(Item) != 0)
    field.refuse("whole rows of numbers, in Base64");
  std::vector<Item> array(bytes->size() / sizeof(Item));
  std::memcpy(static_cast<void*>(array.data()), bytes->data(), bytes->size());
  return array;
}

Land read_land(const Field& field) {
  constexpr double vast = 1e15;
  Land land{.relief = finished_relief({static_cast<int>(field["level"].index(finest_relief + 1)),
                                       read_array<float>(field["heights"])}),
            .seed = static_cast<std::uint32_t>(field["seed"].number(0, UINT32_MAX)),
            .bump = field["bump"].number(0, vast),
            .gain = field["gain"].number(0, 0.9),
            .most_levels = static_cast<int>(field["levels"].index(finest_level + 1)),
            .facet_size = field["facetSize"].number(0),
            .water = field.has("water") ? field["water"].number() : -Box::far,
            .low = read_point(field["span"]).x,
            .high = read_point(field["span"]).y,
            .size = read_triple(field["size"]),
            .cliff_colour = read_colour(field["cliffs"]),
            .steepness = field["steepness"].number(),
            .water_colour = read_colour(field["waterColour"])};
  for (const Field& colour : field["colours"].items()) land.colours.push_back(read_colour(colour));
  return land;
}

Json prop_to_json(const Prop& prop) {
  const auto [x, y, z, at] = prop.placing;
  Json json{{"placing", {to_json(x), to_json(y), to_json(z), to_json(at)}},
            {"opacity", prop.opacity},
            {"facesEye", prop.faces_eye},
            {"fixedThickness", prop.fixed_thickness},
            {"penScale", prop.pen_scale},
            {"fill", to_json(prop.fill)},
            {"stroke", to_json(prop.stroke)},
            {"thickness", prop.thickness},
            {"outlined", prop.is_outlined},
            {"shading", prop.shading},
            {"shine", prop.shine},
            {"shares", {prop.first_share, prop.last_share}},
            {"imageHasAlpha", prop.image_has_alpha},
            {"nodes", to_json(prop.nodes)}};
  if (!prop.area.empty()) json["area"] = {to_json(prop.area.low), to_json(prop.area.high)};
  if (prop.mesh) json["mesh"] = to_json(*prop.mesh);
  if (prop.land) json["land"] = land_to_json(*prop.land);
  if (prop.pen) json["pen"] = to_json(*prop.pen);
  if (prop.image) json["image"] = to_json(*prop.image);
  return json;
}

Prop read_prop(const Field& field, Host& host, int depth) {
  const std::vector<Field> axes = field["placing"].items(4);
  const Point shares = read_point(field["shares"]);
  Prop prop{.placing = {read_triple(axes[0]), read_triple(axes[1]), read_triple(axes[2]),
                        read_triple(axes[3])},
            .opacity = static_cast<float>(field["opacity"].number(0, 1)),
            .faces_eye = field["facesEye"].truth(),
            .fixed_thickness = field["fixedThickness"].truth(),
            .pen_scale = field["penScale"].number(0),
            .fill = read_colour(field["fill"]),
            .stroke = read_colour(field["stroke"]),
            .thickness = field["thickness"].number(),
            .is_outlined = field["outlined"].truth(),
            .shading = static_cast<Prop::Shading>(field["shading"].index(3)),
            .shine = field["shine"].number(0),
            .first_share = shares.x,
            .last_share = shares.y,
            .image_has_alpha = field["imageHasAlpha"].truth(),
            .nodes = read_nodes(field["nodes"], host, depth)};
  if (field.has("area"))
    prop.area = {read_point(field["area"].items(2)[0]), read_point(field["area"].items(2)[1])};
  if (field.has("mesh")) prop.mesh = read_mesh(field["mesh"]);
  if (prop.mesh && field.has("land"))
    prop.land = std::make_shared<const Land>(read_land(field["land"]));
  if (field.has("pen")) prop.pen = std::make_shared<const Pen>(read_pen(field["pen"]));
  if (field.has("image")) prop.image = read_image(field["image"], host);
  return prop;
}

}  // namespace

Json to_json(Triple place) { return {place.x, place.y, place.z}; }

Triple read_triple(const Field& field) {
  const std::vector<Field> parts = field.items(3);
  return {parts[0].number(), parts[1].number(), parts[2].number()};
}

Json to_json(Orientation turn) { return {turn.w, turn.v.x, turn.v.y, turn.v.z}; }

Orientation read_orientation(const Field& field) {
  const std::vector<Field> parts = field.items(4);
  const auto part = [&](std::size_t at) { return parts[at].number(-1.001, 1.001); };
  return {part(0), {part(1), part(2), part(3)}};
}

Json to_json(const Mesh& mesh) {
  Json json{{"creases", mesh.creases}};
  if (mesh.wraps != Mesh::Wraps{}) json["wraps"] = mesh.wraps;
  if (mesh.is_one_sided) json["oneSided"] = true;
  if (mesh.mixes_light) json["mixesLight"] = true;
  for_each_array(mesh, [&](const char* key, const auto& array) {
    if (!array.empty())
      json[key] =
          to_base64({reinterpret_cast<const char*>(array.data()), std::span(array).size_bytes()});
  });
  return json;
}

std::shared_ptr<const Mesh> read_mesh(const Field& field) {
  Mesh mesh{.creases = static_cast<std::uint32_t>(field["creases"].index(UINT32_MAX))};
  for (std::size_t at = 0; at < 2 && field.has("wraps"); ++at)
    mesh.wraps[at] = static_cast<Mesh::Wrap>(field["wraps"].items(2)[at].index(3));
  mesh.is_one_sided = field.has("oneSided") && field["oneSided"].truth();
  mesh.mixes_light = field.has("mixesLight") && field["mixesLight"].truth();
  for_each_array(mesh, [&]<typename Item>(const char* key, std::vector<Item>& array) {
    if (field.has(key)) array = read_array<Item>(field[key]);
  });
  return finished(std::move(mesh));
}

Json to_json(const Space& space) {
  const View& view = space.view;
  Json json{{"eye", to_json(view.eye)},
            {"target", to_json(view.target)},
            {"field", view.field},
            {"roll", view.roll},
            {"perspective", view.perspective},
            {"matrix", to_json(view.matrix)},
            {"ambient", space.ambient},
            {"fog", space.fog},
            {"fogColour", to_json(space.fog_colour)},
            {"showsFacets", space.shows_facets},
            {"lights", Json::array()},
            {"props", Json::array()}};
  for (const Light& light : space.lights) {
    json["lights"].push_back({{"place", to_json(light.place)},
                              {"power", to_json(light.power)},
                              {"distant", light.is_distant},
                              {"followsEye", light.follows_eye},
                              {"casts", light.casts},
                              {"falloff", light.falloff}});
  }
  for (const Prop& prop : space.props) json["props"].push_back(prop_to_json(prop));
  return json;
}

Space read_space(const Field& field, Host& host, int depth) {
  Space space{.view = {read_triple(field["eye"]), read_triple(field["target"]),
                       field["field"].number(1e-6, 3.14), field["roll"].number(),
                       field["perspective"].number(0, 1), read_transform(field["matrix"])},
              .ambient = field["ambient"].number(0),
              .fog = field["fog"].number(0),
              .fog_colour = read_colour(field["fogColour"]),
              .shows_facets = field["showsFacets"].truth()};
  for (const Field& light : field["lights"].items()) {
    space.lights.push_back({read_triple(light["place"]), read_triple(light["power"]),
                            light["distant"].truth(), light["followsEye"].truth(),
                            light["casts"].truth(), light["falloff"].number(0)});
  }
  for (const Field& prop : field["props"].items())
    space.props.push_back(read_prop(prop, host, depth));
  return space;
}

}  // namespace appl::saved
