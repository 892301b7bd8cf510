#pragma once

#include <appl/frame.hpp>

namespace appl {

/// A script's function from a place to a colour, compiled so that any thread can run it for many
/// places at once. All that it reads from the script is built in, so it is made anew for each
/// frame. It has no loops and no calls: those have been spelled out.
struct Shader {
  /// Truths are 0 and 1. Most take `a` and `b`, and give one number.
  enum class Op : std::uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Min,
    Max,
    Atan2,
    Less,
    LessEqual,
    Equal,
    Abs,
    Sqrt,
    Exp,
    Log,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Floor,
    Ceil,
    Round,
    MultiplyAdd,  ///< a*b + c, rounded twice, as a script's is.
    Clamp,        ///< From 0 to 1. What is not a number becomes 0.
    Choose,       ///< b if a is true, else c.
    Keep,         ///< Copies a, but only at the places that have come to this block.
    Lookup,       ///< In the table `extra`, at a position from 1.
    ValueNoise,   ///< Of three numbers.
    Perlin,       ///< Of as many numbers as `extra` says.
    Hash,         ///< Of three.
    // These give three numbers.
    FromOklch,
    FromOklab,
    ToOklab,
    FromHsl,
    Sample,  ///< The four channels of the texture `extra`, at the place a, b.
  };

  /// The first two are the place. Then come the constants, and then what is worked out.
  using Register = std::uint32_t;

  struct Step {
    Op op;
    std::uint32_t extra = 0;
    std::array<Register, 4> in{};
    std::array<Register, 4> out{};
    bool operator==(const Step&) const = default;
  };

  /// Steps that a place takes all or none of. It then goes on to a later block, or past the last.
  struct Block {
    std::uint32_t end = 0;  ///< Of its steps, which start where those of the block before end.
    Register condition = 0;
    std::uint32_t if_true = 0;
    std::uint32_t if_false = 0;
    bool operator==(const Block&) const = default;
  };

  /// Pixels to sample. With no image they are those of what the shader filters, made ready as the
  /// last three say.
  struct Texture {
    std::shared_ptr<const Bitmap> image{};
    Transform onto{};  ///< From places to the image's pixels.
    bool sharp = false;
    double floor = 0;  ///< Only what is brighter is kept.
    double blur = 0;
    double block = 0;  ///< The side of squares, each of which has its mean colour.
    bool operator==(const Texture&) const = default;
  };

  std::vector<double> constants{};
  std::vector<std::vector<double>> tables{};
  std::vector<Texture> textures{};
  std::vector<Step> steps{};
  std::vector<Block> blocks{};
  Register registers = 2;
  std::array<Register, 4> colour{};  ///< Red, green, blue and alpha, not premultiplied.
  std::uint64_t seed = 0;            ///< Of its noise.

  // As a filter.
  static constexpr int longest_chain = 32;
  double margin = 0;                       ///< How far beyond its picture it may draw.
  std::shared_ptr<const Shader> before{};  ///< Another that the picture goes through first.

  bool operator==(const Shader&) const = default;

  [[nodiscard]] Register first_worked_out() const {
    return 2 + static_cast<Register>(constants.size());
  }
};

}  // namespace appl
