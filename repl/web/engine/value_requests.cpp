// What a page's own program, or the playground's prompt, asks of a film.
#include <fmt/format.h>

#include "runtime/frame/colour.hpp"
#include "web/engine/requests.hpp"

namespace appl::web {
namespace {

Value value_of(const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_null()) return {};
  Value::List list;
  for (const auto& [key, item] : json.items()) {
    list.items.push_back(value_of(item));
    if (json.is_object()) list.keys.emplace_back(key);
  }
  return list;
}

/// What stays inside the engine, such as a picture, is null.
Json json_of(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::Truth: return value.as<bool>();
    case Value::Kind::Number: return value.as<double>();
    case Value::Kind::Text: return value.text();
    case Value::Kind::Colour: return to_hex(value.as<Colour>());
    case Value::Kind::List: break;
    default: return nullptr;
  }
  const auto& [items, keys] = value.list();
  const bool is_keyed =
      !keys.empty() && std::ranges::all_of(keys, [](const auto& key) { return key.has_value(); });
  Json all = is_keyed ? Json::object() : Json::array();
  for (std::size_t at = 0; at < items.size(); ++at)
    (is_keyed ? all[*keys[at]] : all[at]) = json_of(items[at]);
  return all;
}

using Work = Result<Value> (*)(Engine&, const std::string& text,
                               const std::vector<Value>& arguments);

Result<Value> evaluate(Engine& engine, const std::string& text,
                       const std::vector<Value>& arguments) {
  return engine.evaluate_with(text, arguments);
}

Result<Value> call(Engine& engine, const std::string& word, const std::vector<Value>& arguments) {
  return engine.call_with(word, arguments);
}

Result<Value> set(Engine& engine, const std::string& name, const std::vector<Value>& arguments) {
  const std::vector<Console::Spelling> known = Console(engine).spellings();
  if (std::ranges::find(known, name, &Console::Spelling::text) == known.end())
    return Error(fmt::format("the script has no name {}", name));
  const Result<> done = engine.set(name, arguments.at(0));
  return done ? Result<Value>(Value()) : Result<Value>(done.error());
}

Result<Value> run(Engine& engine, const std::string& text, const std::vector<Value>& arguments) {
  const Result<Job> job = engine.run_with(text, arguments);
  return job ? Result<Value>(Value(*job)) : Result<Value>(job.error());
}

Result<Value> run_or_print(Engine& engine, const std::string& text,
                           const std::vector<Value>& none) {
  const auto is_unread = [](const Result<Value>& result) {
    return !result && result.error().kind == Error::Kind::Check;
  };
  Result<Value> as_command = run(engine, text, none);
  if (!is_unread(as_command)) return as_command;
  Result<Value> printed = run(engine, "PRINT " + text, none);
  const bool starts_with_word = text[0] >= 'A' && text[0] <= 'Z';
  return is_unread(printed) && starts_with_word ? as_command : printed;
}

/// Even reading a name may run script, so each is in the journal.
template <Work work>
Reply carry_out(Theatre& theatre, Request& request) {
  const auto said = std::make_shared<Json>();
  const auto deed = [said, asked = request.asked](Engine& engine) -> std::optional<Job> {
    const Result<Value> result =
        work(engine, asked.at("text"), value_of(asked.at("arguments")).list().items);
    *said = result ? Json{{"value", json_of(*result)}} : Json{{"refusal", result.error().what()}};
    if (result && (*result).kind() == Value::Kind::Job) return (*result).as<Job>();
    return std::nullopt;
  };
  return theatre.showing().carry_out(deed) ? Reply{*said} : Reply{{{"delayed", true}}};
}

/// Once the script has ended its console is free, and can define words too.
Reply type(Theatre& theatre, Request& request) {
  Showing& showing = theatre.showing();
  if (!showing.console().is_free()) return carry_out<run_or_print>(theatre, request);
  return {showing.type(request.asked.at("text")) ? Json{{"value", nullptr}}
                                                 : Json{{"delayed", true}}};
}

Reply undo(Theatre& theatre, Request& /*request*/) {
  if (!theatre.showing().undo()) throw Failure("there is nothing to undo");
  return {{{"value", nullptr}}};
}

Reply list_agenda(Theatre& theatre, Request& /*request*/) {
  std::string lines;
  for (const Console::Strand& strand : theatre.showing().console().agenda()) {
    lines += fmt::format("{}  {}  {}\n", strand.name, strand.state, strand.place);
    for (const auto& [name, value] : strand.locals)
      lines += fmt::format("    {} = {}\n", name, value);
  }
  return {{{"value", lines}}};
}

}  // namespace

Handlers value_requests() {
  return {{"type", type},          {"undo", undo},
          {"agenda", list_agenda}, {"evaluate", carry_out<evaluate>},
          {"run", carry_out<run>}, {"call", carry_out<call>},
          {"set", carry_out<set>}};
}

}  // namespace appl::web
