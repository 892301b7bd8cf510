#include "runtime/host/media/tex/terms.hpp"

#include <fmt/format.h>

#include <appl/text.hpp>

#include "lang/source/spelling.hpp"
#include "runtime/host/media/tex/pages.hpp"
#include "runtime/host/media/tex/tokens.hpp"

namespace appl::tex {
namespace {

/// TeX's own limit on groups.
constexpr int deepest_group = 255;

/// How many of the things after a token are its arguments, and so need braces if they are terms.
int count_arguments(std::string_view token) {
  if (lang::is_one_of(token, R"(\frac \dfrac \tfrac \cfrac \binom \overset \underset)")) return 2;
  return lang::is_one_of(token, R"(^ _ \sqrt \hat \bar \vec \dot \ddot \tilde \widehat \widetilde )"
                                R"(\overline \underline \overbrace \underbrace \boxed \mathbf )"
                                R"(\mathrm \mathit \mathcal \mathbb \boldsymbol \text)")
             ? 1
             : 0;
}

class TermMarker {
public:
  explicit TermMarker(std::string_view tex) : rest_(tex) {}

  Marking run() {
    copy_list(0);
    return std::move(marking_);
  }

private:
  [[nodiscard]] std::string_view next() {
    while (rest_.find_first_of(" \t\n%") == 0) copy_token();
    return first_token(rest_);
  }

  std::string_view take() {
    const std::string_view token = first_token(rest_);
    rest_.remove_prefix(token.size());
    return token;
  }

  void write(std::string_view tex) {
    marking_.bare += tex;
    marking_.marked += tex;
  }
  void copy_token() { write(take()); }

  /// Up to the brace that ends it.
  void copy_list(std::size_t term) {
    if (++depth_ > deepest_group)
      throw Failure(fmt::format("a formula's braces may be at most {} deep", deepest_group));
    for (int awaited = 0; !next().empty() && next() != "}";) {
      const std::string_view token = next();
      if (awaited > 0) {
        copy_argument(term);
        --awaited;
      } else if (token == "\\term") {
        copy_term(term, true);
      } else {
        copy_argument(term);
        awaited = count_arguments(token);
      }
    }
    --depth_;
  }

  void copy_argument(std::size_t term) {
    if (next() == "\\term") {
      write("{");
      copy_term(term, false);
      return write("}");
    }
    const bool is_group = next() == "{";
    copy_token();
    if (!is_group) return;
    copy_list(term);
    copy_token();
  }

  void copy_term(std::size_t outer, bool takes_scripts) {
    take();
    const std::size_t end = rest_.find('}');
    if (!rest_.starts_with('{') || end == std::string_view::npos ||
        !detail::trimmed(rest_.substr(end + 1)).starts_with('{'))
      throw Failure(R"(\term needs a name and some TeX, each in braces, as in \term{top}{a + b})");
    const std::size_t own = marking_.terms.size();
    std::vector<Symbol::Term> terms = marking_.terms[outer];
    terms.push_back(
        {std::string(detail::trimmed(rest_.substr(1, end - 1))), static_cast<int>(own)});
    marking_.terms.push_back(std::move(terms));
    rest_.remove_prefix(rest_.find('{', end) + 1);
    part_from_command();
    marking_.marked += begin_colour(own);
    copy_list(own);
    take();
    part_from_command();
    if (takes_scripts) copy_scripts(outer);
    marking_.marked += end_colour;
  }

  /// Without the braces, a command's name would run on into the next letter.
  void part_from_command() {
    const std::size_t mark = marking_.bare.find_last_not_of(letters);
    if (mark != std::string::npos && mark + 1 < marking_.bare.size() && marking_.bare[mark] == '\\')
      marking_.bare += ' ';
  }

  /// A script must stay on its nucleus, so the term's colour ends after it, and pauses inside it.
  void copy_scripts(std::size_t outer) {
    while (lang::is_one_of(next(), R"(^ _ ' \limits \nolimits)")) {
      if (next().starts_with('\\')) {
        copy_token();
        continue;
      }
      marking_.marked += fmt::format("{}{{{}", next() == "_" ? '_' : '^', begin_colour(outer));
      const bool has_primes = next() == "'";
      for (; rest_.starts_with('\''); marking_.bare += take()) marking_.marked += "\\prime ";
      if (!has_primes || rest_.starts_with('^')) {
        marking_.bare += take();
        // As in x^\mathrm{T}.
        for (int count = count_arguments(next()); count >= 0; --count) copy_argument(outer);
      }
      marking_.marked += fmt::format("{}}}", end_colour);
    }
  }

  std::string_view rest_;
  Marking marking_;
  int depth_ = 0;
};

}  // namespace

Marking mark_terms(std::string_view tex) {
  if (tex.find("\\term") == std::string_view::npos) return {std::string(tex), {}};
  return TermMarker(tex).run();
}

}  // namespace appl::tex
