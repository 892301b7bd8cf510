#include <fmt/ranges.h>

#include <appl/files.hpp>
#include <filesystem>

#include "runtime/saving/database.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

namespace {

void warn_of_strands(vm::Machine& machine) {
  constexpr std::size_t most_named = 50;
  std::map<std::string, std::size_t> counts;
  for (const std::string& strand : saved::strands_left_out(machine)) ++counts[strand];
  std::vector<std::string> names;
  for (const auto& [name, count] : counts) {
    if (names.size() < most_named)
      names.push_back(count == 1 ? name : fmt::format("{} of {}", count, name));
  }
  if (counts.size() > most_named)
    names.push_back(fmt::format("and {} more", counts.size() - most_named));
  if (names.empty()) return;
  machine.warn(fmt::format("SAVE leaves out what is under way: {}", fmt::join(names, ", ")),
               "of the strands, it keeps only an EVERYFRAME that is `during` a picture");
}

}  // namespace

void install_saving(Library& library) {
  library.command("SAVE file", [](const Call& call) {
    const std::filesystem::path path = beside(script_of(call), call.text(0));
    if (call.machine.data_read.contains(path.lexically_normal()))
      vm::fail(fmt::format("{} has been read as data, and SAVE would replace it", call.text(0)),
               "give SAVE another name");
    call.machine.host.write_data(call.text(0), script_of(call),
                                 saved::save_database(call.machine, path));
    warn_of_strands(call.machine);
  });
  library.command("RESTORE file", [](const Call& call) {
    saved::restore_database(call.machine, call.text(0),
                            call.machine.host.read_data(call.text(0), script_of(call)),
                            script_of(call));
  });
}

}  // namespace appl::stdlib
