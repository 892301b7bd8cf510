#include "runtime/agenda/stylus.hpp"

#include "runtime/picture/pick.hpp"
#include "runtime/vm/machine.hpp"

namespace appl::vm {
namespace {

Value stylus_point(Machine& machine) {
  Picture& stylus = machine.scene.stylus();
  stylus.place().at = machine.devices.place();
  return &stylus;
}

bool in_testing_program(Machine& machine) {
  return machine.activation().code->program.tests_stylus;
}

Value await_input(Machine& machine) {
  machine.agenda.await_input();
  return {};
}

}  // namespace

void follow_stylus(Machine& machine) {
  machine.devices.sample_stylus();
  stylus_point(machine);
}

Value read_stylus(Machine& machine) {
  ++machine.devices.questions;
  if (machine.agenda.clock_stopped() && in_testing_program(machine)) {
    machine.devices.use_up();
  } else {
    machine.devices.sample_stylus();
  }
  return stylus_point(machine);
}

Value touch_stylus(Machine& machine) {
  ++machine.devices.questions;
  if (!machine.agenda.clock_stopped() || in_testing_program(machine)) return read_stylus(machine);
  return machine.devices.take_fresh_touch() ? stylus_point(machine) : await_input(machine);
}

Value pointed_picture(Machine& machine) {
  ++machine.devices.questions;
  machine.bindings.refresh_screen();
  while (const std::optional<Point> touch = machine.devices.take_fresh_touch()) {
    if (const Picture* picture = pick(machine.scene, visible_shapes(machine.scene), *touch))
      return picture;
  }
  return await_input(machine);
}

Value test_stylus(Machine& machine, Devices::Stylus wanted) {
  ++machine.devices.questions;
  Devices& devices = machine.devices;
  if (!machine.agenda.clock_stopped()) {
    devices.sample_stylus();
  } else if (!devices.step_stylus()) {
    return await_input(machine);
  }
  const bool matches = devices.stylus() == wanted;
  if (matches && wanted == Devices::Stylus::Off) devices.acknowledge_off();
  return Value::truth(matches);
}

}  // namespace appl::vm
