#include <appl/standard_host.hpp>

namespace appl {

Script StandardHost::read_script(const std::string& name, const std::string& using_script) {
  return read_script_file(beside(using_script, name));
}

std::string StandardHost::read_data(const std::string& name, const std::string& script) {
  return read_file(beside(script, name));
}

void StandardHost::write_data(const std::string& name, const std::string& script,
                              std::string_view content) {
  write_file(beside(script, name), content);
}

}  // namespace appl
