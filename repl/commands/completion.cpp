// Scripts that teach a shell our commands and flags.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "command_line.hpp"
#include "commands/commands.hpp"
#include "terminal.hpp"

namespace appl::cli {
namespace {

/// zsh reads this too. Where it offers nothing, the shell offers files.
constexpr std::string_view bash_script = R"(_appl() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD-1]}} offers=
  case $before in
{}    *)
      if [[ $word == -* ]]; then
        case ${{COMP_WORDS[1]}} in
{}        esac
      elif ((COMP_CWORD == 1)); then
        COMPREPLY=($(compgen -W '{}' -- "$word"))
        local file
        for file in "$word"*.appl; do
          [[ ${{#COMPREPLY[@]}} -gt 0 && -f $file ]] && COMPREPLY+=("$file")
        done
        return
      fi
      ;;
  esac
  COMPREPLY=($(compgen -W "$offers" -- "$word"))
}}
complete -o default -o filenames -F _appl appl
)";

std::string for_bash(const std::vector<CommandUsage>& commands) {
  std::map<std::string, std::string> choices;
  std::vector<std::string> names;
  std::string flags;
  for (const CommandUsage& command : commands) {
    std::vector<std::string> own;
    for (const CommandUsage::Flag& flag : command.flags) {
      if (!flag.name.empty()) own.push_back(flag.name);
      if (!flag.choices.empty())
        choices[flag.name.empty() ? command.name : flag.name] = flag.choices;
    }
    names.push_back(command.name);
    // The first is also what `appl` does with no command.
    flags.insert(0, fmt::format("          {}) offers='{}' ;;\n",
                                flags.empty() ? "*" : command.name, fmt::join(own, " ")));
  }
  std::string values;
  for (const auto& [before, offers] : choices)
    values += fmt::format("    {}) offers='{}' ;;\n", before, offers);
  return fmt::format(bash_script, values, flags, fmt::join(names, " "));
}

std::string for_fish(const std::vector<CommandUsage>& commands) {
  const auto quoted = [](std::string_view text) {
    std::string escaped;
    for (const char byte : text) escaped += byte == '\'' ? "\\'" : std::string(1, byte);
    return "'" + escaped + "'";
  };
  std::string script, others;
  for (const CommandUsage& command : std::span(commands).subspan(1)) others += " " + command.name;
  for (const auto& [name, summary, flags] : commands) {
    // The first is also what `appl` does with no command.
    const std::string when = script.empty() ? "not __fish_seen_subcommand_from" + others
                                            : "__fish_seen_subcommand_from " + name;
    script += fmt::format("complete -c appl -n __fish_use_subcommand -a {} -d {}\n", name,
                          quoted(summary));
    for (const CommandUsage::Flag& flag : flags) {
      if (flag.name.empty() && flag.choices.empty()) continue;
      script += "complete -c appl -n " + quoted(when);
      if (!flag.name.empty())
        script += flag.name.starts_with("--") ? " -l " + flag.name.substr(2)
                                              : " -s " + flag.name.substr(1);
      script += !flag.choices.empty() ? " -x -a " + quoted(flag.choices)
                : flag.takes_value    ? " -r"
                                      : "";
      script += " -d " + quoted(flag.summary) + "\n";
    }
  }
  return script;
}

}  // namespace

int completion(const Request& request) {
  if (request.query == "zsh") answer("autoload -U +X bashcompinit && bashcompinit\n");
  answer((request.query == "fish" ? for_fish : for_bash)(command_usages()));
  return 0;
}

}  // namespace appl::cli
