#include "lang/source/spelling.hpp"
#include "runtime/agenda/stylus.hpp"
#include "runtime/vm/print.hpp"
#include "stdlib/natives/library.hpp"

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

Value stylus_events(const Call& call) {
  vm::Heap& heap = call.machine.heap;
  auto& events = heap.make<vm::Aggregate>();
  for (const InputEvent& event : call.machine.devices.events_of(Device::Stylus)) {
    const Value entry = vm::make_pair(heap, event.place);
    entry.as<vm::Aggregate>().append(heap, Value::truth(event.value != 0));
    if (event.value > 0 && event.value < 1) entry.as<vm::Aggregate>().append(heap, event.value);
    events.append(heap, entry);
  }
  return &events;
}

Value keys_pressed(const Call& call) {
  auto& names = call.machine.heap.make<vm::Aggregate>();
  for (const InputEvent& event : call.machine.devices.events_of(Device::Key)) {
    if (event.value != 0) names.append(call.machine.heap, text_value(call, event.name));
  }
  return &names;
}

Value typed(const Call& call) {
  std::string text;
  for (const InputEvent& event : call.machine.devices.events_of(Device::Typing)) text += event.name;
  return text_value(call, text);
}

}  // namespace

void install_devices(Library& library) {
  library.command("REPLAY record", replay);
  library.function("_NOMOREINPUT", [](const Call& call) {
    return Value::truth(!call.machine.devices.may_change());
  });
  library.function("STYLUSEVENTS", stylus_events).gives(Kind::Aggregate);
  library.function("KEYSPRESSED", keys_pressed).gives(Kind::Aggregate);
  library.function("TYPED", typed).gives(Kind::Text);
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
