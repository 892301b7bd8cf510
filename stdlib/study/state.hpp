#pragma once

#include <appl/study.hpp>

#include "runtime/engine/state.hpp"
#include "stdlib/study/index.hpp"

namespace appl {

struct Study::State {
  explicit State(Host& own_host) : host(own_host) {}

  [[nodiscard]] const vm::Machine& machine() const { return engine->machine; }
  [[nodiscard]] const lang::Vocabulary& vocabulary() const { return machine().vocabulary; }
  [[nodiscard]] const lang::BoundFile& script() const { return files.back(); }
  /// It is made when it is first asked for.
  const study::Index& index();

  Host& host;
  std::unique_ptr<detail::EngineState> engine;
  /// The engine has loaded these, and no other text, at `bare`.
  std::set<std::string> modules;
  lang::Vocabulary::Checkpoint bare;
  std::set<std::string> modules_used;
  int reads_left = 0;  ///< Before the engine is made afresh, since it keeps every text.

  std::deque<lang::BoundFile> files;  ///< Each after those that it USEs.
  std::vector<lang::Diagnostic> diagnostics;
  std::optional<study::Index> made_index;
};

namespace study {

inline Stretch stretch_of(lang::Span span) {
  return {span.file ? span.file->name : "", span.begin, span.end, span.file && span.file->library};
}

Study::Sort sort_of(lang::Role role);

}  // namespace study
}  // namespace appl
