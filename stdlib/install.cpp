// Where the engine is given this library.
#include "stdlib/install.hpp"

#include "runtime/engine/state.hpp"
#include "stdlib/modules.hpp"
#include "stdlib/natives/library.hpp"
#include "stdlib/sources.hpp"

namespace appl {
namespace stdlib {
namespace {

void install_prelude(vm::Machine& machine) {
  Library library(machine);
  for (const auto& [folder, install] : installers()) {
    library.topic = folder.substr(folder.find('/') + 1);
    library.is_module = folder.starts_with("modules/");
    install(library);
  }
  // The prelude says some of them as it is loaded.
  library.activate();
  lang::Compilation prelude =
      lang::compile_files(prelude_files(), lang::prelude_unit, machine.vocabulary, {});
  if (!prelude.mistakes.empty()) throw std::logic_error(lang::render(prelude.mistakes[0]));
  machine.agenda.start(machine.install(prelude, lang::prelude_unit));
  machine.fuel = std::numeric_limits<std::int64_t>::max();
  machine.agenda.advance();
  // Again, so that as the newest they win: an instant MOVE is native, and only a timed one is APPL.
  library.activate();
}

}  // namespace

vm::StandardLibrary standard_library() { return {install_prelude, load_module, suggest_modules}; }

}  // namespace stdlib

Engine::Engine(Options options)
    : state_(std::make_unique<detail::EngineState>(nullptr, std::move(options),
                                                   stdlib::standard_library())) {}
Engine::Engine(Host& host, Options options)
    : state_(std::make_unique<detail::EngineState>(&host, std::move(options),
                                                   stdlib::standard_library())) {}

}  // namespace appl
