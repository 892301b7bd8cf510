
#include "lang/bytecode/disassemble.hpp"
#include "lang/compile/compile_file.hpp"
#include "lang/source/encoding.hpp"
#include "lang/source/limits.hpp"
#include "lang/source/spelling.hpp"
#include "lang/syntax/layout.hpp"
#include "tests/catch.hpp"
#include "tests/unit/support.hpp"

namespace appl::lang {
namespace {

using test::perform;

std::string phrases_of(const std::string& text) {
  return to_string(read_phrases({"test.appl", text}));
}

std::string code_of(const std::string& definition) {
  Vocabulary vocabulary;
  const Compilation compiled = compile_files({{"test.appl", definition}},
                                             vocabulary.add_unit("test", false), vocabulary, {});
  REQUIRE(compiled.mistakes.empty());
  return disassemble(compiled.bodies.begin()->second);
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST_CASE("a statement runs on over the lines that continue it") {
  CHECK(phrases_of("MOVE P.a\n  to 1,\n  2; HALT") == "MOVE P.a to 1 , 2\nHALT\n");
  CHECK(phrases_of("x = (1\n+ 2)\ny = 2 × 3") == "x = (1 + 2)\ny = 2 * 3\n");
}

TEST_CASE("a block is an item of the phrase that opens it") {
  CHECK(phrases_of("IF a THEN\n b = 1\nELSE\n b = 2\nEND") ==
        "IF a THEN {\nb = 1\nELSE\nb = 2\n}\n");
  CHECK(phrases_of("DEFINE A\n.1 WHILE b DO\n C\nEND") == "DEFINE A {\n.1 WHILE b DO C\n}\n");
}

TEST_CASE("text is decoded as editors save it") {
  CHECK(decode_text("\xEF\xBB\xBFx\r\ny\rz") == "x\ny\nz");
  CHECK(decode_text(std::string("\xFF\xFE\xF6\0\x3D\xD8\0\xDE", 8)) == "ö😀");
  CHECK_THAT(perform("PRINT 'gr\xF6n'").messages,
             ContainsSubstring("test.appl:1:10: error: this file is not UTF-8"));
}

TEST_CASE("a slip is matched to the nearest word, if any is near") {
  CHECK(nearest_word("RADUIS", {"RANDOM", "RADIUS"}) == "RADIUS");
  CHECK(nearest_word("BANANA", {"RANDOM", "RADIUS"}).empty());
}

TEST_CASE("a message has the place, a caret, the calls, the strand and the time") {
  CHECK(perform("DEFINE HALF(größe)\n\tRETURN größe/0\nEND\nDEFINE WORK\n  PAUSE for 2\n  PRINT "
                "HALF(1)\nEND\nSCHEDULE WORK\nGO")
            .messages ==
        "test.appl:2:9: error: division by zero\n"
        "  2 |   RETURN größe/0\n"
        "    |          ^^^^^^^\n"
        "  in HALF, called at test.appl:6:9\n"
        "  in WORK, started at test.appl:8:10\n"
        "  on the strand WORK, at movie time 3\n");
}

TEST_CASE("the comment lines right above a definition are its help") {
  Vocabulary vocabulary;
  const Compilation compiled = compile_files(
      {{"test.appl", "// Not this.\n\n// Halves\n// a number.\nDEFINE HALF(x)\n RETURN x/2\nEND"}},
      vocabulary.add_unit("test", false), vocabulary, {});
  CHECK(vocabulary.definition(compiled.bodies.begin()->first).help == "Halves\na number.");
}

TEST_CASE("locals live in registers, and small constants in instructions") {
  CHECK(code_of("DEFINE F(n)\n IF n < 2 THEN RETURN n\n RETURN n*n - 1\nEND") ==
        "0 LessK r0 2 ?0\n1 Jump ->3\n2 Return r0 ?0\n3 Multiply r2 r0 r0\n4 SubtractK r1 r2 1\n5 "
        "Return r1 ?0\n6 Return r0 ?1\n");
}

TEST_CASE("only a local that may be unassigned is checked") {
  CHECK_THAT(code_of("DEFINE F(n)\n IF n > 0 THEN m = 1 ELSE m = 2\n RETURN m\nEND"),
             !ContainsSubstring("CheckBound"));
  CHECK_THAT(code_of("DEFINE F(n)\n IF n > 0 THEN m = 1\n RETURN m\nEND"),
             ContainsSubstring("Unbind r1") && ContainsSubstring("CheckBound r1"));
}

TEST_CASE("the limits of the text hold on both sides") {
  const auto nested = [](int depth) {
    return "PRINT " + repeated("(", depth) + "1" + repeated(")", depth);
  };
  CHECK(perform(nested(max_nesting)).succeeded);
  CHECK_THAT(perform(nested(max_nesting + 1)).messages, ContainsSubstring("nested"));
  const auto blocks = [](int depth) {
    return repeated("DO\n", depth) + "PRINT 1\n" + repeated("END\n", depth);
  };
  CHECK(perform(blocks(max_nesting)).succeeded);
  CHECK_THAT(perform(blocks(max_nesting + 1)).messages, ContainsSubstring("nested"));
  CHECK(perform("PRINT 0" + repeated(" + 1", max_chain)).lines.at(0) == std::to_string(max_chain));
  CHECK_THAT(perform("PRINT 0" + repeated(" + 1", max_chain + 1)).messages,
             ContainsSubstring("chain"));
  CHECK_THAT(perform("PRINT " + repeated("- ", 100'000) + "1").messages,
             ContainsSubstring("nested"));
  CHECK(perform("PRINT SUM of [" + repeated("1, ", 100'000) + "]").lines.at(0) == "100000");
}

}  // namespace
}  // namespace appl::lang
