// Mistakes, and their fixes.
#include <fmt/format.h>

#include <appl/text.hpp>
#include <filesystem>

#include "lsp/asking.hpp"

namespace appl::lsp {
namespace {

constexpr int error_severity = 1;
constexpr int warning_severity = 2;

Json diagnostic_of(const Finding& finding, const Asking& asking) {
  return {
      {"range", asking.range_of(finding.stretch)},
      {"severity", finding.warning ? warning_severity : error_severity},
      {"source", "appl"},
      {"message", finding.help.empty() ? finding.message : finding.message + "\n" + finding.help}};
}

std::string title_of(const Edit& fix, std::string_view text) {
  const std::string_view added = detail::trimmed(fix.text);
  if (added.empty())
    return fmt::format("Remove {}", text.substr(fix.old.begin, fix.old.end - fix.old.begin));
  return fmt::format("{} {}", fix.old.begin == fix.old.end ? "Add" : "Write", added);
}

}  // namespace

Json diagnostics(const Asking& asking) {
  Json all = Json::array();
  if (asking.workspace.is_librarys(asking.document)) return all;
  std::set<std::string> files_told_of;
  for (Finding finding : asking.study.findings()) {
    if (finding.file == asking.document.name || finding.file.empty()) {
      all.push_back(diagnostic_of(finding, asking));
      continue;
    }
    // Another file's first mistake is shown at the USE that leads to it.
    if (!files_told_of.insert(finding.file).second) continue;
    const Json related{{"location", asking.location_of(finding.stretch)},
                       {"message", finding.message}};
    finding.stretch = asking.study.use_of(finding.file).value_or(Stretch{});
    finding.message =
        fmt::format("{}:{}: {}", std::filesystem::path(finding.file).filename().string(),
                    finding.line, finding.message);
    all.push_back(diagnostic_of(finding, asking));
    all.back()["relatedInformation"] = Json::array({related});
  }
  return all;
}

Json code_actions(const Asking& asking) {
  Json actions = Json::array();
  const Json only = asking.params.at("context").value("only", Json::array({"quickfix"}));
  const bool wants_fixes =
      std::ranges::any_of(only, [](const Json& kind) { return kind == "quickfix"; });
  if (!wants_fixes ||
      asking.capability("/textDocument/codeAction/codeActionLiteralSupport").is_null())
    return actions;
  // A fix is offered anywhere on its mistake's lines, since some editors send only the cursor.
  const Json& range = asking.params.at("range");
  for (const Finding& finding : asking.study.findings()) {
    if (finding.file != asking.document.name ||
        finding.end_line - 1 < range.at("start").at("line") ||
        finding.line - 1 > range.at("end").at("line"))
      continue;
    for (const Edit& fix : finding.fixes) {
      actions.push_back(
          {{"title", title_of(fix, asking.study.text_of(finding.file))},
           {"kind", "quickfix"},
           {"isPreferred", finding.fixes.size() == 1},
           {"diagnostics", Json::array({diagnostic_of(finding, asking)})},
           {"edit", {{"changes", {{asking.document.uri, Json::array({asking.edit_of(fix)})}}}}}});
    }
  }
  return actions;
}

}  // namespace appl::lsp
