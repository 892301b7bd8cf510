// Sound files, by way of ffmpeg.
#include "runtime/host/media/sounds.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <appl/digest.hpp>
#include <appl/standard_host.hpp>
#include <cmath>
#include <filesystem>
#include <fstream>

#include "runtime/host/files/child_process.hpp"
#include "runtime/host/media/probing.hpp"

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

std::shared_ptr<const Sound> sound_of_clip(const std::vector<std::string>& input, double start,
                                           const std::function<bool()>& cancelled) {
  const ScratchFolder folder;
  const std::string file = folder.path + "/decoded";
  std::vector<std::string> arguments{video_program("ffmpeg"), "-v", "error", "-nostdin", "-copyts"};
  arguments.insert(arguments.end(), input.begin(), input.end());
  // Gaps become silence, so that it keeps in step with the pictures.
  const std::string filters =
      fmt::format("{},aresample={},aresample=async=1:min_hard_comp=0.02:first_pts={}", to_stereo,
                  Sound::rate, std::llround(start * Sound::rate));
  arguments.insert(arguments.end(), {"-map", "0:a:0", "-af", filters, "-f", "s16le", file});
  output::ChildProcess(arguments, cancelled).finish();
  const std::size_t size = std::filesystem::file_size(file);
  if (size == 0) return nullptr;
  const int opened = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  void* bytes = mmap(nullptr, size, PROT_READ, MAP_SHARED, opened, 0);
  close(opened);
  if (bytes == MAP_FAILED) throw Failure("what ffmpeg made of its sound cannot be read back");
  return std::make_shared<const Sound>(
      Sound{.mapped = {static_cast<const std::int16_t*>(bytes), size / 2},
            .mapping = std::shared_ptr<void>(bytes, [size](void* all) { munmap(all, size); })});
}

std::shared_ptr<const Sound> StandardHost::decode_sound(const std::string& file_content) {
  if (!grants.ffmpeg)
    throw Failure(grants.giver + " lets no script start ffmpeg, which sound needs");
  std::weak_ptr<const Sound>& known = sounds_[detail::digest_of(file_content)];
  std::shared_ptr<const Sound> sound = known.lock();
  if (!sound) known = sound = std::make_shared<const Sound>(decode(file_content, *this));
  return sound;
}

}  // namespace appl
