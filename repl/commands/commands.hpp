#pragma once

#include "request.hpp"

/// Each returns the exit status.
namespace appl::cli {

int run(const Request& request);
/// What `run` does with a display. Throws NoDisplay.
int play(const Request& request);
int converse(const Request& request);
int render(const Request& request);
int render_page(const Request& request);
int join(const Request& request);
int check(const Request& request);
int format(const Request& request);
int serve_editor();
int help(const Request& request);
int completion(const Request& request);

/// Throws Failure if there is none.
void require_display(const std::string& user);

}  // namespace appl::cli
