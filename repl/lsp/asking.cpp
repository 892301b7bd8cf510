#include "lsp/asking.hpp"

namespace appl::lsp {

Asking::Asking(Workspace& own_workspace, const Json& own_client, const Json& own_params)
    : workspace(own_workspace),
      client(own_client),
      params(own_params),
      document(workspace.document(params.at("textDocument").at("uri"))),
      study(workspace.study_of(document)),
      lines(study.text_of(document.name)) {}

Json Asking::location_of(const Stretch& stretch) const {
  return {{"uri", workspace.uri_for(stretch, study)},
          {"range", Lines(study.text_of(stretch.file)).range_of(stretch.begin, stretch.end)}};
}

Json Asking::capability(const std::string& path) const {
  const Json::json_pointer pointer(path);
  return client.contains(pointer) ? client.at(pointer) : Json();
}

}  // namespace appl::lsp
