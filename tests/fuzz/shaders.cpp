#include "tests/fuzz/shaders.hpp"

#include "tests/fuzz/checks.hpp"
#include "tests/fuzz/choices.hpp"

namespace appl::test {
namespace {

/// In a rule, %n stands for a number, %l a list, %c a colour, %t a truth and %s a statement. The
/// first rule of each has none of those.
const std::map<char, std::vector<std::string>> shader_rules{
    {'n',
     {"x",
      "y",
      "a",
      "k",
      "0",
      "2",
      "0.5",
      "-1",
      "1e308",
      "1e-320",
      "3e9",
      "knob",
      "SECONDS",
      "(%n + %n)",
      "(%n - %n)",
      "(%n*%n)",
      "(%n/%n)",
      "(%n^%n)",
      "(%n MOD %n)",
      "(IF %t THEN %n ELSE %n)",
      "SIN(%n)",
      "SQRT(%n)",
      "LOG(%n)",
      "FLOOR(%n)",
      "MIN(%n, %n)",
      "CLAMP(%n, %n, %n)",
      "LERP(%n, %n, %n)",
      "SMOOTHSTEP(%n, %n, %n)",
      "HASH(%n, %n)",
      "PERLIN(%n, %n)",
      "OCTAVES(%n, %n)",
      "NOISE(%n)",
      "(%l)[%n]",
      "(SUM of %l)",
      "(SIZE of %l)",
      "HELPER(%n)",
      "DEEP(%n)"}},
    {'l',
     {"L", "[]", "TABLE", "[%n, %n]", "[%n, %n, %n]", "[%l, %l]", "(%l + %l)", "(%l*%n)",
      "JOIN(%l, %l)", "SLICE(%l, %n, %n)", "(CHANNELS of %c)", "[%n FOREACH k in %l]",
      "(IF %t THEN %l ELSE %l)"}},
    {'c',
     {"RGB(a, x, y)", "'red'", "RGB(%n, %n, %n, %n)", "HSL(%n, %n, %n)", "OKLCH(%n, %n, %n)",
      "LERP(%c, %c, %n)", "UNFILTERED(%n, %n)", "UNFILTERED(%n, %n, %n, %n)",
      "PIXEL(P.plate, %n, %n)", "RAMP([%c, %c], %n)", "(IF %t THEN %c ELSE %c)"}},
    {'t',
     {"x < y", "TRUE", "%n < %n", "%n = %n", "%l = %l", "(%t AND %t)", "(%t OR %t)", "(NOT %t)"}},
    {'s',
     {"a = y", "a = %n", "L = %l", "L[%n] = %n", "%s\n%s", "IF %t THEN\n%s\nELSE\n%s\nEND",
      "IF %t THEN RETURN %c", "FOR k = 1 to 4 DO\n%s\nIF %t THEN BREAK\nEND",
      "FOR k = %n to %n DO\nIF %t THEN SKIP\n%s\nEND",
      "k = 0\nWHILE k < 5 AND %t DO\n%s\nk = k + 1\nEND", "FOREACH k in %l DO\n%s\nEND"}}};

std::string expanded(std::string_view rule, Choices& choices, int depth) {
  constexpr int deepest = 7;
  std::string text;
  for (std::size_t at = 0; at < rule.size(); ++at) {
    if (rule[at] != '%') {
      text += rule[at];
      continue;
    }
    const std::vector<std::string>& rules = shader_rules.at(rule[++at]);
    text += expanded(depth < deepest ? choices.one_of(rules) : rules[0], choices, depth + 1);
  }
  return text;
}

}  // namespace

void shader(const std::string& bytes) {
  constexpr std::string_view opening = R"(USE pixels
knob = 3; TABLE = [1, 2, 3]
NEWPLATE P.plate across 4 by 4
NEWRECTANGLE P.sheet WITH WIDTH 2, HEIGHT 2
DEFINE HELPER(n); RETURN IF n > 0 THEN n*n ELSE knob; END
DEFINE DEEP(n); RETURN IF n < 1 THEN n ELSE DEEP(n - 1); END
)";
  static std::optional<Engine> engine;
  static int uses = 0;
  if (uses++ % 200 == 0) {
    engine.emplace(sandbox(""), Options{.limits = tight});
    require(static_cast<bool>(engine->load(std::string(opening))),
            "the shader's cast did not load");
  }
  Choices choices(bytes);
  const std::string function =
      expanded("DEFINE F(x, y)\na = x; k = 1; L = [x, y]\n%s\n%s\nRETURN %c\nEND", choices, 0);
  show(function);
  if (!engine->load(function)) return;
  engine->run("FILTER of P.sheet = SHADER(@F)");
  look_at(*engine);
  engine->run("FILTER of P.sheet = NONE; REPAINT P.plate with @F");
}

}  // namespace appl::test
