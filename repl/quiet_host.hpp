#pragma once

#include <appl/standard_host.hpp>
#include <functional>
#include <map>

namespace appl::cli {

/// Prints and writes nothing, but reads back what it would have written.
class QuietHost : public StandardHost {
public:
  explicit QuietHost(std::function<bool()> is_interrupted)
      : StandardHost(Grants::everything()), is_interrupted_(std::move(is_interrupted)) {}
  void print(std::string_view /*line*/) override {}
  std::string read_data(const std::string& name, const std::string& script) override {
    const auto found = written_.find(beside(script, name));
    return found == written_.end() ? StandardHost::read_data(name, script) : found->second;
  }
  void write_data(const std::string& name, const std::string& script,
                  std::string_view content) override {
    written_[beside(script, name)] = content;
  }
  bool interrupted() override { return is_interrupted_(); }

private:
  std::function<bool()> is_interrupted_;
  std::map<std::string, std::string> written_;
};

}  // namespace appl::cli
