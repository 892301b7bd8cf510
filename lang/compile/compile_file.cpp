#include "lang/compile/compile_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "lang/bind/binder.hpp"
#include "lang/bind/creation.hpp"
#include "lang/bind/scope.hpp"
#include "lang/compile/compiler.hpp"
#include "lang/source/limits.hpp"
#include "lang/syntax/layout.hpp"

namespace appl::lang {
namespace {

void collect_names(const std::vector<Item>& items, std::set<std::string_view>& names) {
  for (const Item& item : items) {
    names.insert(item.text);
    collect_names(item.items, names);
    for (const Phrase& phrase : item.phrases) collect_names(phrase.items, names);
  }
}

/// The words of the statements that hold a mistake. Such a statement assigns nothing, and that
/// should not be reported again wherever its names are read.
void collect_spoilt(const std::vector<Phrase>& phrases, const std::vector<Diagnostic>& mistakes,
                    std::set<std::string_view>& names) {
  for (const Phrase& phrase : phrases) {
    const bool spoilt = std::ranges::any_of(mistakes, [&](const Diagnostic& mistake) {
      return mistake.span.file == phrase.span.file && mistake.span.begin >= phrase.span.begin &&
             mistake.span.begin <= phrase.span.end;
    });
    if (spoilt) collect_names(phrase.items, names);
    for (const Item& item : phrase.items) collect_spoilt(item.phrases, mistakes, names);
  }
}

/// Orders by place, and drops the repeats that a part done from two places gives.
void tidy(std::vector<Diagnostic>& mistakes) {
  const auto place = [](const Diagnostic& mistake) {
    return std::pair(mistake.span.file ? std::string_view(mistake.span.file->name) : "",
                     mistake.span.begin);
  };
  std::ranges::stable_sort(mistakes, {}, place);
  const auto same = [&](const Diagnostic& a, const Diagnostic& b) { return place(a) == place(b); };
  mistakes.erase(std::unique(mistakes.begin(), mistakes.end(), same), mistakes.end());
  if (mistakes.size() > max_mistakes) mistakes.resize(max_mistakes);
}

class FileCompiler {
public:
  FileCompiler(Vocabulary& vocabulary, const SourceLoader& loader)
      : vocabulary_(vocabulary), loader_(loader) {}

  void compile(std::vector<SourceFile> sources, UnitId unit, Manner manner, int arguments = 0) {
    try {
      std::vector<Phrase> phrases;
      for (SourceFile& source : sources) {
        source.unit = unit;
        SourceFile& file = vocabulary_.keep(std::move(source));
        if (!file.library) decode(file);
        std::ranges::move(read_phrases(file), std::back_inserter(phrases));
      }
      if (Unit& own = vocabulary_.unit(unit); !own.library && !own.loaded)
        own.settings = settings_in(phrases);
      Declarations declarations;
      for (const Phrase& phrase : phrases) {
        if (phrase.items[0].is("USE")) declarations.emplace(&phrase, use(phrase, unit, manner));
      }
      for (const Phrase& phrase : phrases) {
        if (phrase.items[0].is("RESTORE") && manner <= Manner::Whole) foresee(phrase);
      }
      if (result.mistakes.empty()) bind_and_emit(phrases, declarations, unit, manner, arguments);
      // An unreadable file may be mended before its RESTORE runs, but explains any unknown words.
      if (!result.mistakes.empty())
        std::ranges::move(std::exchange(unforeseen_, {}), std::back_inserter(result.mistakes));
    } catch (const SourceError& error) {
      result.mistakes.push_back(error.diagnostic);
    }
    vocabulary_.unit(unit).loaded = true;
  }

  Compilation result;

private:
  void bind_and_emit(const std::vector<Phrase>& phrases, Declarations& declarations, UnitId unit,
                     Manner manner, int arguments) {
    std::vector<Diagnostic>& mistakes = result.mistakes;
    declare_headers(phrases, vocabulary_, unit, declarations, mistakes);
    if (!mistakes.empty()) return;
    BoundUnit bound =
        Binder(vocabulary_, unit, manner, mistakes).bind(phrases, declarations, arguments);
    result.shows = bound.shows;
    pass_created_names(bound, vocabulary_);

    std::vector<Diagnostic> unknown_names;
    resolve_scopes(bound, vocabulary_, unit, manner, unknown_names);
    std::set<std::string_view> spoilt;
    if (mistakes.size() > max_mistakes) return;
    if (!mistakes.empty()) collect_spoilt(phrases, mistakes, spoilt);
    for (Diagnostic& mistake : unknown_names) {
      if (!spoilt.contains(mistake.span.text()))
        (mistake.warning ? result.warnings : mistakes).push_back(std::move(mistake));
    }
    if (!mistakes.empty()) return;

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
      if (++depth_ > max_nesting)
        reject(name.span, fmt::format("files USE one another more than {} deep", max_nesting));
      declaration.unit = unit = vocabulary_.add_unit(source.key, library);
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
      throw;
    }
  }

  Vocabulary& vocabulary_;
  const SourceLoader& loader_;
  std::vector<Diagnostic> unforeseen_;
  int depth_ = 0;
};

}  // namespace

Compilation compile_files(std::vector<SourceFile> sources, UnitId unit, Vocabulary& vocabulary,
                          const SourceLoader& loader, Manner manner, int arguments) {
  FileCompiler compiler(vocabulary, loader);
  compiler.compile(std::move(sources), unit, manner, arguments);
  tidy(compiler.result.mistakes);
  return std::move(compiler.result);
}

}  // namespace appl::lang
