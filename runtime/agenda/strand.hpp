#pragma once

#include "runtime/picture/picture.hpp"
#include "runtime/values/native.hpp"

namespace appl::vm {

/// One call in progress.
struct Activation {
  const lang::Instruction* next = nullptr;
  Code* code = nullptr;
  Context* context = nullptr;  ///< Returning drops it, and so whatever the program pushed.
  std::uint32_t base = 0;      ///< Its first register, where its result goes.
  bool may_pause = true;

  /// Where the instruction last begun comes from.
  [[nodiscard]] lang::Span span() const {
    return code->program.spans[std::max<std::ptrdiff_t>(next - code->program.code.data() - 1, 0)];
  }
};

/// A stack of calls with a time of its own. As a value, it is the strand's handle.
struct Strand : Object {
  static constexpr Type own_type = Type::Strand;
  enum class State : std::uint8_t {
    Due,      ///< At the frame `wake`.
    Polling,  ///< In a WAITUNTIL.
    Joining,  ///< In a TOGETHER.
    Going,    ///< In GO or CONTINUE, at most until the frame `wake`.
    Hook,     ///< An EVERYFRAME.
    Ended,
  };

  /// Why it stands still until GO or CONTINUE.
  enum class Hold : std::uint8_t { None, Interrupted, Failed };

  /// What an EVERYFRAME is for. A script's lasts until its picture is deleted. The others are the
  /// library's, and only rest while their pictures are gone.
  enum class Duty : std::uint8_t {
    Script,
    Joins,    ///< Enters its picture in something shared, such as the world of physics.
    Acts,     ///< This and those below run after the two above, however they were started.
    Steps,    ///< Moves its own picture on by a frame.
    Redraws,  ///< Brings its own picture up to date, and does no harm if run again.
  };
  static constexpr std::string_view duty_names = "script joins acts steps redraws";

  Strand() : Object(own_type) {}
  std::size_t trace(Heap& heap) override;
  /// Makes sure that there are at least `top` registers.
  void widen(Heap& heap, std::size_t top);

  void become_hook(Closure& action, Picture* picture, Context& context);

  /// Of the console: where the call that a direct command made begins, among its calls.
  [[nodiscard]] std::size_t direct_call() const;
  [[nodiscard]] bool has_room_for(const Code& code, std::size_t base) const {
    return base + code.program.registers <= registers.size() && calls.size() != calls.capacity();
  }
  [[nodiscard]] bool has_room_for(const Code& code, const Value* first) const {
    return code.program.registers <= std::to_address(registers.end()) - first &&
           calls.size() != calls.capacity();
  }
  /// There must be room. The fields are written one by one: copying a whole that has just been
  /// built stalls the processor for longer than a call takes.
  [[gnu::always_inline]] Activation& push(Code& code, Context* context, std::size_t base,
                                          bool may_pause) {
    Activation& call = add_call();
    call.next = code.program.code.data();
    call.code = &code;
    call.context = context;
    call.base = static_cast<std::uint32_t>(base);
    call.may_pause = may_pause;
    return call;
  }
  [[gnu::flatten, gnu::always_inline]] Activation& add_call() {
    if (calls.size() == calls.capacity()) __builtin_unreachable();
    return calls.emplace_back();
  }
  [[nodiscard]] bool is_done() const {
    return state == State::Ended || (during != nullptr && during->deleted);
  }
  [[nodiscard]] bool is_late() const { return duty >= Duty::Acts; }

  State state = State::Due;
  bool of_library = false;  ///< It is an EVERYFRAME that the script did not write.
  bool started = false;
  bool is_process = false;  ///< It runs a host's coroutine.
  Hold hold = Hold::None;
  bool direct = false;      ///< A direct command that was halted, and so left the console.
  bool yielding = false;    ///< The interpreter must leave it after this instruction.
  bool in_native = false;   ///< C++ is using its registers while other script runs.
  std::int32_t rewind = 0;  ///< Instructions to go back by when it next runs, to try again.
  std::int32_t branches = 0;
  std::int64_t wake = 0;
  double fraction = 0;            ///< Its exact time, less the nearest frame.
  double pace = 1;                ///< How many of its frames pass in one of the film's.
  std::int64_t stride = 1;        ///< It moves on so many of the film's frames at a time.
  std::int64_t suspended_at = 0;  ///< 0 if it is not suspended.

  std::vector<Value> registers;
  std::vector<Activation> calls;
  Activation start;  ///< What its first call inherits.

  Strand* parent = nullptr;          ///< Whose TOGETHER it is a branch of.
  Strand* last_branch = nullptr;     ///< Of those that it has started since it last had none.
  Strand* earlier_branch = nullptr;  ///< Of its parent.
  Strand* caller = nullptr;          ///< Whose native entered it.
  std::string_view name;
  lang::FamilyId family = lang::no_id;
  lang::Span origin;

  int native_count = 0;
  const Body* native = nullptr;  ///< Its command, if that is native.
  Closure* hook = nullptr;
  Picture* during = nullptr;
  std::uint64_t serial = 0;  ///< Hooks run in this order.
  Duty duty = Duty::Script;
  bool awaits_show = false;  ///< Its picture was left behind by a SCENE or a RESTORE.
  bool rests = false;        ///< As last found. Then only its picture keeps it from the collector.
};

}  // namespace appl::vm
