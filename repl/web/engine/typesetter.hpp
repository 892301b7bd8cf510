#pragma once

#include <set>

#include "runtime/host/media/inlays.hpp"
#include "web/engine/font_shelf.hpp"

namespace appl::web {

/// Text and formulas without Pango or TeX: by HarfBuzz, and by MathJax outside the engine.
class Typesetter {
public:
  /// The host sets the maths in a text. These throw Failure.
  TextOutline shape(const TextRequest& request, Host& host);
  std::shared_ptr<const Formula> set_formula(const FormulaRequest& request, Host& host);

  FontShelf fonts;
  std::vector<std::string> warnings;

private:
  std::vector<Inlays::Found> find_emoji(const std::string& text, const FontChoice& font);
  const TextOutline::Letter& drawn_by_browser(const std::string& emoji);
  void warn_once(const std::string& subject, std::string message);

  std::map<std::string, TextOutline::Letter> emoji_;
  std::map<FormulaRequest, std::shared_ptr<const Formula>> formulas_;
  std::set<std::string> warned_of_;
};

}  // namespace appl::web
