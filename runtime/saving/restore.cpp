// Everything is built beside what the machine has, and only then put in place.
#include <fmt/format.h>

#include <algorithm>
#include <appl/files.hpp>
#include <unordered_map>

#include "runtime/frame/path.hpp"
#include "runtime/frame/stoppable.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/saving/database.hpp"
#include "runtime/saving/saved_code.hpp"

namespace appl::saved {
namespace {

using vm::Picture;
using vm::Value;

Json parse(const std::string& text) {
  Json json;
  try {
    json = run_stoppably(text.size() > 1 << 20, [text] { return Json::parse(text); });
  } catch (const Json::parse_error& error) {
    if (text.substr(0, 200).find(format_name) == std::string::npos)
      throw Failure("it was not written by SAVE");
    const auto line = 1 + std::ranges::count(text.substr(0, error.byte - 1), '\n');
    throw Failure(fmt::format("it is {} at line {}",
                              error.byte > text.size() ? "cut short" : "damaged", line));
  } catch (const Json::exception&) {
    throw Failure("it is damaged: a number is too large");
  }
  if (!json.is_object() || !json.contains("format") || json["format"] != format_name)
    throw Failure("it was not written by SAVE");
  const double version = Field(json)["version"].number(1);
  if (version > format_version) {
    throw Failure(
        fmt::format("a newer APPL wrote it, in version {} of the format; this one reads up to {}",
                    version, format_version));
  }
  if (version < 2) migrate_version_1(json);
  return json;
}

class Restorer {
public:
  Restorer(vm::Machine& machine, const Field& root, const SavedCode::Source& source)
      : machine_(machine), scene_(machine.scene), path_(source.path), code_(machine, root, source) {
    const std::vector<Field> objects = root["objects"].items();
    for (const Field& object : objects) objects_.push_back(make(object, objects));
    // Cells first, since a closure may take what one holds.
    for (const bool cells : {true, false}) {
      for (std::size_t at = 0; at < objects.size(); ++at) {
        if (objects[at].has("cell") == cells) fill(objects_[at], objects[at]);
      }
    }
    check_no_cycle([](const Picture& picture) { return picture.origin(); }, objects);
    check_no_cycle([](const Picture& picture) { return picture.group; }, objects);

    for (const Field& global : root["names"].items()) read_name(global);
    for (const auto& phrase : code_.phrases)
      fallbacks_.push_back(phrase.fallback ? value(*phrase.fallback) : Value());
    for (const char* key : {"screen", "overlay"})
      fill_list(*screens_.emplace_back(&machine.heap.make<vm::Aggregate>()), root[key], true);
    const Field film = root["film"];
    size_ = {static_cast<int>(film["width"].number(1, max_canvas_side)),
             static_cast<int>(film["height"].number(1, max_canvas_side))};
    rate_ = film["rate"].number(min_frame_rate, max_frame_rate);
    background_ = read_colour(film["background"]);
    shutter_ = film.has("shutter") ? film["shutter"].number(0, 1) : 0;
    if (root.has("theme")) {
      const Field theme = root["theme"];
      theme_ = {read_colour(theme["ink"]), read_colour(theme["drawingInk"]), theme["font"].text(),
                theme["preamble"].text()};
    }
    camera_ = &scene_.make(vm::Dot{});
    if (film.has("cutoff"))
      vm::change_setting(camera_->style.finish, &vm::Finish::cutoff, film["cutoff"].number(0));
    if (root.has("camera")) fill_picture(*camera_, root["camera"]);
    for (const Field& number : root["behaviours"].items()) {
      auto* hook = object(number).to<vm::Strand>();
      if (!hook || std::exchange(hook->started, true)) number.refuse("a behaviour, listed once");
      if (hook->hook) hooks_.push_back(hook);
    }
    if (vm::is_measured_from(*camera_, scene_.camera()))
      root["camera"].refuse("outside any cycle of origins");
  }

  void put_in_place() {
    for (const lang::UnitId module : code_.modules) {
      if (vm::Code* file = machine_.take_unrun_file(module)) machine_.run_to_end(*file, {});
    }
    for (std::size_t at = 0; at < fallbacks_.size(); ++at) {
      for (const lang::DefinitionId id : code_.phrases[at].definitions)
        machine_.define(id, fallbacks_[at]);
    }
    for (const auto& [index, held] : names_) {
      const bool is_edited = code_.edited_names.contains(machine_.vocabulary.globals()[index]);
      if (!is_edited || machine_.global(index).is_unbound()) machine_.global(index) = held;
    }
    machine_.reload_mirrors(machine_.agenda.current());
    Picture& camera = scene_.camera();
    camera.bindings.clear();
    camera.place() = camera_->placement();
    camera.set_origin(camera_->origin());
    camera.style.finish = camera_->style.finish;
    camera.stored = camera_->stored;
    scene_.theme = theme_;
    replace_behaviours();
    for (const auto& [picture, attribute, formula] : lets_)
      machine_.bindings.bind(picture == camera_ ? camera : *picture, *attribute, *formula);
    replace_members(scene_.screen(), *screens_[0]);
    replace_members(scene_.overlay(), *screens_[1]);
    vm::Film& film = machine_.film;
    film.background = background_;
    film.shutter = vm::Shutter(shutter_);
    if (machine_.agenda.frames_made() == 0) {
      film.own_size = size_;
      film.own_rate = rate_;
    }
    for (const auto& [file, fault] : code_.outdated)
      machine_.warn(
          fmt::format("{} has been edited, but the copy that was saved with this data is in use",
                      file),
          fault.empty() ? "start APPL again to use the edits" : "with the edits, " + fault);
    for (const auto& [title, cause] : lost_)
      machine_.warn(fmt::format("{} was not restored, since {}", title, cause), "");
  }

private:
  Value make(const Field& object, const std::vector<Field>& all) {
    if (object.has("cell")) return &machine_.heap.make<vm::Cell>(Value());
    if (object.has("aggregate")) return &machine_.heap.make<vm::Aggregate>();
    if (object.has("during")) {
      auto& hook = machine_.heap.make<vm::Strand>();
      hook.state = vm::Strand::State::Ended;
      return &hook;
    }
    if (!object.has("code")) {
      Picture& picture = scene_.make(make_content(scene_, object["shape"]));
      picture.deleted = object.has("deleted") && object["deleted"].truth();
      return &picture;
    }
    const std::set<std::string> shared = shared_by(object, all);
    vm::Code*& code = closures_[key_of(object, shared)];
    try {
      if (!code) code = code_.closure(object, shared);
      if (!code) lost_.emplace(object["title"].text(), "its code works only inside its definition");
    } catch (const SavedCode::UnfitCode& failure) {
      lost_.emplace(object["title"].text(), failure.what());
    }
    return code ? &machine_.heap.make<vm::Closure>(*code) : nullptr;
  }

  /// The names that a closure holds as cells.
  static std::set<std::string> shared_by(const Field& closure, const std::vector<Field>& objects) {
    std::set<std::string> names;
    for (const Field& capture : closure["captures"].items()) {
      const Field value = capture["value"];
      if (!value.has("object")) continue;
      const auto index = static_cast<std::size_t>(
          value["object"].number(0, static_cast<double>(objects.size()) - 1));
      if (objects[index].has("cell")) names.insert(capture["name"].text());
    }
    return names;
  }

  /// Closures made by one line share their code.
  static std::string key_of(const Field& closure, const std::set<std::string>& shared) {
    std::string key =
        fmt::format("{} {} {} {}", closure["file"].json.is_number() ? closure["file"].number() : -1,
                    closure["form"].text(), closure["title"].text(), closure["code"].text());
    for (const Field& capture : closure["captures"].items()) key += "\n" + capture["name"].text();
    for (const std::string& name : shared) key += " " + name;
    return key;
  }

  void fill(Value made, const Field& object) {
    if (auto* cell = made.to<vm::Cell>()) cell->value = held(object["cell"]);
    if (made.is_aggregate()) fill_list(made.as<vm::List>(), object["aggregate"], false);
    if (made.is_picture()) fill_picture(made.as<Picture>(), object);
    if (auto* closure = made.to<vm::Closure>()) fill_closure(*closure, object);
    if (auto* hook = made.to<vm::Strand>()) fill_hook(*hook, object);
  }

  /// It stays ended until it is put in place, and for good if its code was lost.
  void fill_hook(vm::Strand& hook, const Field& field) {
    const Value action = value(field["action"]);
    if (action.is_none()) return;
    if (!action.to<vm::Closure>() ||
        action.as<vm::Closure>().code.program.purpose != lang::Purpose::Action)
      field["action"].refuse("an action");
    Picture* holder = field.has("context") ? &picture(field["context"]) : nullptr;
    Picture* origin = field.has("origin") ? &picture(field["origin"]) : nullptr;
    if (holder && !holder->holds_members()) field["context"].refuse("a picture that holds others");
    hook.become_hook(
        action.as<vm::Closure>(), &picture(field["during"]),
        machine_.heap.make<vm::Context>(
            holder, origin, holder == &scene_.screen() ? nullptr : &scene_.screen_context()));
    hook.state = vm::Strand::State::Ended;
    read_choice(field, "duty", vm::Strand::duty_names, hook.duty);
    hook.suspended_at = field.has("suspended") && field["suspended"].truth() ? 1 : 0;
    hook.awaits_show = field.has("awaitsShow") && field["awaitsShow"].truth();
  }

  /// Those of the pictures that are being replaced rest, unless they are shown again.
  void replace_behaviours() {
    vm::Agenda& agenda = machine_.agenda;
    for (vm::Strand* old : std::vector(agenda.hooks())) {
      old->awaits_show = old->during != nullptr;
      if (old->during && scene_.is_built_in(*old->during)) agenda.deactivate(*old);
    }
    lang::Diagnostic place;
    machine_.locate(place, agenda.current());
    for (vm::Strand* hook : hooks_) {
      hook->state = vm::Strand::State::Hook;
      hook->origin = place.span;
      hook->of_library = hook->duty != vm::Strand::Duty::Script;
      agenda.adopt_hook(*hook);
    }
  }

  Value object(const Field& number) const { return objects_[number.index(objects_.size())]; }

  static bool is_formula(Value value) {
    return value.to<vm::Closure>() &&
           value.as<vm::Closure>().code.program.purpose == lang::Purpose::Formula;
  }

  Value value(const Field& field) {
    allow_stop();
    constexpr std::array<std::string_view, 3> oddities{"nan", "inf", "-inf"};
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (field.json.is_null()) return {};
    if (field.json.is_boolean()) return Value::truth(field.truth());
    if (field.json.is_number()) return field.number();
    if (field.json.is_string()) return vm::make_text(machine_.heap, field.text());
    if (field.has("number"))
      return std::array{std::numeric_limits<double>::quiet_NaN(), infinity,
                        -infinity}[field["number"].choice(oddities)];
    if (field.has("colour")) return read_colour(field["colour"]);
    if (field.has("gradient")) {
      auto& paint =
          machine_.heap.make<vm::GradientObject>(read_gradient(field["gradient"], machine_.host));
      if (field.has("maker") && !field["maker"].has("gradient") &&
          !field["follower"].has("gradient")) {
        paint.maker = value(field["maker"]);
        paint.follower = value(field["follower"]);
      }
      return &paint;
    }
    if (field.has("word")) return &code_.word(field);
    if (field.has("picture"))
      return scene_.built_in_pictures()[field["picture"].choice(built_in_names)];
    const Value found = object(field["object"]);
    if (found.to<vm::Cell>() || is_formula(found)) field.refuse("a value");
    return found;
  }

  /// What a name holds: a value, or a LET.
  Value held(const Field& field) {
    if (!field.has("let")) return value(field);
    const Value formula = object(field["let"]);
    if (!formula.is_none() && !is_formula(formula)) field.refuse("a LET");
    return formula.is_none() ? formula : Value::formula(formula.object());
  }

  /// What a closure holds: a value, or a cell that it shares.
  Value captured(const Field& field) {
    const bool shared = field.has("object") && object(field["object"]).to<vm::Cell>();
    return shared ? object(field["object"]) : value(field);
  }

  Picture& picture(const Field& field) {
    const Value found = value(field);
    if (!found.is_picture()) field.refuse("a picture");
    return found.as<Picture>();
  }

  void read_name(const Field& global) {
    const std::string name = code_.qualified(global, "name");
    const Value given = held(global["value"]);
    const bool wants_picture = name.find('.') != std::string::npos;
    if (!given.is_lazy() && !given.is_none() && !name.starts_with('$') &&
        given.is_picture() != wants_picture)
      global["value"].refuse(wants_picture ? "a picture" : "something other than a picture");
    names_.emplace_back(machine_.vocabulary.add_global(name), given);
  }

  void fill_list(vm::List& list, const Field& field, bool of_pictures) {
    for (const Field& item : field["items"].items()) {
      allow_stop();
      const Value element = of_pictures ? &picture(item) : value(item);
      if (element.is_picture() != of_pictures) item.refuse("a scalar");
      list.type == vm::Object::Type::Picture
          ? scene_.list(static_cast<Picture&>(list), element.as<Picture>())
          : list.append(machine_.heap, element);
    }
    if (field.has("pointer"))
      list.pointer = static_cast<std::uint32_t>(field["pointer"].index(list.items.size()));
    if (!field.has("keys")) return;
    list.expect_keys();
    const std::vector<Field> keys = field["keys"].items(list.items.size());
    for (std::size_t at = 0; at < keys.size(); ++at) {
      if (keys[at].json.is_null()) continue;
      if (list.find_key(keys[at].text())) keys[at].refuse("unlike the other keys");
      list.set_key(machine_.heap, at, keys[at].text());
    }
  }

  void fill_closure(vm::Closure& closure, const Field& field) {
    const lang::Program& program = closure.code.program;
    const std::vector<Field> captures = field["captures"].items();
    while (std::ssize(closure.captures) < program.captures) closure.captures.push_back({});
    for (const lang::Local& local : program.locals) {
      const int index = local.index - program.parameters;
      if (index < 0 || index >= program.captures) continue;
      Value given = Value::unbound();
      for (const Field& capture : captures) {
        if (capture["name"].text() == lang::spelling_of(local.name))
          given = captured(capture["value"]);
      }
      const vm::Cell* cell = given.to<vm::Cell>();
      if (cell && !local.in_cell) given = cell->value.is_lazy() ? Value::unbound() : cell->value;
      closure.captures[index] =
          local.in_cell && !cell ? &machine_.heap.make<vm::Cell>(given) : given;
    }
  }

  void fill_picture(Picture& made, const Field& field) {
    const auto each = [&](const char* key) {
      return field.has(key) ? field[key].items() : std::vector<Field>{};
    };
    const auto other = [&](const char* key) {
      return field.has(key) ? &picture(field[key]) : nullptr;
    };
    made.place() = {
        read_point(field["at"]), field["angle"].number(), field["scale"].number(),
        field.has("matrix") ? without_shift(read_transform(field["matrix"])) : Transform{}};
    if (&made != camera_)
      read_looks(field, made,
                 {scene_, [this](const Field& link) -> Picture& { return picture(link); }, path_});
    made.hidden = field.has("hidden") && field["hidden"].truth();
    if (field.has("anchor")) {
      made.anchoring = {static_cast<vm::Anchoring::By>(field["anchor"]["by"].choice(anchor_names)),
                        read_point(field["anchor"]["point"])};
    }
    for (const Field& type : each("types")) scene_.tag(made, code_.type(type));
    if (made.holds_members()) fill_list(made, field["members"], true);
    if (field.has("origin")) made.set_origin(other("origin"));
    made.group = other("group");
    made.parent = other("parent");
    made.source = other("follows");
    if (made.group && !made.group->is_group()) field["group"].refuse("a group");
    if (made.source && !made.content().can_follow())
      field["follows"].refuse("the points of a line");
    for (const Field& stored : each("stored")) fill_slot(made, stored);
    for (const Field& let : each("lets")) {
      const Value formula = object(let["formula"]["object"]);
      if (formula.is_none()) continue;
      if (!is_formula(formula) || let["attribute"]["role"].text() != "attribute")
        let.refuse("the LET of an attribute");
      lets_.emplace_back(&made, &code_.word(let["attribute"]), &formula.as<vm::Closure>());
    }
  }

  void fill_slot(Picture& made, const Field& field) {
    if (const lang::DefinitionId id = code_.stored_attribute(field); id != lang::no_id) {
      made.slot(machine_.heap, scene_.slot_of(id)) = value(field["value"]);
    } else {
      lost_.emplace(field["attribute"].text(), "it is no longer an attribute of that picture");
    }
  }

  void check_no_cycle(Picture* (*link)(const Picture&), const std::vector<Field>& objects) const {
    std::unordered_map<const Picture*, std::size_t> first_walk;
    for (std::size_t at = 0; at < objects.size(); ++at) {
      for (const Picture* step = objects_[at].to<Picture>(); step; step = link(*step)) {
        const auto [entry, added] = first_walk.try_emplace(step, at);
        if (!added && entry->second == at)
          objects[at].refuse("outside any cycle of origins or groups");
        if (!added) break;
      }
    }
  }

  void replace_members(Picture& screen, const vm::List& members) {
    for (const Value old : screen.members().items) {
      std::erase(old.as<Picture>().holders, &screen);
      if (old.as<Picture>().parent == &screen) old.as<Picture>().parent = nullptr;
    }
    screen.rearrange({});
    for (const Value member : members.items) scene_.list(screen, member.as<Picture>());
    screen.copy_keys(machine_.heap, members);
    screen.pointer = members.pointer;
  }

  vm::Machine& machine_;
  vm::Scene& scene_;
  std::string path_;
  SavedCode code_;
  std::vector<Value> objects_;
  std::map<std::string, vm::Code*> closures_;
  std::set<std::pair<std::string, std::string>> lost_;  ///< What, and why.

  std::vector<std::pair<int, Value>> names_;
  std::vector<Value> fallbacks_;
  std::vector<std::tuple<Picture*, vm::Reference*, vm::Closure*>> lets_;
  std::vector<vm::List*> screens_;
  std::vector<vm::Strand*> hooks_;
  CanvasSize size_;
  double rate_ = 0;
  Colour background_;
  vm::Theme theme_;
  double shutter_ = 0;
  Picture* camera_ = nullptr;  ///< A stand-in for the real one.
};

/// Runs `read` on the file's content. If that fails, it forgets whatever was declared.
void read_whole(vm::Machine& machine, const std::string& name, const std::string& script,
                const std::string& text,
                const std::function<void(const Field&, const SavedCode::Source&)>& read) {
  const lang::Vocabulary::Checkpoint before = machine.vocabulary.checkpoint();
  try {
    const Json json = parse(text);
    try {
      read(Field(json), {name, beside(script, name)});
    } catch (const SavedCode::UnfitEdits& failure) {
      machine.roll_back(before);
      read(Field(json), {name, beside(script, name), failure.what()});
    }
  } catch (const Failure& failure) {
    machine.roll_back(before);
    throw Failure(fmt::format("cannot restore {}: {}", name, failure.what()));
  } catch (const vm::ScriptError&) {
    machine.roll_back(before);
    throw;
  }
}

}  // namespace

void restore_database(vm::Machine& machine, const std::string& name, const std::string& text,
                      const std::string& script) {
  std::optional<Restorer> restorer;
  read_whole(machine, name, script, text, [&](const Field& root, const auto& source) {
    restorer.emplace(machine, root, source);
  });
  const vm::Heap::Grace grace(machine.heap);
  restorer->put_in_place();
}

void foresee_restore(vm::Machine& machine, const std::string& name, const std::string& script) {
  try {
    read_whole(machine, name, script, machine.host.read_data(name, script),
               [&](const Field& root, const auto& source) {
                 const SavedCode code(machine, root, source);
               });
  } catch (const Failure& failure) {
    lang::reject({}, failure.what());
  }
}

}  // namespace appl::saved
