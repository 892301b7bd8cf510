#include "tests/fuzz/targets.hpp"

#include <appl/tools.hpp>

#include "lang/source/encoding.hpp"
#include "lang/syntax/layout.hpp"
#include "runtime/engine/state.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/path_data.hpp"
#include "runtime/saving/database.hpp"
#include "stdlib/formats/bvh.hpp"
#include "stdlib/formats/csv.hpp"
#include "stdlib/install.hpp"
#include "stdlib/prelude/data/json.hpp"
#include "tests/fuzz/calls.hpp"
#include "tests/fuzz/checks.hpp"
#include "tests/fuzz/editing.hpp"
#include "tests/fuzz/media.hpp"
#include "tests/fuzz/programs.hpp"
#include "tests/fuzz/shaders.hpp"

namespace appl::test {
namespace {

/// The prelude takes long to load, so readers share a machine until it has grown.
detail::EngineState& shared_state(bool spoilt = false) {
  static std::unique_ptr<detail::EngineState> state;
  static int uses = 0;
  if (spoilt || uses++ % 500 == 0)
    state = std::make_unique<detail::EngineState>(&sandbox(""), Options{.limits = tight},
                                                  stdlib::standard_library());
  return *state;
}

std::string phrases_of(const std::string& bytes) {
  const lang::SourceFile file{"", lang::decode_text(bytes)};
  return lang::to_string(lang::read_phrases(file));
}

void source(const std::string& bytes) {
  std::string tidy;
  if (!is_accepted([&] { tidy = format_script({"", bytes}); })) return;
  require(phrases_of(tidy) == phrases_of(bytes), "fmt changed the meaning");
  require(format_script({"", tidy}) == tidy, "fmt changed its own work");
  detail::EngineState& state = shared_state();
  lang::Vocabulary::Checkpoint before = state.machine.vocabulary.checkpoint();
  for (const lang::Diagnostic& mistake : state.compile_film({"", bytes}).mistakes)
    lang::render(mistake);
  state.machine.roll_back(std::move(before));
}

void record(const std::string& bytes) {
  std::vector<InputEvent> events;
  if (!is_accepted([&] { events = parse_input_record("", bytes); })) return;
  const auto written = [](const std::vector<InputEvent>& some) {
    std::string text = std::string(input_record_header) + "\n";
    for (const InputEvent& event : some) text += to_record_line(event) + "\n";
    return text;
  };
  require(written(parse_input_record("", written(events))) == written(events),
          "a record changed when it was written and read");
}

void saved(const std::string& bytes) {
  vm::Machine& machine = shared_state().machine;
  if (!is_accepted([&] { saved::restore_database(machine, "", bytes); })) return;
  shared_state(true);
  Engine engine(sandbox(bytes), {.limits = tight});
  if (!engine.run("RESTORE 'in'")) return;
  engine.advance();
  look_at(engine);
  if (engine.run("SAVE 'out'"))
    require(static_cast<bool>(engine.run("RESTORE 'out'")), "what was saved cannot be restored");
}

void svg(const std::string& bytes) {
  static Engine engine(sandbox(""), {.limits = tight});
  if (!is_accepted([&] { sandbox(bytes).import_svg({bytes}); })) return;
  if (!engine.run("NEWSVG P.art from 'in'")) return;
  look_at(engine);
  engine.run("DELETE P.art");
}

void path(const std::string& bytes) {
  static Engine engine(sandbox(""), {.limits = tight});
  Path read;
  if (!is_accepted([&] { read_path_data(bytes, read); })) return;
  if (!engine.run("NEWPATH P.art as $1 WITH STROKE 'red', TRIMEND 0.9", bytes)) return;
  engine.run("x = AREA of P.art + LENGTH of P.art + WIDTH of P.art");
  look_at(engine);
  engine.run("DELETE P.art");
}

void csv(const std::string& bytes) {
  is_accepted([&] { stdlib::data::read_csv(bytes, {}); });
}

void json(const std::string& bytes) {
  vm::Machine& machine = shared_state().machine;
  is_accepted([&] { stdlib::data::to_json(stdlib::data::read_json(machine.heap, bytes)); });
  machine.collect_garbage();
}

void bvh(const std::string& bytes) {
  is_accepted([&] { stdlib::data::read_bvh(bytes); });
}

void model(const std::string& name, const std::string& bytes) {
  static Engine engine(sandbox(""), {.limits = tight});
  static const bool is_ready = static_cast<bool>(engine.load("USE space; NEWSPACE P.world"));
  require(is_ready, "the module did not load");
  sandbox(bytes);
  if (!engine.run("SETCONTEXT P.world; NEWMODEL P.it from $1", name)) return;
  engine.run("PLAYHEAD of P.it = 7");
  look_at(engine);
  engine.run("DELETE P.it");
}

void gltf(const std::string& bytes) { model("in.gltf", bytes); }
void obj(const std::string& bytes) { model("in.obj", bytes); }
void stl(const std::string& bytes) { model("in.stl", bytes); }

/// All that can be seen of a run.
std::string account_of(const std::string& program, bool unoptimised) {
  Sandbox& host = sandbox("");
  Engine engine(host, {.unoptimised = unoptimised});
  const bool valid = engine.prepare({"", program});
  require(valid, "a generated program is not valid: " + engine.take_messages());
  for (auto status = Engine::Status::OutOfFuel;
       status != Engine::Status::Done && status != Engine::Status::Error;) {
    status = engine.step(1000);
    const auto frame = status == Engine::Status::FrameReady ? engine.frame() : nullptr;
    if (frame) host.print(std::to_string(fingerprint(*frame)));
  }
  look_at(engine);
  return host.printed + engine.take_messages();
}

void programs(const std::string& bytes) {
  Choices choices(bytes);
  const std::string program = generate_program(choices);
  show(program);
  const std::string optimised = account_of(program, false);
  const std::string plain = account_of(program, true);
  require(optimised == plain, "optimised:\n" + optimised + "\nunoptimised:\n" + plain);
}

void calls(const std::string& bytes) {
  Choices choices(bytes);
  const std::vector<std::string> all = generate_calls(choices);
  Engine engine(sandbox(""), {.limits = tight});
  for (std::size_t at = 0; at < all.size(); ++at) {
    show(all[at]);
    at == 0 ? static_cast<void>(engine.load(all[at]).value())
            : static_cast<void>(engine.run(all[at]));
    if (at % 8 != 0) continue;
    show("PAUSE for 1");
    engine.advance();
    look_at(engine);
  }
}

}  // namespace

const std::map<std::string, FuzzTarget>& fuzz_targets() {
  static const std::map<std::string, FuzzTarget> all{
      {"source", source},   {"record", record},  {"saved", saved},   {"svg", svg},
      {"path", path},       {"csv", csv},        {"json", json},     {"bvh", bvh},
      {"gltf", gltf},       {"obj", obj},        {"stl", stl},       {"programs", programs},
      {"calls", calls},     {"image", image},    {"markup", markup}, {"tex", tex_source},
      {"typeset", typeset}, {"page", page_pack}, {"movie", movie},   {"shader", shader},
      {"typing", typing},   {"server", server}};
  return all;
}

}  // namespace appl::test
