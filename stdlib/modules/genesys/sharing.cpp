// Telling whether parts of a movie are the very same. `=` would read all of both.
#include <fmt/format.h>

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

/// Short texts are the same if they say the same.
bool is_very_same(Value one, Value other) {
  const auto *a = one.to<vm::Text>(), *b = other.to<vm::Text>();
  if (a && b && a->bytes() < vm::Text::long_size) return a->text() == b->text();
  return one.same_as(other);
}

}  // namespace

void install_sharing(Library& library) {
  library
      .function("_ISSAME($one, $other)",
                [](const Call& call) { return Value::truth(is_very_same(call[0], call[1])); })
      .gives(Kind::Truth);
  library
      .function("_ARESAME(ONES, OTHERS)",
                [](const Call& call) {
                  return Value::truth(
                      std::ranges::equal(call.list(0).items, call.list(1).items, is_very_same));
                })
      .gives(Kind::Truth);
  // It is unique for as long as something holds the value.
  library
      .function("_KEYOF($value)",
                [](const Call& call) {
                  return text_value(call, fmt::format("{}", fmt::ptr(call[0].object())));
                })
      .gives(Kind::Text);
  library.command("_TIDYUP above mebibytes", [](const Call& call) {
    call.machine.heap.hasten(static_cast<std::size_t>(extent(call, 0)) << 20);
  });
}

}  // namespace appl::stdlib
