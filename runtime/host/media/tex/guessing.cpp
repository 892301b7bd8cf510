#include "runtime/host/media/tex/guessing.hpp"

#include <algorithm>
#include <array>

#include "lang/source/spelling.hpp"
#include "runtime/host/media/tex/tokens.hpp"

namespace appl::tex {
namespace {

constexpr std::size_t longest_guess = 2000;

bool is_space(char byte) { return byte == ' ' || byte == '\n' || byte == '\t'; }

/// Maths has commands, or else no words.
bool looks_like_maths(std::string_view text) {
  bool has_command = false;
  std::size_t word = 0;
  std::size_t longest_word = 0;
  for_each_token(text, [&](std::string_view token) {
    has_command = has_command || (token[0] == '\\' && token.size() > 2);
    const bool is_letter =
        letters.find(token[0]) != std::string_view::npos || (token[0] != '\\' && token.size() > 1);
    word = is_letter ? word + 1 : 0;
    longest_word = std::max(longest_word, word);
  });
  const bool has_signs = text.find_first_of("=^+") != std::string_view::npos;
  return has_command || (longest_word <= (has_signs ? 3 : 2) && !detail::trimmed(text).empty());
}

}  // namespace

bool can_share_a_run(std::string_view tex) {
  constexpr std::string_view far_reaching =
      R"(\global \gdef \xdef \def \let \csname \catcode \input \include \shipout \special \loop )"
      R"(\stop \endinput \aftergroup \setcounter \stepcounter \addtocounter \egroup \endgroup )"
      R"(\fontdimen \everymath \scantokens \makeatletter \newcommand \renewcommand #)";
  constexpr std::array<std::array<std::string_view, 2>, 3> partners{
      {{"{", "}"}, {"\\begin", "\\end"}, {"\\left", "\\right"}}};
  std::array<int, partners.size()> depths{};
  bool is_tame = tex.find("^^") == std::string_view::npos;
  for_each_token(tex, [&](std::string_view token) {
    is_tame = is_tame && (token == " " || !lang::is_one_of(token, far_reaching));
    for (std::size_t at = 0; at < partners.size(); ++at) {
      depths[at] += token == partners[at][0] ? 1 : token == partners[at][1] ? -1 : 0;
      is_tame = is_tame && depths[at] >= 0;
    }
  });
  return is_tame && depths == decltype(depths){};
}

std::string as_inline(std::string_view maths) {
  return "\\textstyle " + std::string(maths.substr(1, maths.size() - 2));
}

std::vector<std::string> likely_formulas(std::string_view text) {
  std::vector<std::string> formulas;
  if (text.size() > longest_guess) return formulas;
  for (const std::string_view maths : maths_in(text)) formulas.push_back(as_inline(maths));
  // One that ends so is the start of a text that the script will add to.
  const bool is_cut_short = text.ends_with('^') || text.ends_with('_') || text.ends_with('\\');
  if (formulas.empty() && !is_cut_short && looks_like_maths(text)) formulas.emplace_back(text);
  return formulas;
}

std::vector<std::string_view> maths_in(std::string_view text) {
  std::vector<std::string_view> spans;
  std::size_t open = std::string_view::npos;
  for (std::size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] != '$') continue;
    const char next = at + 1 < text.size() ? text[at + 1] : ' ';
    if (open < at && open + 1 < at && !is_space(text[at - 1]) && !is_digit(next)) {
      spans.push_back(text.substr(open, at + 1 - open));
      open = std::string_view::npos;
    } else {
      open = is_space(next) ? std::string_view::npos : at;
    }
  }
  return spans;
}

}  // namespace appl::tex
