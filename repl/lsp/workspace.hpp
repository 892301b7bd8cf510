#pragma once

#include <appl/file_host.hpp>
#include <appl/study.hpp>
#include <functional>
#include <map>
#include <set>

#include "lsp/lines.hpp"

namespace appl::lsp {

/// A text that the editor has open.
struct Document {
  std::string uri;
  std::string name;      ///< Its path, if it has one.
  std::string identity;  ///< The same for every way of naming its file.
  std::string text;
  Json version;
  std::unique_ptr<Study> study{};
  bool is_studied = false;  ///< Since it, or a file that it may USE, last changed.
  bool is_reported = false;
};

/// The editor's texts, and the files around them. It writes none of those.
class Workspace : public FileHost {
public:
  explicit Workspace(Grants own_grants) : FileHost(std::move(own_grants)) {}

  void print(std::string_view /*line*/) override {}
  Script read_script(const std::string& name, const std::string& using_script) override;
  std::string read_data(const std::string& name, const std::string& script) override;

  void open(const std::string& uri, std::string text, Json version);
  void close(const std::string& uri);
  /// Throws Refusal if it is not open.
  Document& document(const std::string& uri);
  /// Marks as stale what depends on it; or, with null, on any file.
  void note_change(const Document* changed);
  const Study& study_of(Document& document);

  /// Where an editor finds a file of a study. One of the library's is first copied to the disk.
  std::string uri_for(const Stretch& stretch, const Study& study);
  [[nodiscard]] bool is_librarys(const Document& document) const;

  /// Calls `visit` for each other script in the workspace that USEs one of the `involved` files,
  /// at any remove. `visit` may add to those, which are identities.
  void for_each_user(const Document& from, std::set<std::string>& involved,
                     const std::function<void(const Study&)>& visit);

  std::map<std::string, Document> documents;
  std::set<std::string> folders;

private:
  Script script_at(const std::string& path);
  [[nodiscard]] std::set<std::string> scripts_around(const Document& document) const;

  std::optional<ScratchFolder> library_;
};

std::string identity_of(const std::string& file);

}  // namespace appl::lsp
