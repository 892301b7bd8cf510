#pragma once

#include <appl/sound.hpp>
#include <map>

#include "runtime/picture/picture.hpp"

namespace appl::vm {

/// The sounds that are playing, and the captions that are showing.
class Soundtrack {
public:
  explicit Soundtrack(Machine& machine) : machine_(machine) {}
  void mark();

  /// The running strand's exact time, in seconds from the start of the film.
  [[nodiscard]] double now() const;

  /// The control's attributes give the voice its gain and its fades.
  void play(Picture& control, Voice voice);
  /// Plays a sound for this frame alone, carrying on from the last if it was in step with that.
  void play_on(Picture& control, Voice voice);
  /// It fades out from now.
  void stop(Picture& control);
  /// Ends any caption that has no end of its own.
  void add(Caption caption);
  /// Comes when all strands have had their turn in a frame.
  void end_frame();

  [[nodiscard]] std::vector<Voice> voices() const;
  [[nodiscard]] const std::vector<Caption>& captions() const { return captions_; }
  [[nodiscard]] bool has_played() const { return has_played_; }

  std::map<std::string, std::shared_ptr<const Sound>> files;  ///< Each is decoded once.
  std::map<std::string, std::shared_ptr<const Sound>> clips;  ///< Likewise; null if one is silent.

private:
  struct Playing {
    Picture* control;
    Voice voice;
    bool fresh = true;
    bool stopped = false;
  };

  /// When the sound of the frame that is being made starts.
  [[nodiscard]] double frame_opens() const;
  double setting(Picture& control, const char* word);

  Machine& machine_;
  std::vector<Playing> playing_;
  std::vector<Caption> captions_;
  bool has_played_ = false;
};

}  // namespace appl::vm
