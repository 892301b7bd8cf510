// A grammar of valid programs. In a rule, <name> stands for one of that name's rules.
#include "tests/fuzz/programs.hpp"

#include <map>

namespace appl::test {
namespace {

struct Rules {
  std::size_t leaves;  ///< The first so many lead to no recursion.
  std::vector<std::string> all;
};

const std::map<std::string, Rules, std::less<>> grammar{
    {"name", {3, {"a", "b", "c"}}},
    {"list", {2, {"A", "B"}}},
    {"picture", {5, {"P.disc", "P.box", "P.star", "P.pair", "PT.end"}}},
    {"shape", {3, {"P.disc", "P.box", "P.star"}}},
    {"attribute", {6, {"X", "Y", "ANGLE", "SCALE", "OPACITY", "HEAT"}}},
    {"digit", {9, {"1", "0", "2", "3", "5", "0.5", "0.25", "1.5", "0.1"}}},
    {"count", {3, {"1", "2", "3"}}},
    {"index", {5, {"1", "2", "3", "(1 + ABS(ROUND(<name>)) MOD 3)", "<name>"}}},
    {"operator", {8, {"+", "-", "*", "/", "MOD", "^", "+", "-"}}},
    {"relation", {6, {"<", "<=", ">", ">=", "=", "<>"}}},
    {"colour",
     {4, {"'tomato'", "'#3af8'", "HSL(<digit>, 0.6, 0.5)", "LINEARGRADIENT(['red', 'blue'])"}}},
    {"ease", {3, {"LINEAR", "EASEOUT", "@(t) t*t"}}},
    {"number",
     {7,
      {"<digit>",
       "<name>",
       "<name>",
       "<list>[<index>]",
       "(<attribute> of <picture>)",
       "RANDOM()",
       "MOVIETIME",
       "(<number> <operator> <number>)",
       "(<name> <operator> <digit>)",
       "(<digit> <operator> <name>)",
       "(<name> <operator> <number>)",
       "(-<number>)",
       "SIN(<number>)",
       "FLOOR(<number>)",
       "MIN(<number>, <number>)",
       "(SUM of <numbers>)",
       "(SIZE of <list>)",
       "(LAST of <list>)",
       "(IF <truth> THEN <number> ELSE <number>)",
       "@f(<number>)",
       "(WIDTH of <shape>)",
       "#(<number> IN <list>)"}}},
    {"small", {1, {"<digit>", "SIN(<number>)"}}},
    {"numbers",
     {2,
      {"<list>", "[1, 2, 3]", "[<number>, <number>, <number>]", "(<list>*<number>)",
       "(<list> + <list>)", "[k*<number> FOREACH k in <list>]", "SORTED(<numbers>)",
       "(ALLTHOSE k in <list> SUCHTHAT k <relation> <number>)", "(REVERSE of <numbers>)"}}},
    {"truth",
     {3,
      {"<name> <relation> <digit>", "<name> <relation> <name>", "TRUE",
       "<number> <relation> <number>", "NOT (<truth>)", "(<truth> AND <truth>)",
       "(<truth> OR <truth>)", "<number> IN <list>", "<picture> ISVISIBLE"}}},
    {"sum",
     {9,
      {"<name> = <number>", "PRINT <number>, <truth>", "ALTER <name> by <number>",
       "SCALEUP <name> by <number>", "SWAP <name> and <name>", "<list>[<index>] = <number>",
       "<list>[<index>] = <digit>", "<list> = <numbers>", "PRINT \"{<number>:.3f} {<numbers>}\"",
       "IF <truth> THEN\n<sums>ELSE\n<sums>END",
       "FOR <name> = <digit> to <count> DO\n<sums>IF <truth> THEN SKIP\n<sums>END",
       "FOR k = 3 to 1 STEP -1 DO\n<name> = <name> + k\nIF <truth> THEN BREAK\n<sums>END",
       "FOREACH <name> in [<number>, <number>] DO\n<sums>END", "WHILE <truth> DO\n<sums>BREAK\nEND",
       "TRY\n<sums>ELSE\nPRINT LASTERROR\nEND", "@g = @DO\n<name> = <number>\nEND\nDO @g",
       "ORDER <list>", "A -> B"}}},
    {"sums", {1, {"<sum>\n", "<sum>\n<sums>"}}},
    {"change",
     {6,
      {"ANIMATE <attribute> of <picture> to <small> over <count> using <ease>",
       "ANIMATE <attribute> of <picture> by <small> over <count>",
       "MOVE <picture> to <small>,<small> over <count>", "ROTATE <picture> by <small> over <count>",
       "ANIMATE FILL of <shape> to <colour> over <count>", "PAUSE for <count>",
       "TOGETHER\n<change>\n<change>\nEND", "DO\n<sums><change>\nEND",
       "DO\njob = SCHEDULE MOVE <picture> by <digit>,0 over 1\nPAUSE for 2\nEND"}}},
    {"command",
     {1,
      {"<sum>", "<sum>", "<sum>", "<change>", "<change>", "<attribute> of <picture> = <small>",
       "ALTER <attribute> of <picture> by <small>", "<name> = WORK(<number>, <number>)",
       "LET <attribute> of <shape> be SIN(<number>)", "STROKE of <shape> = <colour>",
       "HIDE <picture>", "SHOW <picture>", "<shape> -> P.copy", "PUT <shape> into P.pair",
       "NEWTEXT P.text as \"{<number>}\" at <small>,<small>", "DRAW <shape> over <count>",
       "EVERYFRAME DO <attribute> of <shape> = SIN(MOVIETIME)", "MORPH P.box into P.star over 2",
       "FOR <name> = 1 to <count> DO\n<change>\n<name> = WORK(<name>, <number>)\nEND"}}},
};

constexpr std::string_view opening = R"(NEWATTRIBUTE HEAT as 0
a = 1; b = 2; c = 3; A = [4, 5, 6]; B = [0.5, -1, 2]
@f = @(x) x*b + 1
NEWCIRCLE P.disc at -0.5,0; NEWRECTANGLE P.box at 0.5,0; NEWSTAR P.star at 0,0.5
NEWPT PT.end at 0,-0.5; CONNECT P.disc to PT.end
NEWGROUP P.pair as [P.box, P.star]
DEFINE WORK(a, b)
c = 0; A = [a, b, 1]; B = [1, 2, 3]
<sums><sums>RETURN <number>
END
)";

void expand(std::string_view rule, int depth, Choices& choices, std::string& program) {
  constexpr int deepest = 7;
  while (!rule.empty()) {
    const std::size_t close = rule.find('>');
    const auto named = rule[0] == '<' ? grammar.find(rule.substr(1, close - 1)) : grammar.end();
    if (named == grammar.end()) {
      program += rule[0];
      rule.remove_prefix(1);
      continue;
    }
    const auto& [leaves, all] = named->second;
    expand(all[choices.below(depth < deepest ? all.size() : leaves)], depth + 1, choices, program);
    rule.remove_prefix(close + 1);
  }
}

}  // namespace

std::string generate_program(Choices& choices) {
  std::string program;
  expand(opening, 1, choices, program);
  while (!choices.are_used_up())
    expand("TRY\n<command>\nELSE\nPRINT LASTERROR\nEND\n", 0, choices, program);
  return program + "PRINT a, b, c, A, B\n";
}

}  // namespace appl::test
