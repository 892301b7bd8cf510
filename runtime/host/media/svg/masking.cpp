// Clips and masks.
#include <fmt/format.h>

#include "runtime/host/media/svg/importer.hpp"
#include "runtime/host/media/svg/paints.hpp"
#include "runtime/host/media/svg/transforms.hpp"

namespace appl::svg {
namespace {

void note_unless_link(Document& document, const char* property, std::string_view value) {
  if (!value.empty() && value != "none" && !value.starts_with("url("))
    document.unsupported.insert(fmt::format("{}: {:.60}", property, value));
}

/// If so, its brightness is its alpha, which every format can mask by.
bool is_all_white(const Part& mask) {
  const auto is_white = [](Colour colour) {
    return colour.red == 1 && colour.green == 1 && colour.blue == 1;
  };
  const auto paints_white = [&](const Paint& paint) {
    return !paint.visible() ||
           (is_white(paint.colour) &&
            (!paint.gradient || std::ranges::all_of(paint.gradient->colours, is_white)));
  };
  return !mask.look.image && !mask.shadow && mask.effects.blend == Blend::Normal &&
         paints_white(mask.look.fill) && paints_white(mask.look.stroke) &&
         std::ranges::all_of(mask.members, is_all_white);
}

}  // namespace

void apply_clip(Importer& importer, Part& part, const Setting& user, std::string_view reference) {
  note_unless_link(importer.document, "clip-path", reference);
  const Element* element = importer.find(reference, "clipPath");
  if (!element) return;
  Importer::Visit visit(importer, element, importer.around(element, user));
  Setting& own = visit.setting;
  own.clipping = true;
  own.transform = own.transform * transform_in(own.style);
  if (element->attribute("clipPathUnits") == "objectBoundingBox")
    own.transform = own.transform * onto(bounds_of(part, user.transform));
  add_clip(part, importer.children_of(element, own).value_or(Part()));
  apply_clip(importer, part, user, own.style["clip-path"]);
}

std::optional<Part> masked(Importer& importer, Part part, const Setting& user, const Box& bounds,
                           std::string_view reference) {
  note_unless_link(importer.document, "mask", reference);
  const Element* element = importer.find(reference, "mask");
  if (!element) return part;
  Importer::Visit visit(importer, element, importer.around(element, user));
  Setting& own = visit.setting;
  if (element->attribute("maskContentUnits") == "objectBoundingBox")
    own.transform = own.transform * onto(bounds);
  const Box region = region_of(element, "maskUnits", user.style, bounds);
  std::optional<Part> mask = region.empty() ? std::nullopt : importer.children_of(element, own);
  if (!mask) return std::nullopt;
  if (reaches_outside(part, region, user.transform, Reach::Ink))
    confine(*mask, region, user.transform);
  if (!part.matte.empty()) part = wrapped(std::move(part));
  part.effects.by_luminance = own.style["mask-type"] != "alpha" && !is_all_white(*mask);
  part.matte = {std::move(*mask)};
  return masked(importer, std::move(part), user, bounds, own.style["mask"]);
}

}  // namespace appl::svg
