// Data of version 1 that was saved at GENESYS's prompt holds the editor's own panels. They go, and
// the movie stays, since GENESYS now builds others.
#include <set>

#include "lang/source/spelling.hpp"
#include "runtime/saving/format.hpp"

namespace appl::saved {
namespace {

constexpr std::string_view editors_pictures =
    "P._wet P._movie P._aids P._artwork P._cast P._lanes P._dialog P._typing P._held P._hovered "
    "P._tip";

/// The objects that some JSON leads to.
void reach(const Json& start, const Json& objects, std::set<std::size_t>& reached) {
  for (std::vector waiting{&start}; !waiting.empty();) {
    const Json& json = *waiting.back();
    waiting.pop_back();
    if (!json.is_structured()) continue;
    for (const auto& [key, value] : json.items()) {
      const bool refers = (key == "object" || key == "let") && value.is_number_unsigned() &&
                          value.get<std::size_t>() < objects.size();
      if (!refers) {
        waiting.push_back(&value);
      } else if (reached.insert(value.get<std::size_t>()).second) {
        waiting.push_back(&objects[value.get<std::size_t>()]);
      }
    }
  }
}

Json part_of(const Json& json, const char* pointer) {
  const Json::json_pointer path(pointer);
  return json.contains(path) ? json[path] : Json();
}

}  // namespace

void drop_old_editor(Json& root) {
  for (const char* list : {"/files", "/names", "/objects", "/screen/items", "/overlay/items"}) {
    const Json::json_pointer path(list);
    if (!root.contains(path) || !root[path].is_array()) return;
  }
  std::vector<Json*> own_pictures;
  bool is_open = false;
  for (Json& global : root["names"]) {
    const Json name = part_of(global, "/name");
    if (!name.is_string() || !lang::is_one_of(name.get<std::string>(), editors_pictures)) continue;
    is_open = is_open || (name == "P._wet" && !global["value"].is_null());
    own_pictures.push_back(&global["value"]);
  }
  const auto is_genesys = [](const Json& file) {
    return part_of(file, "/key") == "module genesys";
  };
  if (!is_open || std::ranges::none_of(root["files"], is_genesys)) return;

  Json& on_screen = root["screen"]["items"];
  for (Json* picture : own_pictures) {
    on_screen.erase(std::remove(on_screen.begin(), on_screen.end(), *picture), on_screen.end());
    *picture = nullptr;
  }
  root.erase("camera");
  // Of the overlay, only what the user can still reach is the user's.
  Json& objects = root["objects"];
  std::set<std::size_t> reached;
  for (const char* key : {"/names", "/screen", "/definitions"})
    reach(part_of(root, key), objects, reached);
  const auto is_editors = [&](const Json& item) {
    const Json number = part_of(item, "/object");
    return number.is_number_unsigned() && !reached.contains(number.get<std::size_t>());
  };
  Json& over = root["overlay"]["items"];
  over.erase(std::remove_if(over.begin(), over.end(), is_editors), over.end());
  for (std::size_t number = 0; number < objects.size(); ++number) {
    if (!reached.contains(number)) objects[number] = {{"aggregate", {{"items", Json::array()}}}};
  }
}

}  // namespace appl::saved
