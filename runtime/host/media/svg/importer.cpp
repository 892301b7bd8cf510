// The structure of an SVG file: groups, viewports and uses.
#include "runtime/host/media/svg/importer.hpp"

#include <fmt/format.h>

#include "runtime/frame/blend_names.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/stopping.hpp"
#include "runtime/host/media/svg/paints.hpp"
#include "runtime/host/media/svg/shapes.hpp"
#include "runtime/host/media/svg/transforms.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

using enum Style::Axis;

/// With each `use`, marker and tile counted anew, since they can double at every level.
constexpr std::size_t most_elements = 500'000;
constexpr std::size_t most_points = 20'000'000;

/// They show nothing where they stand.
const std::set<std::string_view> unseen{
    "animate",  "animateMotion", "animateTransform", "clipPath", "defs",
    "desc",     "filter",        "linearGradient",   "marker",   "mask",
    "metadata", "pattern",       "radialGradient",   "script",   "set",
    "stop",     "style",         "symbol",           "title",    "view"};

bool is_unseen(const Element* element) {
  return element->tag.find(':') != std::string::npos || unseen.contains(element->tag);
}

/// As an English browser would judge it.
bool meets_conditions(const Element* element) {
  const auto is_english = [](std::string_view tag) { return tag.substr(0, tag.find('-')) == "en"; };
  return (!element->has("requiredExtensions") ||
          element->attribute("requiredExtensions") == "http://www.w3.org/1999/xhtml") &&
         (!element->has("systemLanguage") ||
          std::ranges::any_of(pieces_of(element->attribute("systemLanguage"), ","), is_english));
}

Blend blend_of(const Style& style) {
  const auto* named = std::ranges::find(blend_names, style["mix-blend-mode"]);
  return named == blend_names.end() ? Blend::Normal
                                    : static_cast<Blend>(named - blend_names.begin());
}

/// Whether anything in it would mix with what lies behind it.
bool blends_through(const Part& part) {
  return !is_finished(part) && std::ranges::any_of(part.members, [](const Part& member) {
    return member.effects.blend != Blend::Normal || blends_through(member);
  });
}

Point sides_of(const Element* root) {
  return {length_of(root->attribute("width"), 0).value_or(0),
          length_of(root->attribute("height"), 0).value_or(0)};
}

[[noreturn]] void refuse_size() {
  throw Failure(
      fmt::format("with its uses spelled out, it has more than {} elements, or is over {} deep",
                  most_elements, deepest_nesting));
}

}  // namespace

Point pair_of(const Element* element, const Style& style, const char* x, const char* y) {
  return {style.length(element->attribute(x), X).value_or(0),
          style.length(element->attribute(y), Y).value_or(0)};
}

Box region_of(const Element* element, const char* units, const Style& style, const Box& bounds) {
  const bool by_bounds = element->attribute(units) != "userSpaceOnUse";
  const Style measure{{}, style.font_size, by_bounds ? Point{1, 1} : style.viewport};
  const auto length = [&](const char* name, Style::Axis axis, const char* otherwise) {
    return measure.length(element->attribute(name), axis)
        .value_or(*measure.length(otherwise, axis));
  };
  const Point low{length("x", X, "-10%"), length("y", Y, "-10%")};
  const Point size{length("width", X, "120%"), length("height", Y, "120%")};
  const Transform outward = by_bounds ? onto(bounds) : Transform{};
  const Box region{outward(low), outward(low + size)};
  return region.high.x > region.low.x && region.high.y > region.low.y ? region : Box{};
}

Importer::Visit::Visit(Importer& importer, const Element* element, const Setting& outer)
    : setting{importer.document.style_of(element, outer.style), outer.transform, outer.clipping,
              outer.marked},
      importer_(importer) {
  allow_stop();
  if (std::ssize(importer.open_) >= deepest_nesting || ++importer.import.elements > most_elements)
    refuse_size();
  for (const char* name : {"fill", "stroke"}) {
    const std::string_view paint = setting.style[name];
    if (!paint.starts_with("context-")) continue;
    const std::string_view lent = outer.marked ? (*outer.marked)[paint.substr(8)] : "none";
    setting.style.properties[name] = lent.empty() && paint == "context-fill" ? "black"
                                     : lent.empty()                          ? "none"
                                                                             : lent;
  }
  importer.open_.push_back(element);
}

Point Importer::natural_size() const {
  const Point sides = sides_of(document.root());
  if (sides.x > 0 && sides.y > 0) return sides;
  return view_box_of(document.root()->attribute("viewBox")).value_or(Box{{}, {300, 150}}).size();
}

Artwork Importer::read() {
  const Element* root = document.root();
  const Point sides = sides_of(root);
  const bool has_sides = sides.x > 0 && sides.y > 0;
  std::optional<Box> view = view_box_of(root->attribute("viewBox"));
  if (!view && has_sides) view = Box{{}, sides};
  if (!view) view = bounds_of(whole({{}, {100, 100}}, {}), {});
  // Usually all of the viewBox is shown, in proportion, and the sides add only empty margins.
  const std::string_view aspect = root->attribute("preserveAspectRatio");
  const bool fills_sides = has_sides && (aspect.starts_with("none") || aspect.ends_with("slice"));
  const Box shown = fills_sides ? Box{{}, sides} : *view;
  const double unit = shown.size().y > 0 ? 2 / shown.size().y : 1;
  const Transform outer = Transform{.xx = unit, .yy = -unit} * shift_by(shown.centre() * -1);
  // A file with no size of its own fills the film.
  pixel = !has_sides    ? 2.0 / CanvasSize{}.height
          : fills_sides ? unit
                        : unit / fit(*view, sides, aspect).yy;
  Artwork artwork{whole(*view, fills_sides ? outer * fit(*view, sides, aspect) : outer)};
  confine(artwork.whole, shown, outer, Reach::Outlines);
  artwork.unsupported.assign(document.unsupported.begin(), document.unsupported.end());
  return artwork;
}

std::optional<Part> Importer::read_into(Point size, const Transform& transform) {
  const Element* root = document.root();
  const Box view = view_box_of(root->attribute("viewBox")).value_or(Box{{}, natural_size()});
  Part part = whole(view, transform * fit(view, size, root->attribute("preserveAspectRatio")));
  if (part.members.empty()) return std::nullopt;
  confine(part, {{}, size}, transform);
  return part;
}

Part Importer::whole(const Box& view, const Transform& transform) {
  Part part = convert(document.root(), {{{}, 16, view.size()}, transform}).value_or(Part());
  // A drawing's blends stop at its own edge, and leave the film behind it alone.
  if (blends_through(part)) part.effects.isolated = true;
  return part;
}

const Element* Importer::find(std::string_view reference, std::string_view tag) const {
  const Element* element = document.find(reference);
  return element && element->tag == tag && std::ranges::count(open_, element) == 0 ? element
                                                                                   : nullptr;
}

Setting Importer::around(const Element* element, const Setting& user) {
  Setting setting{element->parent ? document.style_in_place(element->parent) : Style{},
                  user.transform};
  setting.style.viewport = user.style.viewport;
  return setting;
}

void Importer::count_points(std::size_t more) {
  if ((import.points += more) > most_points)
    throw Failure(fmt::format("it has more than {} points", most_points));
}

void Importer::count_copies(const Part& part, std::size_t copies) {
  for_each_part(part, [&](const Part& each) {
    if ((import.elements += copies) > most_elements) refuse_size();
    if (each.look.path) count_points(copies * each.look.path->points.size());
  });
}

/// `user` is the `use` that names the element, if one does.
std::optional<Part> Importer::convert(const Element* element, const Setting& outer,
                                      const Element* user) {
  if (!element || (is_unseen(element) && !(element->tag == "symbol" && user)) ||
      !meets_conditions(element) || std::ranges::count(open_, element) > 0)
    return std::nullopt;
  Visit visit(*this, element, outer);
  Setting& own = visit.setting;
  own.transform = own.transform * transform_in(own.style);
  if (element->tag == "use")
    own.transform = own.transform * shift_by(pair_of(element, own.style, "x", "y"));
  if (own.style["display"] == "none" || !std::isnormal(determinant(own.transform)))
    return std::nullopt;
  std::optional<Part> part = content_of(element, own, user);
  if (part) part = finished(std::move(*part), own);
  if (!part) return std::nullopt;
  part->name = element->attribute("id");
  if (!turns_about_own_box(own.style)) return part;
  // Its box is known only now, and another origin only moves the result.
  const Transform turned = transform_in(own.style, bounds_of(*part, own.transform));
  return shifted(std::move(*part),
                 (outer.transform * turned)({}) - (outer.transform * transform_in(own.style))({}));
}

std::optional<Part> Importer::content_of(const Element* element, const Setting& own,
                                         const Element* user) {
  const std::string_view tag = element->tag;
  if (const std::optional<Path> outline = outline_of(element, own.style, document))
    return painted(*this, element, *outline, own, bounds(*outline));
  if (tag == "use") return convert(document.target_of(element), own, element);
  if (tag == "text") return text_of(*this, element, own);
  if (own.clipping) return std::nullopt;
  if (tag == "g" || tag == "a" || tag == "switch" || element == document.root())
    return children_of(element, own);
  if (tag == "svg" || tag == "symbol") return viewport(element, own, user);
  if (tag == "image") return image_of(*this, element, own);
  if (tag == "foreignObject") return label_of(*this, element, own);
  document.unsupported.insert(fmt::format("<{}>", tag));
  return std::nullopt;
}

/// In the order of CSS: filter, clip, mask, and then opacity and blending.
std::optional<Part> Importer::finished(Part content, const Setting& own) {
  if (own.clipping) {
    apply_clip(*this, content, own, own.style["clip-path"]);
    return content;
  }
  if (own.style["isolation"] == "isolate" && blends_through(content))
    content.effects.isolated = true;
  std::optional<Part> part = filtered(*this, std::move(content), own);
  if (part) apply_clip(*this, *part, own, own.style["clip-path"]);
  if (part && !own.style["mask"].empty()) {
    const Box box = bounds_of(*part, own.transform);
    part = masked(*this, std::move(*part), own, box, own.style["mask"]);
  }
  if (!part) return std::nullopt;
  part->look.opacity *= own.style.opacity("opacity");
  if (blend_of(own.style) != Blend::Normal) part->effects.blend = blend_of(own.style);
  return part;
}

std::optional<Part> Importer::children_of(const Element* element, const Setting& own) {
  Part part;
  for (const Element* child : element->children) {
    if (std::optional<Part> member = convert(child, own))
      part.members.push_back(std::move(*member));
    if (element->tag == "switch" && !is_unseen(child) && meets_conditions(child)) break;
  }
  return part.members.empty() ? std::nullopt : std::optional(std::move(part));
}

std::optional<Part> Importer::viewport(const Element* element, Setting own, const Element* user) {
  const auto side = [&](const char* name, Style::Axis axis) {
    const std::string_view given = (user && user->has(name) ? user : element)->attribute(name);
    return own.style.length(given, axis).value_or(*own.style.length("100%", axis));
  };
  const Point size{side("width", X), side("height", Y)};
  if (size.x <= 0 || size.y <= 0) return std::nullopt;
  const Transform outer = own.transform * shift_by(pair_of(element, own.style, "x", "y"));
  const Box view = view_box_of(element->attribute("viewBox")).value_or(Box{{}, size});
  own.transform = outer * fit(view, size, element->attribute("preserveAspectRatio"));
  own.style.viewport = view.size();
  std::optional<Part> part = children_of(element, own);
  if (part && !own.style.overflows()) confine(*part, {{}, size}, outer);
  return part;
}

Artwork artwork_of(const SvgRequest& request, Host& host) {
  Import import{host, request};
  return Importer(request.file_content, import).read();
}

}  // namespace appl::svg
