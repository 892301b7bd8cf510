#include <appl.h>

#include <array>
#include <memory>
#include <utility>

#include "tests/catch.hpp"

namespace {

using Owned = std::unique_ptr<appl_value, decltype(&appl_value_free)>;
using Arguments = const appl_value* const*;

Owned own(appl_value* value) { return {value, appl_value_free}; }

struct InC {
  InC() {
    appl_on_print(
        engine,
        [](const char* line, void* user) {
          *static_cast<std::string*>(user) += std::string(line) + "\n";
        },
        &printed);
  }
  ~InC() { appl_free(engine); }

  Owned evaluate(const char* expression, const appl_value* argument = nullptr) const {
    appl_value* result = nullptr;
    REQUIRE(appl_evaluate(engine, expression, &argument, 1, &result) == APPL_OK);
    return own(result);
  }

  std::string printed;
  appl_engine* engine = appl_new();
};

TEST_CASE_METHOD(InC, "C: values go in and come out") {
  const Owned two = own(appl_number(2));
  const Owned word = own(appl_text("é"));
  const std::array<const appl_value*, 3> items{two.get(), word.get(), nullptr};
  const std::array<const char*, 3> keys{"n", nullptr, nullptr};
  CHECK(appl_set(engine, "ROW", own(appl_list(items.data(), keys.data(), 3)).get()) == APPL_OK);
  CHECK(appl_load(engine, "PRINT ROW; NEWCIRCLE P.a WITH FILL 'red'", nullptr) == APPL_OK);
  CHECK(printed == "[n: 2, é, NONE]\n");

  const Owned row = evaluate("ROW");
  CHECK(appl_size(row.get()) == 3);
  CHECK(std::string(appl_key(row.get(), 0)) + appl_to_text(own(appl_item(row.get(), 1)).get()) ==
        "né");
  CHECK(appl_item(row.get(), 3) == nullptr);
  CHECK(appl_to_text(row.get()) == nullptr);

  const Owned circle = own(appl_item(evaluate("SCREEN").get(), 0));
  CHECK(appl_set_attribute(engine, circle.get(), "RADIUS", two.get()) == APPL_OK);
  CHECK(appl_to_truth(evaluate("WIDTH of $1 = 4", circle.get()).get()) == 1);
  std::array<float, 4> rgba{};
  CHECK(appl_to_colour(evaluate("FILL of P.a").get(), rgba.data()) == 1);
  CHECK(rgba == std::array<float, 4>{1, 0, 0, 1});
}

TEST_CASE_METHOD(InC, "C: every failure is a status") {
  CHECK(appl_load(engine, "x = 1\ny = z", "a.appl") == APPL_CHECK_ERROR);
  CHECK(std::string(appl_last_error(engine)->file) == "a.appl");
  CHECK(appl_last_error(engine)->line == 2);
  CHECK(appl_load(engine, nullptr, nullptr) == APPL_RUN_ERROR);
  CHECK(appl_advance(nullptr) == APPL_RUN_ERROR);
  CHECK(appl_get_attribute(engine, nullptr, "X", nullptr) == APPL_RUN_ERROR);
  CHECK(appl_pause(engine, 1) == APPL_RUN_ERROR);
  CHECK(appl_set_limit(engine, APPL_LIMIT_FUEL, 1000) == APPL_OK);
  CHECK(appl_run(engine, "WHILE TRUE DO x = 1", nullptr, 0, nullptr) == APPL_LIMIT);
  appl_interrupt(engine);
  CHECK(appl_advance(engine) == APPL_INTERRUPTED);
  CHECK(appl_advance(engine) == APPL_OK);
}

TEST_CASE_METHOD(InC, "C: callbacks give values, fail, and pause until they are stopped") {
  const auto half = [](appl_engine* self, Arguments arguments, size_t, appl_value** result, void*) {
    if (appl_kind_of(arguments[0]) != APPL_NUMBER) return appl_fail(self, "not a number");
    *result = appl_number(appl_to_number(arguments[0]) / 2);
    return APPL_OK;
  };
  const auto tick = [](appl_engine* self, Arguments, size_t, appl_value**, void* user) {
    while (appl_perform(self, "PRINT MOVIETIME", nullptr, 0) == APPL_OK &&
           appl_pause(self, 2) == APPL_OK) {
    }
    *static_cast<std::string*>(user) += "stopped";
    return APPL_OK;
  };
  REQUIRE(appl_define(engine, APPL_FUNCTION, "HALF(x)", half, nullptr) == APPL_OK);
  REQUIRE(appl_define(engine, APPL_PROCESS, "TICK", tick, &printed) == APPL_OK);
  CHECK(appl_to_number(evaluate("HALF(5)").get()) == 2.5);
  CHECK(appl_evaluate(engine, "HALF('a')", nullptr, 0, nullptr) == APPL_RUN_ERROR);
  CHECK(std::string(appl_last_error(engine)->message) == "HALF: not a number");
  CHECK(appl_call(engine, "TICK", nullptr, 0, nullptr) == APPL_OK);
  for (int frame = 0; frame < 4; ++frame) appl_advance(engine);
  appl_free(std::exchange(engine, nullptr));
  CHECK(printed == "1\n3\nstopped");
}

TEST_CASE_METHOD(InC, "C: a frame outlives its engine, and can be walked and drawn") {
  appl_load(engine, "NEWRECTANGLE P.a WITH WIDTH 4, HEIGHT 2, FILL 'red'", nullptr);
  appl_frame* frame = appl_frame_of(engine);
  appl_free(std::exchange(engine, nullptr));
  std::vector<double> seen;
  const auto note = [](const appl_shape* shape, void* user) {
    *static_cast<std::vector<double>*>(user) = {static_cast<double>(shape->counts[0]),
                                                shape->points[0], shape->points[1], shape->fill[0]};
  };
  CHECK(appl_walk(frame, note, &seen) == APPL_OK);
  CHECK(seen == std::vector<double>{5, 2, 1, 1});
  std::uint32_t pixel = 0;
  CHECK(appl_draw(frame, &pixel, 1, 1, 0, 0) == (APPL_RENDERER ? APPL_OK : APPL_RUN_ERROR));
  CHECK(pixel == (APPL_RENDERER ? 0xFFFF0000 : 0));
  CHECK(appl_draw(frame, nullptr, 1, 1, 0, 0) == APPL_RUN_ERROR);
  appl_frame_free(frame);
}

}  // namespace
