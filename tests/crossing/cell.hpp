#pragma once

#include <fmt/format.h>

#include "tests/crossing/kinds.hpp"
#include "tests/crossing/looks.hpp"
#include "tests/unit/support.hpp"

namespace appl::test {

/// At the slow rate a second is few frames. At the quick one, what lives hardly moves in a few.
constexpr int slow_rate = 6;
constexpr int quick_rate = 480;

/// One kind under one operation. It runs films of the kind, and notes what breaks the law.
class Cell {
public:
  struct Film {
    std::vector<std::shared_ptr<const Frame>> frames;
    std::vector<std::string> lines;
    std::string messages;

    [[nodiscard]] Image operator[](std::size_t index) const { return look_of(*frames.at(index)); }
    /// Those of a printed line.
    [[nodiscard]] std::vector<double> numbers(std::size_t line) const;
  };

  explicit Cell(const Kind& own_kind) : kind(own_kind) {}

  /// Makes the kind, lets it run for a third of a second, and then says the statements. Only the
  /// last frame before those is kept, and all after. It is a fault if there is any message.
  Film film(int rate, const std::string& statements, const std::vector<InputEvent>& input = {});
  /// The same, but a message is expected.
  Film attempt(int rate, const std::string& statements, const std::vector<InputEvent>& input = {});
  /// Of a whole script, in which files that were saved earlier can be read.
  Film perform_script(int rate, const std::string& script, const Options& options);

  void expect(bool holds, const std::string& law);
  void expect_same(const Image& got, const Image& wanted, const std::string& law);
  /// But for edges that have moved by a pixel, and so many other pixels.
  void expect_alike(const Image& got, const Image& wanted, const std::string& law, int leeway = 2);
  void expect_refusal(const std::string& statements, const std::string& cause);

  const Kind& kind;
  std::vector<std::string> faults;
  int first_kept = 0;  ///< Of the frames that would be.

private:
  void compare(int count, int allowed, const Image& got, const Image& wanted,
               const std::string& law);

  std::string saved_;
};

/// Each is a column of the table.
struct Operation {
  const char* name;
  void (*check)(Cell& cell);
};

const std::vector<Operation>& operations();

}  // namespace appl::test
