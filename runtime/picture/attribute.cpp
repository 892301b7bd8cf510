#include "runtime/picture/attribute.hpp"

#include "runtime/frame/blending.hpp"
#include "runtime/frame/colour.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"

namespace appl::vm {

bool is_same(const Setting& one, const Setting& other) {
  const auto* a = std::get_if<Paint>(&one);
  const auto* b = std::get_if<Paint>(&other);
  if (!a || !b || !a->gradient || !b->gradient) return one == other;
  return a->colour == b->colour && *a->gradient == *b->gradient;
}

bool Attribute::is_gradual(const Setting& from, const Setting& to) const {
  if (jumps) return false;
  if (const auto* paint = std::get_if<Paint>(&from)) return can_blend(*paint, std::get<Paint>(to));
  if (const auto* number = std::get_if<double>(&from))
    return std::isfinite(*number - std::get<double>(to));
  return std::holds_alternative<Point>(from) || std::holds_alternative<Colour>(from) ||
         std::holds_alternative<std::vector<double>>(from) ||
         std::holds_alternative<Transform>(from) || std::holds_alternative<Triple>(from) ||
         std::holds_alternative<Orientation>(from);
}

Setting Attribute::blend(const Setting& from, const Setting& to, double t) const {
  if (t == 1) return to;
  if (const auto* paint = std::get_if<Paint>(&from))
    return appl::blend(*paint, std::get<Paint>(to), t);
  if (!is_gradual(from, to)) return t < 0.5 ? from : to;
  if (const auto* number = std::get_if<double>(&from))
    return std::clamp(std::lerp(*number, std::get<double>(to), t), least, most);
  if (const auto* point = std::get_if<Point>(&from)) return lerp(*point, std::get<Point>(to), t);
  if (const auto* colour = std::get_if<Colour>(&from))
    return appl::blend(*colour, std::get<Colour>(to), t);
  if (const auto* matrix = std::get_if<Transform>(&from))
    return lerp(*matrix, std::get<Transform>(to), t);
  if (const auto* place = std::get_if<Triple>(&from))
    return part_way(*place, std::get<Triple>(to), t);
  if (const auto* turn = std::get_if<Orientation>(&from))
    return part_way(*turn, std::get<Orientation>(to), t);
  return blend_dashes(std::get<std::vector<double>>(from), std::get<std::vector<double>>(to), t);
}

}  // namespace appl::vm
