#pragma once

#include <string>
#include <string_view>

namespace appl {

/// A PNG or JPEG file, taken apart as far as is needed to show it truly and pass it on safely.
struct ImageFile {
  bool is_png = false;
  /// The file with only what affects its pixels. The place, time, camera, comments, thumbnails and
  /// whatever follows the image are gone.
  std::string bare{};
  /// Exif's, from 1 to 8. Cameras store pictures as the sensor lay, and note how they were held.
  int orientation = 1;
  std::string jpeg_profile{};  ///< The ICC profile of a JPEG, if it has one.
  bool lacked_ending = false;  ///< A JPEG stopped without its last marker, which `bare` has.
};

/// Throws Failure if it is neither. Damage is left for the decoders to name.
ImageFile read_image_file(std::string_view content);

/// A GIF or a WebP that is known to be whole, without its comments, Exif and XMP.
std::string without_notes(std::string_view animation);

}  // namespace appl
