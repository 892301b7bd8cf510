#pragma once

#include <appl/engine.hpp>

#include "web/engine/page_host.hpp"

namespace appl::web {

/// A second engine, which runs ahead of the one in view to learn a film's length and slides.
class Scout {
public:
  Scout(Stock& stock, const Options& options);

  /// Runs for about this long. False once it has come to the end, or the film seems endless.
  bool run(double seconds);
  /// In frames; 0 if it found no end.
  [[nodiscard]] std::int64_t length() const;
  [[nodiscard]] std::vector<std::int64_t> slide_ends() const { return engine_.slide_ends(); }
  /// The message of a failure that no input could avoid.
  std::string take_sure_failure();

private:
  [[nodiscard]] bool goes_on() const;

  const page::Pack& pack_;
  PageHost host_;
  Engine engine_;
  Engine::Status status_ = Engine::Status::OutOfFuel;
  double seconds_ = 0;
};

}  // namespace appl::web
