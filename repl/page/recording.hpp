#pragma once

#include "page/recorder.hpp"

namespace appl::page {

struct Recording {
  std::optional<Pack> pack;  ///< None if the script has failed.
  std::string messages;      ///< The engine's.
};

/// Runs a film, drawing nothing, until it ends or seems to need nothing more from outside. `pack`
/// gives the script, its options, its frames and the title. `check` sees the script compiled.
Recording record(const Workshop& workshop, Pack pack,
                 const std::function<void(const Engine&)>& check = nullptr);

/// Fonts for a page that may have to shape text, cut down to the characters that it may need.
std::vector<Typeface> typefaces_for(const Workshop& workshop, const Recorder& recorder,
                                    const Pack& pack);

/// The parts of a page that are the same for every film, which `./dev web` builds.
struct Player {
  std::string html;
  std::function<std::string()> maths;  ///< An element that holds MathJax.
};

/// Throws Failure if the player is from another build of APPL.
std::string page_of(const Pack& pack, const Player& player);

}  // namespace appl::page
