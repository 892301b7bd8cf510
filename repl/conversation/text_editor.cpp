#include "conversation/text_editor.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <appl/files.hpp>
#include <array>

namespace appl::cli {
namespace {

std::string chosen_editor() {
  for (const char* variable : {"VISUAL", "EDITOR"}) {
    if (const char* value = std::getenv(variable); value && *value != 0) return value;
  }
  return "vi";
}

}  // namespace

std::string edit_in_editor(const std::string& text, const std::function<void()>& meanwhile) {
  const ScratchFolder folder;
  const std::string file = folder.path + "/edit.appl";
  write_file(file, text);

  // By custom $EDITOR is a shell command, like `code --wait`. The file's name is only an argument.
  const std::string command = chosen_editor() + R"( "$1")";
  const std::array<const char*, 6> arguments{"sh", "-c",         command.c_str(),
                                             "sh", file.c_str(), nullptr};
  pid_t editor = 0;
  if (posix_spawnp(&editor, "sh", nullptr, nullptr, const_cast<char* const*>(arguments.data()),
                   environ) != 0)
    throw Failure("cannot start the editor");
  int status = 0;
  while (waitpid(editor, &status, WNOHANG) == 0) meanwhile();
  if (status != 0)
    throw Failure(fmt::format("the editor `{}` failed, so nothing is changed; $EDITOR chooses it",
                              chosen_editor()));
  return read_file(file);
}

}  // namespace appl::cli
