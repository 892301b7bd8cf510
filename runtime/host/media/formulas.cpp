// TeX, by way of latex and dvisvgm.
#include <fmt/format.h>
#include <glib.h>

#include <appl/standard_host.hpp>
#include <chrono>
#include <filesystem>

#include "runtime/host/files/child_process.hpp"
#include "runtime/host/media/owned.hpp"
#include "runtime/host/media/plain_tex.hpp"
#include "runtime/host/media/svg/svg.hpp"

namespace appl {
namespace {

namespace fs = std::filesystem;

/// One design of each font serves for all sizes, so that a superscript matches its symbol. What TeX
/// would drop or mistake with only a warning is made an error. Ink starts white, since dvisvgm
/// writes black as no colour at all. The box is shipped out itself, as a page might not hold it.
constexpr std::string_view preamble = R"(\documentclass{article}
\usepackage{amsmath,amssymb,color}
\DeclareFontShape{OT1}{cmr}{m}{n}{<-> cmr10}{}
\DeclareFontShape{OML}{cmm}{m}{it}{<-> cmmi10}{}
\DeclareFontShape{OMS}{cmsy}{m}{n}{<-> cmsy10}{}
\pagestyle{empty}
\tracinglostchars=3
\makeatletter
\def\@inmathwarn#1{\ifmmode\errmessage{\string#1 is for text, so put it in \string\text{...}}\fi}
\makeatother
\begin{document}
\def\\{\errmessage{a line cannot be broken inside brackets or braces}}\let\newline=\\
\shipout\hbox{\color{white}$\displaystyle
)";
constexpr std::string_view ending = "\n$}\n\\end{document}\n";
constexpr double font_size = 10 * 72 / 72.27;  ///< In dvisvgm's units.
constexpr std::chrono::seconds patience(20);

/// The first error in TeX's log, and how far it had read.
std::string complaint_in(const std::string& log) {
  const auto line_after = [&](std::size_t at) { return log.substr(at, log.find('\n', at) - at); };
  const std::size_t error = log.find("\n! ");
  if (error == std::string::npos) return "it gave no reason";
  if (const std::size_t sign = line_after(error + 3).find("Unicode character");
      sign != std::string::npos)
    return fmt::format("it lacks the {}; write that with a command, or use NEWTEXT",
                       line_after(error + 3 + sign));
  const std::size_t place = log.find("\nl.", error);
  const std::string read = place == std::string::npos ? "" : line_after(log.find(' ', place) + 1);
  return line_after(error + 3) +
         (read.empty() || read.starts_with('$') ? "" : " It had read: " + read);
}

std::string run_tex(const std::string& document, Host& host) {
  const std::optional<std::string> latex = output::find_program("latex");
  const std::optional<std::string> dvisvgm = output::find_program("dvisvgm");
  if (!latex || !dvisvgm)
    throw Failure(
        "formulas need latex and dvisvgm; on Debian, install texlive-latex-base and dvisvgm");
  const ScratchFolder folder;
  const auto deadline = std::chrono::steady_clock::now() + patience;
  const auto cancelled = [&] {
    if (std::chrono::steady_clock::now() > deadline)
      throw Failure(
          fmt::format("TeX has not finished this formula in {} seconds", patience.count()));
    return host.interrupted();
  };
  write_file(folder.path + "/formula.tex", document);
  try {
    // It may start no program, and by its paranoid settings name no file outside its own trees.
    output::ChildProcess(
        {*latex, "-no-shell-escape", "-cnf-line=openin_any=p", "-cnf-line=openout_any=p",
         "-interaction=batchmode", "-halt-on-error", "formula.tex"},
        cancelled, folder.path)
        .finish();
  } catch (const output::ChildFailure&) {
    throw Failure("TeX cannot set this formula: " +
                  complaint_in(read_file(folder.path + "/formula.log")));
  }
  if (!fs::exists(folder.path + "/formula.dvi")) throw Failure("TeX made nothing of this formula");
  output::ChildProcess tracing(
      {*dvisvgm, "--no-fonts", "--cache=none", "--no-specials=dvisvgm,em,html,pdf,ps,tpic",
       "--verbosity=3", "--output=formula.svg", "formula.dvi"},
      cancelled, folder.path);
  tracing.finish();
  // It goes on without a font that it cannot find.
  if (const std::string& said = tracing.said(); said.find("font") != std::string::npos)
    throw Failure("part of this formula cannot be drawn: dvisvgm says" +
                  said.substr(0, said.find('\n', 1)));
  return read_file(folder.path + "/formula.svg");
}

void gather_glyphs(Artwork::Part& part, std::vector<Artwork::Part>& glyphs) {
  for (Artwork::Part& member : part.members) gather_glyphs(member, glyphs);
  if (!part.look.path) return;
  // An id is like g3-120: a number that the font has in this formula only, and the character's.
  const std::size_t dash = part.symbol.find('-');
  part.symbol = dash == std::string::npos ? "rule"
                                          : fmt::format("{}/{}", part.symbol.substr(dash + 1),
                                                        part.look.path->points.size());
  part.name.clear();
  glyphs.push_back(std::move(part));
}

Artwork glyphs_in(const std::string& drawing) {
  Artwork nested = svg::read(drawing, {.unit = 1 / font_size, .ids_as_symbols = true});
  Artwork flat;
  gather_glyphs(nested.whole, flat.whole.members);
  return flat;
}

}  // namespace

bool StandardHost::has_tex() {
  return output::find_program("latex") && output::find_program("dvisvgm");
}

Artwork StandardHost::typeset_formula(const std::string& tex) {
  if (!grants.tex) throw Failure(grants.giver + " lets no script start TeX");
  const std::string document = fmt::format("{}{}%{}", preamble, plain_tex(tex), ending);
  const Owned<char, g_free> digest(
      g_compute_checksum_for_string(G_CHECKSUM_SHA256, document.data(), std::ssize(document)));
  const fs::path cached =
      fs::path(g_get_user_cache_dir()) / "appl/formulas" / fmt::format("{}.svg", digest.get());
  try {
    return glyphs_in(read_file(cached));
  } catch (const Failure&) {
    // It is not in the cache, or is damaged there.
  }
  const std::string drawing = run_tex(document, *this);
  try {
    write_file(cached, drawing);
  } catch (const Failure&) {
    // With no cache, formulas are only slower.
  }
  return glyphs_in(drawing);
}

}  // namespace appl
