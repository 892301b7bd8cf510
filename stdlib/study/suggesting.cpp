// What may be typed next.
#include <fmt/format.h>

#include "lang/source/spelling.hpp"
#include "lang/syntax/words.hpp"
#include "runtime/engine/words.hpp"
#include "runtime/frame/colour.hpp"
#include "stdlib/modules.hpp"
#include "stdlib/study/constants.hpp"
#include "stdlib/study/state.hpp"
#include "stdlib/study/typing.hpp"

namespace appl {
namespace {

using lang::Kind;
using lang::Role;
using study::Typing;
using Sort = Study::Sort;

/// The words that may follow a value in each statement that has no header.
constexpr std::array<std::pair<std::string_view, std::string_view>, 14> clauses{{
    {"IF ELSEIF", "THEN"},
    {"WHILE", "DO"},
    {"FOR", "to STEP UNTIL DO"},
    {"FOREACH", "in FROM THROUGH SUCHTHAT WHILE UNTIL DO"},
    {"EVERYFRAME", "during DO"},
    {"LET", "be"},
    {"SET", "to"},
    {"PARAMETER", "from to"},
    {"USE INSERT", "as"},
    {"NEWATTRIBUTE", "of as"},
    {"SWAP", "with"},
    {"ORDER", "by"},
    {"BEGINAT", "in"},
    {"DEFINEATTRIBUTE REDEFINEATTRIBUTE", "of"},
}};

constexpr std::string_view statement_keywords =
    "IF ELSE ELSEIF END WHILE FOR FOREACH DO BREAK SKIP RETURN GOTO GLOBAL SET LET TRY TOGETHER "
    "SCHEDULE EVERYFRAME USE NEWATTRIBUTE INHERITED";

class Suggester {
public:
  Suggester(Study::State& state, const Typing& typing, std::size_t offset)
      : state_(state),
        vocabulary_(state.vocabulary()),
        unit_(state.script().source->unit),
        typing_(typing),
        offset_(offset),
        forms_(typing.forms()) {}

  std::vector<Study::Suggestion> suggest() {
    const std::vector<lang::Item>& clause = typing_.clause;
    const bool follows_use = clause.size() == 1 && clause[0].is("USE");
    if (typing_.is_in_text) {
      follows_use ? add_files() : add_texts();
    } else if (follows_use) {
      for (const auto& [module, words] : stdlib::module_words(vocabulary_))
        add(module, Sort::Module, 0);
    } else if (clause.empty() && !typing_.is_in_brackets) {
      add_statements();
    } else if (!clause.empty() && clause[0].is_any(lang::words::definers) &&
               !typing_.has_used("=")) {
      return {};  // A header's names are new.
    } else if (typing_.awaits_setting()) {
      add_settings();
    } else if (typing_.follows_value()) {
      add_sequels();
    } else {
      add_values();
    }
    return std::move(all_);
  }

private:
  /// Only the first of each spelling is kept, so the likelier must come first.
  void add(const std::string& text, Sort sort, int rank, std::string detail = {}) {
    if (added_.insert(text).second) all_.push_back({text, sort, rank, std::move(detail)});
  }

  void add_all(std::string_view words, Sort sort, int rank) {
    for (const std::string& word : lang::split_words(words)) add(word, sort, rank);
  }

  void add_words(Role role, int rank) {
    for (const std::string& word : vocabulary_.words(role, unit_)) {
      const std::optional<lang::Reference> family = vocabulary_.find(role, word, unit_);
      if (!family) continue;
      add(role == Role::State ? "IS" + word : word, study::sort_of(role), rank,
          detail::header_of(vocabulary_.definition(vocabulary_.first_of(family->family))));
    }
  }

  /// Those of the likeliest kind have the rank, and the others the next but one.
  void add_names(Kind likeliest, int rank) {
    const lang::BoundFile& script = state_.script();
    const lang::Phrase* home = study::definition_around(script, offset_);
    const lang::Phrase* local_home = home ? home : script.phrases.data();
    for (const study::Occurrence& each : state_.index().occurrences) {
      const auto& [scope, name, definition] = each.symbol;
      const bool is_own = each.token.file == script.source;
      const std::string spelling(lang::spelling_of(name));
      if (!each.defines || (is_own && each.token.begin == typing_.start)) continue;
      if (scope == study::Symbol::Scope::Local
              ? definition != local_home
              : scope == study::Symbol::Scope::Word || (!is_own && spelling != name))
        continue;
      const bool fits = spelling.find('.') != std::string::npos ? likeliest == Kind::Picture
                        : spelling.starts_with('@')
                            ? likeliest == Kind::Function
                            : likeliest != Kind::Picture && likeliest != Kind::Function;
      add(spelling, Sort::Name, fits || likeliest == Kind::Any ? rank : rank + 2);
    }
  }

  void add_words_of_other_modules() {
    constexpr std::size_t telling = 2;
    if (offset_ < typing_.start + telling) return;
    for (const auto& [module, words] : stdlib::module_words(vocabulary_)) {
      if (vocabulary_.find_unit("module " + module) != lang::no_id || module == "genesys") continue;
      const lang::Fix use = stdlib::use_of(module, *state_.script().source);
      if (use.span.begin >= typing_.start) continue;
      for (const std::string& word : words) {
        if (word.starts_with('_') || word.starts_with("NEW_") || !added_.insert(word).second)
          continue;
        all_.push_back(
            {word, Sort::Command, 5, "USE " + module, Edit{study::stretch_of(use.span), use.text}});
      }
    }
  }

  void add_statements() {
    for (const std::string_view list :
         {statement_keywords, lang::words::definers, lang::words::special_commands})
      add_all(list, Sort::Keyword, 0);
    add_words(Role::Command, 0);
    add_names(Kind::Any, 1);
    add_words(Role::Attribute, 1);
    add_all("WITH", Sort::Keyword, 2);
    add_words_of_other_modules();
  }

  /// Whether the attribute is of pictures of this type in particular, of all, or of others.
  [[nodiscard]] int rank_for(lang::TypeId type, const std::string& attribute) const {
    constexpr int its_own = 0, common = 1, others = 2;
    int rank = others;
    bool has_rows = false;
    for (const vm::ContentKind* kind : state_.machine().scene.kinds) {
      if (std::ranges::count(kind->attributes, attribute, &vm::Attribute::word) == 0) continue;
      has_rows = true;
      const bool is_its = kind->own_types.empty()
                              ? static_cast<lang::TypeId>(kind->type) == type
                              : type != lang::no_id &&
                                    lang::is_one_of(vocabulary_.type(type).name, kind->own_types);
      if (is_its) rank = its_own;
    }
    for (const lang::Definition* definition :
         study::definitions_of(vocabulary_, attribute, unit_)) {
      if (definition->header.role != Role::Attribute) continue;
      const lang::TypeId wanted = definition->header.parameters[0].type;
      if (wanted == lang::no_id && !has_rows) rank = std::min(rank, common);
      if (wanted != lang::no_id && wanted == type) rank = its_own;
    }
    return rank;
  }

  void add_settings() {
    const std::vector<const lang::Item*> heads = typing_.heads();
    const lang::TypeId type =
        heads.empty()
            ? lang::no_id
            : vocabulary_.find_type(
                  heads[0]->text.substr(std::min<std::size_t>(3, heads[0]->text.size())), unit_);
    // A type that is defined in APPL may be built on any other.
    const bool is_built_in =
        type != lang::no_id && vocabulary_.type(type).unit == lang::prelude_unit;
    for (const std::string& word : vocabulary_.words(Role::Attribute, unit_)) {
      const auto takes_picture_alone = [](const lang::Definition* each) {
        const lang::Header& header = each->header;
        return header.role == Role::Attribute && header.parameters.size() == 1 &&
               may_fit(Kind::Picture, header.parameters[0].kind);
      };
      const int rank = rank_for(type, word);
      if (typing_.has_used(word) || (rank == 2 && is_built_in) ||
          std::ranges::none_of(study::definitions_of(vocabulary_, word, unit_),
                               takes_picture_alone))
        continue;
      add(word, Sort::Attribute, rank);
    }
    if (typing_.clause.back().is(",")) add_names(Kind::Number, 3);
  }

  void add_leads(const lang::Header& header, int rank) {
    for (const lang::Parameter& parameter : header.parameters) {
      const std::string& lead = parameter.lead;
      if (!lead.empty() && lead != "," &&
          (header.role == Role::Attribute || !typing_.has_used(lead)))
        add(lead, Sort::Connective, rank + (parameter.optional() ? 1 : 0), header.text);
    }
  }

  void add_sequels() {
    const lang::Item& last = typing_.near.back();
    bool is_attribute = false;
    for (const lang::Definition* each : study::definitions_of(vocabulary_, last.text, unit_)) {
      if (each->header.role != Role::Attribute || last.type != lang::Item::Type::Word) continue;
      add(each->header.parameters[0].lead, Sort::Connective, 0, each->header.text);
      is_attribute = true;
    }
    if (last.is_any(lang::words::ordinals) || last.is_any(lang::words::selectors))
      add("of", Sort::Connective, 0);
    const int rank = is_attribute ? 2 : 0;
    const std::vector<lang::Item>& near = typing_.near;
    if (near.size() > 2 && near.end()[-2].is("of")) {
      for (const lang::Definition* each :
           study::definitions_of(vocabulary_, near.end()[-3].text, unit_)) {
        for (const lang::Parameter& parameter : each->header.parameters) {
          if (each->header.role == Role::Attribute && !lang::is_one_of(parameter.lead, ", of") &&
              !parameter.lead.empty())
            add(parameter.lead, Sort::Connective, 1, each->header.text);
        }
      }
    }
    if (!typing_.is_in_brackets) add_rest_of_statement(rank);
    add_all("AND OR MOD IN", Sort::Keyword, 4);
    if (forms_.empty() || typing_.is_in_brackets)
      add_words(Role::State, last.is_picture_name() ? 3 : 5);
  }

  void add_rest_of_statement(int rank) {
    const lang::Item& first = typing_.clause[0];
    for (const lang::Definition* form : forms_) {
      const bool constructs = form->header.word.starts_with("NEW");
      if (!(constructs && typing_.has_used("WITH"))) add_leads(form->header, rank);
      if (constructs && !typing_.has_used("WITH")) add("WITH", Sort::Keyword, rank + 1);
    }
    for (const auto& [statements, sequels] : clauses) {
      if (!first.is_any(statements)) continue;
      for (const std::string& word : lang::split_words(sequels)) {
        if (!typing_.has_used(word))
          add(word,
              lang::is_one_of(word, lang::words::connectives) ? Sort::Connective : Sort::Keyword,
              rank);
      }
    }
  }

  /// Nothing marks an easing but that it is a function of t alone.
  void add_easings() {
    for (const std::string& word : vocabulary_.words(Role::Function, unit_)) {
      for (const lang::Definition* each : study::definitions_of(vocabulary_, word, unit_)) {
        const std::vector<lang::Parameter>& parameters = each->header.parameters;
        if (parameters.size() == 1 && lang::is_one_of(parameters[0].name, "t $t share"))
          add(word, Sort::Function, 0, each->header.text);
      }
    }
  }

  void add_values() {
    Kind wanted = Kind::Any;
    bool wants_attribute = false;
    for (const lang::Definition* form : forms_) {
      const lang::Parameter* parameter = typing_.parameter_of(form->header);
      if (!parameter) continue;
      if (wanted == Kind::Any) wanted = parameter->kind;
      wants_attribute = wants_attribute || parameter->passing != lang::Passing::Value;
      // The first argument may have a connective before it, as in PAUSE for 1s.
      if (typing_.function.empty() && typing_.clause.size() == 1 && !parameter->lead.empty())
        add_leads(form->header, 0);
    }
    const bool follows_of = !typing_.near.empty() && typing_.near.back().is("of");
    if (follows_of) wanted = Kind::Picture;
    if (!typing_.near.empty() && typing_.near.back().is_any("+ - * / ^ < > <= >= MOD"))
      wanted = Kind::Number;
    if (!typing_.near.empty() && typing_.near.back().is("using")) add_easings();
    add_names(wanted, 1);
    add_words(Role::Function, wanted == Kind::Function ? 1 : 2);
    add_words(Role::Attribute, wants_attribute && !follows_of ? 1 : 2);
    add_all("TRUE FALSE NONE NOT IF ALLTHOSE", Sort::Keyword, 3);
    add_all(lang::words::selectors, Sort::Keyword, 4);
    add_all(lang::words::ordinals, Sort::Keyword, 4);
    if (typing_.clause.size() == 1 && !typing_.is_in_brackets) {
      if (typing_.clause[0].is("EVERYFRAME")) add_rest_of_statement(0);
      for (const std::string& word : vocabulary_.words(Role::Command, unit_)) {
        if (word.starts_with("NEW") && wanted == Kind::Picture) add(word, Sort::Command, 2);
      }
    }
    add_words_of_other_modules();
  }

  void add_texts() {
    const std::string attribute = typing_.function.empty() ? typing_.attribute_set() : "";
    for (const vm::Attribute* row : attribute.empty() ? std::vector<const vm::Attribute*>()
                                                      : study::rows_of(state_.machine(), attribute))
      add_all(row->choices, Sort::Choice, 0);
    const auto takes_colour = [&](const lang::Definition* form) {
      const lang::Parameter* parameter = typing_.parameter_of(form->header);
      return parameter != nullptr && study::parameter_takes_colour(*parameter);
    };
    if (attribute != "COLOURS" &&
        (attribute.empty() || !study::attribute_takes_colour(state_.machine(), attribute)) &&
        std::ranges::none_of(forms_, takes_colour))
      return;
    for (const std::string& name : colour_names())
      add(name, Sort::Colour, 0, to_hex(parse_colour(name).value_or(Colour{})));
    add("none", Sort::Choice, 0);
  }

  void add_files() {
    const lang::SourceFile& script = *state_.script().source;
    const std::string typed = script.text.substr(typing_.start, offset_ - typing_.start);
    const std::string folder = typed.substr(0, typed.rfind('/') + 1);
    try {
      for (const std::string& name : state_.host.list_folder(folder, script.name)) {
        if (!name.starts_with('.') && (name.ends_with('/') || name.ends_with(".appl")))
          add(folder + name, Sort::File, name.ends_with('/') ? 1 : 0);
      }
    } catch (const Failure&) {
      // The folder's name may be half typed.
    }
  }

  Study::State& state_;
  const lang::Vocabulary& vocabulary_;
  lang::UnitId unit_;
  const Typing& typing_;
  std::size_t offset_;
  std::vector<const lang::Definition*> forms_;
  std::vector<Study::Suggestion> all_;
  std::set<std::string> added_;
};

}  // namespace

Study::Suggestions Study::suggestions(std::size_t offset) const {
  const lang::SourceFile& script = *state_->script().source;
  offset = std::min(offset, script.text.size());
  const Typing typing(state_->script(), state_->vocabulary(), offset);
  const Stretch typed{script.name, typing.start, offset};
  const char first = script.text[typing.start];
  const bool is_number =
      !typing.is_in_text && typing.start < offset && first >= '0' && first <= '9';
  const std::string_view before = std::string_view(script.text).substr(0, typing.start);
  const bool has_closed_text =
      !typing.is_in_text && (before.ends_with('\'') || before.ends_with('"'));
  if (typing.is_in_comment || is_number || has_closed_text) return {typed};
  std::vector<Suggestion> all = Suggester(*state_, typing, offset).suggest();
  // Some editors take only what follows a dot for the word that is being typed.
  if (!typing.is_in_text && script.text.find('.', typing.start) < offset)
    std::erase_if(all,
                  [](const Suggestion& each) { return each.text.find('.') == std::string::npos; });
  return {typed, std::move(all)};
}

std::vector<Study::Signature> Study::signatures(std::size_t offset) const {
  const lang::BoundFile& script = state_->script();
  const Typing typing(script, state_->vocabulary(), std::min(offset, script.source->text.size()));
  if (typing.is_in_comment) return {};
  std::vector<Signature> all;
  for (const lang::Definition* form : typing.forms()) {
    const lang::Header& header = form->header;
    Signature signature{detail::header_of(*form), {}, header.parameters.size()};
    for (const lang::Parameter& parameter : header.parameters) {
      if (&parameter == typing.parameter_of(header))
        signature.current = signature.parameters.size();
      signature.parameters.push_back(parameter.name);
    }
    // MOVE has one form that is instant, and another that says as much and more.
    const auto is_shorter = [&](const Signature& other) {
      return (signature.header + " ").starts_with(other.header + " ");
    };
    const auto shorter = std::ranges::find_if(all, is_shorter);
    (shorter == all.end() ? all.emplace_back() : *shorter) = std::move(signature);
  }
  return all;
}

}  // namespace appl
