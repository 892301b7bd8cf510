// Putting a pack into the player's page.
#include <fmt/format.h>
#include <libdeflate.h>

#include "page/recording.hpp"
#include "runtime/frame/base64.hpp"
#include "runtime/host/media/owned.hpp"

namespace appl::page {
namespace {

constexpr std::string_view title_mark = "<!--title-->";
constexpr std::string_view film_mark = "<!--film-->";

std::string as_html_text(std::string_view text) {
  std::string escaped;
  for (const char byte : text) {
    if (byte == '<' || byte == '&') {
      escaped += byte == '<' ? "&lt;" : "&amp;";
    } else {
      escaped += byte;
    }
  }
  return escaped;
}

std::string zipped(std::string_view bytes) {
  constexpr int level = 9;
  const Owned<libdeflate_compressor, libdeflate_free_compressor> zipper(
      libdeflate_alloc_compressor(level));
  std::string packed(libdeflate_gzip_compress_bound(zipper.get(), bytes.size()), 0);
  packed.resize(libdeflate_gzip_compress(zipper.get(), bytes.data(), bytes.size(), packed.data(),
                                         packed.size()));
  return packed;
}

}  // namespace

std::string page_of(const Pack& pack, const Player& player) {
  const std::string_view html = player.html;
  const std::size_t title = html.find(title_mark);
  const std::size_t film = html.find(film_mark);
  if (html.find(APPL_LIBRARY_DIGEST) == std::string::npos || title > film ||
      film == std::string::npos)
    throw Failure("the player is from another build of APPL; build it again, with ./dev web");
  return fmt::format(R"({}{}{}<script type="application/x-appl" id="film">{}</script>{}{})",
                     html.substr(0, title), as_html_text(pack.title),
                     html.substr(0, film).substr(title + title_mark.size()),
                     to_base64(zipped(to_bytes(pack))), pack.needs_maths ? player.maths() : "",
                     html.substr(film + film_mark.size()));
}

}  // namespace appl::page
