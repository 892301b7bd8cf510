#pragma once

#include "lsp/workspace.hpp"

namespace appl::lsp {

/// A request about one document, with what is needed to answer it.
class Asking {
public:
  Asking(Workspace& own_workspace, const Json& own_client, const Json& own_params);

  /// Of the request's own position.
  [[nodiscard]] std::size_t offset() const { return lines.offset_of(params.at("position")); }
  [[nodiscard]] Json range_of(const Stretch& stretch) const {
    return lines.range_of(stretch.begin, stretch.end);
  }
  [[nodiscard]] Json edit_of(const Edit& edit) const {
    return {{"range", range_of(edit.old)}, {"newText", edit.text}};
  }
  /// For a stretch of any file.
  [[nodiscard]] Json location_of(const Stretch& stretch) const;
  /// What the editor has said of itself, under a path like "/textDocument/hover/contentFormat".
  [[nodiscard]] Json capability(const std::string& path) const;

  Workspace& workspace;
  const Json& client;
  const Json& params;
  Document& document;
  const Study& study;
  Lines lines;
};

// diagnostics.cpp
Json diagnostics(const Asking& asking);
Json code_actions(const Asking& asking);

// advice.cpp
Json completion(const Asking& asking);
/// The params also have a completion's `label` and `detail`.
Json documentation(const Asking& asking);
Json hover(const Asking& asking);
Json signature_help(const Asking& asking);

// navigation.cpp
Json definition(const Asking& asking);
Json references(const Asking& asking);
Json highlights(const Asking& asking);
Json prepare_rename(const Asking& asking);
Json rename(const Asking& asking);
Json symbols(const Asking& asking);

// appearance.cpp
Json colours(const Asking& asking);
Json colour_presentations(const Asking& asking);
Json formatting(const Asking& asking);

}  // namespace appl::lsp
