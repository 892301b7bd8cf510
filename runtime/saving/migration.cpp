// What has changed since version 1 of saved data.
#include <filesystem>
#include <set>

#include "lang/source/diagnostic.hpp"
#include "lang/source/utf8.hpp"
#include "lang/syntax/grammar.hpp"
#include "runtime/saving/format.hpp"

namespace appl::saved {
namespace {

/// Those of version 1, which knew only some capitals of three alphabets.
bool was_capital(char32_t letter) {
  const auto within = [letter](char32_t from, char32_t to) {
    return letter >= from && letter <= to;
  };
  if (within(0x100, 0x137) || within(0x14A, 0x177)) return letter % 2 == 0;
  if (within(0x139, 0x148) || within(0x179, 0x17E)) return letter % 2 == 1;
  return within('A', 'Z') || within(0xC0, 0xDE) || within(0x386, 0x3AB) || within(0x400, 0x42F);
}

Json* member_of(Json& json, const char* key) {
  return json.is_object() && json.contains(key) ? &json[key] : nullptr;
}

template <typename Visit>
void for_each_in(Json& json, const char* key, Visit visit) {
  Json* array = member_of(json, key);
  if (array && array->is_array()) std::ranges::for_each(*array, visit);
}

using Rename = std::function<std::string(const std::string&)>;

/// From the last to the first, so that the places of the others stay true.
void rename_items(const std::vector<lang::Item>& items, std::string& code, const Rename& rename) {
  for (auto item = items.rbegin(); item != items.rend(); ++item) {
    rename_items(item->items, code, rename);
    if (item->type == lang::Item::Type::Word || item->type == lang::Item::Type::Name)
      code.replace(item->span.begin, item->span.end - item->span.begin,
                   rename(std::string(item->span.text())));
  }
}

void rename_all(Json& root, const Rename& rename) {
  const auto in = [&](const char* key) {
    return [&rename, key](Json& holder) {
      Json* code = member_of(holder, key);
      if (!code || !code->is_string()) return;
      const lang::SourceFile file{"", *code};
      if (lang::count_code_points(file.text) == file.text.size()) return;
      try {
        rename_items(lang::read_items(file), code->get_ref<std::string&>(), rename);
      } catch (const lang::SourceError&) {
        // It is named when it is compiled.
      }
    };
  };
  for_each_in(root, "names", in("name"));
  for_each_in(root, "definitions", in("source"));
  for_each_in(root, "objects", in("code"));
  for_each_in(root, "objects",
              [&](Json& closure) { for_each_in(closure, "captures", in("name")); });
}

/// A scalar's name could start with a capital such as Ș. It now starts with the small letter.
void lower_new_capitals(Json& root) {
  std::set<std::string> taken;
  rename_all(root, [&](const std::string& name) { return *taken.insert(name).first; });
  if (taken.empty()) return;
  rename_all(root, [&](const std::string& name) {
    const std::size_t first = std::min(name.find_first_not_of('_'), name.size());
    const auto [letter, length] = lang::first_code_point(name.substr(first));
    if (!lang::is_capital(letter) || was_capital(letter)) return name;
    std::string small = name.substr(0, first) + lang::in_small_letters(name.substr(first, length)) +
                        name.substr(first + length);
    while (taken.contains(small)) small += '_';
    return small;
  });
}

/// A sound was named from the current folder, not from the saved file's.
void anchor_sound(Json& picture) {
  Json* shape = member_of(picture, "shape");
  Json* role = shape ? member_of(*shape, "role") : nullptr;
  Json* file = role && *role == "sound" ? member_of(*shape, "text") : nullptr;
  std::error_code ignored;
  if (file && file->is_string())
    *file = std::filesystem::absolute(file->get<std::string>(), ignored).string();
}

/// The group of a raster's colours was a plain one.
void mark_mosaic(Json& picture, Json& objects) {
  for_each_in(picture, "stored", [&](Json& stored) {
    Json* word = member_of(stored, "attribute");
    Json* value = word && *word == "_SHEETS" ? member_of(stored, "value") : nullptr;
    Json* number = value ? member_of(*value, "object") : nullptr;
    if (!number || !number->is_number_unsigned() || number->get<std::size_t>() >= objects.size())
      return;
    if (Json* shape = member_of(objects[number->get<std::size_t>()], "shape");
        shape && shape->is_object())
      (*shape)["role"] = "mosaic";
  });
}

}  // namespace

void migrate_version_1(Json& root) {
  lower_new_capitals(root);
  for_each_in(root, "objects", [&](Json& object) {
    anchor_sound(object);
    mark_mosaic(object, root["objects"]);
  });
}

}  // namespace appl::saved
