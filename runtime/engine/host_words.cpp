// A host's word is an ordinary definition, whose body hands its parameters to the callback. So its
// header means all that a script's would, and it joins its family by the same rules.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lang/syntax/grammar.hpp"
#include "runtime/engine/state.hpp"

namespace appl {
namespace {

lang::Header read_header(Engine::Role role, const lang::SourceFile& file) {
  const lang::Role wanted =
      role == Engine::Role::Process ? lang::Role::Command : static_cast<lang::Role>(role);
  try {
    lang::Header header =
        lang::read_header(wanted == lang::Role::Function ? lang::Role::Command : wanted,
                          lang::read_items(file), {&file, 0, 0});
    if (header.role == wanted) return header;
    throw Error(fmt::format("in `{}`: a function's header has brackets, and a command's has none",
                            file.text));
  } catch (const lang::SourceError& error) {
    throw Error(Error::Kind::Check, error.diagnostic.message, lang::render(error.diagnostic));
  }
}

/// The expressions that give the callback its arguments.
std::vector<std::string> arguments_for(const lang::Header& header,
                                       const std::optional<std::vector<bool>>& takes_pair) {
  std::vector<std::string> arguments;
  for (auto parameter = header.parameters.begin(); parameter != header.parameters.end();
       ++parameter) {
    if (parameter->attribute.starts_with('@')) arguments.push_back(parameter->attribute);
    const bool paired = parameter->starts_pair && takes_pair &&
                        arguments.size() < takes_pair->size() && (*takes_pair)[arguments.size()];
    arguments.push_back(paired ? fmt::format("[{}, {}]", parameter[0].name, parameter[1].name)
                               : parameter->name);
    if (paired) ++parameter;
  }
  if (takes_pair && takes_pair->size() != arguments.size()) {
    throw Error(fmt::format("`{}` has {} parameters, but its lambda takes {} arguments",
                            header.text, arguments.size(), takes_pair->size()));
  }
  return arguments;
}

}  // namespace

namespace detail {

void EngineState::define(Engine::Role role, const std::string& header_text, Callback callback) {
  if (!machine.vocabulary.find(lang::Role::Function, "_HOST", lang::host_unit)) {
    const lang::DefinitionId id =
        machine.vocabulary.define_native(lang::Role::Function, "_HOST($word)", lang::host_unit);
    machine.vocabulary.definition(id).header.variadic = true;
    machine.dispatcher.body(id).native = [this](const vm::Call& call) { return call_host(call); };
    machine.dispatcher.activate(id);
  }
  const lang::SourceFile file{"<header>", header_text};
  const lang::Header header = read_header(role, file);
  std::vector<std::string> arguments = arguments_for(header, callback.takes_pair);
  arguments.insert(arguments.begin(), std::to_string(host_words.size()));
  const std::string text = fmt::format(
      "DEFINE{} {}\n  {}_HOST({})\nEND\n",
      role == Engine::Role::Attribute ? "ATTRIBUTE"
      : role == Engine::Role::State   ? "STATE"
                                      : "",
      header.text, header.role == lang::Role::Command ? "" : "RETURN ", fmt::join(arguments, ", "));
  const lang::DefinitionId id = machine.vocabulary.definition_count();
  compile_or_throw({"<header>", text, true}, lang::host_unit, lang::Manner::File);
  host_words.push_back({header.word, std::move(callback), role});
  machine.dispatcher.activate(id);
}

/// An error that the callback got from script goes on as it was, with its place.
void EngineState::blame_host(const std::string& word, const std::function<void()>& work) {
  try {
    work();
  } catch (const Process::Stopped&) {
    // Its strand has ended already.
  } catch (const Error& error) {
    if (error.origin && error.origin->engine == self) throw vm::ScriptError(error.origin->error);
    if (error.kind == Error::Kind::Limit || error.kind == Error::Kind::Interrupted)
      vm::abort_script(error.message, error.help);
    vm::fail(fmt::format("{}: {}", word, error.message), error.help);
  } catch (const std::exception& exception) {
    vm::fail(fmt::format("{}: {}", word, exception.what()));
  } catch (...) {
    vm::fail(fmt::format("{}: the host threw an exception", word));
  }
}

vm::Value EngineState::call_host(const vm::Call& call) {
  const HostWord& word = host_words[static_cast<std::size_t>(call.number(0))];
  std::vector<Value> arguments;
  for (const vm::Value argument : call.values.subspan(1)) arguments.push_back(to_host(argument));
  if (word.role == Engine::Role::Process) {
    machine.processes.start(word.word, [this, &word, arguments = std::move(arguments)] {
      Process process(*this);
      blame_host(word.word, [&] { word.callback.call(&process, arguments); });
    });
    return {};
  }
  Value returned;
  blame_host(word.word, [&] {
    returned = word.callback.call(nullptr, arguments);
    if (word.role == Engine::Role::State) returned = returned.as<bool>();
  });
  return to_script(returned);
}

}  // namespace detail

Result<> Engine::define(Engine::Role role, const std::string& header, Callback callback) {
  return detail::result_as<std::monostate>(state_->serve([&] {
    state_->define(role, header, std::move(callback));
    return Value();
  }));
}

}  // namespace appl
