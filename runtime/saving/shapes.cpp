#include <algorithm>

#include "runtime/frame/base64.hpp"
#include "runtime/frame/stopping.hpp"
#include "runtime/saving/format.hpp"

namespace appl::saved {
namespace {

using namespace appl::vm;

/// One for each alternative of Shape, then the other forms of a Polyline.
constexpr std::array<std::string_view, 14> shape_names{
    "point", "collection", "group", "circle", "ellipse", "rectangle", "arc",
    "star",  "line",       "path",  "text",   "arrow",   "curve",     "polygon"};
constexpr std::size_t last_alternative = std::variant_size_v<Shape> - 1;
constexpr std::array<std::string_view, 4> verb_names{"M", "L", "C", "Z"};
constexpr std::array<std::string_view, 3> align_names{"left", "centre", "right"};

constexpr std::string_view role_of_group = "plain text line word formula sound mosaic";

}  // namespace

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
constexpr std::array<Number<Polyline>, 2> numbers<Polyline>{
    {{"smoothness", &Polyline::smoothness}, {"corner", &Polyline::corner, 0}}};
template <>
constexpr std::array numbers<Group>{Number<Group>{"size", &Group::font_size, 0}};
template <>
constexpr std::array<Number<Lettering>, 2> numbers<Lettering>{
    {{"size", &Lettering::size, 0}, {"wrapWidth", &Lettering::wrap_width, 0}}};
template <>
constexpr std::array<Number<TextRequest>, 2> numbers<TextRequest>{
    {{"lineSpacing", &TextRequest::line_spacing, -10, 10},
     {"letterSpacing", &TextRequest::letter_spacing, -10, 10}}};

namespace {

std::string read_base64(const Field& field) {
  std::optional<std::string> bytes = from_base64(field.text());
  if (!bytes) field.refuse("in Base64");
  return std::move(*bytes);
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

template <std::size_t index = 0>
Shape make_shape(std::size_t wanted) {
  if constexpr (index < last_alternative) {
    if (wanted > index) return make_shape<index + 1>(wanted);
  }
  return Shape(std::in_place_index<index>);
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

Json to_json(const Shape& shape) {
  Json json{{"form", shape_names[shape.index()]}};
  std::visit([&](const auto& form) { write_numbers(form, json); }, shape);
  if (const auto* star = std::get_if<Star>(&shape); star && star->inner_radius)
    json["innerRadius"] = *star->inner_radius;
  if (const auto* free = std::get_if<Freeform>(&shape)) {
    json["path"] = path_to_json(*free->path);
    if (!free->symbol.empty()) json["symbol"] = free->symbol;
  }
  if (const auto* rectangle = std::get_if<Rectangle>(&shape); rectangle && rectangle->image)
    json["image"] = to_base64(rectangle->image->file);
  if (const auto* group = std::get_if<Group>(&shape)) {
    write_choice(group->form, {}, role_of_group, "role", json);
    if (!group->text.empty()) json["text"] = group->text;
  }
  if (const auto* line = std::get_if<Polyline>(&shape)) {
    if (line->form != Polyline::Form::Line)
      json["form"] = shape_names[last_alternative + static_cast<std::size_t>(line->form)];
    json["points"] = Json::array();
    for (const Point point : line->points) json["points"].push_back(to_json(point));
    if (!line->breaks.empty()) json["breaks"] = line->breaks;
  }
  if (const auto* text = std::get_if<Lettering>(&shape)) {
    json["text"] = text->request.text;
    json["font"] = text->request.font;
    json["align"] = align_names[std::lround(2 * text->request.align)];
    write_numbers(text->request, json);
    if (!text->request.features.empty()) json["features"] = text->request.features;
    if (text->request.markup) json["markup"] = true;
  }
  return json;
}

Shape read_shape(const Field& field, Host& host) {
  const auto text_or_none = [&](const char* key) {
    return field.has(key) ? field[key].text() : "";
  };
  const std::size_t form = field["form"].choice(shape_names);
  Shape shape = form > last_alternative
                    ? Polyline{static_cast<Polyline::Form>(form - last_alternative)}
                    : make_shape(form);
  std::visit([&](auto& each) { read_numbers(field, each); }, shape);
  if (auto* star = std::get_if<Star>(&shape); star && field.has("innerRadius"))
    star->inner_radius = field["innerRadius"].number(0);
  if (auto* free = std::get_if<Freeform>(&shape))
    *free = {std::make_shared<const Path>(read_path(field["path"])), text_or_none("symbol")};
  if (auto* rectangle = std::get_if<Rectangle>(&shape); rectangle && field.has("image"))
    rectangle->image = host.decode_image(read_base64(field["image"]));
  if (auto* group = std::get_if<Group>(&shape)) {
    read_choice(field, "role", role_of_group, group->form);
    group->text = text_or_none("text");
  }
  if (auto* line = std::get_if<Polyline>(&shape)) {
    for (const Field& point : field["points"].items()) line->points.push_back(read_point(point));
    for (const Field& gap : field.has("breaks") ? field["breaks"].items() : std::vector<Field>())
      line->breaks.push_back(gap.index(line->points.size() + 1));
    std::ranges::sort(line->breaks);
  }
  if (auto* text = std::get_if<Lettering>(&shape)) {
    text->request = {.text = field["text"].text(),
                     .font = field["font"].text(),
                     .align = static_cast<double>(field["align"].choice(align_names)) / 2,
                     .features = text_or_none("features"),
                     .markup = field.has("markup") && field["markup"].truth()};
    read_numbers(field, text->request);
  }
  return shape;
}

}  // namespace appl::saved
