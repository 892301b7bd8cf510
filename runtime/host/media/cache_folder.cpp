#include <fmt/format.h>
#include <glib.h>

#include <appl/files.hpp>

std::string appl::cache_folder(std::string_view kind) {
  return fmt::format("{}/appl/{}", g_get_user_cache_dir(), kind);
}
