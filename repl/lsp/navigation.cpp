// Where things are defined and used, in this file and others.
#include "lsp/asking.hpp"

namespace appl::lsp {
namespace {

/// The protocol's SymbolKind for each Study::Sort. All are in its first version.
constexpr std::array symbol_kinds{13, 13, 6, 12, 7, 17, 5, 13, 14, 3, 2, 1, 14, 14};

/// A mention, with what would be written there.
struct Found {
  std::string uri;
  Json range;
  bool defines = false;
  std::string text{};
};

/// Finds a word or a name in every film that shares it.
class Search {
public:
  /// With a name, it finds the edits that would rename it.
  Search(const Asking& asking, std::optional<std::string> name)
      : asking_(asking), name_(std::move(name)) {
    add(asking.study, asking.document.name, asking.offset());
    if (found.empty()) return;
    asking.workspace.for_each_user(asking.document, involved_,
                                   [this](const Study& study) { add_shared(study); });
  }

  /// By the file's identity and the offset.
  std::map<std::pair<std::string, std::size_t>, Found> found;

private:
  void add_shared(const Study& study) {
    for (const std::string& file : study.files()) {
      const auto known = found.lower_bound({identity_of(file), 0});
      if (known != found.end() && known->first.first == identity_of(file))
        return add(study, file, known->first.second);
    }
  }

  void add(const Study& study, const std::string& file, std::size_t offset) {
    std::map<std::string, std::tuple<std::string, std::string, Lines>> files;
    const auto note = [&](const Stretch& stretch, bool defines, const std::string& text) {
      if (!files.contains(stretch.file)) {
        files.try_emplace(stretch.file, identity_of(stretch.file),
                          asking_.workspace.uri_for(stretch, study),
                          Lines(study.text_of(stretch.file)));
      }
      const auto& [identity, uri, lines] = files.at(stretch.file);
      involved_.insert(identity);
      found[{identity, stretch.begin}] = {uri, lines.range_of(stretch.begin, stretch.end), defines,
                                          text};
    };
    if (name_) {
      for (const Edit& edit : study.renamed(file, offset, *name_)) note(edit.old, false, edit.text);
    } else {
      for (const auto& [stretch, defines] : study.mentions(file, offset))
        note(stretch, defines, "");
    }
  }

  const Asking& asking_;
  std::optional<std::string> name_;
  std::set<std::string> involved_;
};

}  // namespace

Json definition(const Asking& asking) {
  Json all = Json::array();
  for (const Stretch& each : asking.study.definitions(asking.offset()))
    all.push_back(asking.location_of(each));
  return all;
}

Json references(const Asking& asking) {
  const bool with_definitions = asking.params.at("context").at("includeDeclaration");
  const Search search(asking, std::nullopt);
  std::vector<Json> definitions = with_definitions ? Json::array() : definition(asking);
  Json all = Json::array();
  for (const auto& [place, each] : search.found) {
    // Of a name's assignments, only the first declares it.
    const auto is_it = [&, &found = each](const Json& location) {
      return location["uri"] == found.uri &&
             location["range"]["start"]["line"] == found.range["start"]["line"];
    };
    if (!each.defines || std::ranges::none_of(definitions, is_it))
      all.push_back({{"uri", each.uri}, {"range", each.range}});
  }
  return all;
}

Json highlights(const Asking& asking) {
  constexpr int read = 2, write = 3;
  Json all = Json::array();
  for (const auto& [stretch, defines] :
       asking.study.mentions(asking.document.name, asking.offset())) {
    if (stretch.file == asking.document.name)
      all.push_back({{"range", asking.range_of(stretch)}, {"kind", defines ? write : read}});
  }
  return all;
}

Json prepare_rename(const Asking& asking) {
  if (asking.workspace.is_librarys(asking.document)) throw Failure("this file is the library's");
  return asking.range_of(asking.study.renamable(asking.offset()));
}

Json rename(const Asking& asking) {
  prepare_rename(asking);
  const Search search(asking, asking.params.at("newName").get<std::string>());
  Json changes = Json::object();
  for (const auto& [place, each] : search.found)
    changes[each.uri].push_back({{"range", each.range}, {"newText", each.text}});
  return {{"changes", changes}};
}

Json symbols(const Asking& asking) {
  const bool takes_tree =
      asking.capability("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") == true;
  Json all = Json::array();
  for (const auto& [name, sort, whole, title] : asking.study.outline()) {
    Json& symbol = all.emplace_back(
        Json{{"name", name}, {"kind", symbol_kinds[static_cast<std::size_t>(sort)]}});
    if (takes_tree) {
      symbol["range"] = asking.range_of(whole);
      symbol["selectionRange"] = asking.range_of(title);
    } else {
      symbol["location"] = {{"uri", asking.document.uri}, {"range", asking.range_of(whole)}};
    }
  }
  return all;
}

}  // namespace appl::lsp
