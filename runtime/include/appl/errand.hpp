#pragma once

#include <appl/geometry.hpp>
#include <memory>
#include <string>
#include <vector>

/// An errand is a file that a host makes while the script goes on. It is known by the file's name.
namespace appl {

/// A file's content, in parts that are shared rather than copied.
using Pieces = std::vector<std::shared_ptr<const std::string>>;

inline std::string joined(const Pieces& pieces) {
  std::string whole;
  for (const auto& piece : pieces) whole += *piece;
  return whole;
}

/// A film for another engine to make.
struct FilmOrder {
  std::string script;
  Pieces data;  ///< What the script is given for any file that it reads.
  CanvasSize size;
  double frames = 1;  ///< By which its progress is judged.
};

struct ErrandState {
  enum class Stage : std::uint8_t { Running, Done, Failed };

  Stage stage = Stage::Done;
  double share = 1;
  std::string message{};  ///< Why it failed, or else what the format left out.
};

}  // namespace appl
