// Reading a script, and what is found wrong with it.
#include <fmt/format.h>

#include "lang/source/limits.hpp"
#include "stdlib/install.hpp"
#include "stdlib/modules.hpp"
#include "stdlib/sources.hpp"
#include "stdlib/study/constants.hpp"
#include "stdlib/study/state.hpp"

namespace appl {
namespace {

std::vector<Edit> fixes_for(const lang::Diagnostic& mistake, const lang::Vocabulary& vocabulary) {
  std::vector<Edit> edits;
  const auto add = [&](const lang::Fix& fix) {
    edits.push_back({study::stretch_of(fix.span), fix.text});
  };
  for (const std::string& module : stdlib::modules_with(mistake.lacked_word, vocabulary))
    add(stdlib::use_of(module, *mistake.span.file));
  if (mistake.fix && edits.empty()) add(*mistake.fix);
  return edits;
}

Finding to_finding(const lang::Diagnostic& diagnostic, const lang::Vocabulary& vocabulary) {
  const lang::Span span = diagnostic.span;
  const lang::Position begin = lang::position_of(span);
  const lang::Position end = lang::position_of({span.file, span.end, span.end});
  return {.warning = diagnostic.warning,
          .message = diagnostic.message,
          .help = diagnostic.help,
          .file = span.file ? span.file->name : "",
          .line = begin.line,
          .column = begin.column,
          .end_line = end.line,
          .end_column = end.column,
          .report = lang::render(diagnostic),
          .stretch = study::stretch_of(span),
          .fixes = fixes_for(diagnostic, vocabulary)};
}

/// Most of the time of a reading would else go on the library.
void prepare(Study::State& state) {
  constexpr int most_reads = 200;
  state.made_index.reset();
  state.files.clear();
  state.diagnostics.clear();
  if (state.reads_left > 0 && state.modules == state.modules_used) {
    state.engine->machine.roll_back(state.bare);
    return;
  }
  state.engine =
      std::make_unique<detail::EngineState>(&state.host, Options{}, stdlib::standard_library());
  lang::Vocabulary& vocabulary = state.engine->machine.vocabulary;
  state.modules = state.modules_used;
  std::string uses;
  for (const std::string& module : state.modules) uses += fmt::format("USE {}\n", module);
  if (!uses.empty())
    state.engine->compile({"", uses}, vocabulary.add_unit("<modules>", true), lang::Manner::File);
  state.bare = vocabulary.checkpoint();
  state.reads_left = most_reads;
}

void compile(Study::State& state, const Script& script) {
  vm::Machine& machine = state.engine->machine;
  const lang::SourceLoader usual = state.engine->source_loader();
  --state.reads_left;
  state.modules_used.clear();
  const lang::SourceLoader loader{
      [&](const lang::UseRequest& request) {
        lang::LoadedSource source = usual.load(request);
        const bool is_librarys = std::ranges::count(stdlib::built_in_sources(), request.using_file,
                                                    &stdlib::BuiltInSource::path) > 0;
        if (request.module && !is_librarys) state.modules_used.insert(request.name);
        return source;
      },
      [&](const lang::UseRequest& request) {
        state.reads_left = 0;  // It may load code, which cannot be taken back.
        usual.foresee(request);
      },
      [&](lang::BoundFile file) { state.files.push_back(std::move(file)); }};
  machine.vocabulary.unit(machine.main_unit).key =
      script.identity.empty() ? script.name : script.identity;
  const vm::Heap::Grace grace(machine.heap);
  lang::Compilation compilation;
  const auto failure = state.engine->attempt([&] {
    compilation =
        lang::compile_files({{script.name, script.text, false, script.first_line}},
                            machine.main_unit, machine.vocabulary, loader, lang::Manner::Whole);
  });
  if (failure) {
    compilation.mistakes.push_back(failure->diagnostic);
    state.files.push_back(
        {&machine.vocabulary.keep({script.name, "", false, 1, machine.main_unit})});
  }
  stdlib::suggest_modules(compilation.mistakes, machine.vocabulary);
  for (const lang::BoundFile& file : state.files)
    study::check_constants(file.tree, machine, compilation.mistakes);
  lang::put_in_order(compilation.mistakes);
  state.diagnostics = std::move(compilation.mistakes);
  std::ranges::move(compilation.warnings, std::back_inserter(state.diagnostics));
}

}  // namespace

const study::Index& Study::State::index() {
  return made_index ? *made_index : made_index.emplace(files, vocabulary());
}

Study::Study(Host& host) : state_(std::make_unique<State>(host)) {}
Study::~Study() = default;

void Study::read(Script script) {
  prepare(*state_);
  compile(*state_, script);
  // A module that is loaded lends its forms to other words, even where it is not USEd.
  if (std::ranges::includes(state_->modules_used, state_->modules)) return;
  prepare(*state_);
  compile(*state_, script);
}

std::vector<std::string> Study::files() const {
  std::vector<std::string> names;
  for (auto file = state_->files.rbegin(); file != state_->files.rend(); ++file)
    names.push_back(file->source->name);
  return names;
}

std::string_view Study::text_of(const std::string& file) const {
  for (const lang::BoundFile& each : state_->files) {
    if (each.source->name == file) return each.source->text;
  }
  for (const auto& [path, text] : stdlib::built_in_sources()) {
    if (path == file) return text;
  }
  return {};
}

std::vector<Finding> Study::findings() const {
  std::vector<Finding> all;
  for (const lang::Diagnostic& each : state_->diagnostics)
    all.push_back(to_finding(each, state_->vocabulary()));
  return all;
}

std::optional<Stretch> Study::use_of(const std::string& file) const {
  const std::deque<lang::BoundFile>& files = state_->files;
  const auto used =
      std::ranges::find(files, file, [](const auto& each) { return each.source->name; });
  if (used == files.end()) return std::nullopt;
  // Units are numbered as they are loaded, so it came by the last USE to load one no later.
  std::optional<Stretch> use;
  for (const auto& [phrase, declaration] : state_->script().declarations) {
    if (declaration.unit != lang::no_id && declaration.unit <= used->source->unit &&
        !state_->vocabulary().unit(declaration.unit).library)
      use = study::stretch_of(declaration.span);
  }
  return use;
}

std::vector<Finding> check_script(Host& host, Script script) {
  Study study(host);
  study.read(std::move(script));
  return study.findings();
}

}  // namespace appl
