#pragma once

#include <appl/host.hpp>
#include <memory>

namespace appl {

/// A whole file. Throws Failure, naming it and the cause.
std::string read_file(const std::string& path);
std::string read_standard_input();
Script read_script_file(const std::string& path);

/// A host that reads scripts from files and shapes text with the machine's fonts.
class StandardHost : public Host {
public:
  StandardHost();
  ~StandardHost() override;
  StandardHost(const StandardHost&) = delete;
  StandardHost& operator=(const StandardHost&) = delete;

  Script read_script(const std::string& name, const std::string& using_script) override;
  TextOutline shape_text(const TextRequest& request) override;

  /// Told of what is amiss but stops nothing, such as a missing font.
  virtual void warn(const std::string& /*message*/) {}

private:
  class Typesetter;
  std::unique_ptr<Typesetter> typesetter_;  ///< Made on first use, since fonts are slow to load.
};

}  // namespace appl
