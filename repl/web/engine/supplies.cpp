#include "web/engine/supplies.hpp"

#include <utility>

extern "C" {
/// Gives an Outcome, and the length of what `appl_take` will then give.
[[clang::import_module("appl"), clang::import_name("ask")]] int appl_ask(int what, const char* key,
                                                                         std::size_t key_length,
                                                                         std::size_t* length);
[[clang::import_module("appl"), clang::import_name("take")]] void appl_take(char* room);
}

namespace appl::web {
namespace {

enum class Outcome : std::uint8_t { Given, Refused, Delayed };

bool met_delay = false;

}  // namespace

void delay() {
  met_delay = true;
  throw Failure("it has not come yet");
}

std::string ask_for(Supply what, std::string_view key) {
  std::size_t length = 0;
  const auto outcome =
      static_cast<Outcome>(appl_ask(static_cast<int>(what), key.data(), key.size(), &length));
  if (outcome == Outcome::Delayed) delay();
  std::string answer(length, 0);
  appl_take(answer.data());
  if (outcome == Outcome::Refused) throw Failure(answer);
  return answer;
}

bool has_met_delay() { return std::exchange(met_delay, false); }

}  // namespace appl::web
