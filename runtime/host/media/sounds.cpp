// Sound files, by way of ffmpeg.
#include <fmt/format.h>

#include <appl/digest.hpp>
#include <appl/standard_host.hpp>
#include <filesystem>
#include <fstream>

#include "runtime/host/files/child_process.hpp"

namespace appl {
namespace {

/// Two hours, which take 1.3 GiB.
constexpr int most_seconds = 7200;

/// None of these can name another file, as a playlist can.
constexpr const char* containers = "wav,w64,aiff,au,caf,flac,mp3,aac,ogg,mov,matroska";

/// By itself ffmpeg would make a mono sound 3 dB softer.
constexpr const char* to_stereo =
    "aformat=channel_layouts=mono|stereo,pan=stereo|FL=FL+FC|FR=FR+FC";

Sound decode(const std::string& content, Host& host) {
  const std::optional<std::string> ffmpeg = output::find_program("ffmpeg");
  if (!ffmpeg) throw Failure("sound needs ffmpeg, which is not on the PATH");
  const ScratchFolder folder;
  write_file(folder.path + "/given", content);
  try {
    output::ChildProcess(
        {*ffmpeg, "-v", "error", "-nostdin", "-format_whitelist", containers, "-i", "given", "-vn",
         "-t", std::to_string(most_seconds + 1), "-af", to_stereo, "-ar",
         std::to_string(Sound::rate), "-f", "s16le", "decoded"},
        [&] { return host.interrupted(); }, folder.path)
        .finish();
  } catch (const output::ChildFailure&) {
    throw Failure("it is damaged, or has no sound in a form such as WAV, MP3, FLAC, Ogg or M4A");
  }
  const std::uintmax_t length = std::filesystem::file_size(folder.path + "/decoded") / 4;
  if (length > std::uintmax_t{most_seconds} * Sound::rate)
    throw Failure(fmt::format("it is longer than {} hours", most_seconds / 3600));
  Sound sound{std::vector<std::int16_t>(2 * length)};
  if (!std::ifstream(folder.path + "/decoded", std::ios::binary)
           .read(reinterpret_cast<char*>(sound.samples.data()), 2 * std::ssize(sound.samples)))
    throw Failure("what ffmpeg made of it cannot be read back");
  return sound;
}

}  // namespace

std::shared_ptr<const Sound> StandardHost::decode_sound(const std::string& file_content) {
  if (!grants.ffmpeg)
    throw Failure(grants.giver + " lets no script start ffmpeg, which sound needs");
  std::weak_ptr<const Sound>& known = sounds_[detail::digest_of(file_content)];
  std::shared_ptr<const Sound> sound = known.lock();
  if (!sound) known = sound = std::make_shared<const Sound>(decode(file_content, *this));
  return sound;
}

}  // namespace appl
