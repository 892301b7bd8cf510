#pragma once

#include <appl/standard_host.hpp>
#include <functional>
#include <mutex>
#include <string>

#include "errands.hpp"
#include "signals.hpp"

/// The program's dealings with whoever started it: output, messages and signals.
namespace appl::cli {

/// Held by whoever writes to the terminal, or changes its modes.
std::mutex& terminal_mutex();
/// `clear` is called, with that mutex held, before anything is written.
void before_output(std::function<void()> clear);
/// Has messages shown in colour.
void use_colour();
/// Writes to standard output.
void answer(std::string_view text);

bool messages_reach_terminal();
/// Writes whole lines to standard error.
void say(std::string_view message);
void notice(const std::string& message);
void warning(const std::string& message);
/// Shows a line that the next one, or any message, replaces. "" removes it.
void show_status(const std::string& line);

/// Throws Failure if writing the film to `output` would replace a file that it is made from.
void check_not_replaced(const std::string& file, const std::string& output);

/// PRINT goes to standard output.
class TerminalHost : public StandardHost {
public:
  using StandardHost::StandardHost;
  void print(std::string_view line) override;
  Script read_script(const std::string& name, const std::string& using_script) override;
  std::string read_data(const std::string& name, const std::string& script) override;
  std::shared_ptr<Clip> open_clip(const std::string& file) override;
  void write_data(const std::string& name, const std::string& script,
                  std::string_view content) override;
  void remove_data(const std::string& name, const std::string& script) override;
  std::vector<std::string> list_folder(const std::string& name, const std::string& script) override;
  void write_later(const std::string& name, const std::string& script, Pieces content) override {
    errands_.write(writable(name, script), std::move(content));
  }
  void render_later(const std::string& name, const std::string& script, FilmOrder order) override {
    const std::string path = writable(name, script);
    // Each may be a link to somewhere else.
    for (const std::string& file : numbered_files(path)) static_cast<void>(writable(file, ""));
    errands_.render(path, std::move(order));
  }
  ErrandState errand(const std::string& name, const std::string& script, double seconds) override {
    return errands_.state_of(beside(script, name), seconds);
  }
  void cancel_errand(const std::string& name, const std::string& script) override {
    errands_.cancel(beside(script, name));
  }
  void warn(const std::string& message) override { warning(message); }
  bool interrupted() override { return stop_signal() != 0; }
  bool interrupted_in_word(std::int64_t /*count*/) override { return stop_signal() != 0; }

  /// Where the film is going. If that is standard output, PRINT goes to standard error.
  std::string output;

private:
  Errands errands_;
};

}  // namespace appl::cli
