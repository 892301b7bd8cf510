// What may be typed, and what it means.
#include <fmt/format.h>

#include <appl/text.hpp>

#include "lsp/asking.hpp"

namespace appl::lsp {
namespace {

/// The protocol's CompletionItemKind for each Study::Sort. All are in its first version.
constexpr std::array item_kinds{14, 14, 2, 3, 10, 3, 7, 6, 6, 1, 9, 17, 16, 12};

/// A comment is the user's text, so none of it may become a link, an image or HTML.
std::string escaped(std::string_view prose) {
  std::string text;
  for (const char byte : prose) {
    const bool starts_line = text.find_last_not_of(' ') == text.rfind('\n');
    if (std::string_view(starts_line ? "\\`*_[]<>|~&#+-=" : "\\`*_[]<>|~&").find(byte) !=
        std::string_view::npos)
      text += '\\';
    text += byte;
  }
  return text;
}

std::string fenced(std::string_view code) {
  std::string fence = "```";
  while (code.find(fence) != std::string_view::npos) fence += fence;
  return fmt::format("{0}appl\n{1}{0}\n", fence, code);
}

Json markup_of(const std::vector<Study::Passage>& passages, const Json& formats) {
  const bool is_markdown = formats.is_array() && std::ranges::count(formats, Json("markdown")) > 0;
  std::string text;
  for (const auto& [forms, prose, example] : passages) {
    if (!forms.empty()) text += is_markdown ? fenced(forms) : forms;
    if (!prose.empty()) text += (is_markdown ? escaped(prose) : prose) + "\n";
    if (!example.empty()) text += (is_markdown ? fenced(example) : example) + "\n";
  }
  return {{"kind", is_markdown ? "markdown" : "plaintext"}, {"value", detail::trimmed(text)}};
}

/// Where a parameter's name stands in a header, as a whole word, from some byte on.
std::size_t find_parameter(const std::string& header, const std::string& name, std::size_t from) {
  const auto is_apart = [&](std::size_t at) {
    return at >= header.size() ||
           std::string_view(" ,()=").find(header[at]) != std::string_view::npos;
  };
  for (; (from = header.find(name, from)) != std::string::npos; ++from) {
    if (is_apart(from - 1) && is_apart(from + name.size())) break;
  }
  return from;
}

}  // namespace

Json completion(const Asking& asking) {
  const auto [typed, all] = asking.study.suggestions(asking.offset());
  const Json range = asking.range_of(typed);
  Json items = Json::array();
  for (const Study::Suggestion& each : all) {
    Json& item = items.emplace_back(Json::object());
    item["label"] = each.text;
    item["kind"] = item_kinds[static_cast<std::size_t>(each.sort)];
    item["sortText"] = fmt::format("{}{}", each.rank, each.text);
    item["textEdit"]["range"] = range;
    item["textEdit"]["newText"] = each.text;
    if (!each.detail.empty()) item["detail"] = each.detail;
    if (each.sort == Study::Sort::Colour) item["documentation"] = each.detail;
    if (each.sort <= Study::Sort::State && each.sort != Study::Sort::Connective)
      item["data"] = asking.document.uri;
    if (each.also) item["additionalTextEdits"].push_back(asking.edit_of(*each.also));
  }
  // The words of other modules are offered only once two letters have been typed.
  return {{"isIncomplete", typed.end - typed.begin < 2}, {"items", std::move(items)}};
}

Json documentation(const Asking& asking) {
  std::vector<Study::Passage> passages = asking.study.help(asking.params.at("label"));
  if (passages.size() == 1 &&
      detail::trimmed(passages[0].forms) == asking.params.value("detail", ""))
    passages[0].forms.clear();
  return markup_of(
      passages, asking.capability("/textDocument/completion/completionItem/documentationFormat"));
}

Json hover(const Asking& asking) {
  const std::optional<Study::Explanation> found = asking.study.explanation(asking.offset());
  if (!found) return nullptr;
  return {{"contents",
           markup_of(found->passages, asking.capability("/textDocument/hover/contentFormat"))},
          {"range", asking.range_of(found->subject)}};
}

Json signature_help(const Asking& asking) {
  const std::vector<Study::Signature> all = asking.study.signatures(asking.offset());
  if (all.empty()) return nullptr;
  const bool takes_offsets = asking.capability(
                                 "/textDocument/signatureHelp/signatureInformation/"
                                 "parameterInformation/labelOffsetSupport") == true;
  Json signatures = Json::array();
  for (const auto& [written, names, current] : all) {
    std::string header = written;
    std::ranges::replace(header, '\n', ' ');
    const Lines line(header);
    Json parameters = Json::array();
    std::size_t end = 0;
    for (const std::string& name : names) {
      const std::size_t begin = std::min(find_parameter(header, name, end), header.size());
      end = std::min(begin + name.size(), header.size());
      const Json offsets =
          Json::array({line.position_of(begin)["character"], line.position_of(end)["character"]});
      parameters.push_back({{"label", takes_offsets ? offsets : Json(name)}});
    }
    // An active parameter that is out of range would stand for the first.
    if (current >= names.size()) parameters.clear();
    signatures.push_back(
        {{"label", header}, {"parameters", parameters}, {"activeParameter", current}});
  }
  return {{"signatures", signatures}, {"activeSignature", 0}, {"activeParameter", all[0].current}};
}

}  // namespace appl::lsp
