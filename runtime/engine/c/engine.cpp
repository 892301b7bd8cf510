#include <algorithm>
#include <climits>

#include "runtime/engine/c/bridge.hpp"

using namespace appl;
using c::guarded;
using c::text_of;
using c::value_of;
using c::values_of;

appl_status c::note_failure(appl_engine& engine, const Error& error) noexcept {
  const auto status = static_cast<appl_status>(APPL_CHECK_ERROR + static_cast<int>(error.kind));
  const auto keep = [&] {
    const Error& kept = engine.failure = Error(error);
    return appl_error{status,    kept.message.c_str(), kept.what(), kept.file.c_str(),
                      kept.line, kept.column};
  };
  engine.error = or_else(keep, {status, "out of memory", "out of memory", "", 0, 0});
  return status;
}

std::string c::text_of(const char* text) {
  if (!text) throw Error("a text is null");
  return text;
}

std::vector<Value> c::values_of(const appl_value* const* values, std::size_t count) {
  if (!values && count > 0) throw Error("the arguments are null");
  std::vector<Value> all;
  for (const appl_value* value : std::span(values, count)) all.push_back(value_of(value));
  return all;
}

namespace {

template <typename Work>
appl_status giving(appl_engine* engine, appl_value** result, Work work) {
  if (result) *result = nullptr;
  return guarded(engine, [&](Engine& own) {
    Value value = *work(own);
    if (result) *result = new appl_value{std::move(value)};
  });
}

void feed(appl_engine* engine, const std::function<InputEvent()>& event) {
  guarded(engine, [&](Engine& own) { own.feed(event()); });
}

Value call_back(appl_engine* engine, appl_callback callback, void* user,
                std::span<const Value> arguments) {
  std::vector<appl_value> values;
  std::vector<const appl_value*> pointers;
  values.reserve(arguments.size());
  for (const Value& argument : arguments)
    pointers.push_back(&values.emplace_back(appl_value{argument}));
  appl_value* result = nullptr;
  engine->error = {APPL_OK, "", "", "", 0, 0};
  const appl_status status = callback(engine, pointers.data(), pointers.size(), &result, user);
  const std::unique_ptr<appl_value> owned(result);
  if (status == APPL_OK) return value_of(result);
  throw status == engine->error.status ? engine->failure : Error("its callback failed");
}

}  // namespace

const char* appl_version(void) { return APPL_VERSION; }

appl_engine* appl_new(void) {
  return c::or_else([] { return new appl_engine; });
}

void appl_free(appl_engine* engine) { delete engine; }

const appl_error* appl_last_error(const appl_engine* engine) {
  static constexpr appl_error no_engine{
      APPL_RUN_ERROR, "the engine is null", "the engine is null", "", 0, 0};
  return engine ? &engine->error : &no_engine;
}

appl_status appl_set_limit(appl_engine* engine, appl_limit limit, int64_t most) {
  return guarded(engine, [&](Engine& own) {
    if (most < 1) throw Error("a limit must be 1 or more");
    Limits limits = own.limits();
    if (limit == APPL_LIMIT_FUEL) limits.fuel = most;
    if (limit == APPL_LIMIT_MEMORY) limits.memory = most;
    if (limit == APPL_LIMIT_STRANDS) limits.strands = most;
    if (limit == APPL_LIMIT_DEPTH) limits.depth = most;
    if (limit == APPL_LIMIT_NESTING)
      limits.nesting = static_cast<int>(std::min<int64_t>(most, INT_MAX));
    own.set_limits(limits);
  });
}

void appl_interrupt(appl_engine* engine) {
  if (engine) engine->engine.interrupt();
}

appl_status appl_grant(appl_engine* engine, const char* folder, int write) {
  return guarded(engine, [&](Engine& /*own*/) {
    engine->host.grants.read.push_back(text_of(folder));
    if (write != 0) engine->host.grants.write.emplace_back(folder);
  });
}

void appl_on_print(appl_engine* engine, void (*print)(const char*, void*), void* user) {
  if (!engine) return;
  engine->host.printer = print;
  engine->host.printer_data = user;
}

appl_status appl_load(appl_engine* engine, const char* text, const char* name) {
  return guarded(engine, [&](Engine& own) { *own.load(text_of(text), name ? name : "<script>"); });
}

appl_status appl_load_file(appl_engine* engine, const char* path) {
  return guarded(engine, [&](Engine& own) { *own.load_file(text_of(path)); });
}

appl_status appl_advance(appl_engine* engine) {
  return guarded(engine, [](Engine& own) { *own.advance(); });
}

int appl_has_ended(const appl_engine* engine) {
  return !engine || engine->engine.has_ended() ? 1 : 0;
}
double appl_frame_rate(const appl_engine* engine) {
  return engine ? engine->engine.frame_rate() : 0;
}

void appl_feed_stylus(appl_engine* engine, double x, double y, int down) {
  feed(engine, [&] { return InputEvent::stylus({x, y}, down != 0); });
}
void appl_feed_stylus_off(appl_engine* engine) {
  feed(engine, [] { return InputEvent::stylus_off(); });
}
void appl_feed_button(appl_engine* engine, int number, int down) {
  feed(engine, [&] { return InputEvent::button(number, down != 0); });
}
void appl_feed_toggle(appl_engine* engine, int number, int on) {
  feed(engine, [&] { return InputEvent::toggle(number, on != 0); });
}
void appl_feed_knob(appl_engine* engine, int number, double setting) {
  feed(engine, [&] { return InputEvent::knob(number, setting); });
}
void appl_feed_key(appl_engine* engine, const char* name, int down) {
  feed(engine, [&] { return InputEvent::key(text_of(name), down != 0); });
}

appl_status appl_get(appl_engine* engine, const char* name, appl_value** result) {
  return giving(engine, result, [&](Engine& own) { return own.get(text_of(name)); });
}

appl_status appl_set(appl_engine* engine, const char* name, const appl_value* value) {
  return guarded(engine, [&](Engine& own) { *own.set(text_of(name), value_of(value)); });
}

appl_status appl_get_number(appl_engine* engine, const char* name, double* result) {
  return guarded(engine, [&](Engine& own) {
    const double number = *own.get<double>(text_of(name));
    if (result) *result = number;
  });
}

appl_status appl_set_number(appl_engine* engine, const char* name, double number) {
  return guarded(engine, [&](Engine& own) { *own.set(text_of(name), number); });
}

appl_status appl_get_attribute(appl_engine* engine, const appl_value* picture,
                               const char* attribute, appl_value** result) {
  return giving(engine, result, [&](Engine& /*own*/) {
    return value_of(picture).as<Picture>().get(text_of(attribute));
  });
}

appl_status appl_set_attribute(appl_engine* engine, const appl_value* picture,
                               const char* attribute, const appl_value* value) {
  return guarded(engine, [&](Engine& /*own*/) {
    *value_of(picture).as<Picture>().set(text_of(attribute), value_of(value));
  });
}

appl_status appl_call(appl_engine* engine, const char* word, const appl_value* const* arguments,
                      size_t count, appl_value** result) {
  return giving(engine, result, [&](Engine& own) {
    return own.call_with(text_of(word), values_of(arguments, count));
  });
}

appl_status appl_run(appl_engine* engine, const char* statements,
                     const appl_value* const* arguments, size_t count, appl_value** result) {
  return giving(engine, result, [&](Engine& own) {
    return own.run_with(text_of(statements), values_of(arguments, count));
  });
}

appl_status appl_evaluate(appl_engine* engine, const char* expression,
                          const appl_value* const* arguments, size_t count, appl_value** result) {
  return giving(engine, result, [&](Engine& own) {
    return own.evaluate_with(text_of(expression), values_of(arguments, count));
  });
}

appl_status appl_define(appl_engine* engine, appl_role role, const char* header,
                        appl_callback callback, void* user) {
  return guarded(engine, [&](Engine& own) {
    if (!callback || role > APPL_PROCESS)
      throw Error("the callback is null, or the role is unknown");
    const auto call = [=](Process* /*process*/, std::span<const Value> arguments) {
      return call_back(engine, callback, user, arguments);
    };
    *own.define(static_cast<Engine::Role>(role), text_of(header), {call});
  });
}

appl_status appl_fail(appl_engine* engine, const char* message) {
  return guarded(engine, [&](Engine& /*own*/) { throw Error(text_of(message)); });
}

appl_status appl_pause(appl_engine* engine, double frames) {
  return guarded(engine, [&](Engine& own) { Process(own).pause(frames); });
}

appl_status appl_wait_until(appl_engine* engine, int (*condition)(void*), void* user) {
  return guarded(engine, [&](Engine& own) {
    if (!condition) throw Error("the condition is null");
    Process(own).wait_until([&] { return condition(user) != 0; });
  });
}

appl_status appl_perform(appl_engine* engine, const char* statements,
                         const appl_value* const* arguments, size_t count) {
  return guarded(engine, [&](Engine& own) {
    Process(own).run_with(text_of(statements), values_of(arguments, count));
  });
}
