#pragma once

#include <hb.h>

#include "page/pack.hpp"
#include "runtime/host/media/owned.hpp"

namespace appl::page {

using Blob = Owned<hb_blob_t, hb_blob_destroy>;
using Face = Owned<hb_face_t, hb_face_destroy>;

/// The bytes must outlive it.
inline Face face_in(const std::string& bytes) {
  const Blob file(
      hb_blob_create(bytes.data(), bytes.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
  return Face(hb_face_create(file.get(), 0));
}

std::string bytes_of(hb_face_t* face);

/// With the family, weight and slant that a TrueType or OpenType file gives itself. Throws Failure.
Typeface typeface_in(std::string bytes);

}  // namespace appl::page
