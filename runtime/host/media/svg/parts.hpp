#pragma once

#include <appl/artwork.hpp>

/// Measuring and combining the parts of an artwork. A `transform` leads from an element's own units
/// to the artwork's.
namespace appl::svg {

using Part = Artwork::Part;

/// SVG's bounding box, in the element's own units: of outlines alone, with no markers or shadows.
Box bounds_of(const Part& part, const Transform& transform);

/// One that it has already becomes the clip of the new one.
void add_clip(Part& part, Part clip);
void clip_to(Part& part, const Path& outline, bool even_odd = false);

/// Whether its strokes, blurs and shadows count, or only its outlines.
enum class Reach : std::uint8_t { Outlines, Ink };
bool reaches_outside(const Part& part, const Box& box, const Transform& transform, Reach reach);
/// Only if it reaches outside, since a clip is slow to draw, and cuts off parts that are moved.
void confine(Part& part, const Box& box, const Transform& transform, Reach reach = Reach::Ink);

/// Whether anything is done to it as a whole, once it has been drawn.
bool is_finished(const Part& part);
/// A group of it alone, which can be finished in another way.
Part wrapped(Part part);
/// Nothing for no parts, and the part itself for one.
std::optional<Part> gathered(std::vector<Part> parts);

Part shifted(Part part, Point offset);

/// Its members, clips and mattes at any depth, and then itself.
template <typename AnyPart, typename Visit>
void for_each_part(AnyPart& part, const Visit& visit) {
  for (auto* list : {&part.members, &part.clip, &part.matte}) {
    for (auto& each : *list) for_each_part(each, visit);
  }
  visit(part);
}

}  // namespace appl::svg
