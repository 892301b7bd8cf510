#include "stdlib/database/database.hpp"

#include <appl/files.hpp>

#include "stdlib/native/library.hpp"

namespace appl::stdlib {

void add_database(Library& library) {
  library.command("SAVE file", [](const Call& call) {
    call.machine.host.write_data(
        call.text(0), script_of(call),
        save_database(call.machine, beside(script_of(call), call.text(0))));
  });
  library.command("RESTORE file", [](const Call& call) {
    restore_database(call.machine, call.text(0),
                     call.machine.host.read_data(call.text(0), script_of(call)), script_of(call));
  });
}

}  // namespace appl::stdlib
