#pragma once

#include "runtime/host/media/fonts.hpp"

namespace appl {

struct StyledText {
  std::string text;
  Owned<PangoAttrList, pango_attr_list_unref> attributes{pango_attr_list_new()};
  double greatest_size = 1;  ///< Of any character with its spacing, in font sizes; at least 1.
};

/// Takes the tags out of Pango's markup. Throws Failure for a mistake, or for what cannot be drawn.
StyledText read_markup(const std::string& markup, Fonts& fonts);

}  // namespace appl
