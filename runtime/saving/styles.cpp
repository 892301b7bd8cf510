#include <algorithm>

#include "runtime/saving/format.hpp"

namespace appl::saved {

using vm::Finish;
using vm::Style;

template <>
constexpr std::array<Number<Style>, 7> numbers<Style>{{{"thickness", &Style::thickness},
                                                       {"opacity", &Style::opacity},
                                                       {"intensity", &Style::intensity},
                                                       {"trimStart", &Style::trim_start},
                                                       {"trimEnd", &Style::trim_end},
                                                       {"layer", &Style::layer},
                                                       {"drawn", &Style::drawn}}};
template <>
constexpr std::array<Number<Pen>, 2> numbers<Pen>{
    {{"miterLimit", &Pen::miter_limit, 1}, {"dashOffset", &Pen::dash_offset}}};
template <>
constexpr std::array<Number<Finish>, 4> numbers<Finish>{{{"headSize", &Finish::head_size, 0},
                                                         {"blur", &Finish::blur, 0},
                                                         {"shadowBlur", &Finish::shadow_blur, 0},
                                                         {"depth", &Finish::depth, -1 + 1e-16}}};

namespace {

constexpr std::string_view spread_names = "pad repeat reflect";

Json transform_to_json(const Transform& t) { return {t.xx, t.yx, t.xy, t.yy, t.dx, t.dy}; }

Transform read_transform(const Field& field) {
  const std::vector<Field> n = field.items(6);
  return {n[0].number(), n[1].number(), n[2].number(), n[3].number(), n[4].number(), n[5].number()};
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

void write_pen(const Pen& pen, Json& json) {
  write_numbers(pen, json);
  write_choice(pen.cap, Pen::Cap::Round, vm::cap_names, "cap", json);
  write_choice(pen.join, Pen::Join::Round, vm::join_names, "join", json);
  if (!pen.dashes.empty()) json["dashes"] = pen.dashes;
  if (pen.nib != Transform{}) json["nib"] = transform_to_json(pen.nib);
}

Pen read_pen(const Field& field) {
  Pen pen;
  read_numbers(field, pen);
  read_choice(field, "cap", vm::cap_names, pen.cap);
  read_choice(field, "join", vm::join_names, pen.join);
  if (field.has("nib")) pen.nib = read_transform(field["nib"]);
  if (!field.has("dashes")) return pen;
  for (const Field& length : field["dashes"].items()) pen.dashes.push_back(length.number(0));
  if (std::ranges::count(pen.dashes, 0) == std::ssize(pen.dashes)) pen.dashes.clear();
  return pen;
}

void write_finish(const Finish& finish, Json& json) {
  write_numbers(finish, json);
  write_choice(finish.blend, Blend::Normal, vm::blend_names, "blend", json);
  if (finish.heads)
    json["heads"] = lang::split_words(vm::head_names)[static_cast<std::size_t>(*finish.heads)];
  if (finish.even_odd) json["evenOdd"] = true;
  if (finish.written) json["written"] = *finish.written;
  if (finish.shadow != Finish{}.shadow) json["shadow"] = to_json(finish.shadow);
  if (finish.shadow_offset != Finish{}.shadow_offset)
    json["shadowOffset"] = to_json(finish.shadow_offset);
}

Finish read_finish(const Field& field) {
  Finish finish;
  read_numbers(field, finish);
  read_choice(field, "blend", vm::blend_names, finish.blend);
  if (field.has("heads")) read_choice(field, "heads", vm::head_names, finish.heads.emplace());
  finish.even_odd = field.has("evenOdd") && field["evenOdd"].truth();
  if (field.has("written")) finish.written = field["written"].number();
  if (field.has("shadow")) finish.shadow = read_colour(field["shadow"]);
  if (field.has("shadowOffset")) finish.shadow_offset = read_point(field["shadowOffset"]);
  return finish;
}

template <typename Part>
std::shared_ptr<const Part> unless_plain(Part part) {
  return part == Part{} ? nullptr : std::make_shared<const Part>(std::move(part));
}

}  // namespace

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
  if (gradient.placing) json["placing"] = transform_to_json(*gradient.placing);
  if (gradient.focus != Point{}) json["focus"] = to_json(gradient.focus);
  write_choice(gradient.spread, {}, spread_names, "spread", json);
  return json;
}

std::shared_ptr<const Gradient> read_gradient(const Field& field) {
  Gradient gradient{{}, field["angle"].number(), field["radial"].truth()};
  for (const Field& colour : field["colours"].items())
    gradient.colours.push_back(read_colour(colour));
  if (gradient.colours.size() < 2) field["colours"].refuse("two colours or more");
  for (const Field& stop :
       field.has("stops") ? field["stops"].items(gradient.colours.size()) : std::vector<Field>())
    gradient.stops.push_back(stop.number(gradient.stops.empty() ? 0 : gradient.stops.back(), 1));
  if (field.has("placing")) gradient.placing = read_transform(field["placing"]);
  if (field.has("focus")) gradient.focus = read_point(field["focus"]);
  read_choice(field, "spread", spread_names, gradient.spread);
  return std::make_shared<const Gradient>(std::move(gradient));
}

Json to_json(const Style& style) {
  Json json = Json::object();
  if (style.fill != Paint{}) json["fill"] = paint_to_json(style.fill);
  if (style.stroke != Paint{}) json["stroke"] = paint_to_json(style.stroke);
  write_numbers(style, json);
  if (style.pen) write_pen(*style.pen, json);
  if (style.finish) write_finish(*style.finish, json);
  return json;
}

Style read_style(const Field& field) {
  if (!field.json.is_object()) field.refuse("an object");
  Style style{.pen = unless_plain(read_pen(field)), .finish = unless_plain(read_finish(field))};
  if (field.has("fill")) style.fill = read_paint(field["fill"]);
  if (field.has("stroke")) style.stroke = read_paint(field["stroke"]);
  read_numbers(field, style);
  return style;
}

}  // namespace appl::saved
