#pragma once

#include <pango/pangocairo.h>

#include <functional>
#include <map>
#include <set>
#include <string>

#include "runtime/host/media/owned.hpp"

namespace appl {

template <typename T>
using GObjectOwner = Owned<T, g_object_unref>;

/// Text is shaped once, this many pixels high and unhinted, so it scales exactly to any size.
constexpr double em = 1024;

/// The installed fonts that have outlines.
class Fonts {
public:
  explicit Fonts(std::function<void(const std::string&)> warn);

  [[nodiscard]] PangoContext* context() const { return context_.get(); }
  /// For a name such as "Inter bold", at the size of `em`. Throws Failure if there is no font at
  /// all.
  const PangoFontDescription* description_of(const std::string& name);
  /// Warns, once, if it is not installed.
  void check_family(const char* family);

private:
  std::function<void(const std::string&)> warn_;
  GObjectOwner<PangoFontMap> map_{pango_cairo_font_map_new()};
  GObjectOwner<PangoContext> context_;
  std::map<std::string, Owned<PangoFontDescription, pango_font_description_free>> descriptions_;
  std::set<std::string> families_checked_;
};

/// Whether it is installed, or is a general name such as "serif".
bool is_known_family(const std::string& family);

/// Pango would take the end of "Source Sans 3" for a size, and of "Latin Modern Roman" for a style.
/// This puts a comma after the longest start of the name that is an installed family.
std::string with_family_marked(const std::string& name);

}  // namespace appl
