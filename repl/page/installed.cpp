#include "page/installed.hpp"

#include <turbojpeg.h>

#include <appl/files.hpp>
#include <appl/text.hpp>
#include <filesystem>

#include "page/font_facts.hpp"
#include "runtime/export/png/png.hpp"
#include "runtime/host/files/child_process.hpp"
#include "runtime/host/media/fonts.hpp"

namespace appl::page {
namespace {

std::string encode_with_ffmpeg(const Sound& sound, bool lossless, Host& host) {
  const std::optional<std::string> ffmpeg = output::find_program("ffmpeg");
  if (!ffmpeg) throw Failure("sound needs ffmpeg, which is not on the PATH");
  const ScratchFolder folder;
  std::vector<std::string> arguments{*ffmpeg,
                                     "-v",
                                     "error",
                                     "-f",
                                     "s16le",
                                     "-ac",
                                     "2",
                                     "-ar",
                                     std::to_string(Sound::rate),
                                     "-i",
                                     "-",
                                     "-bitexact",
                                     "-f",
                                     lossless ? "flac" : "webm"};
  if (!lossless) arguments.insert(arguments.end(), {"-c:a", "libopus", "-b:a", "128k"});
  arguments.emplace_back("encoded");
  output::ChildProcess encoder(
      arguments, [&] { return host.interrupted(); }, folder.path);
  encoder.feed(
      {reinterpret_cast<const std::uint8_t*>(sound.all().data()), sound.all().size_bytes()});
  encoder.finish();
  return read_file(folder.path + "/encoded");
}

std::string encode_frame(const Bitmap& frame) {
  if (std::ranges::any_of(frame.pixels, [](std::uint32_t pixel) { return pixel >> 24 != 255; })) {
    const output::Bytes png = output::to_png({frame.size, frame.pixels}, true, Quality::Normal);
    return {png.begin(), png.end()};
  }
  constexpr int quality = 88;
  const Owned<void, tjDestroy> encoder(tjInitCompress());
  const auto [width, height] = frame.size;
  std::string file(tjBufSize(width, height, TJSAMP_420), 0);
  auto* bytes = reinterpret_cast<unsigned char*>(file.data());
  unsigned long length = 0;
  if (tjCompress2(encoder.get(), reinterpret_cast<const unsigned char*>(frame.pixels.data()), width,
                  0, height, TJPF_BGRA, &bytes, &length, TJSAMP_420, quality,
                  TJFLAG_NOREALLOC) != 0)
    throw Failure(tjGetErrorStr2(encoder.get()));
  return file.substr(0, length);
}

/// A file may hold several fonts, so its tables are gathered into one of its own.
std::string file_of(PangoFont* font) {
  hb_face_t* face = hb_font_get_face(pango_font_get_hb_font(font));
  std::vector<hb_tag_t> tags(hb_face_get_table_tags(face, 0, nullptr, nullptr));
  auto count = static_cast<unsigned>(tags.size());
  hb_face_get_table_tags(face, 0, &count, tags.data());
  const Face alone(hb_face_builder_create());
  for (const hb_tag_t tag : tags)
    hb_face_builder_add_table(alone.get(), tag, Blob(hb_face_reference_table(face, tag)).get());
  return bytes_of(alone.get());
}

std::vector<Typeface> find_installed(Fonts& fonts, const std::string& name,
                                     const std::u32string& characters, bool must_exist) {
  const Owned<PangoFontDescription, pango_font_description_free> asked(
      pango_font_description_from_string(with_family_marked(name).c_str()));
  const char* named = pango_font_description_get_family(asked.get());
  if (must_exist && !(named && is_known_family(named))) return {};
  const GObjectOwner<PangoFontset> choices(pango_context_load_fontset(
      fonts.context(), fonts.description_of(name), pango_context_get_language(fonts.context())));
  std::vector<GObjectOwner<PangoFont>> met;
  std::vector<Typeface> found;
  for (const char32_t character : U"a" + characters) {
    GObjectOwner<PangoFont> font(pango_fontset_get_font(choices.get(), character));
    if (!font || pango_font_has_char(font.get(), character) == FALSE ||
        std::ranges::find(met, font) != met.end())
      continue;
    found.push_back(typeface_in(file_of(font.get())));
    met.push_back(std::move(font));
  }
  if (named && !found.empty()) found[0].families.push_back(detail::lower_case(named));
  return found;
}

}  // namespace

Workshop installed_workshop(Host& host, const std::string& script_path) {
  // The host has warned of missing fonts already.
  const auto fonts = std::make_shared<Fonts>([](const std::string&) {});
  return {host, script_path,
          [&host](const Sound& sound, bool lossless) {
            return encode_with_ffmpeg(sound, lossless, host);
          },
          encode_frame,
          [fonts](const std::string& name, const std::u32string& characters, bool must_exist) {
            return find_installed(*fonts, name, characters, must_exist);
          }};
}

Player installed_player() {
  namespace fs = std::filesystem;
  std::error_code unknown;
  const fs::path own = fs::canonical("/proc/self/exe", unknown).parent_path();
  for (const fs::path& folder : {own / "share/appl", own / "../share/appl"}) {
    if (fs::exists(folder / "player.html", unknown))
      return {read_file(folder / "player.html"),
              [folder] { return read_file(folder / "maths.html"); }};
  }
  throw Failure("a page needs the player, which has not been built; build it with ./dev web");
}

}  // namespace appl::page
