#pragma once

#include <nlohmann/json.hpp>
#include <stdexcept>

/// A server for editors, by version 3.17 of the Language Server Protocol.
namespace appl::lsp {

using Json = nlohmann::json;

/// What a request is answered with in place of a result.
struct Refusal : std::runtime_error {
  enum Code : std::int32_t {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    InternalError = -32603,
    ServerNotInitialized = -32002,
    RequestFailed = -32803,
  };

  Refusal(Code own_code, const std::string& message) : runtime_error(message), code(own_code) {}
  Code code;
};

/// "" for what is no file of this machine's.
std::string path_of(std::string_view uri);
std::string uri_of(const std::string& path);

/// Parts a stream of bytes into the contents of its messages.
class Framing {
public:
  void add(std::string_view bytes) { unread_ += bytes; }
  /// Throws Failure if the stream is not the protocol's, since there is then no finding the next.
  std::optional<std::string> next();

  static std::string framed(const Json& message);

private:
  std::string unread_;
};

/// Throws Refusal.
Json parse_message(std::string content);

}  // namespace appl::lsp
