#include <appl/files.hpp>
#include <appl/tools.hpp>
#include <filesystem>

#include "tests/catch.hpp"
#include "tests/fuzz/programs.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/unit/support.hpp"

namespace appl::test {
namespace {

TEST_CASE("fmt makes indents and spaces regular") {
  const auto [given, wanted] = GENERATE(table<std::string, std::string>({
      {"\n\nx=F( 1,2 )  ;y = A[i-1]+2*x \n\n\n\nMOVE P.a to -1,0",
       "x = F(1, 2); y = A[i - 1] + 2*x\n\nMOVE P.a to -1,0\n"},
      {"IF a<b THEN\nx=1\n// why\n\t\tELSE\n     DO\ny=2\n  // last\nEND\n END",
       "IF a < b THEN\n  x = 1\n// why\nELSE\n  DO\n    y = 2\n    // last\n  END\nEND\n"},
      {"DO\nNEWCIRCLE P.a\nWITH RADIUS 1\nA = [1,\n     2\n]\nEND",
       "DO\n  NEWCIRCLE P.a\n    WITH RADIUS 1\n  A = [1,\n       2\n  ]\nEND\n"},
      {"GO2 with [@DO\nx=1\nEND]", "GO2 with [@DO\n  x = 1\nEND]\n"},
      {"DEFINE F\n  .1  x=1\n  .21 y=2\nEND", "DEFINE F\n.1  x = 1\n.21 y = 2\nEND\n"},
      {"#!/bin/appl\n PRINT 'a  \n\n\n  b',\"{x+1}  //\"//c  ",
       "#!/bin/appl\nPRINT 'a  \n\n\n  b',\"{x+1}  //\" //c\n"},
      {"PRINT a -b, F (x), 3×−1", "PRINT a -b, F (x), 3×−1\n"},
      {"\xEF\xBB\xBFx=1\r\ny\u00A0=\t2", "x = 1\r\ny = 2\r\n"},
      {"M=[[1,0],\n   [0,1]]\na    = 1   // x\nbcd  = 2   // y",
       "M = [[1, 0],\n     [0, 1]]\na = 1      // x\nbcd = 2    // y\n"},
      {"", ""},
  }));
  CHECK(format_script({"", given}) == wanted);
}

TEST_CASE("fmt refuses what it cannot read, at its place") {
  CHECK_THROWS_WITH(format_script({"a.appl", "x = 1\nDO\n"}),
                    ContainsSubstring("a.appl:2:1: error"));
}

TEST_CASE("fmt keeps the phrases of every script, and then has nothing more to change") {
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(APPL_ROOT "/tests/scripts")) {
    if (entry.path().extension() != ".appl") continue;
    INFO(entry.path().string());
    CHECK_NOTHROW(fuzz_targets().at("source")(read_file(entry.path())));
  }
}

TEST_CASE("a formatted program does what it did") {
  const std::string bytes = random_bytes(GENERATE(range(0U, 20U)), 400);
  Choices choices(bytes);
  const std::string program = generate_program(choices);
  const std::string tidy = format_script({"", program});
  CHECK(tidy != program);
  CHECK(perform(tidy).lines == perform(program).lines);
}

}  // namespace
}  // namespace appl::test
