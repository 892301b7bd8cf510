// The structure of an SVG file: groups, viewports, uses and clips.
#include "runtime/host/media/svg/svg.hpp"

#include <fmt/format.h>

#include <appl/standard_host.hpp>

#include "runtime/frame/path.hpp"
#include "runtime/frame/stopping.hpp"
#include "runtime/host/media/svg/paints.hpp"
#include "runtime/host/media/svg/shapes.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl {
namespace svg {
namespace {

using Part = Artwork::Part;
using enum Style::Axis;

/// With each `use` counted anew, since they can double at every level.
constexpr std::size_t most_elements = 500'000;
constexpr std::size_t most_points = 20'000'000;

/// They show nothing where they stand.
const std::set<std::string_view> unseen{
    "animate",  "animateMotion", "animateTransform", "clipPath", "defs",
    "desc",     "filter",        "linearGradient",   "marker",   "mask",
    "metadata", "pattern",       "radialGradient",   "script",   "set",
    "stop",     "style",         "symbol",           "title",    "view"};

/// Where in the file the importer is.
struct Setting {
  Style style;
  Transform transform;  ///< To the artwork's coordinates.
  bool clipping = false;
};

/// In the units that the transform leads from.
Box bounds_of(const Part& part, const Transform& transform) {
  Box box = part.look.path ? bounds(*part.look.path, inverse(transform)) : Box{};
  for (const Part& member : part.members) box.include(bounds_of(member, transform));
  return box;
}

/// One that it has already becomes the clip of the new one.
void add_clip(Part& part, Part clip) {
  Part* innermost = &clip;
  while (!innermost->clip.empty()) innermost = innermost->clip.data();
  innermost->clip = std::move(part.clip);
  part.clip = {std::move(clip)};
}

/// Only if it reaches outside, since a clip is slow to draw, and cuts off parts that are moved.
void clip_to(Part& part, const Box& box, const Transform& transform) {
  Box both = box;
  both.include(bounds_of(part, transform));
  if (length(both.size() - box.size()) < 1e-4 * length(box.size())) return;
  Part clip;
  clip.members.emplace_back().look.path = transformed(box_path(box), transform);
  add_clip(part, std::move(clip));
}

class Importer {
public:
  Importer(const std::string& file_content, const Settings& settings)
      : document_(file_content), settings_(settings) {}

  Artwork read() {
    const Element* root = document_.root();
    const auto side = [&](const char* name) {
      return length_of(root->attribute(name), 0).value_or(0);
    };
    std::optional<Box> view = view_box_of(root->attribute("viewBox"));
    if (!view && side("width") > 0 && side("height") > 0)
      view = Box{{}, {side("width"), side("height")}};
    if (!view) view = bounds_of(whole(root, {{}, {100, 100}}, {}), {});
    // Usually all of the viewBox is shown, in proportion, and the sides add only empty margins.
    const std::string_view aspect = root->attribute("preserveAspectRatio");
    const Point sides{side("width"), side("height")};
    const bool fills_sides =
        sides.x > 0 && sides.y > 0 && (aspect.starts_with("none") || aspect.ends_with("slice"));
    const Box shown = fills_sides ? Box{{}, sides} : *view;
    const double unit = settings_.unit.value_or(shown.size().y > 0 ? 2 / shown.size().y : 1);
    const Transform transform = Transform{.xx = unit, .yy = -unit} * shift_by(shown.centre() * -1);
    Artwork artwork{
        whole(root, *view, fills_sides ? transform * fit(*view, sides, aspect) : transform)};
    if (!settings_.unit) clip_to(artwork.whole, shown, transform);
    artwork.unsupported.assign(document_.unsupported.begin(), document_.unsupported.end());
    return artwork;
  }

private:
  Part whole(const Element* root, const Box& view, const Transform& transform) {
    return convert(root, {{{}, 16, view.size()}, transform}).value_or(Part());
  }

  /// Nothing if it shows nothing. `user` is the `use` that names it, if one does.
  std::optional<Part> convert(const Element* element, const Setting& outer,
                              const Element* user = nullptr) {
    if (!element) return std::nullopt;
    const std::string_view tag = element->tag;
    const bool foreign = tag.find(':') != std::string_view::npos;
    if (foreign || (unseen.contains(tag) && !(tag == "symbol" && user)) ||
        std::ranges::count(open_, element) > 0)
      return std::nullopt;
    Setting own = enter(element, outer);
    std::optional<Part> part =
        own.style["display"] == "none" || !std::isnormal(determinant(own.transform))
            ? std::nullopt
            : content_of(element, own, user);
    if (part) {
      part->name = element->attribute("id");
      part->look.opacity *= own.style.opacity("opacity");
      apply_clip(*part, own, own.style["clip-path"]);
      note_unsupported(own.style);
    }
    open_.pop_back();
    return part;
  }

  Setting enter(const Element* element, const Setting& outer) {
    allow_stop();
    open_.push_back(element);
    if (std::ssize(open_) > deepest_nesting || ++elements_ > most_elements)
      throw Failure(
          fmt::format("with its uses spelled out, it has more than {} elements, or is over {} deep",
                      most_elements, deepest_nesting));
    Setting own{document_.style_of(element, outer.style), outer.transform, outer.clipping};
    own.transform = own.transform *
                    transform_of(own.style["transform"], own.style.viewport).value_or(Transform{});
    if (element->tag == "use")
      own.transform = own.transform * shift_by(place_of(element, own.style));
    return own;
  }

  static Point place_of(const Element* element, const Style& style) {
    return {style.length(element->attribute("x"), X).value_or(0),
            style.length(element->attribute("y"), Y).value_or(0)};
  }

  std::optional<Part> content_of(const Element* element, const Setting& own, const Element* user) {
    const std::string_view tag = element->tag;
    if (const std::optional<Path> outline = outline_of(element, own.style, document_))
      return shape(element, *outline, own);
    if (tag == "use") return convert(document_.target_of(element), own, element);
    if (tag == "g" || tag == "a" || tag == "switch" || element == document_.root())
      return own.clipping ? std::nullopt : group(element, own);
    if (tag == "svg" || tag == "symbol") return viewport(element, own, user);
    document_.unsupported.insert(fmt::format("<{}>", tag));
    return std::nullopt;
  }

  std::optional<Part> shape(const Element* element, const Path& outline, const Setting& own) {
    if (outline.verbs.size() < 2 || own.style["visibility"] == "hidden" ||
        own.style["visibility"] == "collapse")
      return std::nullopt;
    if ((points_ += outline.points.size()) > most_points)
      throw Failure(fmt::format("it has more than {} points", most_points));
    Part part;
    part.look = own.clipping ? Node{.even_odd = own.style["clip-rule"] == "evenodd"}
                             : look_of(element, outline, own.style, own.transform, document_);
    part.look.path = transformed(outline, own.transform);
    if (!(length(bounds(*part.look.path).size()) < 1e100)) return std::nullopt;
    return part;
  }

  std::optional<Part> group(const Element* element, const Setting& own) {
    Part part;
    for (const Element* child : element->children) {
      const bool choosing = element->tag == "switch";
      if (choosing && (!part.members.empty() || child->has("requiredExtensions"))) continue;
      if (std::optional<Part> member = convert(child, own))
        part.members.push_back(std::move(*member));
    }
    return part.members.empty() ? std::nullopt : std::optional(std::move(part));
  }

  std::optional<Part> viewport(const Element* element, Setting own, const Element* user) {
    const auto side = [&](const char* name, Style::Axis axis) {
      const std::string_view given = (user && user->has(name) ? user : element)->attribute(name);
      return own.style.length(given, axis).value_or(*own.style.length("100%", axis));
    };
    const Point size{side("width", X), side("height", Y)};
    if (size.x <= 0 || size.y <= 0) return std::nullopt;
    const Transform outer = own.transform * shift_by(place_of(element, own.style));
    const Box view = view_box_of(element->attribute("viewBox")).value_or(Box{{}, size});
    own.transform = outer * fit(view, size, element->attribute("preserveAspectRatio"));
    own.style.viewport = view.size();
    std::optional<Part> part = group(element, own);
    if (part && own.style["overflow"] != "visible" && own.style["overflow"] != "auto")
      clip_to(*part, {{}, size}, outer);
    return part;
  }

  void apply_clip(Part& part, const Setting& user, std::string_view reference) {
    const Element* element = document_.find(reference);
    if (!element && !reference.empty() && reference != "none" && !reference.starts_with("url("))
      document_.unsupported.insert(fmt::format("clip-path: {}", reference));
    if (!element || element->tag != "clipPath" || std::ranges::count(open_, element) > 0) return;
    Setting own = enter(element, {document_.style_in_place(element->parent), user.transform, true});
    own.style.viewport = user.style.viewport;
    if (element->attribute("clipPathUnits") == "objectBoundingBox")
      own.transform = own.transform * onto(bounds_of(part, user.transform));
    add_clip(part, group(element, own).value_or(Part()));
    apply_clip(part, user, own.style["clip-path"]);
    open_.pop_back();
  }

  void note_unsupported(const Style& style) {
    for (const char* property :
         {"filter", "marker", "marker-end", "marker-mid", "marker-start", "mask", "mix-blend-mode",
          "paint-order", "transform-origin", "vector-effect", "translate", "rotate", "scale"}) {
      const std::string_view value = style[property];
      if (!value.empty() && value != "none" && value != "normal")
        document_.unsupported.insert(property);
    }
  }

  Document document_;
  const Settings& settings_;
  std::vector<const Element*> open_;
  std::size_t elements_ = 0;
  std::size_t points_ = 0;
};

}  // namespace

Artwork read(const std::string& file_content, const Settings& settings) {
  return Importer(file_content, settings).read();
}

}  // namespace svg

Artwork StandardHost::import_svg(const std::string& file_content) {
  return svg::read(file_content);
}

}  // namespace appl
