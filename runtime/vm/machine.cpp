#include "runtime/vm/machine.hpp"

#include "runtime/vm/copy.hpp"
#include "runtime/vm/entries.hpp"
#include "runtime/vm/naming.hpp"

namespace appl::vm {

Machine::Machine(Host& own_host, Options own_options, StandardLibrary own_library)
    : host(own_host),
      library(own_library),
      options(std::move(own_options)),

      heap(limits.memory, options.collect_always),
      dispatcher(vocabulary),
      scene(heap, vocabulary, host),
      bindings(*this),
      film(options),
      devices(options.input, options.live_input),
      pointing(*this),
      agenda(*this),
      processes(*this) {
  scene.canvas = [this] { return film.size(); };
  scene.name_of = [this](Picture& picture) { return name_of(*this, picture); };
  scene.frames_made = [this] { return agenda.frames_made(); };
  vocabulary.optimises = !options.unoptimised;
  if (options.profile) profiler.emplace();
  for (int code = 0; code < 128; ++code)
    letters.push_back(make_text(heap, {static_cast<char>(code)}));
  interpret(nullptr);
  native_strand_ =
      &load({.code = {{lang::Op::RunNative}, {lang::Op::Return, 1}}, .spans = {{}, {}}});
  native_strand_->program.purpose = lang::Purpose::Command;
}

lang::LoadedSource Machine::source_for(const lang::UseRequest& request) const {
  if (request.module) return library.module(request.name);
  try {
    Script script = host.read_script(request.name, request.using_file);
    return {script.identity.empty() ? script.name : script.identity,
            {{script.name, std::move(script.text)}}};
  } catch (const Failure& failure) {
    lang::reject({}, failure.what(), "a file's name is relative to the file that USEs it");
  }
}

Code& Machine::load(lang::Program program) {
  using lang::Purpose;
  Code& code = codes_.emplace_back();
  const bool is_users = std::ranges::any_of(
      program.spans, [](lang::Span span) { return span.file && !span.file->library; });
  for (const lang::Constant& constant : program.constants) {
    Value& value = code.constants.emplace_back();
    if (const auto* truth = std::get_if<bool>(&constant)) value = Value::truth(*truth);
    if (const auto* number = std::get_if<double>(&constant)) value = *number;
    if (const auto* text = std::get_if<std::string>(&constant)) {
      value = make_text(heap, *text);
      if (is_users) host.expect_formula(*text, false);
    }
  }
  for (const std::vector<std::string>& keys : std::exchange(program.labels, {})) {
    auto& model = heap.make<Aggregate>();
    for (const std::string& key : keys) {
      model.append(heap, {});
      model.set_key(heap, model.items.size() - 1, key);
    }
    code.labels.emplace_back(&model);
  }
  for (const lang::Reference named : program.references)
    code.references.emplace_back(&reference(named));
  for (lang::CallShape& shape : std::exchange(program.calls, {}))
    code.sites.push_back(dispatcher.make_site(std::move(shape)));
  for (lang::Program& child : std::exchange(program.children, {}))
    code.children.push_back(&load(std::move(child)));
  const Purpose purpose = program.purpose;
  code.keeps_context = purpose == Purpose::File || purpose == Purpose::Command ||
                       purpose == Purpose::Action || purpose == Purpose::Branch;
  code.may_pause = code.keeps_context || purpose == Purpose::Function;
  code.program = std::move(program);
  choose_entries(code, labels_, !options.unoptimised);
  return code;
}

Code& Machine::install(lang::Compilation& compilation, lang::UnitId unit) {
  globals_.resize(vocabulary.globals().size(), Value::unbound());
  for (auto& [id, program] : compilation.bodies) {
    Code& code = load(std::move(program));
    code.definition = id;
    dispatcher.body(id).code = &code;
  }
  for (auto& [id, program] : compilation.files) {
    if (id != unit) files_[id] = &load(std::move(program));
  }
  return load(std::move(compilation.files.at(unit)));
}

Code* Machine::take_unrun_file(lang::UnitId unit) {
  const auto found = files_.extract(unit);
  return found ? found.mapped() : nullptr;
}

void Machine::roll_back(lang::Vocabulary::Checkpoint checkpoint) {
  vocabulary.roll_back(std::move(checkpoint));
  dispatcher.roll_back();
  files_.erase(files_.lower_bound(vocabulary.unit_count()), files_.end());
}

Value& Machine::global(int index) {
  if (index >= std::ssize(globals_)) globals_.resize(index + 1, Value::unbound());
  return globals_[index];
}

void Machine::reload_mirrors(Strand& strand) {
  if (strand.calls.empty()) return;
  for (const auto& [index, global] : strand.calls[0].code->program.mirrors) {
    if (!globals_[global].is_lazy()) strand.registers[index] = globals_[global];
  }
}

void Machine::define(lang::DefinitionId id, Value fallback) {
  dispatcher.activate(id);
  if (!vocabulary.definition(id).stored) return;
  Body& body = dispatcher.body(id);
  body.fallback = deep_copy(*this, fallback);
  const std::size_t slot = scene.slot_of(id);
  body.slot = static_cast<int>(slot);
  body.native = [slot, &body](const Call& call) {
    Value& stored = call.picture(0).slot(call.machine.heap, slot);
    if (stored.is_unbound()) stored = deep_copy(call.machine, body.fallback);
    return stored;
  };
  body.setter = [slot](const Call& call) {
    return call.picture(0).slot(call.machine.heap, slot) = call[1];
  };
}

Reference& Machine::reference(lang::Reference named) {
  Reference*& known = references_[{named.family, named.view}];
  if (!known) known = &heap.make<Reference>(named);
  return *known;
}

Reference& Machine::attribute(const std::string& word) {
  // The host sees the natives of modules too.
  const auto own = vocabulary.find(lang::Role::Attribute, word, lang::prelude_unit);
  return reference(own ? *own
                       : vocabulary.find(lang::Role::Attribute, word, lang::host_unit).value());
}

Context& Machine::context() const {
  const bool has_one = running_ != nullptr && !running_->calls.empty();
  return has_one ? *running_->calls.back().context : scene.no_context();
}

void Machine::collect_garbage() {
  const auto mark_roots = [this] {
    heap.mark(globals_);
    heap.mark(letters);
    heap.mark(last_error);
    for (const Value* held : held_by_host) heap.mark(*held);
    for (const Code& code : codes_) {
      heap.mark(code.constants);
      heap.mark(code.labels);
    }
    for (const auto& [key, each] : references_) heap.mark(each);
    for (int at = 0; at < depth_; ++at) nested_[at]->trace(heap);
    dispatcher.mark(heap);
    scene.mark();
    bindings.mark(heap);
    pointing.mark(heap);
    claims.mark(heap);
    loans.mark(heap);
    agenda.mark();
    soundtrack.mark();
  };
  heap.collect(mark_roots, [this](const std::vector<Object*>& pictures) {
    agenda.forget_unmarked();
    for (Object* picture : pictures)
      std::erase_if(static_cast<Picture*>(picture)->holders,
                    [](const Picture* holder) { return !holder->marked; });
  });
  claims.forget_ended();
}

}  // namespace appl::vm
