#include "stdlib/study/typing.hpp"

#include "lang/source/spelling.hpp"
#include "lang/source/utf8.hpp"
#include "lang/syntax/grammar.hpp"
#include "lang/syntax/layout.hpp"
#include "lang/syntax/words.hpp"

namespace appl::study {
namespace {

using lang::Item;
using lang::Role;
using Type = Item::Type;

bool is_in_word(char byte) {
  return byte < 0 || lang::is_part_of_word(byte) || lang::is_one_of({&byte, 1}, ". @ $ &");
}

/// Of the last statement, at any depth, that starts before a place and is not over by then.
std::size_t start_of_statement(const std::vector<lang::Phrase>& phrases, std::size_t offset,
                               std::size_t otherwise);

std::size_t start_in_blocks(const std::vector<Item>& items, std::size_t offset,
                            std::size_t otherwise) {
  for (const Item& item : items) {
    if (item.span.end < offset) continue;
    if (item.type == Type::Block) return start_of_statement(item.phrases, offset, otherwise);
    otherwise = start_in_blocks(item.items, offset, otherwise);
  }
  return otherwise;
}

std::size_t start_of_statement(const std::vector<lang::Phrase>& phrases, std::size_t offset,
                               std::size_t otherwise) {
  const auto after = std::ranges::partition_point(
      phrases, [&](const lang::Phrase& phrase) { return phrase.span.begin < offset; });
  if (after == phrases.begin()) return otherwise;
  return start_in_blocks(after[-1].items, offset, after[-1].span.begin);
}

std::vector<Item> last_clause(const std::vector<Item>& items, bool lines_matter) {
  std::vector<Item> clause;
  for (std::size_t at = 0; at < items.size(); ++at) {
    const Item& item = items[at];
    if (item.type == Type::LineEnd) {
      const auto rest =
          std::ranges::find_if(items.begin() + static_cast<std::ptrdiff_t>(at), items.end(),
                               [](const Item& each) { return each.type != Type::LineEnd; });
      const bool goes_on = clause.empty() || lang::asks_for_more(clause.back()) ||
                           lang::runs_on({rest, items.end()});
      if (lines_matter && !goes_on) clause.clear();
      at = static_cast<std::size_t>(rest - items.begin()) - 1;
      continue;
    }
    // The THEN of a choice of values does not start a statement.
    const bool is_choice =
        !clause.empty() && !clause[0].is_any("IF ELSEIF") &&
        std::ranges::any_of(clause, [](const Item& each) { return each.is("IF"); });
    const bool divides = item.type == Type::Label ||
                         item.is_any("; DO @DO SCHEDULE TRY TOGETHER") ||
                         (item.is_any("THEN ELSE") && !is_choice);
    if (divides && lines_matter) {
      clause.clear();
    } else {
      clause.push_back(item);
    }
  }
  return clause;
}

}  // namespace

Typing::Typing(const lang::BoundFile& file, const lang::Vocabulary& vocabulary, std::size_t offset)
    : start(offset), vocabulary_(vocabulary), unit_(file.source->unit) {
  const std::string& all = file.source->text;
  while (start > 0 && is_in_word(all[start - 1])) --start;
  const std::size_t line_start = std::string_view(all).substr(0, start).rfind('\n') + 1;
  const std::size_t begin = start_of_statement(file.phrases, start, line_start);
  text_.text = all.substr(begin, start - begin);
  read(begin, offset);
}

void Typing::read(std::size_t begin, std::size_t offset) {
  std::vector<Item> levels = lang::read_open_items(text_);
  is_in_text = levels.back().type == Type::Text || levels.back().type == Type::Template;
  const Item& last = levels.back().items.empty() ? levels.back() : levels.back().items.back();
  is_in_comment = !is_in_text && text_.text.find("//", last.span.end) != std::string::npos;
  if (is_in_text) {
    start = std::min(begin + levels.back().span.end, offset);
    levels.pop_back();
  }
  is_in_brackets = levels.size() > 1;
  clause = last_clause(levels[0].items, true);
  near = is_in_brackets ? last_clause(levels.back().items, false) : clause;
  for (std::size_t at = 1; at < levels.size(); ++at) {
    const std::vector<Item>& before = levels[at - 1].items;
    if (levels[at].type != Type::Round || levels[at].spaced || before.empty() ||
        before.back().type != Type::Word)
      continue;
    function = before.back().text;
    commas_ = static_cast<int>(
        std::ranges::count_if(levels[at].items, [](const Item& item) { return item.is(","); }));
  }
}

std::vector<const Item*> Typing::heads() const {
  std::vector<const Item*> found;
  for (const Item& item : clause) {
    if (item.type != Type::Word || !vocabulary_.find(Role::Command, item.text, unit_)) break;
    if (found.empty() || item.text.starts_with("NEW")) found.insert(found.begin(), &item);
  }
  return found;
}

bool Typing::has_used(std::string_view lead) const {
  const std::string_view first = lead.substr(0, lead.find(' '));
  return std::ranges::any_of(clause, [&](const Item& item) { return item.is(first); });
}

std::vector<const lang::Definition*> Typing::forms() const {
  std::vector<const lang::Definition*> all;
  const auto add = [&](Role role, const std::string& word) {
    const std::optional<lang::Reference> family = vocabulary_.find(role, word, unit_);
    if (!family) return;
    for (const lang::DefinitionId id : vocabulary_.family(family->family).members) {
      const lang::Definition& form = vocabulary_.definition(id);
      if (vocabulary_.reaches(family->view, form))
        all.insert(vocabulary_.unit(form.unit).library ? all.end() : all.begin(), &form);
    }
  };
  if (!function.empty()) {
    add(Role::Function, function);
    return all;
  }
  const std::vector<const Item*> words = heads();
  for (const Item* word : words) add(Role::Command, word->text);
  if (words.size() != 1 || clause.size() < 2) return all;

  const auto has_lead = [](const lang::Definition* form, const Item& item) {
    return std::ranges::any_of(form->header.parameters, [&](const lang::Parameter& parameter) {
      return lang::is_one_of(item.text, parameter.lead);
    });
  };
  const auto narrow = [&](const auto& fits) {
    if (std::ranges::any_of(all, fits)) std::erase_if(all, std::not_fn(fits));
  };
  const bool starts_with_attribute =
      clause.size() > 2 && clause[1].type == Type::Word && clause[2].is("of");
  narrow([&](const lang::Definition* form) {
    if (form->header.parameters.empty()) return false;
    const lang::Parameter& first = form->header.parameters[0];
    if (first.passing != lang::Passing::Attribute)
      return !clause[1].is_picture_name() || may_fit(lang::Kind::Picture, first.kind);
    return !clause[1].is_picture_name() &&
           (!starts_with_attribute || first.attribute_family == lang::no_id ||
            first.attribute == clause[1].text);
  });
  for (const Item& item : clause) {
    if (item.type == Type::Connective && !item.is("of"))
      narrow([&](const lang::Definition* form) { return has_lead(form, item); });
  }
  return all;
}

const lang::Parameter* Typing::parameter_of(const lang::Header& header) const {
  const std::vector<lang::Parameter>& all = header.parameters;
  std::size_t at = commas_;
  for (const Item& item : function.empty() ? std::span(clause) : std::span<const Item>()) {
    if (item.is("WITH")) return nullptr;
    const auto led = std::ranges::find_if(all, [&](const lang::Parameter& parameter) {
      return item.type == Type::Connective && lang::is_one_of(item.text, parameter.lead);
    });
    if (led != all.end()) at = static_cast<std::size_t>(led - all.begin());
    if (item.is(",") && at + 1 < all.size() && all[at + 1].lead == ",") ++at;
  }
  if (header.variadic) at = std::min(at, all.size() - 1);
  return at < all.size() ? &all[at] : nullptr;
}

bool Typing::awaits_setting() const {
  return !is_in_brackets && has_used("WITH") && clause.back().is_any("WITH ,");
}

std::string Typing::attribute_set() const {
  if (has_used("WITH")) {
    for (std::size_t at = clause.size() - 1; at > 0; --at) {
      if (clause[at].type == Type::Word && clause[at - 1].is_any("WITH ,")) return clause[at].text;
    }
    return "";
  }
  const std::size_t at = !clause.empty() && clause[0].is_any("ANIMATE REPLACE SET LET") ? 1 : 0;
  const bool has_target = clause.size() > at + 3 && clause[at + 1].is("of");
  return has_target && !clause.back().is_any("over using") ? clause[at].text : "";
}

bool Typing::follows_value() const {
  if (near.empty()) return false;
  const Item& last = near.back();
  if (last.type == Type::Connective || last.type == Type::Symbol) return false;
  if (last.type != Type::Word) return true;
  if (last.is_any("TRUE FALSE NONE")) return true;
  const std::vector<const Item*> words = heads();
  const bool is_head =
      !is_in_brackets && (clause.size() == 1 || (!words.empty() && words[0] == &clause.back()));
  const bool is_set =
      !is_in_brackets && has_used("WITH") && clause.size() > 1 && clause.end()[-2].is_any("WITH ,");
  return !last.is_any(lang::words::keywords) && !is_set &&
         !(is_head && (!words.empty() || last.is_any(lang::words::special_commands)));
}

}  // namespace appl::study
