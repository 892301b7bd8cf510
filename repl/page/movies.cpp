#include "page/movies.hpp"

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "lang/source/encoding.hpp"

namespace appl::page {
namespace {

using Json = nlohmann::ordered_json;

void note_artwork(const Json& marks, std::set<std::size_t>& used) {
  for (const Json& mark : marks) {
    if (mark.contains("artwork")) used.insert(mark["artwork"].get<std::size_t>());
  }
}

/// Their names. A class is hidden with the one that it rides on.
std::set<Json> hidden_classes(const Json& classes) {
  std::multimap<Json, Json> riders;
  std::vector<Json> found;
  for (const Json& each : classes) {
    riders.emplace(each.value("rides", Json()), each.at("name"));
    if (each.value("hidden", false)) found.push_back(each.at("name"));
  }
  for (std::size_t at = 0; at < found.size(); ++at) {
    while (auto rider = riders.extract(found[at])) found.push_back(rider.mapped());
  }
  return {found.begin(), found.end()};
}

}  // namespace

std::string without_unseen_work(const std::string& file_content) {
  try {
    Json movie = Json::parse(lang::decode_text(file_content));
    if (movie.at("format") != "genesys-movie") return file_content;
    std::set<std::size_t> used;
    note_artwork(movie.value("background", Json::array()), used);
    const std::set<Json> hidden = hidden_classes(movie.at("classes"));
    // The class itself stays, since another may ride on it.
    for (Json& each : movie.at("classes")) {
      for (Json& cel : each.at("cels")) {
        if (each.value("guide", false) || hidden.contains(each["name"])) cel = Json::array();
        note_artwork(cel, used);
      }
    }
    for (std::size_t at = 0; movie.contains("artwork") && at < movie["artwork"].size(); ++at) {
      if (!used.contains(at + 1)) movie["artwork"][at] = nullptr;
    }
    return movie.dump();
  } catch (const std::exception&) {
    return file_content;  // GENESYS will say what is wrong with it.
  }
}

}  // namespace appl::page
