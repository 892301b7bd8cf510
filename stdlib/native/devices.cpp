#include "lang/source/spelling.hpp"
#include "runtime/agenda/stylus.hpp"
#include "runtime/vm/print.hpp"
#include "stdlib/native/library.hpp"

namespace appl::stdlib {
namespace {

using Device = InputEvent::Device;
using Stylus = vm::Devices::Stylus;

double numbered_control(const Call& call, Device device) {
  return call.machine.devices.control(device, vm::to_string(std::round(call.finite(0))));
}

void replay(const Call& call) {
  try {
    for (const InputEvent& event : parse_input_record("the record", call.text(0)))
      call.machine.devices.add(event, event.tick - 1);
  } catch (const RecordError& error) {
    const std::string_view whole = error.what();
    vm::fail("REPLAY cannot read this record", std::string(whole.substr(0, whole.find('\n'))));
  }
}

}  // namespace

void add_devices(Library& library) {
  library.command("REPLAY record", replay);
  library.function("STYLUS", [](const Call& call) { return vm::read_stylus(call.machine); })
      .gives(Kind::Picture);
  library.function("INPUT", [](const Call& call) { return vm::pointed_picture(call.machine); })
      .gives(Kind::Picture);
  const auto add_test = [&](std::string_view word, Stylus state) {
    library
        .function(word, [state](const Call& call) { return vm::test_stylus(call.machine, state); })
        .gives(Kind::Truth);
  };
  add_test("STYLUSDOWN", Stylus::Down);
  add_test("STYLUSUP", Stylus::Up);
  add_test("STYLUSOFF", Stylus::Off);
  library
      .function("BUTTON n",
                [](const Call& call) {
                  return Value::truth(numbered_control(call, Device::Button) != 0);
                })
      .gives(Kind::Truth);
  library
      .function("TOG n",
                [](const Call& call) {
                  return Value::truth(numbered_control(call, Device::Toggle) != 0);
                })
      .gives(Kind::Truth);
  library.function("KNOB n", [](const Call& call) { return numbered_control(call, Device::Knob); })
      .gives(Kind::Number);
  library
      .function("KEY name",
                [](const Call& call) {
                  return Value::truth(call.machine.devices.control(
                                          Device::Key, lang::lower_case(call.text(0))) != 0);
                })
      .gives(Kind::Truth);
}

}  // namespace appl::stdlib
