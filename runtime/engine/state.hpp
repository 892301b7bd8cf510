#pragma once

#include <appl/engine.hpp>
#include <deque>
#include <set>

#include "runtime/values/data_path.hpp"
#include "runtime/vm/machine.hpp"

/// What is behind the classes that a host holds.
namespace appl::detail {

/// What a Handle holds on to.
struct Anchor {
  Anchor(const std::shared_ptr<EngineState*>& own_engine, vm::Value own_value);
  ~Anchor();
  Anchor(const Anchor&) = delete;
  Anchor& operator=(const Anchor&) = delete;

  const std::shared_ptr<EngineState*> engine;  ///< It points to null once that is destroyed.
  const vm::Value value;
};

struct ErrorOrigin {
  std::shared_ptr<EngineState*> engine;
  vm::ScriptError error;  ///< It points into that engine.
};

Error error_at(Error::Kind kind, const lang::Diagnostic& diagnostic, const std::string& report);

/// What an Engine shares with its Console, Handles and Processes. Each group of methods has a file
/// of its own.
struct EngineState {
  /// Who drives the clock.
  enum class Mode : std::uint8_t { Hosted, Film, Conversation };
  using Status = Engine::Status;

  // engine.cpp
  EngineState(Host* host, Options options, vm::StandardLibrary library);
  ~EngineState();
  EngineState(const EngineState&) = delete;
  EngineState& operator=(const EngineState&) = delete;
  /// Runs `work`. If it throws, returns the mistake.
  std::optional<vm::ScriptError> attempt(const std::function<void()>& work);
  lang::SourceLoader source_loader();
  /// Compiles a text into a unit, and loads it. If it has mistakes, nothing has changed.
  struct Compiled {
    vm::Code* code = nullptr;
    std::vector<lang::Diagnostic> mistakes{};
    std::vector<lang::Diagnostic> warnings{};
    bool shows = false;
  };
  Compiled compile(lang::SourceFile text, lang::UnitId unit, lang::Manner manner,
                   int arguments = 0);
  std::shared_ptr<const Frame> capture();
  void say(const lang::Diagnostic& diagnostic);
  void say_once(const lang::Diagnostic& diagnostic);

  // film.cpp
  /// Compiles a whole film, and runs none of it.
  Compiled compile_film(Script script);
  Compiled compile_main(Script script, lang::Manner manner);
  /// Has the console start on it. Its mistakes go to the messages.
  void start(const Compiled& compiled);
  void fail(vm::ScriptError error);
  void refresh_stopped_screen();
  void warn_of_idle_strands();

  // serving.cpp
  /// Does what the host asks, within the limits, and turns whatever goes wrong into an Error.
  Result<Value> serve(const std::function<Value()>& request);
  [[nodiscard]] Error to_error(const vm::ScriptError& error);
  /// As `compile`, but throws Error.
  vm::Code& compile_or_throw(lang::SourceFile text, lang::UnitId unit, lang::Manner manner,
                             int arguments = 0);
  /// A host's text is compiled the first time that it is seen.
  vm::Code& code_for(const std::string& text, lang::Manner manner, std::size_t arguments);
  void enter(vm::Strand& strand, const std::string& statements,
             const std::vector<Value>& arguments);
  Result<Job> run(const std::string& statements, const std::vector<Value>& arguments);
  Result<Value> evaluate(const std::string& expression, const std::vector<Value>& arguments);

  // values.cpp
  Value to_host(vm::Value value, const vm::DataPath* above = nullptr);
  Value::List elements_of(const vm::List& elements, const vm::DataPath* above);
  vm::Value to_script(const Value& value, int depth = 0);

  // host_words.cpp
  void define(Engine::Role role, const std::string& header, Callback callback);
  vm::Value call_host(const vm::Call& call);
  void blame_host(const std::string& word, const std::function<void()>& work);

  struct HostWord {
    std::string word;
    Callback callback;
    Engine::Role role;
  };

  std::unique_ptr<Host> own_host;
  std::shared_ptr<EngineState*> self = std::make_shared<EngineState*>(this);
  vm::Machine machine;
  Mode mode = Mode::Hosted;
  std::string messages;
  bool messages_have_error = false;
  std::size_t warnings_taken = 0;
  std::set<std::string> said;

  Status status = Status::Done;
  bool error_holds_strand = false;

  int serving = 0;  ///< Requests of the host that are under way, one inside another.

  std::map<std::tuple<std::string, lang::Manner, std::size_t>, vm::Code*, std::less<>> host_texts;
  std::deque<HostWord> host_words;
  std::size_t copied_bytes = 0;
  std::shared_ptr<const Frame> last_frame;
  bool screen_changed = true;
};

}  // namespace appl::detail
