#include "stdlib/engine/install.hpp"

#include "stdlib/database/database.hpp"
#include "stdlib/modules.hpp"
#include "stdlib/native/library.hpp"

namespace appl::stdlib {
void install_prelude(vm::Machine& machine) {
  // The prelude says this as it is loaded.
  Library declarations(machine);
  add_restrictions(declarations);
  declarations.activate();

  Library library(machine);
  for (const auto add :
       {add_maths,    add_colours,   add_aggregates, add_film,      add_devices,     add_pictures,
        add_shapes,   add_style,     add_geometry,   add_measures,  add_operations,  add_changes,
        add_database, add_artwork,   add_data,       add_lettering, add_lines,       add_regions,
        add_sound,    add_stand,     add_text,       add_bending,   add_constraints, add_figures,
        add_flocks,   add_particles, add_physics,    add_raster,    add_simulating}) {
    add(library);
  }
  lang::Compilation prelude =
      lang::compile_files(prelude_files(), lang::prelude_unit, machine.vocabulary, {});
  if (!prelude.mistakes.empty()) throw std::logic_error(lang::render(prelude.mistakes[0]));
  machine.agenda.start(machine.install(prelude, lang::prelude_unit));
  machine.fuel = std::numeric_limits<std::int64_t>::max();
  machine.agenda.advance();
  // Last, so that as the newest they win: an instant MOVE is native, and only a timed one is APPL.
  library.activate();
}

lang::SourceLoader source_loader(vm::Machine& machine) {
  return {
      [&machine](const lang::UseRequest& request) { return load_source(machine.host, request); },
      [&machine](const lang::UseRequest& request) {
        foresee_restore(machine, request.name, request.using_file);
      }};
}

}  // namespace appl::stdlib
