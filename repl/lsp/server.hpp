#pragma once

#include "lsp/workspace.hpp"

namespace appl::lsp {

/// One conversation with an editor, apart from how its messages travel.
class Server {
public:
  Server(Grants grants, std::function<void(const Json&)> send)
      : workspace_(std::move(grants)), send_(std::move(send)) {}

  void hear(std::string content);
  /// For when no message is waiting: sends one changed document's mistakes. False if none is left.
  bool report();

  std::optional<int> exit_status;  ///< Once it has been told to exit.

private:
  enum class Phase : std::uint8_t { New, Serving, ShutDown };

  Json answer(const std::string& method, const Json& params);
  Json initialize(const Json& params);
  void take_notice(const std::string& method, const Json& params);
  void change(const Json& params);
  void change_folders(const Json& added, const Json& removed);
  void notify(const std::string& method, Json params);

  Workspace workspace_;
  std::function<void(const Json&)> send_;
  Json client_;
  Phase phase_ = Phase::New;
  std::string last_changed_;
};

}  // namespace appl::lsp
