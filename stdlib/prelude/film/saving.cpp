#include <appl/files.hpp>
#include <filesystem>

#include "runtime/saving/database.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

void install_database(Library& library) {
  library.command("SAVE file", [](const Call& call) {
    const std::filesystem::path path = beside(script_of(call), call.text(0));
    if (call.machine.data_read.contains(path.lexically_normal()))
      vm::fail(fmt::format("{} has been read as data, and SAVE would replace it", call.text(0)),
               "give SAVE another name");
    call.machine.host.write_data(call.text(0), script_of(call),
                                 saved::save_database(call.machine, path));
  });
  library.command("RESTORE file", [](const Call& call) {
    saved::restore_database(call.machine, call.text(0),
                            call.machine.host.read_data(call.text(0), script_of(call)),
                            script_of(call));
  });
}

}  // namespace appl::stdlib
