#pragma once

#include <appl/engine.hpp>
#include <atomic>
#include <cmath>
#include <deque>
#include <map>
#include <set>
#include <unordered_set>

#include "lang/compile/compile_file.hpp"
#include "runtime/agenda/agenda.hpp"
#include "runtime/agenda/claims.hpp"
#include "runtime/agenda/film.hpp"
#include "runtime/agenda/pointing.hpp"
#include "runtime/agenda/processes.hpp"
#include "runtime/agenda/soundtrack.hpp"
#include "runtime/agenda/unfolding.hpp"
#include "runtime/frame/stopping.hpp"
#include "runtime/input/devices.hpp"
#include "runtime/picture/scene.hpp"
#include "runtime/values/error.hpp"
#include "runtime/vm/bindings.hpp"
#include "runtime/vm/dispatch.hpp"
#include "runtime/vm/loans.hpp"
#include "runtime/vm/patience.hpp"
#include "runtime/vm/profiler.hpp"
#include "runtime/vm/standard_library.hpp"

namespace appl::vm {

/// One world: its words, values, pictures and strands, and the interpreter that runs them.
/// Each group of methods has a file of its own.
class Machine {
public:
  enum class Outcome : std::uint8_t { Finished, Yielded, OutOfFuel };

  Machine(Host& own_host, Options own_options, StandardLibrary own_library);

  Host& host;
  const StandardLibrary library;
  const Options options;
  Limits limits;
  lang::Vocabulary vocabulary;
  Heap heap;
  Dispatcher dispatcher;
  Scene scene;
  Bindings bindings;
  Film film;
  Devices devices;
  Pointing pointing;
  Claims claims;
  Loans loans;
  Agenda agenda;
  Processes processes;
  Soundtrack soundtrack{*this};
  Unfolding unfolding{*this};
  std::optional<Profiler> profiler;
  Patience patience{options.patience};
  std::vector<Value>
      letters;  ///< A text for each ASCII character, so that reading one makes nothing.
  Value last_error;
  std::optional<ScriptError> last_caught;
  std::unordered_set<const Value*> held_by_host;
  lang::UnitId main_unit = lang::no_id;  ///< The script, or the conversation.
  std::vector<lang::Diagnostic> warnings;
  std::int64_t fuel = 0;
  std::int64_t budget = std::numeric_limits<std::int64_t>::max();  ///< What `refuel` draws on.
  std::atomic<bool> interrupt_wanted = false;
  std::int64_t words_begun = 0;  ///< Built-in ones, since the host called the engine.
  /// For each script that has said FILESFROM, one that would be in that folder.
  std::map<std::string, std::string> stand_in_scripts;
  std::set<std::string> data_read;  ///< The files that SAVE must not replace.

  // machine.cpp
  /// Answers USE, from the library or through the host.
  [[nodiscard]] lang::LoadedSource source_for(const lang::UseRequest& request) const;
  Code& load(lang::Program program);
  /// Takes the compiled code, and returns the direct commands of `unit`.
  Code& install(lang::Compilation& compilation, lang::UnitId unit);
  /// The direct commands of a file that was USEd; null after the first time.
  Code* take_unrun_file(lang::UnitId unit);
  /// Forgets what has been declared and loaded since the checkpoint, none of which has run.
  void roll_back(lang::Vocabulary::Checkpoint checkpoint);
  /// Makes a definition take effect. `fallback` is a stored attribute's default.
  void define(lang::DefinitionId id, Value fallback);
  /// What a global holds: perhaps a formula, or no value.
  Value& global(int index);
  [[nodiscard]] std::span<const Value> globals() const { return globals_; }
  /// Brings the registers in which direct commands keep copies of globals up to date.
  void reload_mirrors(Strand& strand);
  Reference& reference(lang::Reference named);
  /// One of the prelude's attributes, as library code sees it.
  Reference& attribute(const std::string& word);
  void collect_garbage();
  void set_limits(const Limits& wanted) {
    limits = wanted;
    heap.set_limit(limits.memory);
  }
  /// The call that is running, or that called the native that is.
  Activation& activation() { return running_->calls.back(); }
  [[nodiscard]] Context& context() const;

  // running.cpp
  /// Throws ScriptError, with its place, if no TRY catches it.
  Outcome run(Strand& strand);
  /// Throws ScriptError if the host wants to stop.
  void check_interrupts();
  /// Likewise, but quickly enough to come before each built-in word.
  void check_word_interrupts() {
    if (interrupt_wanted || host.interrupted_in_word(words_begun)) abort_interrupted();
  }
  /// While it lives, `allow_stop` does that.
  [[nodiscard]] StopCheck hear_interrupts() {
    words_begun = 0;
    return {[](void* machine) { static_cast<Machine*>(machine)->check_word_interrupts(); }, this};
  }
  /// Checks for interrupts, and throws ScriptError if the budget is spent.
  void refuel();

  // calls.cpp
  /// Calls a function value from C++, to its end.
  Value apply(Value function, std::initializer_list<Value> arguments);
  /// Likewise, what a call in some code leads to.
  Value call_now(Site& site, std::span<const Value> arguments);
  Site& site_for(Reference& function, std::size_t count);
  /// Likewise, the direct commands of a text.
  Value run_to_end(Code& code, std::span<const Value> arguments);
  /// As `run`, from C++ that script may have called. It never runs out of fuel.
  Outcome run_inside(Strand& strand);
  /// Starts the closure on the strand, whose registers from `base` hold its arguments.
  void enter(Strand& strand, Closure& closure, std::size_t base, std::size_t count);
  void enter(Strand& strand, Code& code, std::size_t base) {
    if (!strand.has_room_for(code, base)) make_room(strand, base + code.program.registers);
    const Activation& caller = strand.calls.empty() ? strand.start : strand.calls.back();
    strand.push(code, code.keeps_context ? caller.context : &scene.no_context(), base,
                caller.may_pause && code.may_pause);
  }

  // places.cpp
  Value get(Reference& attribute, Value subject);
  /// Null if a LET, or a program's own REPLACE, ALTER or attribute, may come into it.
  const Body* plain_body(Reference& attribute, Value subject) {
    if (!subject.is_picture() || !bindings.leave_alone(subject.as<Picture>())) return nullptr;
    if (attribute.plain.version != dispatcher.version() ||
        attribute.plain.lineage != subject.as<Picture>().lineage) [[unlikely]]
      find_plain_body(attribute, subject);
    return attribute.plain.body;
  }
  /// Sets the attribute to `change` of its number, if that is all there is to do.
  template <typename Change>
  [[gnu::always_inline]] bool update_plainly(Reference& attribute, Value subject, Change change) {
    const Body* body = plain_body(attribute, subject);
    if (!body) return false;
    auto& picture = subject.as<Picture>();
    if (double* field = body->field ? body->field(picture) : nullptr) {
      const double number = change(*field);
      if (std::isfinite(number)) *field = number;
      return std::isfinite(number);
    }
    if (body->restricted || static_cast<std::size_t>(body->slot) >= picture.stored.size() ||
        !picture.stored[body->slot].is_number())
      return false;
    picture.stored[body->slot] = change(picture.stored[body->slot].number());
    return true;
  }
  /// As `get`, but by the definition that will also do the setting, so that an update adds up.
  Value get_to_update(Reference& attribute, Value subject);
  /// By the best REPLACE, after ending any LET of the attribute.
  void set(Reference& attribute, Value subject, Value value);
  /// What the built-in REPLACE does.
  void store(Reference& attribute, Value subject, Value value);
  bool is_set_by_program(Reference& attribute, Value subject);
  /// Runs a program's own ALTER, if one applies.
  bool alter_by_program(Reference& attribute, Value subject, Value amount);
  Value read(const Place& place);
  /// As `read`, but a name may be unbound.
  Value peek(const Place& place);
  void write(const Place& place, Value value);
  /// What a name holds, with its LET worked out. It may be unbound.
  Value settle(Value held);
  Value evaluate(Closure& formula);

  // errors.cpp
  /// Says where the strand is, and how it got there.
  void locate(lang::Diagnostic& diagnostic, const Strand& strand) const;
  /// Notes something that is allowed but seldom meant, the first time that it happens.
  void warn(std::string message, std::string help);
  /// The same, but once for each statement that does it.
  void warn_here(std::string message, std::string help);
  void note_caught(const ScriptError& error);
  /// Unwinds the strand to its innermost TRY, if it has one.
  bool recover(Strand& strand, const ScriptError& error);

private:
  class Reentry;

  // interpreter.cpp
  /// With no strand, it only fills in `labels_`.
  Outcome interpret(Strand* running);

  // running.cpp
  /// Says if the interpreter must then leave the strand.
  std::optional<Outcome> step_slowly(Strand& strand, const lang::Instruction& instruction);

  // instructions.cpp
  void execute(Strand& strand, const lang::Instruction& instruction);
  Value read_name(Value held, bool optional);
  [[noreturn]] void fail_unbound();

  // calls.cpp
  void make_room(Strand& strand, std::size_t top);
  void call(Strand& strand, Site& site, std::size_t base);
  void call_value(Strand& strand, std::size_t base, std::size_t count, bool action);
  Value call_now(Site& site, std::initializer_list<Value> arguments) {
    return call_now(site, std::span(arguments));
  }
  Value run_nested(const std::function<void(Strand&)>& start);
  void transfer(const Site& site, const Target& target, Value* registers);
  Strand& spawn(Site& site, std::span<const Value> arguments, bool branch);
  Strand& spawn_action(Value action, bool branch);

  // places.cpp
  Site& operation_site(std::unique_ptr<Site>& site, const char* word, const Reference& attribute);
  void find_plain_body(Reference& attribute, Value subject);

  std::span<const void* const> labels_;  ///< One for each Entry.
  std::vector<Value> globals_;
  std::deque<Code> codes_;
  std::map<lang::UnitId, Code*> files_;
  std::map<std::pair<lang::FamilyId, lang::UnitId>, Reference*> references_;
  Code* native_strand_ = nullptr;  ///< The program of a strand whose command is native.

  Strand* running_ = nullptr;
  std::vector<std::unique_ptr<Strand>> nested_;  ///< For script entered from C++; reused.
  int depth_ = 0;                                ///< How many of them are in use.
  bool overdrawn_ = false;  ///< They have used more than the fuel that the outermost had.
  std::vector<const Closure*> formulas_;  ///< The LETs being worked out.
};

Value run_primitive(Machine& machine, lang::Primitive primitive, std::span<const Value> values);

inline bool is_action(Value value) {
  const Closure* closure = value.to<Closure>();
  return closure != nullptr && closure->code.program.purpose == lang::Purpose::Action;
}

}  // namespace appl::vm
