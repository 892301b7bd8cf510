#include "stdlib/install.hpp"

#include "lang/source/spelling.hpp"
#include "stdlib/database/database.hpp"
#include "stdlib/modules.hpp"
#include "stdlib/native/library.hpp"
#include "stdlib/sources.hpp"

namespace appl::stdlib {
namespace {

lang::SourceFile as_file(const BuiltInSource& source) {
  return {std::string(source.path), std::string(source.text), true};
}

}  // namespace

void install_prelude(vm::Machine& machine) {
  Library library(machine);
  for (const auto add :
       {add_maths,     add_colours, add_aggregates, add_film,        add_devices, add_pictures,
        add_shapes,    add_style,   add_geometry,   add_operations,  add_changes, add_database,
        add_artwork,   add_data,    add_lettering,  add_lines,       add_regions, add_sound,
        add_stand,     add_text,    add_bending,    add_constraints, add_figures, add_flocks,
        add_particles, add_physics, add_raster,     add_simulating}) {
    add(library);
  }
  std::vector<lang::SourceFile> files;
  for (const BuiltInSource& source : built_in_sources()) {
    if (source.path.starts_with("prelude/")) files.push_back(as_file(source));
  }
  lang::Compilation prelude =
      lang::compile_files(std::move(files), lang::prelude_unit, machine.vocabulary, {});
  if (!prelude.mistakes.empty()) throw std::logic_error(lang::render(prelude.mistakes[0]));
  machine.agenda.start(machine.install(prelude, lang::prelude_unit));
  machine.fuel = std::numeric_limits<std::int64_t>::max();
  machine.agenda.advance();
  // Last, so that as the newest they win: an instant MOVE is native, and only a timed one is APPL.
  library.activate();
}

lang::LoadedSource load_source(Host& host, const lang::UseRequest& request) {
  if (!request.module) {
    try {
      Script script = host.read_script(request.name, request.using_file);
      return {script.identity.empty() ? script.name : script.identity,
              {{script.name, std::move(script.text)}}};
    } catch (const Failure& failure) {
      lang::reject({}, failure.what(), "a file's name is relative to the file that USEs it");
    }
  }
  lang::LoadedSource module{"module " + request.name, {}};
  std::vector<std::string> names;
  for (const BuiltInSource& source : built_in_sources()) {
    const auto name = module_name(source.path);
    if (!name) continue;
    names.emplace_back(*name);
    if (names.back() == request.name) module.files.push_back(as_file(source));
  }
  if (!module.files.empty()) return module;
  lang::reject(
      {}, fmt::format("there is no module named {}", request.name),
      lang::did_you_mean(request.name, names,
                         fmt::format("to load a file, write USE '{}.appl'", request.name)));
}

lang::SourceLoader source_loader(vm::Machine& machine) {
  return {
      [&machine](const lang::UseRequest& request) { return load_source(machine.host, request); },
      [&machine](const lang::UseRequest& request) {
        foresee_restore(machine, request.name, request.using_file);
      }};
}

}  // namespace appl::stdlib
