#include "stdlib/modules/pixels/compiler.hpp"

#include "runtime/vm/print.hpp"

namespace appl::stdlib::shading {

void refuse(std::string_view what, std::string help) {
  vm::fail(fmt::format("a shader cannot {}", what), std::move(help));
}

Term Compiler::apply(const Term& function, Terms arguments) {
  const Value callee = example_of(function);
  if (auto* word = callee.to<vm::Reference>())
    return call(machine.site_for(*word, arguments.size()), arguments);
  const auto* closure = callee.to<vm::Closure>();
  if (!closure || closure->code.program.purpose == lang::Purpose::Action)
    vm::fail(fmt::format("{} is not a function", vm::describe(callee)));
  const int wanted = closure->code.program.parameters;
  if (std::ssize(arguments) != wanted)
    vm::fail(fmt::format("this function takes {} argument{}, but was given {}", wanted,
                         wanted == 1 ? "" : "s", arguments.size()));
  const Bundle* own = function.to<Bundle>();
  const Terms captures =
      own ? *own->parts : Terms(closure->captures.begin(), closure->captures.end());
  arguments.insert(arguments.end(), captures.begin(), captures.end());
  return trace(closure->code, std::move(arguments));
}

/// The machine makes the call itself, so that it may do anything but be random.
std::optional<Term> Compiler::call_for_all_places(vm::Site& site, const Terms& arguments) {
  std::vector<Value> values;
  for (const Term& argument : arguments) {
    const std::optional<Value> value = value_of(argument);
    if (!value) return std::nullopt;
    values.push_back(*value);
  }
  const std::uint64_t draws = machine.film.draws();
  const Value result = machine.call_now(site, values);
  if (machine.film.draws() != draws)
    refuse("use RANDOM, which would give every pixel the same number",
           "HASH(x, y) gives each place its own");
  return result;
}

Terms Compiler::transferred(const vm::Target& target, const Terms& arguments) {
  using How = vm::Target::Transfer::How;
  if (target.direct) return arguments;
  Terms registers(target.registers);
  for (const vm::Target::Transfer& transfer : target.transfers) {
    Term term = arguments[transfer.from];
    const bool is_place = transfer.how == How::Pair || transfer.how == How::Triple;
    const Value example = example_of(term);
    if (transfer.how == How::ReadAttribute || (is_place && example.to<vm::Reference>())) {
      term = apply(term, {arguments[transfer.from + 1]});
    } else if (transfer.how == How::PlaceOfAttribute) {
      refuse("change a picture");
    } else if (transfer.how != How::Copy && example.to<vm::Place>()) {
      term = machine.read(example.as<vm::Place>());
    }
    if (is_place) vm::to_pair(example_of(term), target.body->word);
    std::ranges::copy(is_place ? elements(term, "") : Terms{term}, registers.begin() + transfer.to);
  }
  return registers;
}

Term Compiler::call(vm::Site& site, const Terms& arguments) {
  std::vector<Value> examples;
  for (const Term& argument : arguments) examples.push_back(example_of(argument));
  const vm::Target target = machine.dispatcher.choose(site, examples.data());
  const vm::Body& body = *target.body;
  const lang::Role role = machine.vocabulary.family(site.shape.family).role;
  // The library's commands only check what they are given.
  if (role == lang::Role::Command && !is_in_library)
    refuse(fmt::format("use the command {}", body.word),
           "it can only work out a colour, by functions");
  if (body.word != "UNFILTERED" && !body.word.starts_with("_UNFILTERED")) {
    if (std::optional<Term> result = call_for_all_places(site, arguments))
      return std::move(*result);
  }
  Terms registers = transferred(target, arguments);
  if (body.code) return trace(*body.code, std::move(registers));
  if (role == lang::Role::State && std::ranges::none_of(examples, &Value::is_picture))
    return machine.call_now(site, examples);
  return built_in(body.word, registers);
}

Shader compile(vm::Machine& machine, Value function) {
  Compiler compiler(machine);
  compiler.assembler.shader.seed = machine.film.seed();
  try {
    const Term result = compiler.apply(function, {Assembler::x, Assembler::y});
    const Tint colour = compiler.tint(result, "a shader's result");
    return std::move(compiler.assembler).finish(colour.channels);
  } catch (vm::ScriptError& error) {
    if (!error.located && compiler.blamed.file) {
      error.located = true;
      error.diagnostic.span = compiler.blamed;
      error.diagnostic.trail = {
          fmt::format("in a shader, at movie time {}", machine.agenda.movie_time())};
    }
    throw;
  }
}

}  // namespace appl::stdlib::shading
