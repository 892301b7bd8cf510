#pragma once

#include <appl/formula.hpp>
#include <functional>
#include <map>

namespace appl::tex {

/// Sets a formula whose numbers change without TeX. All digits are of one size, so once each has
/// been seen in each place, any number can be put together. That is checked, and not assumed.
class LiveDigits {
public:
  using Formulas = std::vector<std::shared_ptr<const Formula>>;
  /// Gives null for any that TeX cannot set.
  using Setter = std::function<Formulas(const std::vector<FormulaRequest>&)>;

  /// Null unless it differs only in its digits from one that was asked for before.
  std::shared_ptr<const Formula> compose(const FormulaRequest& request, const Setter& set);

private:
  struct Form {
    std::string tex;      ///< With a gap for each digit that changes.
    Formulas by_digit{};  ///< With 0 in every gap, with 1, and so on. None if that did not work.
    std::map<std::size_t, std::size_t> gap_of_glyph{};
  };
  struct Pattern {
    std::string last_tex;
    std::vector<Form> forms{};
  };

  static Form learn(FormulaRequest with_gaps, const Setter& set);

  std::map<FormulaRequest, Pattern> patterns_;  ///< By their TeX with a gap for every digit.
};

}  // namespace appl::tex
