#include "tests/fuzz/editing.hpp"

#include <appl/digest.hpp>
#include <appl/study.hpp>
#include <sstream>

#include "lsp/server.hpp"
#include "tests/fuzz/checks.hpp"

namespace appl::test {
namespace {

void ask_everything(const Study& study, std::size_t offset) {
  const auto check = [&](const Stretch& stretch) {
    require(stretch.begin <= stretch.end && stretch.end <= study.text_of(stretch.file).size(),
            "a place is outside its file");
  };
  for (const Finding& each : study.findings()) {
    check(each.stretch);
    for (const Edit& fix : each.fixes) check(fix.old);
  }
  for (const Study::Heading& each : study.outline()) {
    check(each.whole);
    require(each.whole.begin <= each.title.begin && each.title.end <= each.whole.end &&
                !each.name.empty(),
            "a heading has no title");
  }
  for (const Study::Swatch& each : study.swatches()) check(each.stretch);
  for (const Stretch& each : study.definitions(offset)) check(each);
  for (const Study::Mention& each : study.mentions("in", offset)) check(each.stretch);
  if (const auto found = study.explanation(offset)) check(found->subject);
  check(study.suggestions(offset).typed);
  static_cast<void>(study.signatures(offset));
  for (const char* name : {"fresh", "FRESH", "P.fresh"}) {
    is_accepted([&] {
      for (const Edit& each : study.renamed("in", offset, name)) check(each.old);
    });
  }
}

}  // namespace

void typing(const std::string& bytes) {
  static Study study(sandbox(""));
  // A module takes a hundred times as long to load as the text does to read.
  std::string text = bytes;
  for (std::size_t at = 0; (at = text.find("USE ", at)) != std::string::npos; at += 4) {
    if (text.compare(at + 4, 1, "'") != 0) text[at + 3] = '_';
  }
  study.read({"in", text});
  const std::size_t length = study.text_of("in").size();
  for (const std::size_t offset : {length, detail::digest_of(bytes) % (length + 1)})
    ask_everything(study, offset);
}

void server(const std::string& bytes) {
  lsp::Server server({}, [](const lsp::Json& message) {
    const std::string framed = lsp::Framing::framed(message);
    require(!message.contains("error") ||
                message["error"]["code"] != static_cast<int>(lsp::Refusal::InternalError),
            framed);
  });
  lsp::Framing framing;
  framing.add(bytes);
  is_accepted([&] {
    while (const std::optional<std::string> content = framing.next()) server.hear(*content);
  });
  std::istringstream lines(bytes);
  for (std::string line; std::getline(lines, line);) server.hear(line);
  while (server.report()) {
  }
}

}  // namespace appl::test
