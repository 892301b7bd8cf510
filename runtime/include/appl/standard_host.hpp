#pragma once

#include <appl/files.hpp>
#include <appl/host.hpp>
#include <memory>

namespace appl {

/// A host that reads and writes files, and shapes text with the machine's fonts.
class StandardHost : public Host {
public:
  StandardHost();
  ~StandardHost() override;
  StandardHost(const StandardHost&) = delete;
  StandardHost& operator=(const StandardHost&) = delete;

  Script read_script(const std::string& name, const std::string& using_script) override;
  std::string read_data(const std::string& name, const std::string& script) override;
  void write_data(const std::string& name, const std::string& script,
                  std::string_view content) override;
  TextOutline shape_text(const TextRequest& request) override;

  /// Told of what is amiss but stops nothing, such as a missing font.
  virtual void warn(const std::string& /*message*/) {}

private:
  class Typesetter;
  std::unique_ptr<Typesetter> typesetter_;  ///< Made on first use, since fonts are slow to load.
};

}  // namespace appl
