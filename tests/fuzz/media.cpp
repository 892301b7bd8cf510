#include "tests/fuzz/media.hpp"

#include "lang/source/encoding.hpp"
#include "page/movies.hpp"
#include "page/pack.hpp"
#include "runtime/host/media/image_file.hpp"
#include "runtime/host/media/tex/guessing.hpp"
#include "runtime/host/media/tex/pages.hpp"
#include "runtime/host/media/tex/plain_tex.hpp"
#include "runtime/host/media/tex/terms.hpp"
#include "tests/fuzz/checks.hpp"

namespace appl::test {
namespace {

/// A script's texts are UTF-8 by the time that these readers have them.
std::optional<std::string> text_in(const std::string& bytes) {
  try {
    return lang::decode_text(bytes);
  } catch (const lang::EncodingError&) {
    return std::nullopt;
  }
}

}  // namespace

void image(const std::string& bytes) {
  std::shared_ptr<const Bitmap> whole;
  if (!is_accepted([&] { whole = sandbox("").decode_image(bytes); })) return;
  const std::string bare = whole->file.empty() ? without_notes(bytes) : whole->file;
  require(sandbox("").decode_image(bare)->size == whole->size, "an image changed with its notes");
}

void markup(const std::string& bytes) {
  const std::optional<std::string> text = text_in(bytes);
  if (text)
    is_accepted([&] {
      sandbox("").shape_text({.text = *text, .font = "sans-serif", .wrap = 9, .markup = true});
    });
}

void tex_source(const std::string& bytes) {
  const std::optional<std::string> text = text_in(bytes);
  if (!text) return;
  tex::can_share_a_run(*text);
  tex::likely_formulas(*text);
  const auto set_phrase = [](std::string_view /*words*/, std::string_view /*style*/) {
    return std::string("{x}");
  };
  is_accepted([&] { tex::mark_terms(tex::plain_tex(*text, set_phrase)); });
}

void typeset(const std::string& bytes) {
  is_accepted([&] { tex::read_page(bytes, {}); });
}

void page_pack(const std::string& bytes) {
  is_accepted([&] { page::to_bytes(page::pack_from(bytes)); });
}

void movie(const std::string& bytes) {
  static Engine engine(sandbox(""), {.limits = {.fuel = 2'000'000, .memory = 128 << 20}});
  static const bool is_ready = static_cast<bool>(engine.load("USE genesys"));
  require(is_ready, "the module did not load");
  sandbox(page::without_unseen_work(bytes));
  if (!engine.run("NEWMOVIE P.movie from 'in.genesys'")) return;
  engine.run("FRAME of P.movie = 2.5");
  look_at(engine);
  engine.run("DELETE P.movie");
}

}  // namespace appl::test
