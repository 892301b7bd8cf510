// Lines that leave their plane, with their fills and arrowheads.
#include <numbers>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/picture/shape_nodes.hpp"
#include "stdlib/modules/space/staging.hpp"
#include "stdlib/modules/space/sweeping.hpp"
#include "stdlib/prelude/shapes/courses.hpp"

namespace appl::stdlib {
namespace {

using Heads = vm::Finish::Heads;

/// A gradient runs along the whole line.
Colour colour_along(const std::vector<Stop>& stops, double share) {
  const auto next = std::ranges::upper_bound(stops, share, {}, &Stop::share);
  if (next == stops.begin() || next == stops.end())
    return (next == stops.end() ? stops.back() : stops.front()).colour;
  return mix(next[-1].colour, next->colour,
             (share - next[-1].share) / (next->share - next[-1].share));
}

void add_fill(const vm::Course& course, const Paint& paint, Prop prop, std::vector<Prop>& props) {
  Mesh mesh;
  for (const std::vector<Triple>& run : course) {
    std::vector<std::uint32_t> corners;
    for (const Triple place :
         std::span(run).first(run.size() - (run.front() == run.back() ? 1 : 0))) {
      corners.push_back(static_cast<std::uint32_t>(mesh.points.size()));
      mesh.points.push_back(narrowed(place));
    }
    add_polygon(corners, mesh);
  }
  prop.mesh = finished(std::move(mesh));
  prop.fill =
      paint.gradient ? colour_along(plain_stops(*paint.gradient, paint.colour), 0.5) : paint.colour;
  props.push_back(std::move(prop));
}

/// From the middle of its base to its point.
void add_head(Triple base, Triple tip, Colour colour, Prop prop, std::vector<Prop>& props) {
  static const std::shared_ptr<const Mesh> cone =
      finished(revolved({{{0, 0}, {0.4, 0}, {0, 1}}}, 16, 2 * std::numbers::pi));
  const Triple along = tip - base;
  const Triple across = across_from(along) * norm(along);
  prop.placing = prop.placing * Placing{across, along, cross(across, unit(along)), base};
  prop.mesh = cone;
  prop.fill = colour;
  props.push_back(std::move(prop));
}

}  // namespace

void add_course(const vm::Style& style, const vm::Course& course, Prop look,
                std::vector<Prop>& props) {
  const double drawn = std::clamp(style.drawn, 0.0, 1.0);
  look.shading = Prop::Shading::None;
  if (style.fill.visible())
    add_fill(course, vm::dimmed(style.fill, style.intensity, drawn), look, props);
  const double total = length_of(course);
  double first = std::max(style.trim_start, 0.0);
  double last = std::lerp(first, std::min(style.trim_end, 1.0), drawn);
  if (!style.stroke.visible() || style.thickness <= 0 || last <= first) return;
  const Paint ink = vm::dimmed(style.stroke, style.intensity);
  const std::vector<Stop> stops =
      ink.gradient ? plain_stops(*ink.gradient, {1, 1, 1, 1}) : std::vector<Stop>();

  const vm::Finish& finish = vm::settings(style.finish);
  const double room = (last - first) * (finish.heads == Heads::Both ? 0.4 : 0.6);
  const double head = std::min(vm::head_length_of(style, style.thickness) / total, room);
  for (const bool at_end : {false, true}) {
    if (finish.heads == Heads::None || finish.heads == (at_end ? Heads::Start : Heads::End))
      continue;
    const vm::Course part =
        at_end ? trimmed(course, last - head, last) : trimmed(course, first, first + head);
    if (part.empty()) continue;
    const std::array ends{part.front().front(), part.back().back()};
    add_head(ends[at_end ? 0 : 1], ends[at_end ? 1 : 0],
             stops.empty() ? ink.colour : colour_along(stops, at_end ? last : first), look, props);
    (at_end ? last : first) += at_end ? -head : head;
  }

  Mesh mesh;
  double along = first * total;
  for (const std::vector<Triple>& run : trimmed(course, first, last)) {
    for (std::size_t at = 0; at < run.size(); ++at) {
      // A long piece is cut up, so that it has all the colours on its way.
      const double step = at > 0 ? norm(run[at] - run[at - 1]) : 0;
      const int parts =
          stops.empty() || !(step > 0) ? 1 : static_cast<int>(std::ceil(64 * step / total));
      for (int part = 1; part <= parts; ++part) {
        mesh.lines.push_back(static_cast<std::uint32_t>(mesh.points.size()));
        mesh.points.push_back(narrowed(
            part_way(run[at - std::min<std::size_t>(at, 1)], run[at], 1.0 * part / parts)));
        along += step / parts;
        if (!stops.empty()) mesh.colours.push_back(colour_along(stops, along / total));
      }
    }
    mesh.lines.push_back(Mesh::pen_up);
  }
  look.mesh = finished(std::move(mesh));
  look.stroke = ink.colour;
  look.thickness = style.thickness;
  look.pen = style.pen;
  props.push_back(std::move(look));
}

}  // namespace appl::stdlib
