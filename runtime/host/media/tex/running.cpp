#include "runtime/host/media/tex/running.hpp"

#include <fmt/format.h>

#include <appl/files.hpp>
#include <appl/text.hpp>
#include <chrono>
#include <filesystem>

#include "runtime/host/files/child_process.hpp"
#include "runtime/host/media/tex/tokens.hpp"

namespace appl::tex {
namespace {

constexpr std::chrono::seconds patience(20);

std::vector<std::string> drawings_in(const std::string& folder) {
  std::vector<std::string> drawings;
  for (std::string path;
       std::filesystem::exists(path = fmt::format("{}/{:06}.svg", folder, drawings.size() + 1));)
    drawings.push_back(read_file(path));
  return drawings;
}

/// After its message, TeX shows what it was reading, the innermost first. Each is a line that ends
/// where it had got to, and an indented line with the rest.
std::vector<std::string_view> readings_in(std::string_view log) {
  std::vector<std::string_view> readings;
  for (std::size_t end = 0; (end = log.find('\n')) != std::string_view::npos;) {
    log.remove_prefix(end + 1);
    const std::string_view line = log.substr(0, log.find('\n'));
    if (line.starts_with('<') || line.starts_with('\\') || line.starts_with("l."))
      readings.push_back(detail::trimmed(line));
    if (line.starts_with("l.")) break;
  }
  return readings;
}

/// The token of the TeX at which the longest stretch ends that a reading also ends with, and the
/// length of that. Spaces do not count, since TeX adds and drops them.
std::pair<std::size_t, std::string_view> last_token_read(std::string_view tex,
                                                         std::string_view reading) {
  std::string read(reading);
  std::erase(read, ' ');
  std::string passed;
  std::pair<std::size_t, std::string_view> best;
  for_each_token(tex, [&](std::string_view token) {
    if (token == " " || token == "\n") return;
    passed += token;
    const auto common = static_cast<std::size_t>(
        std::mismatch(read.rbegin(), read.rend(), passed.rbegin(), passed.rend()).first -
        read.rbegin());
    if (common >= token.size() && common > best.first) best = {common, token};
  });
  return best;
}

}  // namespace

bool is_installed() { return output::find_program("latex") && output::find_program("dvisvgm"); }

Run run(const std::string& document, Host& host) {
  if (!is_installed())
    throw Failure(
        "formulas need latex and dvisvgm; on Debian, install texlive-latex-base and dvisvgm");
  const ScratchFolder folder;
  const auto deadline = std::chrono::steady_clock::now() + patience;
  const auto cancelled = [&] {
    if (std::chrono::steady_clock::now() > deadline)
      throw RunFailure(
          fmt::format("TeX has not finished this formula in {} seconds", patience.count()));
    return host.interrupted();
  };
  write_file(folder.path + "/formula.tex", document);
  Run done;
  try {
    // It may start no program, and by its paranoid settings name no file outside its own trees.
    output::ChildProcess(
        {*output::find_program("latex"), "-no-shell-escape", "-cnf-line=openin_any=p",
         "-cnf-line=openout_any=p", "-cnf-line=max_print_line=1000", "-interaction=batchmode",
         "-halt-on-error", "formula.tex"},
        cancelled, folder.path)
        .finish();
  } catch (const output::ChildFailure&) {
    const std::string log = read_file(folder.path + "/formula.log");
    const std::size_t mistake = log.find("\n! ");
    done.log = mistake == std::string::npos ? "it gave no reason" : log.substr(mistake + 3);
  }
  if (!std::filesystem::exists(folder.path + "/formula.dvi")) return done;
  output::ChildProcess tracing({*output::find_program("dvisvgm"), "--no-fonts", "--cache=none",
                                "--no-specials=dvisvgm,em,html,pdf,ps,tpic", "--verbosity=3",
                                "--page=1-", "--output=%6p.svg", "formula.dvi"},
                               cancelled, folder.path);
  tracing.finish();
  // It goes on without a font that it cannot find.
  if (const std::string& said = tracing.said(); said.find("font") != std::string::npos)
    throw RunFailure("part of this formula cannot be drawn: dvisvgm says" +
                     said.substr(0, said.find('\n', 1)));
  done.drawings = drawings_in(folder.path);
  return done;
}

TexFailure failure_in(const std::string& log, const FormulaRequest& request) {
  // With no formula, it is the preamble that is being tried.
  const std::string& typed = request.tex.empty() ? request.preamble : request.tex;
  const std::string cause = log.substr(0, log.find('\n'));
  std::string_view culprit = typed;
  std::size_t surest = 0;
  for (const std::string_view reading : readings_in(log)) {
    const auto [common, token] = last_token_read(typed, reading);
    // One brace or letter in common is chance.
    if (common < 2 || common <= surest || (surest > 0 && token != culprit)) continue;
    surest = common;
    culprit = token;
  }
  const bool is_unknown = cause.starts_with("Undefined control") && surest > 0;
  return {fmt::format("TeX cannot set this {}: {}", request.tex.empty() ? "preamble" : "formula",
                      is_unknown ? fmt::format("Undefined control sequence {}", culprit) : cause),
          typed, static_cast<std::size_t>(culprit.data() - typed.data()), culprit.size()};
}

}  // namespace appl::tex
