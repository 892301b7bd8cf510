#include "stdlib/modules/pixels/assembler.hpp"

#include <fmt/format.h>

#include <bit>

#include "runtime/values/error.hpp"

namespace appl::stdlib::shading {
namespace {

std::uint32_t results_of(Op op) { return op == Op::Sample ? 4 : op >= Op::FromOklch ? 3 : 1; }

/// Gives each number a register from when it is first written until it is last read.
class Registers {
public:
  Registers(Shader& shader, std::vector<std::uint32_t> reads)
      : shader_(shader), reads_(std::move(reads)), given_(reads_.size()) {
    shader.registers = shader.first_worked_out();
    given_[1] = 1;
  }

  Shader::Register read(Number number) {
    if (number.is_constant) return 2 + number.index;
    if (number.index >= 2 && --reads_[number.index] == 0) leaving_.push_back(given_[number.index]);
    return given_[number.index];
  }

  Shader::Register write(std::uint32_t number) {
    if (given_[number] != 0) return given_[number];
    if (free_.empty()) free_.push_back(shader_.registers++);
    given_[number] = free_.back();
    free_.pop_back();
    if (reads_[number] == 0) leaving_.push_back(given_[number]);
    return given_[number];
  }

  /// No step writes a register that it reads.
  void end_step() {
    free_.insert(free_.end(), leaving_.begin(), leaving_.end());
    leaving_.clear();
  }

private:
  Shader& shader_;
  std::vector<std::uint32_t> reads_;
  std::vector<Shader::Register> given_, free_, leaving_;
};

}  // namespace

Number Assembler::constant(double value) {
  const auto [known, added] =
      constants_.try_emplace(std::bit_cast<std::uint64_t>(value), shader.constants.size());
  if (added) shader.constants.push_back(value);
  return {known->second, true};
}

std::optional<Number> Assembler::simplified(Op op, std::span<const Number> operands) const {
  const auto is = [&](std::size_t at, double value) {
    return operands[at].is_constant && value_of(operands[at]) == value;
  };
  if ((op == Op::Multiply || op == Op::Divide) && is(1, 1)) return operands[0];
  if (op == Op::Multiply && is(0, 1)) return operands[1];
  if (op == Op::Subtract && is(1, 0)) return operands[0];
  if (op == Op::Choose && operands[1] == operands[2]) return operands[1];
  return std::nullopt;
}

std::array<Number, 4> Assembler::steps(Op op, std::initializer_list<Number> operands,
                                       std::uint32_t extra) {
  if (const std::optional<Number> same = simplified(op, operands)) return {*same};
  Step step{op, extra, {}, numbers_};
  std::ranges::copy(operands, step.in.begin());
  add(block(), step);
  numbers_ += results_of(op);
  return {Number{step.first_out}, {step.first_out + 1}, {step.first_out + 2}, {step.first_out + 3}};
}

void Assembler::add(Block block, const Step& step) {
  if (++steps_ > most_steps)
    vm::fail(fmt::format("this shader takes more than {} steps for a pixel", most_steps),
             "each loop needs a bound that is the same at every place, as in FOR k = 1 to 100, "
             "with a BREAK to leave early");
  blocks_[block].steps.push_back(step);
}

Number Assembler::lookup(Number position, std::vector<double> table) {
  auto known = std::ranges::find(shader.tables, table);
  if (known == shader.tables.end()) known = shader.tables.insert(known, std::move(table));
  return step(Op::Lookup, {position}, known - shader.tables.begin());
}

std::uint32_t Assembler::texture(const Shader::Texture& texture) {
  constexpr std::size_t most_textures = 64;
  auto known = std::ranges::find(shader.textures, texture);
  if (known == shader.textures.end()) known = shader.textures.insert(known, texture);
  if (shader.textures.size() > most_textures)
    vm::fail(fmt::format("a shader can sample at most {} pictures", most_textures));
  return known - shader.textures.begin();
}

void Assembler::join(std::span<const Block> earlier) {
  blocks_.emplace_back();
  for (const Block each : earlier) blocks_[each].if_true = blocks_[each].if_false = block();
}

std::pair<Assembler::Block, Assembler::Block> Assembler::branch(Number condition) {
  OpenBlock& last = blocks_.back();
  last.condition = condition;
  last.if_true = block() + 1;
  last.if_false = block() + 2;
  blocks_.resize(blocks_.size() + 2);
  return {block() - 1, block()};
}

Number Assembler::merged(std::span<const Block> ended, std::span<const Number> values) {
  if (std::ranges::count(values, values[0]) == std::ssize(values)) return values[0];
  for (std::size_t at = 0; at < ended.size(); ++at)
    add(ended[at], {Op::Keep, 0, {values[at]}, numbers_});
  return {numbers_++};
}

std::vector<std::uint32_t> Assembler::drop_unused_steps(const std::array<Number, 4>& colour) {
  std::vector<std::uint32_t> reads(numbers_);
  const auto note = [&](std::span<const Number> numbers) {
    for (const Number number : numbers) reads[number.is_constant ? 0 : number.index] += 1;
  };
  note(colour);
  for (auto block = blocks_.rbegin(); block != blocks_.rend(); ++block) {
    note({&block->condition, 1});
    std::vector<Step> used;
    for (auto step = block->steps.rbegin(); step != block->steps.rend(); ++step) {
      const auto results = std::span(reads).subspan(step->first_out, results_of(step->op));
      if (std::ranges::max(results) > 0) note(used.emplace_back(*step).in);
    }
    block->steps.assign(used.rbegin(), used.rend());
  }
  return reads;
}

/// A step costs about the same however much arithmetic it has.
void Assembler::fuse_products(std::vector<std::uint32_t>& reads) {
  for (OpenBlock& block : blocks_) {
    std::vector<Step> fused;
    for (Step step : block.steps) {
      for (const int side : {0, 1}) {
        const bool follows_product = step.op == Op::Add && !fused.empty() &&
                                     fused.back().op == Op::Multiply &&
                                     step.in[side] == Number{fused.back().first_out};
        if (!follows_product || reads[step.in[side].index] != 1) continue;
        step = {Op::MultiplyAdd,
                0,
                {fused.back().in[0], fused.back().in[1], step.in[1 - side]},
                step.first_out};
        fused.pop_back();
      }
      fused.push_back(step);
    }
    block.steps = std::move(fused);
  }
}

Shader Assembler::finish(const std::array<Number, 4>& colour) && {
  std::vector<std::uint32_t> reads = drop_unused_steps(colour);
  fuse_products(reads);
  Registers registers(shader, std::move(reads));
  // A block with nothing to do is passed over.
  std::vector<Block> goals(blocks_.size());
  const auto goal_of = [&](Block block) { return block < goals.size() ? goals[block] : block; };
  for (Block at = block() + 1; at-- > 0;) {
    const OpenBlock& open = blocks_[at];
    goals[at] = open.steps.empty() && open.if_true == open.if_false ? goal_of(open.if_true) : at;
  }
  for (const OpenBlock& open : blocks_) {
    for (const Step& step : open.steps) {
      Shader::Step& made = shader.steps.emplace_back(Shader::Step{step.op, step.extra});
      for (std::size_t at = 0; at < 4; ++at) made.in[at] = registers.read(step.in[at]);
      for (std::uint32_t at = 0; at < results_of(step.op); ++at)
        made.out[at] = registers.write(step.first_out + at);
      registers.end_step();
    }
    shader.blocks.push_back({static_cast<std::uint32_t>(shader.steps.size()),
                             registers.read(open.condition), goal_of(open.if_true),
                             goal_of(open.if_false)});
  }
  for (std::size_t at = 0; at < 4; ++at) shader.colour[at] = registers.read(colour[at]);
  return std::move(shader);
}

}  // namespace appl::stdlib::shading
