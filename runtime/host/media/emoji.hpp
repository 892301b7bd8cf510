#pragma once

#include <appl/host.hpp>

#include "runtime/host/media/fonts.hpp"
#include "runtime/host/media/inlays.hpp"

namespace appl {

/// The characters that a font of colour draws, which have pixels in place of outlines.
class EmojiFinder {
public:
  using Found = Inlays::Found;

  /// In the order of the text, which is valid UTF-8.
  std::vector<Found> find(const std::string& text, const std::string& font);

private:
  const TextOutline::Letter& drawn(const std::string& emoji);

  GObjectOwner<PangoContext> context_;  ///< With every font. Made on first use.
  std::map<std::string, TextOutline::Letter> known_;
};

}  // namespace appl
