// A compiled shader gives the colours that the machine gets from the same function.
#include <fmt/format.h>

#include <appl/render.hpp>
#include <random>

#include "tests/catch.hpp"
#include "tests/unit/support.hpp"

namespace appl::test {
namespace {

/// Writes functions that never fail, and whose numbers stay small enough to be compared.
class ShaderWriter {
public:
  explicit ShaderWriter(unsigned seed) : random_(seed) {}

  std::string script() {
    std::string text =
        "USE pixels\nknob = 0.37\nTABLE = [0.1, -0.7, 0.4]\nINKS = ['red', 'teal', '#2468']\n";
    for (const char* name : {"INNER", "OUTER", "SHADE"}) {
      const bool is_last = name == std::string_view("SHADE");
      text += fmt::format("DEFINE {}(x, y)\na = x\nb = y\nZ = [y, x]\n{}RETURN {}\nEND\n", name,
                          statements(2, is_last, false), is_last ? colour(2) : number(2));
      calls_.push_back(fmt::format("{}(N, N)", name));
    }
    return text;
  }

private:
  std::string one_of(const std::vector<std::string>& forms) {
    return forms[random_() % forms.size()];
  }

  /// Each lone N, T or C becomes a number, a truth or a colour.
  std::string filled(const std::string& form, int depth) {
    const auto is_letter = [&](std::size_t at) {
      return at < form.size() && std::isalpha(form[at]) != 0;
    };
    std::string text;
    for (std::size_t at = 0; at < form.size(); ++at) {
      const char mark = is_letter(at - 1) || is_letter(at + 1) ? ' ' : form[at];
      text += mark == 'N'   ? number(depth)
              : mark == 'T' ? truth(depth)
              : mark == 'C' ? colour(depth)
                            : form.substr(at, 1);
    }
    return text;
  }

  std::string number(int depth) {
    if (depth <= 0)
      return one_of({"x", "y", "a", "b", "x", "y", "knob", "Z[1]", "Z[2]", "0.6", "2", "(-1.3)"});
    if (!calls_.empty() && random_() % 8 == 0) return filled(one_of(calls_), depth - 1);
    return filled(one_of({"(N + N)",
                          "(N - N)",
                          "(N*N)",
                          "(N*N + N)",
                          "(N/(1 + ABS(N)))",
                          "(N MOD 0.73)",
                          "(N MOD -1.1)",
                          "(-N)",
                          "(SIN(N)^3)",
                          "(ABS(N)^0.7)",
                          "(2^COS(N))",
                          "SQRT(ABS(N))",
                          "EXP(SIN(N))",
                          "LOG(0.1 + ABS(N))",
                          "SIN(1e5*FLOOR(8*x + 0.013) + N)",
                          "TAN(SIN(N))",
                          "ASIN(0.9*SIN(N))",
                          "ACOS(0.9*COS(N))",
                          "ATAN2(N + 0.013, N)",
                          "HYPOT(N, N)",
                          "FLOOR(N + 0.013)",
                          "CEIL(N + 0.013)",
                          "ROUND(4*x)",
                          "MIN(N, N, N)",
                          "MAX([N, N])",
                          "CLAMP(N, -0.5, N)",
                          "LERP(N, N, N)",
                          "SMOOTH(SIN(N))",
                          "NOISE(N, N)",
                          "PERLIN(N)",
                          "PERLIN(N, N)",
                          "PERLIN(N, N, N)",
                          "PERLIN(N, N, N, N)",
                          "HASH(x, y, knob)",
                          "TABLE[FLOOR(N + 0.013) MOD 3 + 1]",
                          "[N, N][FLOOR(7*x) MOD 2 + 1]",
                          "(SUM of (Z*N - [N, 1]))",
                          "['p': N, 'q': N]['q']",
                          "(IF T THEN N ELSE N)",
                          "(LAST of [v*N FOREACH v in Z])",
                          "SUM of (IF T THEN Z ELSE [N, 1])"}),
                  depth - 1);
  }

  std::string truth(int depth) {
    if (depth <= 0) return one_of({"x < y", "x >= 0.125", "FLOOR(2*x) = FLOOR(2*y)", "knob > 1"});
    return filled(one_of({"N < N + 0.013", "N > 0.313", "N <= N + 0.013", "(T AND T)", "(T OR T)",
                          "(NOT T)"}),
                  depth - 1);
  }

  std::string colour(int depth) {
    if (depth <= 0) return one_of({"'tomato'", "INKS[FLOOR(5*x) MOD 3 + 1]", "RGB(a, b, 0.5)"});
    return filled(one_of({"RGB(SIN(N), COS(N), N MOD 1)", "RGB(COS(N), 0.5, SIN(N), COS(N))",
                          "HSL(N, ABS(SIN(N)), ABS(COS(N)))", "OKLCH(0.7, 0.1*SIN(N), N)",
                          "LERP('navy', 'gold', ABS(SIN(N)))", "LERP(C, '#8888', 0.3 + 0.2*SIN(N))",
                          "(IF T THEN C ELSE C)", "RGB((CHANNELS of (C))[2], 0.5, COS(N))"}),
                  depth - 1);
  }

  std::string statements(int depth, bool gives_colour, bool is_in_loop) {
    std::string text;
    for (unsigned count = 1 + random_() % 3; count > 0; --count) {
      std::vector<std::string> forms{"a = SIN(N)", "b = COS(N)", "Z = [SIN(N), a]", "Z[2] = COS(N)",
                                     gives_colour ? "IF T THEN RETURN C" : "IF T THEN RETURN N"};
      if (is_in_loop) forms.insert(forms.end(), 2, "IF T THEN BREAK");
      const std::string counter = fmt::format("k{}", depth);
      const auto block = [&](bool loops) { return statements(depth - 1, gives_colour, loops); };
      switch (depth > 0 ? random_() % 8 : 7) {
        case 0:
          text += fmt::format("IF {} THEN\n{}ELSE\n{}END\n", truth(1), block(is_in_loop),
                              block(is_in_loop));
          break;
        case 1:
          text += fmt::format("FOR {0} = 1 to 3 DO\na = a/{0}\n{1}END\n", counter, block(true));
          break;
        case 2:
          text +=
              fmt::format("{0} = 0\nWHILE {0} < 3 AND {1} DO\n{0} = {0} + 1\n{2}END\nb = b + {0}\n",
                          counter, truth(1), block(true));
          break;
        case 3:
          text +=
              fmt::format("FOREACH {0} in [a, knob] DO\nb = b*{0}\n{1}END\n", counter, block(true));
          break;
        default: text += filled(one_of(forms), 2) + "\n";
      }
    }
    return text;
  }

  std::mt19937 random_;
  std::vector<std::string> calls_;
};

/// The pixels' centres are at whole sixteenths, so both are given just the same places.
constexpr const char* trial = R"(
NEWRECTANGLE P.sheet WITH WIDTH 6, HEIGHT 4, FILL SHADER(SHADE)
FOR row = 0 to 7 DO
  FOR column = 0 to 19 DO PRINT JOINED(255*CHANNELS of SHADE((column - 9.5)/4, (3.5 - row)/4), ' ')
END
)";

TEST_CASE("a compiled shader gives the colours that the machine does") {
  for (unsigned seed = 1; seed <= 300; ++seed) {
    const std::string script = ShaderWriter(seed).script();
    INFO(script);
    const Outcome outcome = perform(script + trial);
    INFO(outcome.messages);
    REQUIRE(outcome.succeeded);
    Image image{{20, 8}};
    draw(*outcome.frames.at(0), image, {.transparent = true});
    REQUIRE(outcome.lines.size() == image.pixels.size());
    for (std::size_t at = 0; at < image.pixels.size(); ++at) {
      std::array<double, 4> wanted{};
      std::istringstream(outcome.lines[at]) >> wanted[0] >> wanted[1] >> wanted[2] >> wanted[3];
      double worst = std::abs(wanted[3] - (image.pixels[at] >> 24));
      for (int part = 0; part < 3; ++part)
        worst = std::max(worst, std::abs(wanted[part] * wanted[3] / 255 -
                                         (image.pixels[at] >> (16 - 8 * part) & 255)));
      if (worst > 1.5)
        FAIL(fmt::format("seed {}, pixel {}: {:08x} in place of {}", seed, at, image.pixels[at],
                         outcome.lines[at]));
    }
  }
}

}  // namespace
}  // namespace appl::test
