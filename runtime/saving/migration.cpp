// What has changed since version 1 of saved data.
#include <fmt/format.h>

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

void move_key(Json& from, const char* key, Json& to) {
  if (!member_of(from, key)) return;
  to[key] = std::move(from[key]);
  from.erase(key);
}

/// Many kinds of picture were groups or rectangles, and some styles were elsewhere.
void sort_into_kinds(Json& picture) {
  if (!member_of(picture, "shape") || !member_of(picture, "style")) return;
  // Taking a key out moves the others.
  Json shape = picture["shape"];
  Json style = picture["style"];
  if (!member_of(shape, "form") || !style.is_object()) return;
  for (const char* key : {"clip", "matte"}) move_key(picture, key, style);
  move_key(picture, "master", shape);
  if (shape.contains("master")) shape["form"] = "instance";
  if (shape.contains("image")) shape["form"] = "image";
  if (shape["form"] == "arrow" && !style.contains("heads")) style["heads"] = "end";
  if (style.contains("evenOdd") && style["evenOdd"] == true) style["fillRule"] = "evenodd";
  const Json role = shape.value("role", Json());
  if (role == "text" || role == "line" || role == "word")
    shape["form"] = role.get<std::string>() + " of letters";
  if (role == "formula" || role == "sound") shape["form"] = role;
  if (role == "sound" && shape.contains("text") && shape["text"].is_string()) {
    // It was named from the current folder, not from the saved file's.
    std::error_code ignored;
    shape["file"] = std::filesystem::absolute(shape["text"].get<std::string>(), ignored).string();
  }
  picture["shape"] = std::move(shape);
  picture["style"] = std::move(style);
}

Json* object_at(Json& root, Json* reference) {
  Json* number = reference ? member_of(*reference, "object") : nullptr;
  const bool fits =
      number && number->is_number_unsigned() && number->get<std::size_t>() < root["objects"].size();
  return fits ? &root["objects"][number->get<std::size_t>()] : nullptr;
}

/// A module's picture had no behaviour. Where its attributes say all that one needs, it gets it.
class Reviver {
public:
  explicit Reviver(Json& root) : root_(root) {}

  void revive(std::size_t number) {
    Json& picture = root_["objects"][number];
    std::vector<const Revival*> found;
    const auto look_for = [&](Json* file, Json* mark) {
      for (const Revival& revival : revivals) {
        if (mark && *mark == revival.mark && file && *file == module(revival.module))
          found.push_back(&revival);
      }
    };
    for_each_in(picture, "types",
                [&](Json& type) { look_for(member_of(type, "file"), member_of(type, "name")); });
    for_each_in(picture, "stored", [&](Json& stored) {
      Json* word = member_of(stored, "attribute");
      look_for(member_of(stored, "file"), word);
      Json* value = member_of(stored, "value");
      if (word && *word == "_ROLE" && value && *value != "none" && !module("physics").is_null())
        found.push_back(revivals.data());
      Json* sheets = word && *word == "_SHEETS" ? object_at(root_, value) : nullptr;
      if (Json* style = sheets ? member_of(*sheets, "style") : nullptr; style && style->is_object())
        (*style)["tiled"] = true;
    });
    drop_stale_attributes(picture);
    for (const Revival* revival : found) add(number, *revival);
  }

private:
  struct Revival {
    const char* module;
    const char* mark;  ///< A type, or a private attribute.
    const char* duty;
    const char* command;
    const char* form;  ///< If it is no longer a plain group.
  };
  static constexpr std::array<Revival, 10> revivals{
      {{"physics", "", "joins", "_ENLIST"},
       {"physics", "_KIND", "joins", "_ENLISTJOINT"},
       {"constraints", "_KIND", "joins", "_ENLIST"},
       {"particles", "EMITTER", "steps", "_EMITTING", "emitter"},
       {"flocks", "FLOCK", "steps", "_FLYING", "flock"},
       {"figures", "FIGURE", "redraws", "_POSE"},
       {"raster", "RASTER", "redraws", "_REDRAW"},
       {"adam", "ADAM", "redraws", "_DRAW"},
       {"eve", "EVE", "redraws", "_DRAW"},
       {"widgets", "PAD", "joins", "_LISTEN"}}};

  /// Its index among the files, or null.
  Json module(const std::string& name) {
    Json index;
    std::size_t at = 0;
    for_each_in(root_, "files", [&](Json& file) {
      if (Json* key = member_of(file, "key"); key && *key == "module " + name) index = at;
      ++at;
    });
    return index;
  }

  void drop_stale_attributes(Json& picture) {
    Json* stored = member_of(picture, "stored");
    if (!stored || !stored->is_array()) return;
    const auto is_stale = [&](Json& each) {
      Json* file = member_of(each, "file");
      Json* word = member_of(each, "attribute");
      if (!file || !word || file->is_null()) return false;
      return *file == module("particles") || (*file == module("raster") && *word == "_PAINTER");
    };
    stored->erase(std::remove_if(stored->begin(), stored->end(), is_stale), stored->end());
  }

  void add(std::size_t picture, const Revival& revival) {
    Json& objects = root_["objects"];
    Json& form = objects[picture]["shape"]["form"];
    if (revival.form && form == "group") form = revival.form;
    const Json itself{{"object", picture}};
    objects.push_back({{"code", fmt::format("@DO {} P.0 END", revival.command)},
                       {"form", "value"},
                       {"title", "an action"},
                       {"file", module(revival.module)},
                       {"captures", Json::array({Json{{"name", "P.0"}, {"value", itself}}})}});
    root_["behaviours"].push_back(objects.size());
    objects.push_back(
        {{"during", itself}, {"action", {{"object", objects.size() - 1}}}, {"duty", revival.duty}});
  }

  Json& root_;
};

}  // namespace

void migrate_version_1(Json& root) {
  drop_old_editor(root);
  lower_new_capitals(root);
  for_each_in(root, "objects", sort_into_kinds);
  root["behaviours"] = Json::array();
  if (!member_of(root, "objects") || !root["objects"].is_array()) return;
  Reviver reviver(root);
  for (std::size_t number = 0, count = root["objects"].size(); number < count; ++number) {
    Json* shape = member_of(root["objects"][number], "shape");
    if (shape && shape->is_object()) reviver.revive(number);
  }
}

}  // namespace appl::saved
