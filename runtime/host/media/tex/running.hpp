#pragma once

#include <appl/host.hpp>

namespace appl::tex {

/// What came of one run of latex and dvisvgm. TeX stops at the first mistake.
struct Run {
  std::vector<std::string> drawings;  ///< The SVG of each page before that.
  std::string log{};                  ///< From the mistake on; empty if there was none.
};

/// It took too long, or used a font that has no outlines; which page is to blame is not known.
struct RunFailure : Failure {
  using Failure::Failure;
};

bool is_installed();

/// Throws Failure.
Run run(const std::string& document, Host& host);

/// The mistake in a log, at its place in what the user typed.
TexFailure failure_in(const std::string& log, const FormulaRequest& request);

}  // namespace appl::tex
