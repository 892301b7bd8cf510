#pragma once

#include <appl/result.hpp>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace appl::output {

std::optional<std::string> find_program(const std::string& name);

/// It ran, and did not succeed.
struct ChildFailure : Failure {
  using Failure::Failure;
};

/// A program that we feed, or that feeds us. It is started from an argument list, never by a shell,
/// and is killed if it has not finished when this is destroyed. Methods throw Failure.
class ChildProcess {
public:
  enum class Flow : std::uint8_t { Takes, Gives };

  /// It works in `folder`, or else where we do.
  ChildProcess(std::vector<std::string> arguments, std::function<bool()> cancelled,
               const std::string& folder = {}, Flow flow = Flow::Takes);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  void feed(std::span<const std::uint8_t> bytes);
  /// Waits for some of what it gives, and says how many bytes that is: 0 at the end.
  std::size_t take(std::span<std::uint8_t> room);
  void end_input();
  /// Ends its input, and waits for it to succeed.
  void finish();
  /// The first 64 KiB of its output and its complaints.
  [[nodiscard]] const std::string& said() const { return complaints_; }

private:
  /// Waits a moment for it to speak, or for these events of `poll` on our channel. False once it
  /// has closed its output.
  bool listen(short events);

  std::string name_;
  std::function<bool()> cancelled_;
  int process_ = -1;
  int input_ = -1;
  int far_end_ = -1;
  int output_ = -1;
  std::string complaints_;
};

}  // namespace appl::output
