// The plain values of pictures: points, paints, paths and nodes.
#include <algorithm>

#include "runtime/frame/stopping.hpp"
#include "runtime/frame/trees.hpp"
#include "runtime/saving/format.hpp"
#include "runtime/values/limits.hpp"

namespace appl::saved {
namespace {

constexpr std::string_view spread_names = "pad repeat reflect";
constexpr std::array<std::string_view, 4> verb_names{"M", "L", "C", "Z"};

template <typename Enum>
Enum read_enum(const Field& field, Enum last) {
  return static_cast<Enum>(field.index(static_cast<std::size_t>(last) + 1));
}

Effects read_effects(const Field& field, Host& host) {
  Effects effects{read_enum(field["blend"], Blend::Add),
                  field["blur"].number(0),
                  {},
                  field["matted"].truth(),
                  field["tiled"].truth(),
                  field.has("byLuminance"),
                  field.has("isolated")};
  if (field.has("blurAcross")) {
    effects.blur_angle = field["blurAngle"].number();
    effects.blur_across = field["blurAcross"].number(0, 1);
  }
  if (field.has("filter")) {
    effects.filter.shader = read_shader(field["filter"], host);
    effects.filter_placing = read_transform(field["filterPlacing"]);
  }
  if (field.has("tint")) effects.tint = read_colour(field["tint"]);
  return effects;
}

void add_nodes(const Field& field, Host& host, int depth, std::vector<Node>& nodes) {
  if (depth > vm::max_data_depth) field.refuse("less deeply nested");
  for (const Field& each : field.items()) {
    Node node{.transform = read_transform(each["transform"]),
              .opacity = static_cast<float>(each["opacity"].number(0, 1)),
              .is_background = each.has("background"),
              .even_odd = each.has("evenOdd"),
              .sharp = each.has("sharp")};
    if (each.has("path")) node.path = read_path(each["path"]);
    if (each.has("members")) {
      if (each.has("effects"))
        node.effects = std::make_shared<const Effects>(read_effects(each["effects"], host));
      add_group_node(nodes, std::move(node),
                     [&] { add_nodes(each["members"], host, depth + 1, nodes); });
      continue;
    }
    node.radius = each["radius"].number(0);
    node.fill = read_paint(each["fill"], host);
    node.stroke = read_paint(each["stroke"], host);
    node.thickness = each["thickness"].number(0);
    if (each.has("pen")) node.pen = std::make_shared<const Pen>(read_pen(each["pen"]));
    if (each.has("image")) node.image = read_image(each["image"], host);
    if (node.image && node.image->pixels.empty()) each["image"].refuse("an image");
    if (each.has("space")) node = showing(node, read_space(each["space"], host, depth + 1));
    nodes.push_back(std::move(node));
  }
}

}  // namespace

Json to_json(Point point) {
  allow_stop();
  return {point.x, point.y};
}

Point read_point(const Field& field) {
  allow_stop();
  const std::vector<Field> pair = field.items(2);
  return {pair[0].number(), pair[1].number()};
}

Json to_json(const Transform& t) { return {t.xx, t.yx, t.xy, t.yy, t.dx, t.dy}; }

Transform read_transform(const Field& field) {
  const std::vector<Field> n = field.items(6);
  return {n[0].number(), n[1].number(), n[2].number(), n[3].number(), n[4].number(), n[5].number()};
}

Json to_json(const Paint& paint) {
  Json json{{"colour", to_json(paint.colour)}};
  if (paint.gradient) json["gradient"] = to_json(*paint.gradient);
  return json;
}

Paint read_paint(const Field& field, Host& host) {
  return {read_colour(field["colour"]),
          field.has("gradient") ? read_gradient(field["gradient"], host) : nullptr};
}

Json to_json(Colour colour) { return {colour.red, colour.green, colour.blue, colour.alpha}; }

Colour read_colour(const Field& field) {
  const std::vector<Field> channels = field.items(4);
  const auto channel = [&](std::size_t at) {
    return static_cast<float>(channels[at].number(0, 1));
  };
  return {channel(0), channel(1), channel(2), channel(3)};
}

Json to_json(const Gradient& gradient) {
  Json json{{"radial", gradient.radial}, {"angle", gradient.angle}};
  for (const Colour colour : gradient.colours) json["colours"].push_back(to_json(colour));
  if (!gradient.stops.empty()) json["stops"] = gradient.stops;
  if (gradient.placing) json["placing"] = to_json(*gradient.placing);
  if (gradient.focus != Point{}) json["focus"] = to_json(gradient.focus);
  if (gradient.shading) json["shader"] = to_json(*gradient.shading.shader);
  write_choice(gradient.spread, {}, spread_names, "spread", json);
  return json;
}

std::shared_ptr<const Gradient> read_gradient(const Field& field, Host& host) {
  Gradient gradient{{}, field["angle"].number(), field["radial"].truth()};
  for (const Field& colour : field["colours"].items())
    gradient.colours.push_back(read_colour(colour));
  if (gradient.colours.size() < 2) field["colours"].refuse("two colours or more");
  for (const Field& stop :
       field.has("stops") ? field["stops"].items(gradient.colours.size()) : std::vector<Field>())
    gradient.stops.push_back(stop.number(gradient.stops.empty() ? 0 : gradient.stops.back(), 1));
  if (field.has("placing")) gradient.placing = read_transform(field["placing"]);
  if (field.has("focus")) gradient.focus = read_point(field["focus"]);
  if (field.has("shader")) gradient.shading.shader = read_shader(field["shader"], host);
  read_choice(field, "spread", spread_names, gradient.spread);
  return std::make_shared<const Gradient>(std::move(gradient));
}

Json to_json(const Path& path) {
  Json pieces = Json::array();
  path.for_each([&](Path::Verb verb, const Point* points) {
    Json& piece = pieces.emplace_back(Json::array({verb_names[static_cast<std::size_t>(verb)]}));
    for (const Point point : std::span(points, verb == Path::Verb::Cubic   ? 3
                                               : verb == Path::Verb::Close ? 0
                                                                           : 1))
      piece.push_back(to_json(point));
  });
  return pieces;
}

std::shared_ptr<const Path> read_path(const Field& field) {
  Path path;
  for (const Field& piece : field.items()) {
    if (piece.items().empty()) piece.refuse("a letter and its points");
    const auto verb = static_cast<Path::Verb>(piece.items()[0].choice(verb_names));
    if (path.verbs.empty() && verb != Path::Verb::Move) piece.refuse("an M");
    path.verbs.push_back(verb);
    const std::vector<Field> parts = piece.items(verb == Path::Verb::Cubic   ? 4
                                                 : verb == Path::Verb::Close ? 1
                                                                             : 2);
    for (const Field& point : std::span(parts).subspan(1)) path.points.push_back(read_point(point));
  }
  return std::make_shared<const Path>(std::move(path));
}

std::vector<double> read_lengths(const Field& field) {
  std::vector<double> lengths;
  for (const Field& length : field.items()) lengths.push_back(length.number(0));
  if (std::ranges::count(lengths, 0) == std::ssize(lengths)) lengths.clear();
  return lengths;
}

Json to_json(const Pen& pen) {
  return {{"cap", pen.cap},
          {"join", pen.join},
          {"miterLimit", pen.miter_limit},
          {"dashes", pen.dashes},
          {"dashOffset", pen.dash_offset},
          {"nib", to_json(pen.nib)}};
}

Pen read_pen(const Field& field) {
  return {read_enum(field["cap"], Pen::Cap::Square),
          read_enum(field["join"], Pen::Join::Bevel),
          field["miterLimit"].number(1),
          read_lengths(field["dashes"]),
          field["dashOffset"].number(),
          read_transform(field["nib"])};
}

Json to_json(std::span<const Node> nodes) {
  Json all = Json::array();
  for_each_tree(nodes, [&](Tree tree) {
    const Node& node = tree[0];
    Json& json =
        all.emplace_back(Json{{"transform", to_json(node.transform)}, {"opacity", node.opacity}});
    if (node.is_background) json["background"] = true;
    if (node.even_odd) json["evenOdd"] = true;
    if (node.sharp) json["sharp"] = true;
    if (node.path) json["path"] = to_json(*node.path);
    if (const Effects* effects = node.effects.get()) {
      json["effects"] = {{"blend", effects->blend},
                         {"blur", effects->blur},
                         {"matted", effects->matted},
                         {"tiled", effects->tiled}};
      if (effects->by_luminance) json["effects"]["byLuminance"] = true;
      if (effects->isolated) json["effects"]["isolated"] = true;
      if (effects->blur_across < 1)
        json["effects"].update(
            {{"blurAngle", effects->blur_angle}, {"blurAcross", effects->blur_across}});
      if (effects->filter)
        json["effects"].update({{"filter", to_json(*effects->filter.shader)},
                                {"filterPlacing", to_json(effects->filter_placing)}});
      if (effects->tint) json["effects"]["tint"] = to_json(*effects->tint);
    }
    if (node.is_group) {
      json["members"] = to_json(tree.subspan(1));
      return;
    }
    json.update({{"radius", node.radius},
                 {"fill", to_json(node.fill)},
                 {"stroke", to_json(node.stroke)},
                 {"thickness", std::max(node.thickness, 0.0)}});
    if (node.pen) json["pen"] = to_json(*node.pen);
    if (node.image) json["image"] = to_json(*node.image);
    if (node.space) json["space"] = to_json(*node.space);
  });
  return all;
}

std::vector<Node> read_nodes(const Field& field, Host& host, int depth) {
  std::vector<Node> nodes;
  add_nodes(field, host, depth, nodes);
  return nodes;
}

}  // namespace appl::saved
