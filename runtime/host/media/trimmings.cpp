#include "runtime/host/media/trimmings.hpp"

#include <algorithm>

#include "runtime/frame/path.hpp"

namespace appl {

void Trimmings::add_patch(const Path& outline, Colour colour, bool behind) {
  auto alike = std::ranges::find_if(patches_, [&](const Patch& patch) {
    return patch.colour == colour && patch.behind == behind;
  });
  if (alike == patches_.end()) alike = patches_.insert(alike, {{}, colour, behind});
  append(alike->path, outline);
}

void Trimmings::add_rule(Path& letter, Path rule) {
  double area = 0;
  for (const Contour& contour : flatten(letter, 1e-2)) area += contour.signed_area();
  if (area != 0) clockwise_ = area < 0;
  if (clockwise_) std::ranges::reverse(rule.points);
  append(letter, rule);
}

void Trimmings::finish(TextOutline& outline) const {
  const Transform centred = shift_by(outline.box.centre() * -1);
  outline.baseline = centred.dy;
  outline.box = {centred(outline.box.low), centred(outline.box.high)};
  for (TextOutline::Letter& letter : outline.letters) {
    letter.path = transformed(*letter.path, centred);
    letter.left += centred.dx;
    append(outline.path, *letter.path);
  }
  for (const auto& [path, colour, behind] : patches_)
    outline.patches.push_back({transformed(path, centred), colour, behind});
}

}  // namespace appl
