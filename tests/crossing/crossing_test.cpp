// Every kind of picture meets every operation. CROSSING=TEXT runs only the cells whose names, such
// as "cloth x save", hold that text.
#include <appl/tools.hpp>
#include <atomic>
#include <regex>
#include <thread>

#include "tests/catch.hpp"
#include "tests/crossing/cell.hpp"

namespace appl::test {
namespace {

std::vector<std::string> faults_of(const Kind& kind, const Operation& operation) {
  Cell cell(kind);
  try {
    operation.check(cell);
  } catch (const std::exception& failure) {
    cell.faults.emplace_back(failure.what());
  }
  return cell.faults;
}

TEST_CASE("every kind keeps the law of every operation") {
  struct Row {
    std::string name;
    const Kind* kind;
    const Operation* operation;
    std::vector<std::string> faults{};
  };
  const char* wanted = std::getenv("CROSSING");
  std::vector<Row> rows;
  for (const Kind& kind : kinds()) {
    for (const Operation& operation : operations()) {
      const std::string name = fmt::format("{} x {}", kind.name, operation.name);
      if (!wanted || name.find(wanted) != std::string::npos)
        rows.push_back({name, &kind, &operation});
    }
  }
  REQUIRE(!rows.empty());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t at = next++; at < rows.size(); at = next++)
      rows[at].faults = faults_of(*rows[at].kind, *rows[at].operation);
  };
  {
    const std::jthread helper(work);
    work();
  }
  for (const Row& row : rows) {
    INFO(row.name);
    CHECK_THAT(row.faults, Catch::Matchers::Equals(std::vector<std::string>()));
  }
}

TEST_CASE("every constructor of a picture is enrolled") {
  std::string enrolled;
  for (const Kind& kind : kinds()) enrolled += kind.head + kind.block;
  const std::string reference = library_reference();
  const std::regex constructor(R"(`(NEW[A-Z]+) [A-Z]+\.)");
  int count = 0;
  for (std::sregex_iterator match(reference.begin(), reference.end(), constructor), end;
       match != end; ++match, ++count)
    CHECK_THAT(enrolled, ContainsSubstring((*match)[1].str() + " "));
  CHECK(count > 0);
}

}  // namespace
}  // namespace appl::test
