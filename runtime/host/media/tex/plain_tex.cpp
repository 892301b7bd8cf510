#include "runtime/host/media/tex/plain_tex.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <appl/formula.hpp>
#include <appl/text.hpp>
#include <map>
#include <vector>

#include "lang/source/spelling.hpp"
#include "lang/source/utf8.hpp"
#include "runtime/host/media/tex/tokens.hpp"

namespace appl::tex {
namespace {

using Signs = std::map<char32_t, std::string_view>;

// clang-format off
/// These are put in braces, so that each can be an argument or an exponent.
const Signs ordinary_signs{
    {U'°', R"(^\circ)"}, {U'µ', R"(\mu)"}, {U'½', R"(\tfrac12)"}, {U'¼', R"(\tfrac14)"},
    {U'¾', R"(\tfrac34)"}, {U'⅓', R"(\tfrac13)"}, {U'⅔', R"(\tfrac23)"}, {U'⅛', R"(\tfrac18)"},
    {U'¬', R"(\neg)"}, {U'∞', R"(\infty)"}, {U'∂', R"(\partial)"}, {U'∇', R"(\nabla)"},
    {U'∀', R"(\forall)"}, {U'∃', R"(\exists)"}, {U'∅', R"(\emptyset)"}, {U'∠', R"(\angle)"},
    {U'ℏ', R"(\hbar)"}, {U'ℓ', R"(\ell)"}, {U'ℵ', R"(\aleph)"}, {U'ℕ', R"(\mathbb{N})"},
    {U'ℤ', R"(\mathbb{Z})"}, {U'ℚ', R"(\mathbb{Q})"}, {U'ℝ', R"(\mathbb{R})"},
    {U'ℂ', R"(\mathbb{C})"}, {U'√', R"(\surd)"}, {U'…', R"(\ldots)"}, {U'⋯', R"(\cdots)"},
    {U'′', R"(^\prime)"}, {U'″', R"(^{\prime\prime})"}, {U'§', R"(\mathsection)"},
    {U'¶', R"(\mathparagraph)"}, {U'£', R"(\mathsterling)"}, {U'¥', R"(\yen)"},
    {U'†', R"(\dagger)"}, {U'‡', R"(\ddagger)"}, {U'△', R"(\triangle)"}, {U'□', R"(\square)"},
    {U'✓', R"(\checkmark)"}, {U'α', R"(\alpha)"}, {U'β', R"(\beta)"}, {U'γ', R"(\gamma)"},
    {U'δ', R"(\delta)"}, {U'ε', R"(\varepsilon)"}, {U'ϵ', R"(\epsilon)"}, {U'ζ', R"(\zeta)"},
    {U'η', R"(\eta)"}, {U'θ', R"(\theta)"}, {U'ϑ', R"(\vartheta)"}, {U'ι', R"(\iota)"},
    {U'κ', R"(\kappa)"}, {U'λ', R"(\lambda)"}, {U'μ', R"(\mu)"}, {U'ν', R"(\nu)"}, {U'ξ', R"(\xi)"},
    {U'ο', R"(o)"}, {U'π', R"(\pi)"}, {U'ρ', R"(\rho)"}, {U'ς', R"(\varsigma)"},
    {U'σ', R"(\sigma)"}, {U'τ', R"(\tau)"}, {U'υ', R"(\upsilon)"}, {U'φ', R"(\varphi)"},
    {U'ϕ', R"(\phi)"}, {U'χ', R"(\chi)"}, {U'ψ', R"(\psi)"}, {U'ω', R"(\omega)"},
    {U'Γ', R"(\Gamma)"}, {U'Δ', R"(\Delta)"}, {U'∆', R"(\Delta)"}, {U'Θ', R"(\Theta)"},
    {U'Λ', R"(\Lambda)"}, {U'Ξ', R"(\Xi)"}, {U'Π', R"(\Pi)"}, {U'Σ', R"(\Sigma)"},
    {U'Υ', R"(\Upsilon)"}, {U'Φ', R"(\Phi)"}, {U'Ψ', R"(\Psi)"}, {U'Ω', R"(\Omega)"}};
/// Braces would take away the space round these.
const Signs spaced_signs{
    {U'×', R"(\times)"}, {U'÷', R"(\div)"}, {U'±', R"(\pm)"}, {U'∓', R"(\mp)"}, {U'·', R"(\cdot)"},
    {U'⋅', R"(\cdot)"}, {U'•', R"(\bullet)"}, {U'∘', R"(\circ)"}, {U'−', R"(-)"}, {U'∗', R"(*)"},
    {U'⁄', R"(/)"}, {U'≤', R"(\le)"}, {U'≥', R"(\ge)"}, {U'≠', R"(\ne)"}, {U'≈', R"(\approx)"},
    {U'≡', R"(\equiv)"}, {U'≅', R"(\cong)"}, {U'∼', R"(\sim)"}, {U'∝', R"(\propto)"},
    {U'≪', R"(\ll)"}, {U'≫', R"(\gg)"}, {U'→', R"(\to)"}, {U'←', R"(\leftarrow)"},
    {U'↔', R"(\leftrightarrow)"}, {U'↑', R"(\uparrow)"}, {U'↓', R"(\downarrow)"},
    {U'↦', R"(\mapsto)"}, {U'⇒', R"(\Rightarrow)"}, {U'⇐', R"(\Leftarrow)"},
    {U'⇔', R"(\Leftrightarrow)"}, {U'∈', R"(\in)"}, {U'∉', R"(\notin)"}, {U'⊂', R"(\subset)"},
    {U'⊃', R"(\supset)"}, {U'⊆', R"(\subseteq)"}, {U'⊇', R"(\supseteq)"}, {U'∪', R"(\cup)"},
    {U'∩', R"(\cap)"}, {U'∧', R"(\wedge)"}, {U'∨', R"(\vee)"}, {U'⊕', R"(\oplus)"},
    {U'⊗', R"(\otimes)"}, {U'⊥', R"(\perp)"}, {U'∥', R"(\parallel)"}, {U'∴', R"(\therefore)"},
    {U'∑', R"(\sum)"}, {U'∏', R"(\prod)"}, {U'∫', R"(\int)"}, {U'∮', R"(\oint)"},
    {U'⟨', R"(\langle)"}, {U'⟩', R"(\rangle)"}, {U'⌊', R"(\lfloor)"}, {U'⌋', R"(\rfloor)"},
    {U'⌈', R"(\lceil)"}, {U'⌉', R"(\rceil)"}, {U'‖', R"(\|)"}};
// clang-format on

struct SmallSigns {
  char mark;
  std::u32string_view small;
  std::string_view plain;
};
constexpr SmallSigns raised{'^', U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ", "0123456789+-=()ni"};
constexpr SmallSigns lowered{'_', U"₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙᵢₖₓ", "0123456789+-=()nikx"};

constexpr std::string_view text_commands =
    "text textrm textbf textit textsf texttt textsc textsl textup textnormal emph mbox hbox fbox";

/// What LaTeX can make from the letters and accents of its usual font.
constexpr std::u32string_view latin_letters =
    U"ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿĀāĂăĆćĈĉĊċČčĎďĒēĔĕĖėĚěĜĝĞğĠġĤĥĨĩĪī"
    U"ĬĭİıĴĵĹĺĽľŁłŃńŇňŌōŎŏŐőŒœŔŕŘřŚśŜŝŞşŠšŢţŤťŨũŪūŬŭŮůŰűŴŵŶŷŸŹźŻżŽž¡¿–—‘’“”";
constexpr std::u32string_view wide_spaces = U"\u00A0\u202F\u2009";

bool is_among(char32_t sign, std::u32string_view signs) {
  return signs.find(sign) != std::u32string_view::npos;
}

bool is_foreign(char32_t sign) {
  return sign >= 0x80 && !ordinary_signs.contains(sign) && !spaced_signs.contains(sign) &&
         !is_among(sign, latin_letters) && !is_among(sign, wide_spaces) &&
         !is_among(sign, raised.small) && !is_among(sign, lowered.small);
}

/// The length of the words at the start of some text that each have a foreign letter. They are
/// shaped together, since they may run from right to left. In maths only those letters count.
std::size_t length_of_phrase(std::string_view tex, bool in_text) {
  std::size_t length = 0;
  bool word_is_foreign = false;
  for (std::size_t at = 0; at < tex.size();) {
    const auto [sign, bytes] = lang::first_code_point(tex.substr(at));
    const bool is_letter = letters.find(tex[at]) != std::string_view::npos ||
                           is_among(sign, latin_letters) || (sign >= U'Α' && sign <= U'ω');
    if (is_foreign(sign) || (in_text && is_letter)) {
      word_is_foreign = word_is_foreign || is_foreign(sign);
    } else if (in_text && word_is_foreign && sign == ' ') {
      word_is_foreign = false;
    } else if (!(in_text && word_is_foreign && is_among(sign, U",.:;!?-'"))) {
      break;
    }
    at += bytes;
    if (word_is_foreign) length = at;
  }
  return length;
}

bool starts_with_digit(std::string_view text) { return !text.empty() && is_digit(text[0]); }

/// Formulas are often pasted with the marks that set them apart from prose.
std::string_view without_delimiters(std::string_view tex) {
  for (const std::string_view mark : {"$$", "$"}) {
    const std::string_view whole = detail::trimmed(tex);
    if (whole.size() > 2 * mark.size() && whole.starts_with(mark) && whole.ends_with(mark) &&
        std::ranges::count(whole, '$') == 2 * std::ssize(mark))
      return whole.substr(mark.size(), whole.size() - 2 * mark.size());
  }
  return tex;
}

class Rewriter {
public:
  Rewriter(std::string_view typed, const PhraseSetter& set_phrase)
      : typed_(typed), rest_(without_delimiters(typed)), set_phrase_(set_phrase) {}

  std::string run() {
    while (!rest_.empty()) {
      const auto [sign, length] = lang::first_code_point(rest_);
      if (sign == '\\') {
        take_command();
      } else if (take_phrase()) {
        continue;
      } else if (length <= 1) {
        take_plain_character();
      } else if (!take_small(raised) && !take_small(lowered)) {
        add_sign(sign, take(length));
      }
    }
    if (groups_.size() > 1) blame("this { is never closed", groups_.back().start);
    if (!has_lines_ && !has_columns_) return tex_;
    // The empty braces keep a first [ from being taken as the environment's option.
    return fmt::format("\\begin{{{0}}}{1}{2}%\n\\end{{{0}}}", has_columns_ ? "aligned" : "gathered",
                       tex_.starts_with('[') ? "{}" : "", tex_);
  }

private:
  /// A pair of braces that is open.
  struct Group {
    bool is_text = false;
    std::string_view style{};
    const char* start = nullptr;
  };

  [[noreturn]] void blame(std::string_view cause, const char* brace) const {
    throw TexFailure(fmt::format("TeX cannot set this formula: {}", cause), std::string(typed_),
                     brace - typed_.data(), 1);
  }

  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  [[nodiscard]] bool in_text() const { return groups_.back().is_text; }
  [[nodiscard]] bool is_outermost() const { return groups_.size() == 1 && environments_ == 0; }
  void add_maths(std::string_view maths) {
    tex_ += in_text() ? fmt::format("${}$", maths) : std::string(maths);
  }

  void take_command() {
    const std::string_view name = take(first_token(rest_).size()).substr(1);
    const bool breaks_line = (name == "\\" || name == "newline") && is_outermost();
    has_lines_ = has_lines_ || breaks_line;
    if (name == "begin" || name == "left") ++environments_;
    if (name == "end" || name == "right") --environments_;
    text_follows_ = lang::is_one_of(name, text_commands);
    tex_ += breaks_line ? "\\\\" : "\\" + std::string(name);
    next_style_ = name == "textbf" ? "bold" : name == "textit" || name == "emph" ? "italic" : "";
    // A term's name is not TeX.
    if (name == "term" && rest_.starts_with('{')) tex_ += take(rest_.find('}') + 1);
    // So that FIND can be asked for the sign alone.
    if (name == "sqrt" && rest_.empty()) tex_ += "{}";
  }

  bool take_phrase() {
    // A word is looked at from its start only, or a long one would cost the square of its length.
    if (in_text() && rest_.data() > typed_.data() && letters.find(rest_[0]) != std::string::npos &&
        letters.find(*std::prev(rest_.data())) != std::string::npos)
      return false;
    const std::size_t length = length_of_phrase(rest_, in_text());
    if (length > 0)
      tex_ += fmt::format("{{\\text{{{}}}}}", set_phrase_(take(length), groups_.back().style));
    return length > 0;
  }

  void take_plain_character() {
    const char* const start = take(1).data();
    const char character = *start;
    const bool follows_digit = !tex_.empty() && starts_with_digit({&tex_.back(), 1});
    if (character == '%' && !follows_digit && rest_.find('\n') != std::string_view::npos) {
      take(rest_.find('\n') + 1);
      tex_ += "%\n";
      return;
    }
    // TeX's usual font has other signs in the places of these.
    if (in_text() && (character == '<' || character == '>' || character == '|'))
      return add_maths({&character, 1});
    const bool is_price =
        character == '$' && !in_text() && is_outermost() && starts_with_digit(rest_);
    if (character == '%' || is_price) tex_ += '\\';
    if (character == '$' && !is_price) groups_.back().is_text = !in_text();
    if (character == '{')
      groups_.push_back({text_follows_ || in_text(),
                         text_follows_ && !next_style_.empty() ? next_style_ : groups_.back().style,
                         start});
    if (character == '}' && groups_.size() == 1) blame("this } closes nothing", start);
    if (character == '}') groups_.pop_back();
    has_columns_ = has_columns_ || (character == '&' && is_outermost());
    text_follows_ = text_follows_ && character == ' ';
    tex_ += character;
  }

  /// A run such as ⁻¹² is one exponent.
  bool take_small(const SmallSigns& signs) {
    std::string run;
    for (lang::CodePoint next; signs.small.find((next = lang::first_code_point(rest_)).value) !=
                               std::u32string_view::npos;
         take(next.length))
      run += signs.plain[signs.small.find(next.value)];
    if (!run.empty()) add_maths(fmt::format("{}{{{}}}", signs.mark, run));
    return !run.empty();
  }

  void add_sign(char32_t sign, std::string_view typed) {
    if (ordinary_signs.contains(sign)) {
      // So that 90^° is raised once.
      const std::string_view maths = ordinary_signs.at(sign);
      add_maths(
          fmt::format("{{{}}}", maths.substr(maths[0] == '^' && tex_.ends_with('^') ? 1 : 0)));
    } else if (spaced_signs.contains(sign)) {
      add_maths(fmt::format("{} ", spaced_signs.at(sign)));
    } else if (is_among(sign, wide_spaces)) {
      tex_ += sign == U'\u00A0' ? "~" : "\\,";
    } else {
      // LaTeX knows accented letters, but only in text.
      tex_ += in_text() ? std::string(typed) : fmt::format("{{\\text{{{}}}}}", typed);
    }
  }

  std::string_view typed_;
  std::string_view rest_;
  const PhraseSetter& set_phrase_;
  std::string tex_;
  std::vector<Group> groups_{{}};
  std::string_view next_style_;
  int environments_ = 0;  ///< That are open, with each \left.
  bool text_follows_ = false;
  bool has_lines_ = false;
  bool has_columns_ = false;
};

}  // namespace

std::string plain_tex(std::string_view typed, const PhraseSetter& set_phrase) {
  return Rewriter(lang::composed(typed), set_phrase).run();
}

}  // namespace appl::tex
