#pragma once

#include <appl/callback.hpp>
#include <appl/host.hpp>
#include <appl/input.hpp>

namespace appl {

constexpr int max_canvas_side = 16384;  ///< Twice 8K; a square of it is a gibibyte of pixels.
constexpr double min_frame_rate = 0.01;
constexpr double max_frame_rate = 1000;

/// Passing one is an Error that no script can catch. It ends the strand, and the engine goes on.
struct Limits {
  /// Calls and loop passes, in one call of the engine by the host. About a second's worth.
  std::int64_t fuel = 100'000'000;
  std::size_t memory = std::size_t{2} << 30;
  /// Twenty times the largest crowd that we aim to animate.
  std::size_t strands = 2'000'000;
  /// Calls in progress on one strand. They live on the heap, so this only catches runaway
  /// recursion.
  std::size_t depth = 100'000;
  /// Script that C++ enters inside other such script, as in a chain of LETs or of callbacks. Each
  /// takes up to 4 KiB of the thread's own stack.
  int nesting = 1200;
};

struct Options {
  /// These win over the script's CANVAS, FRAMERATE, SEED and PARAMETER.
  std::optional<CanvasSize> size{};
  std::optional<double> rate{};
  std::optional<std::uint64_t> seed{};
  std::map<std::string, std::string> parameters{};

  std::vector<InputEvent> input{};
  /// With `prepare`: more may come by `feed`, so waiting for it is no error.
  bool live_input = false;

  Limits limits{};
  /// With `prepare`: the seconds of the processor's time that the script may take over one frame,
  /// before it is taken to be looping without a pause.
  std::optional<double> patience{};
  bool profile = false;  ///< Keeps `costs`, and runs scripts several times slower.

  // To find faults in APPL itself. Neither should change what a script does.
  bool collect_always = false;  ///< Collects garbage at every chance.
  bool unoptimised = false;     ///< Compiles to the plainest bytecode, and takes no shortcuts.
};

/// The time spent in one definition, function value, LET, or file's direct commands.
struct Cost {
  std::string name;
  std::string place;       ///< "FILE:LINE:COLUMN".
  double own_seconds = 0;  ///< With the built-in words that it uses.
  double seconds = 0;      ///< With all that it calls.
};

struct SceneStart {
  std::string name;
  std::int64_t frame = 1;
};

/// A PARAMETER, as a control would show it.
struct ParameterSetting {
  enum class Kind : std::uint8_t { Text, Number, Truth };

  std::string name;
  Kind kind = Kind::Text;
  std::string value{};  ///< With the unit after it, it is what Options::parameters takes.
  std::string unit{};   ///< That of its default, such as "s", or none.
  std::optional<std::pair<double, double>> range{};
  std::optional<Colour> colour{};  ///< If it is one, or names one.
};

/// One world of names, pictures and strands. docs/embedding.md is the guide.
///
/// Engines share nothing, so each may have a thread of its own. One engine is used by one thread at
/// a time, except for `interrupt`. All but `advance` and `step` may be called from a callback.
class Engine {
public:
  /// PRINT goes to standard output, and scripts are granted nothing else.
  explicit Engine(Options options = {});
  /// The host must outlive the engine.
  explicit Engine(Host& host, Options options = {});
  ~Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  // Scripts

  /// Checks a script, and runs it until it ends or first pauses. Later scripts see its words and
  /// names.
  Result<> load(std::string text, std::string name = "<script>");
  /// The host reads this file, so it needs no grant.
  Result<> load_file(const std::string& path);

  /// Makes the next frame. After an error, the next call goes on without the strand that failed.
  Result<> advance();
  /// Whether the script has reached its end. Its strands and EVERYFRAMEs go on all the same.
  [[nodiscard]] bool has_ended() const;
  /// The screen as it is now. After `prepare` it is null if it cannot be made; else it never is.
  std::shared_ptr<const Frame> frame();

  /// Stamps the event with its tick, and returns it as a record should keep it.
  InputEvent feed(InputEvent event);
  /// From any thread: stops what the engine is running, or else what it runs next.
  void interrupt();
  void set_limits(const Limits& limits);
  [[nodiscard]] const Limits& limits() const;

  // Reaching in. In a text, $1, $2 and so on are the arguments.

  template <typename T = Value>
  [[nodiscard]] Result<T> get(const std::string& name) {
    return detail::result_as<T>(read(name));
  }
  Result<> set(const std::string& name, const Value& value);

  /// Calls a function and gives its value, or starts a command as `run` does and gives its Job. The
  /// arguments are in the header's order, and a Point stands for a pair.
  template <typename T = Value, typename... Arguments>
  Result<T> call(const std::string& word, const Arguments&... arguments) {
    return detail::result_as<T>(call_with(word, {Value(arguments)...}));
  }
  /// Runs statements as a new strand, at once and until they end or first pause.
  template <typename... Arguments>
  Result<Job> run(const std::string& statements, const Arguments&... arguments) {
    return run_with(statements, {Value(arguments)...});
  }
  template <typename T = Value, typename... Arguments>
  [[nodiscard]] Result<T> evaluate(const std::string& expression, const Arguments&... arguments) {
    return detail::result_as<T>(evaluate_with(expression, {Value(arguments)...}));
  }

  Result<Value> call_with(const std::string& word, const std::vector<Value>& arguments);
  Result<Job> run_with(const std::string& statements, const std::vector<Value>& arguments);
  Result<Value> evaluate_with(const std::string& expression, const std::vector<Value>& arguments);

  // The host's words. Each has the header that a script would give it, and a lambda with an
  // argument for each parameter. What the lambda throws becomes an error in the script.

  template <typename Lambda>
  Result<> command(const std::string& header, Lambda lambda) {
    return define(Role::Command, header, detail::callback(std::function(std::move(lambda))));
  }
  template <typename Lambda>
  Result<> function(const std::string& header, Lambda lambda) {
    return define(Role::Function, header, detail::callback(std::function(std::move(lambda))));
  }
  template <typename Get>
  Result<> attribute(const std::string& header, Get getter) {
    return define(Role::Attribute, header, detail::callback(std::function(std::move(getter))));
  }
  /// The setter takes the picture and the value.
  template <typename Get, typename Set>
  Result<> attribute(const std::string& header, Get getter, Set setter) {
    const Result<> readable = attribute(header, std::move(getter));
    return readable ? command("REPLACE " + header + " by $value", std::move(setter)) : readable;
  }
  template <typename Lambda>
  Result<> state(const std::string& header, Lambda lambda) {
    return define(Role::State, header, detail::callback(std::function(std::move(lambda))));
  }
  /// A command that takes time. The lambda's first argument is a Process&.
  template <typename Lambda>
  Result<> process(const std::string& header, Lambda lambda) {
    return define(Role::Process, header,
                  detail::process_callback(std::function(std::move(lambda))));
  }

  enum class Role : std::uint8_t { Command, Function, Attribute, State, Process };
  Result<> define(Role role, const std::string& header, Callback callback);

  // The film

  [[nodiscard]] std::int64_t frames_made() const;
  [[nodiscard]] double frame_rate() const;
  /// How long a window shows each frame: 1/rate, unless SETCLOCKRATE says otherwise.
  [[nodiscard]] double seconds_per_frame() const;
  /// Whether the script has read a device in some frame.
  [[nodiscard]] bool uses_input() const;
  /// Whether it has played any.
  [[nodiscard]] bool has_sound() const;
  /// Whether the script has asked KEY about this one.
  [[nodiscard]] bool reads_key(const std::string& name) const;
  /// The SCENEs that have begun, in order.
  [[nodiscard]] const std::vector<SceneStart>& scenes() const;
  /// The frames that NEXTSLIDE has marked, in order.
  [[nodiscard]] const std::vector<std::int64_t>& slide_ends() const;
  /// The PARAMETERs that the script has come to, in order.
  [[nodiscard]] const std::vector<ParameterSetting>& settings() const;
  /// The names that PARAMETER declares.
  [[nodiscard]] std::vector<std::string> parameters() const;
  /// The warnings since the last call, and after `prepare` the errors too, ready to print.
  std::string take_messages();
  /// Whether there is an error among those.
  [[nodiscard]] bool has_error_message() const;
  /// Under Options::profile, where the time has gone, with the greatest `own_seconds` first.
  [[nodiscard]] std::vector<Cost> costs() const;

  // In place of `load` and `advance`: one film, in slices, as the appl program runs it. The film
  // ends with its script, or at its first error.

  enum class Status : std::uint8_t { FrameReady, NeedsInput, OutOfFuel, Done, Error };

  /// Checks and compiles the script, and runs none of it. False if it has mistakes.
  bool prepare(Script script);
  /// Runs until the next frame, for at most about `fuel` calls and loop passes.
  Status step(std::int64_t fuel);
  /// Ends the script with an error that names the strand which keeps the film going.
  void give_up(std::string why, std::string help);

private:
  friend class Console;
  friend class Process;
  Result<Value> read(const std::string& name);

  std::unique_ptr<detail::EngineState> state_;
};

}  // namespace appl
