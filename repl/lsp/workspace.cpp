#include "lsp/workspace.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace appl::lsp {
namespace {

namespace fs = std::filesystem;

/// Files and folders that are looked at in a search for the scripts that USE another.
constexpr std::size_t most_entries = 200'000;

/// A pipe or a device might never end, and standard input is the editor's.
void require_plain_file(const std::string& path) {
  std::error_code ignored;
  if (fs::exists(path, ignored) &&
      (!fs::is_regular_file(path, ignored) || path.starts_with("/dev/")))
    throw Failure(fmt::format("cannot read {}: it is not a plain file", path));
}

/// A reader drops a byte-order mark, but one in an editor's text is counted.
Script script_of(const Document& document) {
  return {document.name, "\xEF\xBB\xBF" + document.text, document.identity};
}

}  // namespace

std::string identity_of(const std::string& file) {
  std::error_code error;
  const fs::path whole = fs::weakly_canonical(file, error);
  return error ? file : whole.string();
}

Script Workspace::script_at(const std::string& path) {
  const std::string identity = identity_of(path);
  for (const auto& [uri, document] : documents) {
    if (document.identity == identity) return {path, script_of(document).text, identity};
  }
  require_plain_file(readable(path, ""));
  return FileHost::read_script(path, "");
}

Script Workspace::read_script(const std::string& name, const std::string& using_script) {
  return script_at(beside(using_script, name));
}

std::string Workspace::read_data(const std::string& name, const std::string& script) {
  require_plain_file(readable(name, script));
  return FileHost::read_data(name, script);
}

void Workspace::open(const std::string& uri, std::string text, Json version) {
  const std::string path = path_of(uri);
  // A text that has no file yet USEs those of the workspace's folder.
  const std::string name =
      !path.empty() ? path : beside(folders.empty() ? "" : *folders.begin() + "/", "<untitled>");
  note_change(&(documents[uri] = {uri, name, path.empty() ? uri : identity_of(path),
                                  std::move(text), std::move(version)}));
}

void Workspace::close(const std::string& uri) {
  note_change(&document(uri));
  documents.erase(uri);
}

Document& Workspace::document(const std::string& uri) {
  const auto found = documents.find(uri);
  if (found == documents.end()) throw Refusal(Refusal::InvalidParams, uri + " is not open");
  return found->second;
}

void Workspace::note_change(const Document* changed) {
  for (auto& [uri, other] : documents) {
    // One with a USE that failed may have been waiting for this file.
    const bool may_depend = other.text.find("USE '") != std::string::npos ||
                            (other.is_studied && other.study->files().size() > 1);
    if (!changed || &other == changed || may_depend) other.is_studied = other.is_reported = false;
  }
}

const Study& Workspace::study_of(Document& document) {
  if (!document.study) document.study = std::make_unique<Study>(*this);
  if (!document.is_studied) document.study->read(script_of(document));
  document.is_studied = true;
  return *document.study;
}

std::string Workspace::uri_for(const Stretch& stretch, const Study& study) {
  if (stretch.is_built_in) {
    if (!library_) library_.emplace();
    const std::string path = library_->path + "/" + stretch.file;
    if (!fs::exists(path)) {
      fs::create_directories(fs::path(path).parent_path());
      write_file(path, study.text_of(stretch.file));
      fs::permissions(path, fs::perms::owner_read);
    }
    return uri_of(path);
  }
  const std::string identity = identity_of(stretch.file);
  for (const auto& [uri, document] : documents) {
    if (document.study.get() == &study && document.name == stretch.file) return uri;
  }
  for (const auto& [uri, document] : documents) {
    if (document.identity == identity) return uri;
  }
  return uri_of(identity);
}

bool Workspace::is_librarys(const Document& document) const {
  return library_ && document.name.starts_with(library_->path + "/");
}

std::set<std::string> Workspace::scripts_around(const Document& document) const {
  std::set<std::string> scripts;
  for (const auto& [uri, other] : documents) {
    if (!path_of(uri).empty() && !is_librarys(other)) scripts.insert(other.identity);
  }
  if (grants.read.empty()) return scripts;
  // A file that is in no folder of the workspace has only its neighbours looked at.
  const std::string own_folder = fs::path(document.name).parent_path();
  std::set<std::string> roots = folders;
  roots.insert(own_folder);
  std::size_t entries = 0;
  for (const std::string& root : roots) {
    std::error_code error;
    for (fs::recursive_directory_iterator
             entry(root, fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
      const std::string name = entry->path().filename();
      if (name.starts_with('.') || name == "node_modules" || !folders.contains(root))
        entry.disable_recursion_pending();
      if (name.ends_with(".appl")) scripts.insert(identity_of(entry->path()));
      if (++entries > most_entries)
        throw Failure(fmt::format("{} has over {} files to look through; open a smaller folder",
                                  root, most_entries));
    }
  }
  return scripts;
}

void Workspace::for_each_user(const Document& from, std::set<std::string>& involved,
                              const std::function<void(const Study&)>& visit) {
  std::vector<Script> others;
  for (const std::string& path : scripts_around(from)) {
    try {
      if (Script script = script_at(path); path != from.identity)
        others.push_back(std::move(script));
    } catch (const Failure&) {
      // What cannot be read cannot be run either.
    }
  }
  const auto may_use_one = [&](const Script& script) {
    // Its bytes may be UTF-16, in which no name would be found.
    return script.text.find('\0') != std::string::npos ||
           std::ranges::any_of(involved, [&](const std::string& file) {
             return script.text.find(fs::path(file).filename().string() + "'") != std::string::npos;
           });
  };
  Study study(*this);
  for (auto user = others.begin();
       (user = std::ranges::find_if(others, may_use_one)) != others.end();) {
    involved.insert(user->identity);
    study.read(std::move(*user));
    others.erase(user);
    visit(study);
  }
}

}  // namespace appl::lsp
