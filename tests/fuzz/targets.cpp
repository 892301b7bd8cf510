#include "tests/fuzz/targets.hpp"

#include <appl/render.hpp>
#include <appl/standard_host.hpp>
#include <appl/tools.hpp>
#include <cstdio>
#include <cstdlib>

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
#include "tests/fuzz/programs.hpp"

namespace appl::test {
namespace {

/// Tight, so that what is merely long or large is refused before the fuzzer loses patience.
constexpr Limits tight{.fuel = 20'000, .memory = 32 << 20, .strands = 1000, .nesting = 50};

/// Every file holds the same bytes, and nothing reaches the disk.
struct Sandbox : StandardHost {
  void print(std::string_view line) override { (printed += line) += '\n'; }
  std::string read_data(const std::string& /*name*/, const std::string& /*script*/) override {
    return file;
  }
  void write_data(const std::string& /*name*/, const std::string& /*script*/,
                  std::string_view content) override {
    file = content;
  }

  std::string file;
  std::string printed;
};

Sandbox& sandbox(const std::string& file) {
  static Sandbox shared;  // Fonts are slow to load.
  shared.file = file;
  shared.printed.clear();
  return shared;
}

void require(bool holds, const std::string& complaint) {
  if (!holds) throw std::logic_error(complaint);
}

void show(const std::string& statements) {
  if (std::getenv("APPL_FUZZ_SHOW")) std::fprintf(stderr, "%s\n", statements.c_str());
}

template <typename Read>
bool is_accepted(Read read) {
  try {
    read();
    return true;
  } catch (const Failure&) {
    return false;
  } catch (const vm::ScriptError&) {
    return false;
  }
}

void look_at(Engine& engine) {
  Image image{{48, 27}};
  if (const std::shared_ptr<const Frame> frame = engine.frame()) draw(*frame, image);
}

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
      {"source", source}, {"record", record},     {"saved", saved}, {"svg", svg},   {"path", path},
      {"csv", csv},       {"json", json},         {"bvh", bvh},     {"gltf", gltf}, {"obj", obj},
      {"stl", stl},       {"programs", programs}, {"calls", calls}};
  return all;
}

}  // namespace appl::test
