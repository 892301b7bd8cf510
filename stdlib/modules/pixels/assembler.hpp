#pragma once

#include <appl/shader.hpp>
#include <map>

namespace appl::stdlib::shading {

using Op = Shader::Op;

/// A number in a shader that is being made: a constant, or one that differs from place to place.
struct Number {
  std::uint32_t index = 0;
  bool is_constant = false;
  bool operator==(const Number&) const = default;
};

/// Writes a shader, one step at a time. Each step gives new numbers, and registers are shared out
/// only at the end.
class Assembler {
public:
  using Block = std::uint32_t;
  static constexpr Number x{0}, y{1};
  /// For each place. At this a frame of 1080p takes about a minute.
  static constexpr std::size_t most_steps = 200'000;

  Number constant(double value);
  [[nodiscard]] double value_of(Number constant) const { return shader.constants[constant.index]; }
  Number step(Op op, std::initializer_list<Number> operands, std::uint32_t extra = 0) {
    return steps(op, operands, extra)[0];
  }
  /// For one that gives several.
  std::array<Number, 4> steps(Op op, std::initializer_list<Number> operands,
                              std::uint32_t extra = 0);
  Number lookup(Number position, std::vector<double> table);
  std::uint32_t texture(const Shader::Texture& texture);

  /// Steps go into the newest block.
  [[nodiscard]] Block block() const { return static_cast<Block>(blocks_.size() - 1); }
  /// Starts a block, which the places in those others go on to.
  void join(std::span<const Block> earlier);
  /// Ends the newest block. The places go on to two empty ones: for true, and for false.
  std::pair<Block, Block> branch(Number condition);
  /// A number that each of some ended blocks gives its own value.
  Number merged(std::span<const Block> ended, std::span<const Number> values);

  Shader finish(const std::array<Number, 4>& colour) &&;

  Shader shader;  ///< As far as it has got. Its steps and blocks come last.

private:
  struct Step {
    Op op;
    std::uint32_t extra;
    std::array<Number, 4> in;
    std::uint32_t first_out;
  };
  struct OpenBlock {
    std::vector<Step> steps{};
    Number condition{};
    Block if_true = UINT32_MAX, if_false = UINT32_MAX;
  };

  void add(Block block, const Step& step);
  [[nodiscard]] std::optional<Number> simplified(Op op, std::span<const Number> operands) const;
  /// Also says how often each number is read.
  std::vector<std::uint32_t> drop_unused_steps(const std::array<Number, 4>& colour);
  void fuse_products(std::vector<std::uint32_t>& reads);

  std::vector<OpenBlock> blocks_{1};
  std::map<std::uint64_t, std::uint32_t> constants_;  ///< By their bits.
  std::uint32_t numbers_ = 2;
  std::size_t steps_ = 0;
};

}  // namespace appl::stdlib::shading
