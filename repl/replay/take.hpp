#pragma once

#include <appl/console.hpp>
#include <functional>
#include <map>
#include <set>
#include <variant>

#include "signals.hpp"
#include "stopwatch.hpp"

namespace appl::cli {

/// All that has reached an engine from outside, and when. An engine is deterministic, so another
/// that is given the same does the same. That is how we go back in time: for the scrubber, for
/// UNDO, and to check a transcript.
struct Journal {
  struct Feed {
    InputEvent event;
    bool now = false;
  };
  enum class Stop : std::uint8_t { Halt, Interrupt, Endless };
  /// A call from a page's own program. It owns all that it uses, since a replay makes it again.
  struct Deed {
    std::function<void(Engine&)> work;
  };
  struct Act {
    std::int64_t step;
    std::variant<Script, Feed, Stop, Deed> what;
  };
  struct Read {
    Script content;
    std::optional<std::string> failure{};
  };
  /// A moment in it.
  struct Mark {
    std::int64_t steps = 0;
    std::int64_t polls = 0;  ///< Of Host::interrupted.
    std::size_t acts = 0;
    std::size_t reads = 0;
  };

  Options options{};
  std::optional<Script> script{};  ///< None in a conversation.
  std::vector<Act> acts{};
  std::vector<Read> reads{};
  std::vector<std::int64_t> interrupts{};  ///< The polls that were answered yes.
  /// The steps that were interrupted in a built-in word, and how many such words each had begun.
  std::map<std::int64_t, std::int64_t> broken_words{};
  Mark end{};

  [[nodiscard]] Journal until(Mark mark) const;
  /// The options' input, and then the live events, as a record keeps them.
  [[nodiscard]] std::vector<InputEvent> input() const;
};

/// An engine with its journal. A live take writes the journal. A replay follows it, without
/// printing or touching a file.
class Take : private Host {
public:
  enum class Role : std::uint8_t { Live, Replay };
  /// Small, so that a loop of slow commands can still be halted at once.
  static constexpr std::int64_t fuel_per_step = 100;

  Take(std::shared_ptr<Journal> own_journal, Host& world, Role role);

  Engine::Status step();
  [[nodiscard]] Engine::Status status() const { return status_; }
  /// Whether it can do nothing more, or in a conversation nothing until the next command.
  [[nodiscard]] bool is_over() const;
  [[nodiscard]] bool has_caught_up() const;
  /// Once it has caught up: whether all went as the journal says. Under another build it may not.
  [[nodiscard]] bool kept_to_journal() const;
  void go_live();
  [[nodiscard]] Host& world() const { return world_; }

  std::optional<Console::Entry> enter(const Script& text);
  InputEvent feed(InputEvent event, bool now);
  void stop(Journal::Stop how);
  void carry_out(const Journal::Deed& deed);

private:
  void print(std::string_view line) override;
  Script read_script(const std::string& name, const std::string& using_script) override;
  std::string read_data(const std::string& name, const std::string& script) override;
  void write_data(const std::string& name, const std::string& script,
                  std::string_view content) override;
  void remove_data(const std::string& name, const std::string& script) override;
  std::vector<std::string> list_folder(const std::string& name, const std::string& script) override;
  void write_later(const std::string& name, const std::string& script, Pieces content) override;
  void render_later(const std::string& name, const std::string& script, FilmOrder order) override;
  ErrandState errand(const std::string& name, const std::string& script, double seconds) override;
  void cancel_errand(const std::string& name, const std::string& script) override {
    if (role_ == Role::Live) world_.cancel_errand(name, script);
  }
  TextOutline shape_text(const TextRequest& request) override { return world_.shape_text(request); }
  std::shared_ptr<const Bitmap> decode_image(const std::string& file_content) override {
    return world_.decode_image(file_content);
  }
  std::shared_ptr<const Bitmap> raw_image(const std::shared_ptr<const Bitmap>& image,
                                          bool is_opaque) override {
    return world_.raw_image(image, is_opaque);
  }
  std::shared_ptr<const Sound> decode_sound(const std::string& file_content) override {
    return world_.decode_sound(file_content);
  }
  std::shared_ptr<Clip> open_clip(const std::string& file) override {
    data_used.insert(file);
    return world_.open_clip(file);
  }
  void stamp(Bitmap& plate, std::span<const Node> nodes, const Transform& to_pixels) override {
    world_.stamp(plate, nodes, to_pixels);
  }
  void repaint(Bitmap& plate, const Shader& shader, const Transform& to_places) override {
    world_.repaint(plate, shader, to_places);
  }
  Artwork import_svg(const SvgRequest& request) override { return world_.import_svg(request); }
  std::shared_ptr<const Formula> typeset_formula(const FormulaRequest& request) override {
    return world_.typeset_formula(request);
  }
  void expect_formula(const std::string& text, bool is_sure) override {
    world_.expect_formula(text, is_sure);
  }
  bool interrupted() override;
  bool interrupted_in_word(std::int64_t count) override;

  Script read(const std::function<Script()>& from_world);
  void note(decltype(Journal::Act::what) what);
  void follow_journal();

  Host& world_;
  Role role_;
  Journal::Mark at_;
  Engine::Status status_ = Engine::Status::Done;
  bool strayed_ = false;
  int signals_heeded_ = signals_received();
  std::optional<Stopwatch> since_signal_;  ///< In this step.

public:
  const std::shared_ptr<Journal> journal;
  std::vector<std::string> scripts_used;  ///< The files that USE has asked for.
  std::set<std::string> data_used;        ///< Those that any other word has.
  Engine engine;
  Console console{engine};
};

}  // namespace appl::cli
