#include "request.hpp"

#include <fmt/format.h>

#include <appl/console.hpp>
#include <appl/text.hpp>
#include <filesystem>

#include "literals.hpp"

namespace appl::cli {

bool is_movie(const std::string& file) { return detail::lower_case(file).ends_with(".genesys"); }

Script read_named_script(const std::string& file) {
  const auto piped = []() -> const Script& {
    static const Script once{"<stdin>", read_standard_input()};
    return once;
  };
  if (is_movie(file))
    return {beside(file, "<genesys>"),
            fmt::format("USE genesys; RUNMOVIE {}", as_literal(file.substr(file.rfind('/') + 1)))};
  Script script = file == "-" ? piped() : read_script_file(file);
  if (script.text.starts_with(R"({"format":"appl-data")"))
    throw Failure(
        fmt::format("{0} is saved data, not a script; start appl, and say RESTORE '{0}'", file));
  return script;
}

Script requested_script(const Request& request) {
  return request.statements ? Script{request.genesys ? "<genesys>" : "<-e>", *request.statements}
                            : read_named_script(request.files[0]);
}

Options engine_options(const Request& request) {
  Options options = request.engine;
  if (!request.input_file.empty())
    options.input = parse_input_record(request.input_file, read_file(request.input_file));
  return options;
}

Grants grants_for(const Request& request, const std::string& file) {
  if (!request.safe) return Grants::everything();
  Grants grants{.ffmpeg = true, .hidden = false, .giver = "--safe"};
  if (!file.empty() && file != "-") grants.read = grants.write = {beside(file, ".")};
  return grants;
}

Grants grants_for(const Request& request) {
  return grants_for(request, request.files.empty() ? "" : request.files[0]);
}

void check_parameters(const Engine& engine, const Options& options, const std::string& script) {
  const std::vector<std::string> declared = engine.parameters();
  for (const auto& [name, value] : options.parameters) {
    if (std::ranges::count(declared, name) > 0) continue;
    std::string known = declared.empty() ? "it declares none" : "it declares";
    for (const std::string& each : declared) known += " " + each;
    throw UsageError(fmt::format("--set {}: {} has no such PARAMETER; {}", name, script, known));
  }
}

bool holds_other_work(const std::string& file) {
  std::error_code ignored;
  if (file.starts_with("/dev/") || !std::filesystem::is_regular_file(file, ignored)) return false;
  const std::string content = Console::decoded(read_file(file));
  return !content.empty() && content.find(input_record_header) == std::string::npos;
}

void save_record(const Request& request, const std::vector<InputEvent>& events) {
  if (request.record_file.empty()) return;
  std::string text = fmt::format("{}\n", input_record_header);
  for (const InputEvent& event : events) text += to_record_line(event) + "\n";
  write_file(request.record_file, text);
}

}  // namespace appl::cli
