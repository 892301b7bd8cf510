#include "runtime/host/media/tex/digits.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/host/media/tex/tokens.hpp"

namespace appl::tex {
namespace {

constexpr char gap = '\0';
constexpr std::size_t most_patterns = 10'000;

bool fits_gaps(std::string_view form, std::string_view tex) {
  return std::ranges::equal(form, tex,
                            [](char own, char other) { return own == gap || own == other; });
}

/// Each number in which the two differ becomes gaps, all of it.
std::string with_gaps(std::string tex, std::string_view other) {
  constexpr std::string_view numeral = "0123456789.";
  for (std::size_t at = 0, end = 0; (at = tex.find_first_of(numeral, end)) != std::string::npos;) {
    end = std::min(tex.find_first_not_of(numeral, at), tex.size());
    if (tex.compare(at, end - at, other, at, end - at) == 0) continue;
    const std::span number = std::span(tex).subspan(at, end - at);
    std::ranges::replace_if(number, is_digit, gap);
  }
  return tex;
}

template <typename Digit>
FormulaRequest filled(FormulaRequest request, Digit digit_for_gap) {
  std::size_t count = 0;
  for (char& byte : request.tex) {
    if (byte == gap) byte = static_cast<char>('0' + digit_for_gap(count++));
  }
  return request;
}

bool lie_alike(const Formula& one, const Formula& other) {
  return std::abs(one.width - other.width) < 1e-5 &&
         std::ranges::equal(one.glyphs, other.glyphs, [](const auto& a, const auto& b) {
           return length(a.origin - b.origin) < 1e-5 && a.symbol.terms == b.symbol.terms &&
                  a.symbol.colour == b.symbol.colour;
         });
}

}  // namespace

/// After the ten with one digit throughout come those in which each gap spells its own number.
LiveDigits::Form LiveDigits::learn(FormulaRequest with_gaps, const Setter& set) {
  const auto gaps = static_cast<std::size_t>(std::ranges::count(with_gaps.tex, gap));
  std::vector<FormulaRequest> probes;
  for (std::size_t digit = 0; digit < 10; ++digit)
    probes.push_back(filled(with_gaps, [=](std::size_t) { return digit; }));
  for (std::size_t power = 1; power < gaps; power *= 10)
    probes.push_back(filled(with_gaps, [=](std::size_t number) { return number / power % 10; }));
  Formulas all = set(probes);
  Form form{std::move(with_gaps.tex)};
  if (!std::ranges::all_of(all, [&](const auto& one) { return one && lie_alike(*one, *all[0]); }))
    return form;
  for (std::size_t glyph = 0; glyph < all[0]->glyphs.size(); ++glyph) {
    const auto name_in = [&](const auto& formula) { return formula->glyphs[glyph].symbol.name; };
    if (name_in(all[0]) == name_in(all[1])) continue;
    std::size_t number = 0;
    for (std::size_t probe = all.size(); probe-- > 10;)
      number = 10 * number + (std::ranges::find(all, name_in(all[probe]), name_in) - all.begin());
    if (number >= gaps) return form;
    form.gap_of_glyph[glyph] = number;
  }
  all.resize(10);
  if (form.gap_of_glyph.size() == gaps) form.by_digit = std::move(all);
  return form;
}

std::shared_ptr<const Formula> LiveDigits::compose(const FormulaRequest& request,
                                                   const Setter& set) {
  if (request.tex.find(gap) != std::string::npos) return nullptr;
  if (patterns_.size() > most_patterns) patterns_.clear();
  FormulaRequest key = request;
  std::ranges::replace_if(key.tex, is_digit, gap);
  Pattern& pattern = patterns_.try_emplace(key, Pattern{request.tex}).first->second;
  auto form = std::ranges::find_if(
      pattern.forms, [&](const Form& each) { return fits_gaps(each.tex, request.tex); });
  if (form == pattern.forms.end()) {
    if (pattern.last_tex == request.tex) return nullptr;
    Form fresh = learn({with_gaps(request.tex, pattern.last_tex), request.preamble}, set);
    // Its gaps differ from any digit, so the next form will have them too.
    pattern.last_tex = fresh.by_digit.empty() ? request.tex : fresh.tex;
    form = pattern.forms.insert(pattern.forms.end(), std::move(fresh));
  }
  if (form->by_digit.empty()) return nullptr;
  std::vector<std::size_t> digits;
  for (std::size_t at = 0; at < request.tex.size(); ++at) {
    if (form->tex[at] == gap) digits.push_back(request.tex[at] - '0');
  }
  auto formula = std::make_shared<Formula>(*form->by_digit[0]);
  for (const auto& [glyph, number] : form->gap_of_glyph)
    formula->glyphs[glyph] = form->by_digit[digits[number]]->glyphs[glyph];
  return formula;
}

}  // namespace appl::tex
