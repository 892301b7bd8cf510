#include "lang/bind/declare.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lang/source/spelling.hpp"
#include "lang/syntax/cursor.hpp"
#include "lang/syntax/words.hpp"

namespace appl::lang {
namespace {

using Type = Item::Type;

/// The comment lines right above a definition.
std::string help_above(Span span) {
  std::string_view above = std::string_view(span.file->text).substr(0, span.begin);
  above = above.substr(0, above.rfind('\n') + 1);
  std::string help;
  while (!above.empty()) {
    above.remove_suffix(1);
    std::string_view line = above.substr(above.rfind('\n') + 1);
    above.remove_suffix(line.size());
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.starts_with("//")) break;
    line.remove_prefix(line.starts_with("// ") ? 3 : 2);
    help = fmt::format("{}{}{}", line, help.empty() ? "" : "\n", help);
  }
  return help;
}

/// `DEFINEATTRIBUTE TYPE of P.0 to be LINE`, with its block.
bool is_structured_type(const Phrase& phrase) {
  const std::vector<Item>& items = phrase.items;
  return items.size() == 8 && items[0].is("DEFINEATTRIBUTE") && items[1].is("TYPE") &&
         items[3].is_picture_name() && items[4].is("to") && items[5].is("be") &&
         items[6].type == Type::Word;
}

void find_parts(const std::vector<Item>& items, std::map<std::string, Span>& parts) {
  for (const Item& item : items) {
    if (item.is_picture_name() && prefix_of(item.text) == "PART")
      parts.emplace(item.text, item.span);
    for (const Phrase& phrase : item.phrases) find_parts(phrase.items, parts);
  }
}

class Declarer {
public:
  Declarer(Vocabulary& vocabulary, UnitId unit) : vocabulary_(vocabulary), unit_(unit) {}

  void declare_type_name(const Phrase& phrase) {
    if (is_structured_type(phrase)) {
      vocabulary_.add_type(phrase.items[6].text, unit_);
    } else if (phrase.items[0].is("DEFINETYPE") && phrase.items[1].is_picture_name()) {
      vocabulary_.add_type(prefix_of(phrase.items[1].text), unit_);
    }
  }

  Declaration declare(const Phrase& phrase) {
    Declaration declaration{.span = phrase.span,
                            .source = phrase.span.through(phrase.items.back().span)};
    const Item& definer = phrase.items[0];
    std::span<const Item> items = std::span(phrase.items).subspan(1);
    if (definer.is("NEWATTRIBUTE")) {
      declare_stored(Cursor(items, phrase.span), declaration);
      return declaration;
    }
    declaration.body = items.back().phrases;
    items = items.first(items.size() - 1);
    if (is_structured_type(phrase)) {
      declare_structured_type(items, declaration);
    } else if (definer.is("DEFINETYPE")) {
      declare_type(items, phrase, declaration);
    } else {
      const Header header = read_header(role_of(phrase), items, definer.span);
      declaration.main = add(header, declaration, definer.text.starts_with("RE"));
    }
    return declaration;
  }

  Declaration stand_in(const Phrase& phrase) {
    const Item& last = phrase.items.back();
    Declaration declaration{
        .span = phrase.span, .source = phrase.span.through(last.span), .is_stand_in = true};
    Header header{.role = Role::Function,
                  .word = fmt::format("#{}", vocabulary_.definition_count()),
                  .span = phrase.span};
    if (!is_structured_type(phrase)) declaration.body = last.phrases;
    declaration.main = add(std::move(header), declaration);
    return declaration;
  }

  [[nodiscard]] Role role_of(const Phrase& phrase) const {
    const std::string& definer = phrase.items[0].text;
    if (definer.ends_with("ATTRIBUTE")) return Role::Attribute;
    if (definer.ends_with("STATE")) return Role::State;
    if (definer != "REDEFINE") return Role::Command;
    const Item& word = phrase.items[1];
    if (word.is_picture_name()) return Role::State;
    const bool attribute = vocabulary_.find(Role::Attribute, word.text, unit_) &&
                           !vocabulary_.find(Role::Command, word.text, unit_) &&
                           phrase.items[2].type == Type::Connective;
    return attribute ? Role::Attribute : Role::Command;
  }

private:
  DefinitionId add(Header header, Declaration& declaration, bool redefines = false) {
    if (redefines && !vocabulary_.find(header.role, header.word, unit_)) {
      reject(header.span, fmt::format("there is no {} to redefine", header.word),
             did_you_mean(header.word, vocabulary_.words(header.role, unit_), "write DEFINE"));
    }
    return declaration.all.emplace_back(vocabulary_.define({.header = std::move(header),
                                                            .unit = unit_,
                                                            .help = help_above(declaration.span),
                                                            .source = declaration.source,
                                                            .redefines = redefines}));
  }

  static Header header_on_picture(Role role, const std::string& word, const std::string& picture,
                                  Span span, TypeId type = no_id) {
    const std::string lead = role == Role::Attribute ? "of" : "";
    return {.role = role,
            .word = word,
            .text = fmt::format("{} of {}", word, picture),
            .span = span,
            .parameters = {{.lead = lead, .name = picture, .kind = Kind::Picture, .type = type}}};
  }

  DefinitionId add_stored(const Header& header, Declaration& declaration) {
    const DefinitionId id = add(header, declaration);
    vocabulary_.definition(id).stored = true;
    return id;
  }

  void declare_stored(Cursor cursor, Declaration& declaration) {
    constexpr std::string_view example = "NEWATTRIBUTE MASS as 1";
    declaration.form = Declaration::Form::Stored;
    const std::string word =
        read_header(Role::Command, cursor.rest().first(cursor.done() ? 0 : 1), declaration.span)
            .word;
    cursor.take();
    std::string picture = "P.0";
    if (cursor.accept("of")) {
      if (!cursor.peek().is_picture_name()) cursor.fail("a picture's name, like BALL.0");
      picture = cursor.take().text;
    }
    cursor.expect("as", example);
    declaration.fallback = cursor.rest();
    declaration.main = add_stored(
        header_on_picture(Role::Attribute, word, picture, declaration.span), declaration);
  }

  void declare_type(std::span<const Item> items, const Phrase& phrase, Declaration& declaration) {
    if (items.empty() || !items[0].is_picture_name()) {
      Cursor(items, phrase.span).fail("a picture's name", "write DEFINETYPE CLOCK.0 at x,y");
    }
    const std::string name = prefix_of(items[0].text);
    declaration.form = Declaration::Form::Type;
    declaration.type = vocabulary_.find_type(name, unit_);
    std::vector<Item> spelled{{.type = Type::Word, .span = items[0].span, .text = "NEW" + name}};
    spelled.insert(spelled.end(), items.begin(), items.end());
    Header header = read_header(Role::Command, spelled, phrase.span);
    header.text = fmt::format("NEW{} {}", name, header.text);
    header.constructor = true;
    declaration.main = add(header, declaration);

    std::map<std::string, Span> parts;
    find_parts(phrase.items, parts);
    for (const auto& [part, span] : parts) {
      const std::string word = upper_case(part.substr(part.find('.') + 1));
      Header selector = header_on_picture(Role::Attribute, word, items[0].text, span);
      selector.result = Kind::Picture;
      declaration.parts[part] = add_stored(selector, declaration);
    }
  }

  void declare_structured_type(std::span<const Item> items, Declaration& declaration) {
    const std::string& picture = items[2].text;
    const std::string& name = items[5].text;
    const Span span = declaration.span;
    declaration.form = Declaration::Form::StructuredType;
    declaration.type = vocabulary_.find_type(name, unit_);
    const auto shape = std::ranges::find_if(declaration.body, [](const Phrase& phrase) {
      return phrase.items[0].is("PIXSTRUCTURE") && phrase.items.size() > 1;
    });
    if (shape == declaration.body.end() || shape->items[1].type != Type::Round) {
      reject(span, fmt::format("the type {} has no PIXSTRUCTURE", name),
             "start its body with one, like PIXSTRUCTURE ((HEAD:POINT)(ANY*POINT))");
    }
    std::vector<int> path;
    declaration.structure = read_group(shape->items[1], path, declaration);

    Header constructor = header_on_picture(Role::Command, "NEW" + name, name + ".0", span);
    constructor.parameters.push_back({.lead = "from", .name = picture, .kind = Kind::Picture});
    constructor.text = fmt::format("NEW{0} {0}.0 from {1}", name, picture);
    constructor.constructor = true;
    declaration.main = add(constructor, declaration);
    // A `#` keeps these two out of any program's reach.
    const std::string suffix = fmt::format("{}#{}", name, declaration.main);
    declaration.transformer =
        add(header_on_picture(Role::Function, "NEW" + suffix, picture, span), declaration);
    declaration.test =
        add(header_on_picture(Role::State, "IS" + suffix, picture, span), declaration);
    vocabulary_.type(declaration.type).test = vocabulary_.definition(declaration.test).family;
    for (const auto& [selector, positions] : declaration.paths) {
      Header header = header_on_picture(Role::Attribute, selector, name + ".0", span);
      header.result = Kind::Picture;
      declaration.parts[selector] = add(header, declaration);
    }
  }

  Structure read_group(const Item& bracket, std::vector<int>& path, Declaration& declaration) {
    Structure group{.group = true};
    for (Cursor cursor(bracket); !cursor.done(); cursor.accept(",")) {
      path.push_back(static_cast<int>(group.members.size()) + 1);
      std::string selector;
      if (cursor.at(Type::Word) && cursor.peek(1).is(":")) {
        selector = cursor.take().text;
        cursor.take();
      }
      const Span span = cursor.here();
      const Structure& member = group.members.emplace_back(
          cursor.at(Type::Round) ? read_group(cursor.take(), path, declaration)
                                 : read_leaf(cursor));
      if (member.any_number && (group.members.size() > 1 || !cursor.done())) {
        reject(span, "ANY needs brackets of its own", "write (ANY*POINT)");
      }
      if (!selector.empty()) {
        declaration.paths[selector].assign(path.begin(), path.end() - (member.any_number ? 1 : 0));
      }
      path.pop_back();
    }
    return group;
  }

  Structure read_leaf(Cursor& cursor) const {
    Structure leaf{.any_number = cursor.accept("ANY")};
    if (leaf.any_number) cursor.expect("*", "ANY*POINT");
    leaf.type = vocabulary_.find_type(cursor.peek().text, unit_);
    if (leaf.type == no_id && !cursor.at("PICTURE")) {
      cursor.fail("a picture type", did_you_mean(cursor.peek().text, vocabulary_.type_names(unit_),
                                                 "write a type like POINT, or PICTURE for any"));
    }
    cursor.take();
    return leaf;
  }

  Vocabulary& vocabulary_;
  UnitId unit_;
};

}  // namespace

void declare_headers(const std::vector<Phrase>& phrases, Vocabulary& vocabulary, UnitId unit,
                     Declarations& declarations, std::vector<Diagnostic>& mistakes) {
  Declarer declarer(vocabulary, unit);
  std::vector<const Phrase*> defining;
  for (const Phrase& phrase : phrases) {
    if (!phrase.items[0].is_any(words::definers) && !phrase.items[0].is("NEWATTRIBUTE")) continue;
    declarer.declare_type_name(phrase);
    defining.push_back(&phrase);
  }
  // A command's header may name an attribute that is defined below it.
  std::stable_partition(defining.begin(), defining.end(), [&](const Phrase* phrase) {
    return phrase->items[0].is("DEFINETYPE") || declarer.role_of(*phrase) == Role::Attribute;
  });
  for (const Phrase* phrase : defining) {
    try {
      declarations.emplace(phrase, declarer.declare(*phrase));
    } catch (const SourceError& error) {
      mistakes.push_back(error.diagnostic);
      declarations.emplace(phrase, declarer.stand_in(*phrase));
    }
  }
}

}  // namespace appl::lang
