#include <appl/tools.hpp>
#include <nlohmann/json.hpp>

#include "commands/commands.hpp"
#include "terminal.hpp"

namespace appl::cli {
namespace {

/// "" is the request's own statements.
std::vector<Finding> findings_in(const Request& request, const std::string& file) {
  try {
    TerminalHost host(grants_for(request, file));
    return check_script(host, file.empty() && request.statements ? requested_script(request)
                                                                 : read_named_script(file));
  } catch (const Failure& failure) {
    return {{.message = failure.what(),
             .file = file,
             .report = std::string("appl: error: ") + failure.what() + "\n"}};
  }
}

std::string to_json(const std::vector<Finding>& findings) {
  using Json = nlohmann::ordered_json;
  Json all = Json::array();
  for (const Finding& finding : findings) {
    all.push_back({{"file", finding.file},
                   {"line", finding.line},
                   {"column", finding.column},
                   {"endLine", finding.end_line},
                   {"endColumn", finding.end_column},
                   {"severity", finding.warning ? "warning" : "error"},
                   {"message", finding.message},
                   {"help", finding.help}});
  }
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

int check(const Request& request) {
  std::vector<std::string> files = request.files;
  if (request.statements) files.emplace(files.begin());
  std::vector<Finding> all;
  for (const std::string& file : files) {
    for (const Finding& finding : findings_in(request, file)) {
      if (!request.json) say(finding.report);
      all.push_back(finding);
    }
  }
  if (request.json) answer(to_json(all));
  return std::ranges::all_of(all, &Finding::warning) ? 0 : exit_mistake;
}

}  // namespace appl::cli
