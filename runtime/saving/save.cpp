#include <fmt/format.h>

#include <algorithm>
#include <appl/files.hpp>
#include <filesystem>
#include <unordered_map>

#include "runtime/frame/stoppable.hpp"
#include "runtime/saving/database.hpp"
#include "runtime/saving/format.hpp"

namespace appl::saved {
namespace {

using vm::Picture;
using vm::Value;

/// A full path would give away the user's name, and be wrong once the folder has moved.
std::string name_from(const std::string& saved_file, const std::string& other_file) {
  namespace fs = std::filesystem;
  const auto real = [](const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::current_path(ignored) / path, ignored);
  };
  const fs::path folder = real(fs::path(saved_file).parent_path() / ".");
  const fs::path file = real(other_file);
  const fs::path home = real(beside("", "~/"));
  const auto is_at_home = [&](const fs::path& path) {
    const fs::path within = path.lexically_relative(home);
    return home != "/" && !within.empty() && *within.begin() != "..";
  };
  return is_at_home(file) && !is_at_home(folder) ? "~" / file.lexically_relative(home)
                                                 : file.lexically_proximate(folder);
}

bool is_kept(const vm::Strand& strand) {
  return strand.during && strand.state == vm::Strand::State::Hook &&
         (strand.duty != vm::Strand::Duty::Script || !strand.is_done());
}

class Writer {
public:
  Writer(vm::Machine& machine, std::string path)
      : machine_(machine), vocabulary_(machine.vocabulary), path_(std::move(path)) {
    // Each file comes after those that it uses.
    number_file(machine.main_unit);
  }

  /// One line for each name and object, which suits both eyes and version control.
  std::string write() {
    const CanvasSize size = machine_.film.size();
    text_ = fmt::format(R"({{"format":"{}","version":{})", format_name, format_version);
    add("film", {{"width", size.width},
                 {"height", size.height},
                 {"rate", machine_.film.rate()},
                 {"background", to_json(machine_.film.background)},
                 {"shutter", machine_.film.shutter.open},
                 {"cutoff", vm::settings(machine_.scene.camera().style.finish).cutoff}});
    const vm::Theme& theme = machine_.scene.theme;
    add("theme", {{"ink", to_json(theme.ink)},
                  {"drawingInk", to_json(theme.drawing_ink)},
                  {"font", theme.font},
                  {"preamble", theme.preamble}});
    add("camera", picture(machine_.scene.camera()));
    add_array("files", files());
    add_array("definitions", definitions());
    add_array("names", names());
    add("screen", list(machine_.scene.screen().members()));
    add("overlay", list(machine_.scene.overlay().members()));
    text_ += ",\n\"objects\":[";
    // A picture that is at work is kept even if nothing names it.
    for (vm::Strand* hook : machine_.agenda.strands_of(lang::no_id, true)) value(hook);
    for (std::size_t at = 0; at < objects_.size(); ++at)
      text_.append(at == 0 ? "\n" : ",\n").append(dump(object(objects_[at])));
    text_ += "]";
    Json order = Json::array();
    for (vm::Strand* hook : machine_.agenda.hooks()) {
      if (numbers_.contains(hook)) order.push_back(numbers_.at(hook));
    }
    add("behaviours", order);
    return std::move(text_) + "}\n";
  }

private:
  static bool is_large(const Json& json) {
    return json.size() > 10'000 ||
           (json.is_object() && std::any_of(json.begin(), json.end(), is_large));
  }

  static std::string dump(Json json) {
    const bool slow = is_large(json);
    return run_stoppably(slow, [json = std::move(json)] {
      return json.dump(-1, ' ', false, Json::error_handler_t::replace);
    });
  }

  void add(std::string_view key, const Json& json) {
    text_ += fmt::format(",\n\"{}\":{}", key, dump(json));
  }

  void add_array(std::string_view key, const Json& array) {
    text_ += fmt::format(",\n\"{}\":[", key);
    for (const Json& item : array) text_ += (&item == &array.front() ? "\n" : ",\n") + dump(item);
    text_ += "]";
  }

  void number_file(lang::UnitId id) {
    if (id == lang::prelude_unit || !visited_.insert(id).second) return;
    for (const lang::UnitId used : vocabulary_.unit(id).uses) number_file(used);
    for (const auto& [alias, used] : vocabulary_.unit(id).aliases) number_file(used);
    units_.push_back(id);
  }

  /// Null for the prelude.
  [[nodiscard]] Json file(lang::UnitId id) const {
    const auto found = std::ranges::find(units_, id);
    return found == units_.end() ? Json() : Json(found - units_.begin());
  }

  [[nodiscard]] Json files() const {
    Json all = Json::array();
    for (const lang::UnitId id : units_) {
      const lang::Unit& unit = vocabulary_.unit(id);
      const std::string key = id == machine_.main_unit    ? ""
                              : unit.key.starts_with('/') ? name_from(path_, unit.key)
                                                          : unit.key;
      Json& json = all.emplace_back(Json{{"key", key},
                                         {"module", unit.library},
                                         {"uses", Json::array()},
                                         {"aliases", Json::array()}});
      if (id != machine_.main_unit && !unit.settings.empty()) json["settings"] = unit.settings;
      for (const lang::UnitId used : unit.uses) json["uses"].push_back(file(used));
      for (const lang::UnitId used : unit.names) json["names"].push_back(file(used));
      for (const auto& [alias, used] : unit.aliases)
        json["aliases"].push_back({{"as", alias}, {"file", file(used)}});
    }
    return all;
  }

  /// In the order that they took effect. One that is replaced is kept only for an INHERITED.
  Json definitions() {
    const vm::Dispatcher& dispatcher = machine_.dispatcher;
    std::map<std::uint32_t, lang::DefinitionId> in_effect;
    std::set<const char*> sources;
    for (lang::DefinitionId id = 0; id < vocabulary_.definition_count(); ++id) {
      const lang::Definition& definition = vocabulary_.definition(id);
      if (vocabulary_.tier(definition) < 2 || dispatcher.order_of(id) == 0 ||
          file(definition.unit).is_null() || !definition.source.file ||
          !sources.insert(definition.source.text().data()).second)
        continue;
      const lang::DefinitionId newer = dispatcher.successor(id);
      if (newer == lang::no_id || vocabulary_.definition(newer).unit != definition.unit ||
          vocabulary_.definition(newer).source.text().find("INHERITED") != std::string_view::npos)
        in_effect[dispatcher.order_of(id)] = id;
    }
    Json all = Json::array();
    for (const auto& [order, id] : in_effect) {
      const lang::Definition& definition = vocabulary_.definition(id);
      Json& json = all.emplace_back(
          Json{{"file", file(definition.unit)}, {"source", lang::source_of(definition)}});
      if (definition.stored) json["default"] = value(machine_.dispatcher.body(id).fallback);
    }
    return all;
  }

  /// A name or word, with the file that it is private to.
  [[nodiscard]] Json spelled(const char* key, const std::string& qualified) const {
    const std::string spelling(lang::spelling_of(qualified));
    Json json{{key, spelling}};
    if (spelling != qualified)
      json["file"] = file(std::stoi(qualified.substr(spelling.size() + 1)));
    return json;
  }

  Json names() {
    Json all = Json::array();
    int index = 0;
    for (const std::string& name : vocabulary_.globals()) {
      const Value held = machine_.global(index++);
      if (held.is_unbound()) continue;
      Json& json = all.emplace_back(spelled("name", name));
      json["value"] = value(held);
    }
    return all;
  }

  [[nodiscard]] Json type(lang::TypeId id) const {
    return {{"name", vocabulary_.type(id).name}, {"file", file(vocabulary_.type(id).unit)}};
  }

  [[nodiscard]] Json word(const vm::Reference& reference) const {
    const lang::Family& family = vocabulary_.family(reference.family);
    return {{"word", lang::spelling_of(family.word)},
            {"role", role_names[static_cast<std::size_t>(family.role)]},
            {"file", file(reference.view)}};
  }

  Json value(Value value) {
    allow_stop();
    if (value.is_number()) {
      const double number = value.number();
      return std::isfinite(number) ? Json(number)
                                   : Json{{"number", std::isnan(number) ? "nan"
                                                     : number > 0       ? "inf"
                                                                        : "-inf"}};
    }
    if (value.is_truth()) return value.truth();
    if (value.is_colour()) return {{"colour", to_json(value.colour())}};
    if (const auto* text = value.to<vm::Text>()) return text->text();
    if (const auto* paint = value.to<vm::GradientObject>()) {
      Json json{{"gradient", to_json(*paint->gradient)}};
      if (!paint->maker.is_none())
        json.update(
            {{"maker", this->value(paint->maker)}, {"follower", this->value(paint->follower)}});
      return json;
    }
    if (const auto* reference = value.to<vm::Reference>()) return word(*reference);
    const auto* strand = value.to<vm::Strand>();
    if (!value.object() || (strand && !is_kept(*strand)) || value.to<vm::Place>() ||
        value.object()->type == vm::Object::Type::Opaque)
      return nullptr;
    const auto built_in = machine_.scene.built_in_pictures();
    if (const auto* found = std::ranges::find(built_in, value.to<Picture>());
        found != built_in.end())
      return {{"picture", built_in_names[found - built_in.begin()]}};
    const auto [entry, added] = numbers_.try_emplace(value.object(), objects_.size());
    if (added) objects_.emplace_back(value.object());
    return {{value.is_lazy() ? "let" : "object", entry->second}};
  }

  Json list(const vm::List& list) {
    Json json{{"items", Json::array()}};
    if (list.has_keys()) json["keys"] = Json::array();
    for (std::size_t at = 0; at < list.items.size(); ++at) {
      json["items"].push_back(value(list.items[at]));
      if (list.has_keys())
        json["keys"].push_back(list.key_at(at) ? Json(*list.key_at(at)) : Json());
    }
    if (list.pointer > 0) json["pointer"] = list.pointer;
    return json;
  }

  Json object(Value object) {
    allow_stop();
    if (object.is_aggregate()) return {{"aggregate", list(object.as<vm::Aggregate>())}};
    if (object.is_picture()) return picture(object.as<Picture>());
    if (const auto* cell = object.to<vm::Cell>()) return {{"cell", value(cell->value)}};
    if (const auto* hook = object.to<vm::Strand>()) return behaviour(*hook);
    return closure(object.as<vm::Closure>());
  }

  Json behaviour(const vm::Strand& hook) {
    Json json{{"during", value(hook.during)}, {"action", value(hook.hook)}};
    write_choice(hook.duty, {}, vm::Strand::duty_names, "duty", json);
    if (hook.start.context->holder) json["context"] = value(hook.start.context->holder);
    if (hook.start.context->origin) json["origin"] = value(hook.start.context->origin);
    if (hook.suspended_at != 0) json["suspended"] = true;
    if (hook.awaits_show) json["awaitsShow"] = true;
    return json;
  }

  /// The globals that a closure assigns, which would be taken for its own if it were read alone.
  void add_assigned(const vm::Code& code, std::set<std::string>& names) const {
    for (const lang::Instruction& instruction : code.program.code) {
      if (instruction.op == lang::Op::SetGlobal)
        names.emplace(lang::spelling_of(vocabulary_.globals()[instruction.wide()]));
    }
    for (const vm::Code* child : code.children) add_assigned(*child, names);
  }

  Json closure(const vm::Closure& closure) {
    const lang::Program& program = closure.code.program;
    const bool formula = program.purpose == lang::Purpose::Formula;
    Json json{{"code", program.source.text()},
              {"form", formula ? (program.shares_all ? "name" : "attribute")
                               : (program.source.text().starts_with('@') ? "value" : "everyframe")},
              {"title", program.name},
              {"file", file(program.source.file->unit)},
              {"captures", Json::array()}};
    std::set<std::string> assigned;
    add_assigned(closure.code, assigned);
    if (!assigned.empty()) json["assigns"] = assigned;
    for (const auto& [name, index, in_cell, changed] : program.locals) {
      const int capture = index - program.parameters;
      if (capture >= 0 && capture < program.captures && !closure.captures[capture].is_unbound())
        json["captures"].push_back(
            {{"name", lang::spelling_of(name)}, {"value", value(closure.captures[capture])}});
    }
    return json;
  }

  Json picture(Picture& picture) {
    const auto& [at, angle, scale, matrix] = picture.placement();
    Json json{{"at", to_json(at)}, {"angle", angle}, {"scale", scale}};
    if (picture.placement().is_stretched()) json["matrix"] = to_json(matrix);
    write_looks(machine_.scene, picture,
                {[this](Picture* other) { return value(other); },
                 [this](const std::string& name) { return name_from(path_, name); }},
                json);
    for (vm::Object* hook : picture.behaviours) value(hook);
    for (const vm::Lineage* link = picture.lineage; link; link = link->base) {
      if (!link->base && vocabulary_.type(link->type).unit == lang::prelude_unit) continue;
      if (!json.contains("types")) json["types"] = Json::array();
      json["types"].insert(json["types"].begin(), type(link->type));
    }
    if (picture.anchoring.by != vm::Anchoring::By::Nature) {
      json["anchor"] = {{"by", anchor_names[static_cast<std::size_t>(picture.anchoring.by)]},
                        {"point", to_json(picture.anchoring.point)}};
    }
    if (picture.hidden) json["hidden"] = true;
    if (picture.deleted) json["deleted"] = true;
    if (picture.holds_members()) json["members"] = list(picture.members());
    if (picture.origin() != &machine_.scene.system_origin())
      json["origin"] = value(picture.origin());
    for (const auto& [key, other] : {std::pair("group", picture.group),
                                     {"parent", picture.parent},
                                     {"follows", picture.source}}) {
      if (other) json[key] = value(other);
    }
    for (const auto& [attribute, slot] : machine_.scene.slots()) {
      if (slot >= picture.stored.size() || picture.stored[slot].is_unbound()) continue;
      Json stored = spelled("attribute", vocabulary_.family(attribute.first).word);
      if (attribute.second != lang::no_id) stored["of"] = type(attribute.second);
      stored["value"] = value(picture.stored[slot]);
      json["stored"].push_back(std::move(stored));
    }
    for (const vm::Binding& binding : picture.bindings)
      json["lets"].push_back(
          {{"attribute", word(*binding.attribute)}, {"formula", value(binding.formula)}});
    return json;
  }

  vm::Machine& machine_;
  const lang::Vocabulary& vocabulary_;
  std::string path_;
  std::set<lang::UnitId> visited_;
  std::vector<lang::UnitId> units_;
  std::unordered_map<const vm::Object*, std::size_t> numbers_;
  std::vector<Value> objects_;
  std::string text_;
};

}  // namespace

std::vector<std::string> strands_left_out(const vm::Machine& machine) {
  const vm::Strand* own = &machine.agenda.current();
  std::set<const vm::Strand*> saving;
  for (; own; own = own->parent) saving.insert(own);
  std::vector<std::string> names;
  for (const vm::Strand* strand : machine.agenda.strands_of(lang::no_id, true)) {
    if (is_kept(*strand) || saving.contains(strand) ||
        (strand->parent && !saving.contains(strand->parent)))
      continue;
    const lang::Span origin = strand->origin;
    names.push_back(fmt::format(
        "{}{}", strand->name,
        origin.file ? fmt::format(" ({}:{})", origin.file->name, lang::position_of(origin).line)
                    : ""));
  }
  return names;
}

std::string save_database(vm::Machine& machine, const std::string& path) {
  return Writer(machine, path).write();
}

}  // namespace appl::saved
