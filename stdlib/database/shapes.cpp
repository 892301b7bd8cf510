#include <algorithm>

#include "stdlib/database/format.hpp"

namespace appl::stdlib::saved {
namespace {

using namespace appl::vm;

/// One for each alternative of Shape, then the other forms of a Polyline.
constexpr std::array<std::string_view, 14> shape_names{
    "point", "collection", "group", "circle", "ellipse", "rectangle", "arc",
    "star",  "line",       "path",  "text",   "arrow",   "curve",     "polygon"};
constexpr std::size_t last_alternative = std::variant_size_v<Shape> - 1;
constexpr std::array<std::string_view, 4> verb_names{"M", "L", "C", "Z"};
constexpr std::array<std::string_view, 3> align_names{"left", "centre", "right"};

/// A plain number of a shape or style, with the values that it may have.
template <typename Owner>
struct Number {
  const char* key;
  double Owner::*field;
  double least = -std::numeric_limits<double>::max();
  double most = std::numeric_limits<double>::max();
};

template <typename Owner>
constexpr std::array<Number<Owner>, 0> numbers{};
template <>
constexpr std::array numbers<Circle>{Number<Circle>{"radius", &Circle::radius, 0}};
template <>
constexpr std::array<Number<Ellipse>, 2> numbers<Ellipse>{
    {{"width", &Ellipse::width, 0}, {"height", &Ellipse::height, 0}}};
template <>
constexpr std::array<Number<Rectangle>, 3> numbers<Rectangle>{{{"width", &Rectangle::width, 0},
                                                               {"height", &Rectangle::height, 0},
                                                               {"corner", &Rectangle::corner, 0}}};
template <>
constexpr std::array<Number<Arc>, 3> numbers<Arc>{
    {{"radius", &Arc::radius, 0}, {"start", &Arc::start}, {"end", &Arc::end}}};
template <>
constexpr std::array<Number<Star>, 2> numbers<Star>{
    {{"radius", &Star::radius, 0}, {"tips", &Star::tips, 2, Star::most_tips}}};
template <>
constexpr std::array numbers<Polyline>{Number<Polyline>{"smoothness", &Polyline::smoothness}};
template <>
constexpr std::array numbers<Lettering>{Number<Lettering>{"size", &Lettering::size, 0}};
template <>
constexpr std::array<Number<Style>, 7> numbers<Style>{{{"thickness", &Style::thickness},
                                                       {"opacity", &Style::opacity},
                                                       {"intensity", &Style::intensity},
                                                       {"trimStart", &Style::trim_start},
                                                       {"trimEnd", &Style::trim_end},
                                                       {"layer", &Style::layer},
                                                       {"drawn", &Style::drawn}}};

/// Those that have their first value are left out.
template <typename Owner>
void write_numbers(const Owner& owner, Json& json) {
  for (const Number<Owner>& number : numbers<Owner>) {
    if (owner.*number.field != Owner{}.*number.field) json[number.key] = owner.*number.field;
  }
}

template <typename Owner>
void read_numbers(const Field& field, Owner& owner) {
  for (const auto& [key, member, least, most] : numbers<Owner>) {
    if (field.has(key)) owner.*member = field[key].number(least, most);
  }
}

Json path_to_json(const Path& path) {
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

Path read_path(const Field& field) {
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
  return path;
}

Json paint_to_json(const Paint& paint) {
  Json json{{"colour", to_json(paint.colour)}};
  if (paint.gradient) json["gradient"] = to_json(*paint.gradient);
  return json;
}

Paint read_paint(const Field& field) {
  return {read_colour(field["colour"]),
          field.has("gradient") ? read_gradient(field["gradient"]) : nullptr};
}

template <std::size_t index = 0>
Shape make_shape(std::size_t wanted) {
  if constexpr (index < last_alternative) {
    if (wanted > index) return make_shape<index + 1>(wanted);
  }
  return Shape(std::in_place_index<index>);
}

}  // namespace

Json to_json(Point point) { return {point.x, point.y}; }

Point read_point(const Field& field) {
  const std::vector<Field> pair = field.items(2);
  return {pair[0].number(), pair[1].number()};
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
  return json;
}

std::shared_ptr<const Gradient> read_gradient(const Field& field) {
  Gradient gradient{{}, field["angle"].number(), field["radial"].truth()};
  for (const Field& colour : field["colours"].items())
    gradient.colours.push_back(read_colour(colour));
  if (gradient.colours.size() < 2) field["colours"].refuse("two colours or more");
  return std::make_shared<const Gradient>(std::move(gradient));
}

Json to_json(const Shape& shape) {
  Json json{{"form", shape_names[shape.index()]}};
  std::visit([&](const auto& form) { write_numbers(form, json); }, shape);
  if (const auto* star = std::get_if<Star>(&shape); star && star->inner_radius)
    json["innerRadius"] = *star->inner_radius;
  if (const auto* free = std::get_if<Freeform>(&shape)) json["path"] = path_to_json(*free->path);
  if (const auto* line = std::get_if<Polyline>(&shape)) {
    if (line->form != Polyline::Form::Line)
      json["form"] = shape_names[last_alternative + static_cast<std::size_t>(line->form)];
    json["points"] = Json::array();
    for (const Point point : line->points) json["points"].push_back(to_json(point));
  }
  if (const auto* text = std::get_if<Lettering>(&shape)) {
    json["text"] = text->request.text;
    json["font"] = text->request.font;
    json["align"] = align_names[std::lround(2 * text->request.align)];
  }
  return json;
}

Shape read_shape(const Field& field) {
  const std::size_t form = field["form"].choice(shape_names);
  Shape shape = form > last_alternative
                    ? Polyline{static_cast<Polyline::Form>(form - last_alternative)}
                    : make_shape(form);
  std::visit([&](auto& each) { read_numbers(field, each); }, shape);
  if (auto* star = std::get_if<Star>(&shape); star && field.has("innerRadius"))
    star->inner_radius = field["innerRadius"].number(0);
  if (auto* free = std::get_if<Freeform>(&shape))
    free->path = std::make_shared<const Path>(read_path(field["path"]));
  if (auto* line = std::get_if<Polyline>(&shape)) {
    for (const Field& point : field["points"].items()) line->points.push_back(read_point(point));
  }
  if (auto* text = std::get_if<Lettering>(&shape))
    text->request = {field["text"].text(), field["font"].text(),
                     static_cast<double>(field["align"].choice(align_names)) / 2};
  return shape;
}

Json to_json(const Style& style) {
  Json json = Json::object();
  if (style.fill != Paint{}) json["fill"] = paint_to_json(style.fill);
  if (style.stroke != Paint{}) json["stroke"] = paint_to_json(style.stroke);
  write_numbers(style, json);
  if (style.dashes) json["dashes"] = *style.dashes;
  return json;
}

Style read_style(const Field& field) {
  Style style;
  if (!field.json.is_object()) field.refuse("an object");
  if (field.has("fill")) style.fill = read_paint(field["fill"]);
  if (field.has("stroke")) style.stroke = read_paint(field["stroke"]);
  read_numbers(field, style);
  if (!field.has("dashes")) return style;
  std::vector<double> dashes;
  for (const Field& length : field["dashes"].items()) dashes.push_back(length.number(0));
  if (std::ranges::count(dashes, 0) < std::ssize(dashes))
    style.dashes = std::make_shared<const std::vector<double>>(std::move(dashes));
  return style;
}

}  // namespace appl::stdlib::saved
