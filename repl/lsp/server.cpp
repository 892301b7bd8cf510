#include "lsp/server.hpp"

#include "lsp/asking.hpp"

namespace appl::lsp {
namespace {

Json capabilities() {
  constexpr int incremental = 2;
  return {
      {"positionEncoding", "utf-16"},
      {"textDocumentSync", {{"openClose", true}, {"change", incremental}, {"save", true}}},
      {"completionProvider", {{"triggerCharacters", {".", "@", "'"}}, {"resolveProvider", true}}},
      {"signatureHelpProvider",
       {{"triggerCharacters", Json::array({"(", ","})}, {"retriggerCharacters", {" "}}}},
      {"hoverProvider", true},
      {"definitionProvider", true},
      {"referencesProvider", true},
      {"documentHighlightProvider", true},
      {"documentSymbolProvider", true},
      {"codeActionProvider", true},
      {"colorProvider", true},
      {"documentFormattingProvider", true},
      {"renameProvider", true},
      {"workspace", {{"workspaceFolders", {{"supported", true}, {"changeNotifications", true}}}}}};
}

const std::map<std::string, Json (*)(const Asking&)>& answerers() {
  static const std::map<std::string, Json (*)(const Asking&)> all{
      {"textDocument/codeAction", code_actions},
      {"textDocument/completion", completion},
      {"textDocument/hover", hover},
      {"textDocument/signatureHelp", signature_help},
      {"textDocument/definition", definition},
      {"textDocument/references", references},
      {"textDocument/documentHighlight", highlights},
      {"textDocument/prepareRename", prepare_rename},
      {"textDocument/rename", rename},
      {"textDocument/documentSymbol", symbols},
      {"textDocument/documentColor", colours},
      {"textDocument/colorPresentation", colour_presentations},
      {"textDocument/formatting", formatting}};
  return all;
}

/// For the exception that is being handled.
Refusal as_refusal() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return refusal;
  } catch (const Json::exception& error) {
    return {Refusal::InvalidParams, error.what()};
  } catch (const Failure& failure) {
    return {Refusal::RequestFailed, failure.what()};
  } catch (const std::exception& error) {
    return {Refusal::InternalError, error.what()};
  }
}

}  // namespace

void Server::hear(std::string content) {
  Json id;
  bool is_notice = false;
  try {
    const Json message = parse_message(std::move(content));
    if (!message.is_object()) throw Refusal(Refusal::InvalidRequest, "a message is one object");
    if (message.contains("result") || message.contains("error")) return;
    if (const Json own = message.value("id", Json()); own.is_number() || own.is_string()) id = own;
    if (!message.value("method", Json()).is_string() || (id.is_null() && message.contains("id")))
      throw Refusal(Refusal::InvalidRequest,
                    "a request has a method, and a number or text as its id");
    static const Json none;
    const Json& params = message.contains("params") ? message["params"] : none;
    is_notice = id.is_null();
    if (is_notice) return take_notice(message["method"], params);
    send_({{"jsonrpc", "2.0"}, {"id", id}, {"result", answer(message["method"], params)}});
  } catch (const std::exception&) {
    const Refusal refusal = as_refusal();
    constexpr int error_type = 1;
    if (is_notice)
      return notify("window/logMessage", {{"type", error_type}, {"message", refusal.what()}});
    send_({{"jsonrpc", "2.0"},
           {"id", id},
           {"error", {{"code", static_cast<int>(refusal.code)}, {"message", refusal.what()}}}});
  }
}

void Server::notify(const std::string& method, Json params) {
  send_({{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}});
}

Json Server::answer(const std::string& method, const Json& params) {
  if (phase_ == Phase::New && method == "initialize") return initialize(params);
  if (phase_ == Phase::New) throw Refusal(Refusal::ServerNotInitialized, "initialize comes first");
  if (phase_ == Phase::ShutDown)
    throw Refusal(Refusal::InvalidRequest, "only exit may follow shutdown");
  if (method == "initialize") throw Refusal(Refusal::InvalidRequest, "initialize comes only once");
  if (method == "shutdown") {
    phase_ = Phase::ShutDown;
    return nullptr;
  }
  if (method == "completionItem/resolve") {
    Json item = params;
    if (item.contains("data") && workspace_.documents.contains(item["data"])) {
      const Json asked{{"textDocument", {{"uri", item["data"]}}},
                       {"label", item.at("label")},
                       {"detail", item.value("detail", "")}};
      item["documentation"] = documentation({workspace_, client_, asked});
    }
    return item;
  }
  const auto answerer = answerers().find(method);
  if (answerer == answerers().end())
    throw Refusal(Refusal::MethodNotFound, "there is no method " + method);
  return answerer->second({workspace_, client_, params});
}

Json Server::initialize(const Json& params) {
  client_ = params.value("capabilities", Json::object());
  Json folders = params.value("workspaceFolders", Json());
  if (const Json root = params.value("rootUri", Json()); folders.empty() && root.is_string())
    folders = Json::array({{{"uri", root}}});
  change_folders(folders, {});
  Json own = capabilities();
  if (const Json::json_pointer asks("/textDocument/rename/prepareSupport");
      client_.contains(asks) && client_[asks] == true)
    own["renameProvider"] = {{"prepareProvider", true}};
  phase_ = Phase::Serving;
  return {{"capabilities", own}, {"serverInfo", {{"name", "appl"}, {"version", APPL_VERSION}}}};
}

void Server::change_folders(const Json& added, const Json& removed) {
  for (const Json& folder : removed)
    workspace_.folders.erase(path_of(folder.at("uri").get<std::string>()));
  for (const Json& folder : added)
    workspace_.folders.insert(path_of(folder.at("uri").get<std::string>()));
  workspace_.folders.erase("");
}

void Server::take_notice(const std::string& method, const Json& params) {
  if (method == "exit") exit_status = phase_ == Phase::ShutDown ? 0 : 1;
  if (phase_ != Phase::Serving) return;
  if (method == "textDocument/didOpen") {
    const Json& document = params.at("textDocument");
    last_changed_ = document.at("uri");
    workspace_.open(last_changed_, document.at("text"), document.at("version"));
  } else if (method == "textDocument/didChange") {
    change(params);
  } else if (method == "textDocument/didClose") {
    const std::string uri = params.at("textDocument").at("uri");
    workspace_.close(uri);
    notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", Json::array()}});
  } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
    workspace_.note_change(nullptr);
  } else if (method == "workspace/didChangeWorkspaceFolders") {
    change_folders(params.at("event").at("added"), params.at("event").at("removed"));
  }
}

void Server::change(const Json& params) {
  Document& document = workspace_.document(params.at("textDocument").at("uri"));
  document.version = params.at("textDocument").at("version");
  last_changed_ = document.uri;
  workspace_.note_change(&document);
  for (const Json& each : params.at("contentChanges")) {
    if (each.value("range", Json()).is_null()) {
      document.text = each.at("text");
      continue;
    }
    const Lines lines(document.text);
    const std::size_t start = lines.offset_of(each["range"].at("start"));
    const std::size_t end = lines.offset_of(each["range"].at("end"));
    document.text.replace(std::min(start, end), std::max(start, end) - std::min(start, end),
                          each.at("text").get_ref<const std::string&>());
  }
}

bool Server::report() {
  if (phase_ != Phase::Serving) return false;
  Document* stale = nullptr;
  for (auto& [uri, document] : workspace_.documents) {
    if (!document.is_reported && (!stale || uri == last_changed_)) stale = &document;
  }
  if (!stale) return false;
  stale->is_reported = true;
  const Json asked{{"textDocument", {{"uri", stale->uri}}}};
  notify("textDocument/publishDiagnostics",
         {{"uri", stale->uri},
          {"version", stale->version},
          {"diagnostics", diagnostics({workspace_, client_, asked})}});
  return true;
}

}  // namespace appl::lsp
