#pragma once

#include "page/recording.hpp"

/// What the appl program takes from its machine to make a page.
namespace appl::page {

/// With ffmpeg and the installed fonts.
Workshop installed_workshop(Host& host, const std::string& script_path);

/// From share/appl, near the program. Throws Failure, which says how to build it.
Player installed_player();

}  // namespace appl::page
