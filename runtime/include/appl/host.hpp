#pragma once

#include <appl/geometry.hpp>
#include <appl/result.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

namespace appl {

struct Script {
  std::string name;  ///< What messages call it, and what its USEs are relative to.
  std::string text;
  std::string identity{};  ///< Equal for all names of one file, so that it loads once.
  int first_line = 1;      ///< What messages call its first line.
};

struct TextRequest {
  std::string text;
  std::string font;
  double align = 0.5;  ///< Of its lines: 0 left, 0.5 centred, 1 right.
};

/// Shaped text at a font size of 1.
struct TextOutline {
  Path path;
  Box box;  ///< Its lines' extent, whatever their ink.
};

/// All that an engine needs from the world. This one grants nothing. Methods may throw Failure.
class Host {
public:
  virtual ~Host() = default;

  virtual void print(std::string_view /*line*/) {}
  virtual Script read_script(const std::string& name, const std::string& /*using_script*/) {
    throw Failure("this host lets no script read " + name);
  }
  /// For RESTORE and SAVE. The name is relative to the script's.
  virtual std::string read_data(const std::string& name, const std::string& /*script*/) {
    throw Failure("this host lets no script read " + name);
  }
  virtual void write_data(const std::string& name, const std::string& /*script*/,
                          std::string_view /*content*/) {
    throw Failure("this host lets no script write " + name);
  }
  virtual TextOutline shape_text(const TextRequest& /*request*/) {
    throw Failure("this host cannot shape text; a StandardHost can");
  }
  /// Asked now and then during code that cannot be put aside, such as an attribute's.
  virtual bool interrupted() { return false; }
};

}  // namespace appl
