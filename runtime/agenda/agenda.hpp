#pragma once

#include <appl/engine.hpp>
#include <map>
#include <set>

#include "runtime/agenda/strand.hpp"
#include "runtime/values/error.hpp"

namespace appl::vm {

struct Survey;

/// The strands, in their order, and the clock of movie time.
class Agenda {
public:
  explicit Agenda(Machine& machine);
  void mark();
  /// After marking: drops the behaviours whose pictures are garbage.
  void forget_unmarked();

  // agenda.cpp: the scan.

  /// Has the console run a file's direct commands.
  void start(Code& file);
  /// Runs until a frame is ready, or the machine's fuel is spent. Throws ScriptError.
  Engine::Status advance();
  /// Runs each EVERYFRAME once, for a film that has no frames.
  void finish_still();

  [[nodiscard]] std::int64_t movie_time() const { return now_ - epoch_; }
  [[nodiscard]] std::int64_t frames_made() const {
    return now_ - (phase_ == Phase::FrameMade ? 0 : 1);
  }
  [[nodiscard]] bool uses_input() const { return uses_input_; }
  [[nodiscard]] Strand& console() const { return *strands_[0]; }
  [[nodiscard]] Strand& current() const { return *current_; }
  /// The clock is stopped while the console executes.
  [[nodiscard]] bool clock_stopped() const {
    return is_direct(*current_) && current_->state != Strand::State::Polling;
  }
  /// The strand most to blame if the film goes on.
  [[nodiscard]] const Strand& busiest() const;
  /// Those that run a command, or any for no_id; never the console.
  [[nodiscard]] std::vector<Strand*> strands_of(lang::FamilyId family, bool with_hooks) const;
  [[nodiscard]] bool has_strands() const;
  /// Tells the agenda that what a WAITUNTIL tests may change by itself.
  void note_time_read() { time_read_ = true; }

  // control.cpp: what the running strand asks for.

  Strand& add(bool branch);
  void delay(Strand& strand, double frames) const;
  void pause(double frames);
  /// The whole frames that a change of this length takes, whose fraction the strand spends now.
  double spend_fraction(double frames);
  /// Pauses for some of the steps that that has counted.
  void take_steps(double count);
  /// Gives the running strand, and those that it starts, a clock of their own.
  void retime(double pace, double stride);
  /// Lets every other strand that is due in this frame run first.
  void give_way();
  void join();
  void poll();
  void wake();
  /// False if it must wait for live input, and so try again.
  bool hold();
  /// Has the running instruction tried again once there is more input.
  void await_input();
  void park();
  void go(bool reset, std::optional<double> frames);
  void halt_after(double frames);

  // hooks.cpp: EVERYFRAMEs. One that is during a picture is a behaviour of that picture.
  Strand& add_hook(Closure& action, Picture* during);
  /// Lists one that has been filled in, as by a copy.
  void adopt_hook(Strand& hook);
  /// Gives a picture one of the library's behaviours, unless it has that one.
  void give_behaviour(Picture& picture, Strand::Duty duty, Closure& action);
  /// Whether its picture is gone, or has been left behind.
  [[nodiscard]] bool is_resting(const Strand& hook) const;
  /// Runs at once the behaviours that redraw the picture and its members.
  void redraw(Picture& picture);
  [[nodiscard]] const std::vector<Strand*>& hooks() const { return hooks_; }

  // suspending.cpp
  void suspend(Strand& strand);
  void resume(Strand& strand);
  void deactivate(Strand& strand);
  /// For a strand that goes on at a TRY's ELSE: ends its branches, and any WAITUNTIL.
  void stop_waiting(Strand& strand);

  // hosting.cpp: for a host that has the loop, and calls in between frames.
  /// The clock then runs on when the script has ended.
  bool runs_on = false;
  /// What is done from now on belongs to the frame after the last.
  void open_frame();
  /// A strand that stands on the screen's context, and counts against no limit.
  Strand& add_for_host(std::string_view name);
  /// Runs a strand until it ends or must wait. If that throws, the strand has ended.
  void run_at_once(Strand& strand);
  /// After `advance` has thrown: ends the strand that failed, with all of its TOGETHER.
  void abandon_failed(bool blame_current);
  /// Ends the strands that are due and have not begun, which a runaway script may have left.
  void abandon_unstarted();

  // halting.cpp: stopping the clock in the middle of things, and going on.
  /// HALT, by the running strand.
  void halt();
  /// Halts once the frame that has just been made is over.
  void halt_after_frame() { alarms_.insert(now_ + 1); }
  /// Halts in the middle of a frame, holding the strand that was running.
  void interrupt();
  /// Halts, after `advance` has thrown, and holds the strand that failed. False if none is held.
  bool halt_at_error();
  /// A direct command has run to its end.
  void end_command();
  /// If the console is in a plain GO or CONTINUE, the last frame that it will make.
  [[nodiscard]] std::optional<std::int64_t> clock_runs_until() const;
  [[nodiscard]] bool has_halted_command() const;
  bool halts_on_error = false;  ///< HALTONERROR

  static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

private:
  enum class Phase : std::uint8_t { Strands, Hooks, FrameMade };
  using State = Strand::State;

  [[nodiscard]] bool is_direct(const Strand& strand) const {
    return &strand == strands_[0] || strand.direct;
  }

  [[nodiscard]] bool is_ready(const Strand& strand) const;
  static bool is_busy(const Strand& strand);
  std::optional<Engine::Status> scan_strands();
  std::optional<Engine::Status> run_hooks();
  Survey unfold();
  std::optional<Engine::Status> run(Strand& strand);
  void pass_to_parent(Strand& strand, const ScriptError& error);
  void check_not_stuck();
  void begin_frame();
  void drop_ended();

  Strand& pausing_strand(std::string_view word);
  void yield(State state);
  void end(Strand& strand);
  void leave_direct_call(Strand& strand);
  void suspend_alone(Strand& strand);
  void resume_alone(Strand& strand);
  void for_branches(Strand& strand, void (Agenda::*action)(Strand&));
  void wake_idle_clock();
  void abandon(Strand& strand);
  void begin_process(Strand& process);
  void free_console();
  void wake_console();
  Strand* set_command_aside();
  void hold_and_halt(Strand* strand, Strand::Hold why);
  void release_held(bool commands_too);
  void drop_held_commands();
  const Code* restart_redefined(Strand& strand, const Code* only);

  Machine& machine_;
  std::vector<Strand*> strands_;  ///< The console is the first.
  std::vector<Strand*> hooks_;
  Strand* current_;
  std::size_t cursor_ = 0;
  std::size_t hook_cursor_ = 0;
  std::size_t late_cursor_ = 0;  ///< A second pass over the hooks runs the late ones.
  std::uint64_t hooks_made_ = 0;
  std::vector<Strand*> held_;
  Strand* failed_ = nullptr;
  /// Errors from branches. Others may be caught before the strand that caught one runs again.
  std::map<const Strand*, ScriptError> caught_;
  std::set<std::int64_t> alarms_;  ///< The frames before which the clock is to halt.
  std::int64_t command_began_ = 1;
  bool continuing_ =
      false;  ///< The console is in a CONTINUE that ends when the halted commands do.
  Phase phase_ = Phase::Strands;
  std::int64_t now_ = 1;    ///< The film's frame, which GO does not reset.
  std::int64_t epoch_ = 0;  ///< The frames before the last GO.
  std::size_t ended_ = 0;   ///< Ended strands that are still listed.

  bool rescan_ = false;    ///< Something has happened that a strand earlier in the order may await.
  bool polled_ = false;    ///< Some strand is in a WAITUNTIL.
  bool eventful_ = false;  ///< Something other than a false WAITUNTIL ran in this frame.
  bool time_read_ = false;
  bool uses_input_ = false;
  bool halted_ = false;   ///< The scan must start again from the console, at once.
  bool starved_ = false;  ///< The running strand waits for live input.
};

}  // namespace appl::vm
