// HELP.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <appl/console.hpp>
#include <appl/tools.hpp>
#include <sstream>

#include "lang/source/spelling.hpp"
#include "lang/syntax/words.hpp"
#include "runtime/engine/state.hpp"
#include "runtime/engine/words.hpp"
#include "stdlib/install.hpp"
#include "stdlib/manual/manual.hpp"
#include "stdlib/modules.hpp"

namespace appl {
namespace {

using stdlib::manual;
using Article = stdlib::Manual::Article;

std::string indented(std::string_view text) {
  std::string lines;
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line);) lines += "  " + line + "\n";
  return lines;
}

std::string filled(const std::set<std::string>& words) {
  constexpr std::size_t width = 78;
  std::string text = " ";
  for (const std::string& word : words)
    text += (text.size() - (text.rfind('\n') + 1) + word.size() >= width ? "\n  " : " ") + word;
  return text + "\n";
}

std::string first_sentence(std::string_view text) {
  std::string prose;
  std::istringstream stream{std::string(text)};
  for (std::string word; !prose.ends_with('.') && stream >> word;)
    prose += (prose.empty() ? "" : " ") + word;
  return prose;
}

class Helper {
public:
  explicit Helper(const vm::Machine& machine) : machine_(machine) {}

  [[nodiscard]] std::string about(const std::string& word, bool even_unreached = false) const {
    std::string text;
    std::set<std::string> headers;
    for (const lang::Definition* definition :
         detail::definitions_of(machine_, word, even_unreached)) {
      const std::string header = detail::header_of(*definition);
      if (headers.insert(header + definition->help).second)
        text += header + "\n" + indented(detail::help_of(*definition));
    }
    for (const Article& article : manual(machine_).articles) {
      if (!lang::is_one_of(word, article.words)) continue;
      text += article.forms + (text.empty() && article.forms.empty() ? article.words + "\n" : "") +
              article.text;
      if (!article.example.empty()) text += "\n" + article.example;
    }
    return text;
  }

  [[nodiscard]] std::string topic(const std::string& name) const {
    std::string text;
    for (const Article& article : manual(machine_).articles) {
      if (article.topic == name) text += row(article);
    }
    return text;
  }

  /// The words whose help has every word of the query.
  [[nodiscard]] std::string search(const std::string& query) const {
    const std::vector<std::string> wanted = lang::split_words(lang::lower_case(query));
    const auto matches = [&](const std::string& text) {
      const std::string small = lang::lower_case(text);
      return std::ranges::all_of(
          wanted, [&](const std::string& word) { return small.find(word) != std::string::npos; });
    };
    std::string text;
    for (const std::string& word : own_words()) {
      if (matches(about(word))) text += row(word, comment_on(word));
    }
    for (const Article& article : manual(machine_).articles) {
      if (matches(article.words + "\n" + article.text +
                  comment_on(lang::split_words(article.words)[0])))
        text += row(article);
    }
    return text;
  }

  [[nodiscard]] std::string overview() const {
    std::string text;
    for (const auto& [topic, subject] : manual(machine_).topics)
      text += fmt::format("  {:13} {}\n", topic, subject);
    text += "\nModules:";
    for (const auto& [module, words] : stdlib::module_words(machine_.vocabulary))
      text += " " + module;
    text += "\n";
    const std::vector<std::string> own = own_words();
    return own.empty() ? text : text + fmt::format("\nYour words: {}\n", fmt::join(own, " "));
  }

private:
  [[nodiscard]] std::vector<std::string> own_words() const {
    std::vector<std::string> words = detail::defined_words(machine_);
    std::erase_if(words, [&](const std::string& word) {
      const auto definitions = detail::definitions_of(machine_, word);
      return definitions.empty() || definitions.back()->unit == lang::prelude_unit;
    });
    return words;
  }

  [[nodiscard]] std::string comment_on(const std::string& word) const {
    std::string comments;
    for (const lang::Definition* definition : detail::definitions_of(machine_, word))
      comments += detail::help_of(*definition) + "\n";
    return comments;
  }

  static std::string row(const std::string& words, const std::string& text) {
    constexpr std::size_t column = 16;
    const std::string gap = words.size() > column ? "\n" + std::string(column + 2, ' ') : "";
    return fmt::format("  {:{}}{} {}\n", words, column, gap, first_sentence(text));
  }

  [[nodiscard]] std::string row(const Article& article) const {
    return row(article.words, article.text.empty() ? comment_on(lang::split_words(article.words)[0])
                                                   : article.text);
  }

  const vm::Machine& machine_;
};

}  // namespace

std::string script_help(Host& host, Script script, const std::string& query) {
  detail::EngineState state(&host, {}, stdlib::standard_library());
  state.compile_film(std::move(script));
  const std::string own = Helper(state.machine).about(query, true);
  return own.empty() ? library_help(query) : own;
}

std::string Console::help(const std::string& query) const {
  const Helper helper(state_.machine);
  if (query.empty()) return helper.overview();
  for (const auto& [american, ours] :
       {std::pair("color", "colour"), std::pair("center", "centre")}) {
    if (lang::lower_case(query) == american) return help(ours);
  }
  if (lang::is_one_of(query, lang::words::connectives) && query != "and") {
    return fmt::format("`{}` is a connective: it introduces an argument, and cannot be a name.\n",
                       query);
  }
  for (const std::string& text : {helper.topic(query), helper.about(lang::upper_case(query)),
                                  helper.topic(lang::lower_case(query))}) {
    if (!text.empty()) return text;
  }
  if (const auto module = stdlib::module_words(state_.machine.vocabulary).find(query);
      module != stdlib::module_words(state_.machine.vocabulary).end())
    return fmt::format("USE {} gives these words, and then HELP explains each:\n{}", query,
                       filled(module->second));
  if (const auto modules = stdlib::modules_with(lang::upper_case(query), state_.machine.vocabulary);
      !modules.empty())
    return fmt::format("{} is in a module. Say USE {}, and then ask again.\n",
                       lang::upper_case(query), fmt::join(modules, " or USE "));
  const bool quoted =
      query.size() > 2 && query.find_first_of("'\"") == 0 && query.back() == query.front();
  const std::string found = helper.search(quoted ? query.substr(1, query.size() - 2) : query);
  if (!found.empty()) return found;
  const std::string nearest = lang::nearest_word(query, detail::defined_words(state_.machine));
  return nearest.empty()
             ? ""
             : fmt::format("The nearest word is {}.\n{}", nearest, helper.about(nearest));
}

}  // namespace appl
