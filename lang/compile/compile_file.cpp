#include "lang/compile/compile_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "lang/bind/binder.hpp"
#include "lang/bind/creation.hpp"
#include "lang/bind/scope.hpp"
#include "lang/compile/compiler.hpp"
#include "lang/compile/echoes.hpp"
#include "lang/source/limits.hpp"
#include "lang/syntax/reading_on.hpp"

namespace appl::lang {
namespace {

class FileCompiler {
public:
  FileCompiler(Vocabulary& vocabulary, const SourceLoader& loader)
      : vocabulary_(vocabulary), loader_(loader) {}

  void compile(std::vector<SourceFile> sources, UnitId unit, Manner manner, int arguments = 0) {
    BoundFile file;
    try {
      for (SourceFile& source : sources) {
        source.unit = unit;
        SourceFile& kept = vocabulary_.keep(std::move(source));
        file.source = &kept;
        if (!kept.library) decode(kept);
        std::ranges::move(read_phrases(kept, result.mistakes), std::back_inserter(file.phrases));
      }
      if (Unit& own = vocabulary_.unit(unit); !own.library && !own.loaded)
        own.settings = settings_in(file.phrases);
      follow_uses(file, unit, manner);
      for (const Phrase& phrase : file.phrases) {
        if (phrase.items[0].is("RESTORE") && manner <= Manner::Whole) foresee(phrase);
      }
      bind(file, unit, manner, arguments);
      if (result.mistakes.empty()) emit(file.tree, unit);
      // An unreadable file may be mended before its RESTORE runs, but explains any unknown words.
      if (!result.mistakes.empty())
        std::ranges::move(std::exchange(unforeseen_, {}), std::back_inserter(result.mistakes));
    } catch (const SourceError& error) {
      result.mistakes.push_back(error.diagnostic);
      echoes_.note_unread_file();
    }
    vocabulary_.unit(unit).loaded = true;
    if (loader_.keep && file.source && !file.source->library) loader_.keep(std::move(file));
  }

  Compilation result;

private:
  void follow_uses(BoundFile& file, UnitId unit, Manner manner) {
    for (const Phrase& phrase : file.phrases) {
      if (!phrase.items[0].is("USE")) continue;
      try {
        file.declarations.emplace(&phrase, use(phrase, unit, manner));
      } catch (const SourceError& error) {
        if (result.mistakes.size() > max_mistakes) throw;
        if (!phrase.is_spoilt()) result.mistakes.push_back(error.diagnostic);
        echoes_.note_unread_file();
      }
    }
  }

  void bind(BoundFile& file, UnitId unit, Manner manner, int arguments) {
    std::vector<Diagnostic> found;
    declare_headers(file.phrases, vocabulary_, unit, file.declarations, found);
    file.tree =
        Binder(vocabulary_, unit, manner, found).bind(file.phrases, file.declarations, arguments);
    result.shows = file.tree.shows;
    pass_created_names(file.tree, vocabulary_);
    std::vector<Diagnostic> unknown_names;
    resolve_scopes(file.tree, vocabulary_, unit, manner, unknown_names);

    if (!found.empty() || !result.mistakes.empty()) echoes_.note(file);
    for (Diagnostic& mistake : found) {
      if (!echoes_.has(mistake)) result.mistakes.push_back(std::move(mistake));
    }
    for (Diagnostic& mistake : unknown_names) {
      if (!echoes_.has(mistake) && !echoes_.may_have_assigned(mistake.span.text()))
        (mistake.warning ? result.warnings : result.mistakes).push_back(std::move(mistake));
    }
  }

  void emit(const BoundUnit& bound, UnitId unit) {
    result.files[unit] = compile_routine(bound.top, vocabulary_.optimises);
    for (const auto& [id, routine] : bound.bodies)
      result.bodies[id] = compile_routine(routine, vocabulary_.optimises);
  }

  Declaration use(const Phrase& phrase, UnitId user, Manner manner) {
    Cursor cursor(phrase);
    cursor.take();
    if (!cursor.at(Item::Type::Text) && !cursor.at(Item::Type::Name) &&
        !cursor.at(Item::Type::Word)) {
      cursor.fail("a module or a file", "write USE module, or USE 'file.appl'");
    }
    const Item& name = cursor.take();
    std::string alias;
    if (cursor.accept("as")) {
      if (!cursor.at(Item::Type::Word))
        cursor.fail("an upper-case prefix", "write USE 'file.appl' as TV");
      alias = cursor.take().text;
    }
    cursor.expect_end();

    Declaration declaration{.form = Declaration::Form::Use, .span = phrase.span};
    LoadedSource source = load(name);
    const bool library = source.files[0].library;
    UnitId unit = vocabulary_.find_unit(source.key);
    if (unit == no_id) {
      if (depth_ == max_nesting)
        reject(name.span, fmt::format("files USE one another more than {} deep", max_nesting));
      ++depth_;
      declaration.unit = unit = vocabulary_.add_unit(source.key, library);
      vocabulary_.unit(unit).is_modest = source.is_modest;
      compile(std::move(source.files), unit, Manner::File);
      --depth_;
    } else if (!vocabulary_.unit(unit).loaded) {
      reject(name.span, fmt::format("{} and this file USE each other", source.files[0].name),
             "move what both need into a third file");
    }
    if (declaration.unit == no_id && manner == Manner::Typed && !library) {
      result.warnings.push_back(
          {name.span,
           "this file is loaded already, and is not read again",
           "paste a definition to change it, or UNDO back to before the first USE",
           {},
           true});
    }
    Unit& own = vocabulary_.unit(user);
    if (alias.empty()) {
      own.uses.insert(unit);
      own.names.insert(unit);
      if (!library)
        own.names.insert(vocabulary_.unit(unit).names.begin(), vocabulary_.unit(unit).names.end());
      own.uses.insert(vocabulary_.unit(unit).uses.begin(), vocabulary_.unit(unit).uses.end());
    } else {
      own.aliases[alias] = unit;
    }
    return declaration;
  }

  void foresee(const Phrase& phrase) {
    if (phrase.items.size() != 2 || phrase.items[1].type != Item::Type::Text || !loader_.foresee)
      return;
    try {
      loader_.foresee({phrase.items[1].text, false, phrase.span.file->name});
    } catch (const SourceError& error) {
      unforeseen_.push_back(error.diagnostic);
      unforeseen_.back().span = phrase.items[1].span;
    }
  }

  [[nodiscard]] LoadedSource load(const Item& name) const {
    try {
      return loader_.load({name.text, name.type != Item::Type::Text, name.span.file->name});
    } catch (SourceError& error) {
      error.diagnostic.span = name.span;
      if (error.diagnostic.fix) error.diagnostic.fix->span = name.span;
      throw;
    }
  }

  Vocabulary& vocabulary_;
  const SourceLoader& loader_;
  std::vector<Diagnostic> unforeseen_;
  Echoes echoes_;
  int depth_ = 0;
};

}  // namespace

void put_in_order(std::vector<Diagnostic>& mistakes) {
  const auto place = [](const Diagnostic& mistake) {
    return std::pair(mistake.span.file ? std::string_view(mistake.span.file->name) : "",
                     mistake.span.begin);
  };
  std::ranges::stable_sort(mistakes, {}, place);
  const auto same = [&](const Diagnostic& a, const Diagnostic& b) { return place(a) == place(b); };
  mistakes.erase(std::unique(mistakes.begin(), mistakes.end(), same), mistakes.end());
  if (mistakes.size() > max_mistakes) mistakes.resize(max_mistakes);
}

Compilation compile_files(std::vector<SourceFile> sources, UnitId unit, Vocabulary& vocabulary,
                          const SourceLoader& loader, Manner manner, int arguments) {
  FileCompiler compiler(vocabulary, loader);
  compiler.compile(std::move(sources), unit, manner, arguments);
  put_in_order(compiler.result.mistakes);
  return std::move(compiler.result);
}

}  // namespace appl::lang
