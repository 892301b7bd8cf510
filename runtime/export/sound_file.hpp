#pragma once

#include "runtime/export/encoder.hpp"
#include "runtime/host/files/staging.hpp"

namespace appl::output {

/// The sound of the frames that it is given, as a WAV file. A silent film costs it nothing.
class SoundFile {
public:
  SoundFile(const Staging& staging, std::filesystem::path own_path)
      : path(std::move(own_path)), staging_(staging) {}

  void add(const Frame& frame);
  [[nodiscard]] bool is_silent() const { return !started_; }
  /// Has what is still playing end with the last frame, which it does without a click.
  void fade_at_end();
  void finish();

  const std::filesystem::path path;

private:
  void extend(const Frame& frame, std::int64_t end);

  const Staging& staging_;
  std::optional<std::int64_t> first_;  ///< In the film's samples.
  std::int64_t next_ = 0;
  bool started_ = false;
  Frame last_;  ///< Only its sound.
};

}  // namespace appl::output
