#include "lang/bind/header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "lang/source/diagnostic.hpp"
#include "lang/source/limits.hpp"
#include "lang/source/spelling.hpp"
#include "lang/syntax/cursor.hpp"
#include "lang/syntax/words.hpp"

namespace appl::lang {
namespace {

using Type = Item::Type;

std::string read_lead(Cursor& cursor) {
  if (cursor.accept(",")) return ",";
  std::string lead;
  bool after_the = false;
  while (cursor.at(Type::Connective) || (after_the && cursor.at(Type::Name))) {
    after_the = cursor.at("the");
    lead += (lead.empty() ? "" : " ") + cursor.take().text;
  }
  return lead;
}

/// A default runs to the next comma, or to a connective other than `of`.
std::vector<Item> read_fallback(Cursor& cursor) {
  std::vector<Item> items;
  while (!cursor.done() && !cursor.at(",") && (!cursor.at(Type::Connective) || cursor.at("of"))) {
    items.push_back(cursor.take());
  }
  if (items.empty()) cursor.fail("a default value");
  return items;
}

void read_parameter(Cursor& cursor, std::string lead, Header& header) {
  if ((!cursor.at(Type::Name) && !cursor.at(Type::Word)) || cursor.peek().is_any(words::keywords)) {
    cursor.fail("a parameter's name", "parameters are named like speed, PATH, P.0 or @ease");
  }
  Parameter parameter{.lead = std::move(lead)};
  const bool attribute = cursor.at(Type::Word) || cursor.peek().text.starts_with('@');
  if (attribute && cursor.peek(1).is("of") && cursor.peek(2).is_picture_name()) {
    parameter.passing = Passing::Attribute;
    parameter.attribute = cursor.take().text;
    cursor.take();
  }
  const Item& name = cursor.take();
  parameter.name = name.text;
  parameter.span = name.span;
  parameter.kind = kind_of_name(name);
  if (name.text.starts_with('&')) parameter.passing = Passing::Place;
  if (std::ranges::count(header.parameters, name.text, &Parameter::name) > 0) {
    reject(name.span, fmt::format("two parameters are named {}", name.text));
  }
  if (header.parameters.size() == max_parameters) {
    reject(name.span, fmt::format("a header may have at most {} parameters", max_parameters));
  }
  header.parameters.push_back(std::move(parameter));
}

bool ends_pair(const Header& header) {
  const std::vector<Parameter>& all = header.parameters;
  if (all.size() < 2) return false;
  const Parameter& x = all[all.size() - 2];
  const Parameter& y = all.back();
  if (y.lead != "," || x.kind != Kind::Scalar || y.kind != Kind::Scalar) return false;
  // Every argument of a function follows a comma, so there only the names can tell a pair.
  return header.role == Role::Function ? x.name.starts_with('x') && y.name.starts_with('y')
                                       : x.lead != ",";
}

void note_triple(Header& header) {
  if (header.parameters.size() < 3) return;
  Parameter& x = header.parameters.end()[-3];
  const Parameter& z = header.parameters.back();
  x.starts_triple = x.starts_pair && x.name.starts_with('x') && z.lead == "," &&
                    z.name.starts_with('z') && z.kind == Kind::Scalar;
}

void read_parameters(Cursor& cursor, Header& header) {
  while (!cursor.done()) {
    read_parameter(cursor, read_lead(cursor), header);
    Parameter* x = ends_pair(header) ? &header.parameters.back() - 1 : nullptr;
    if (x) x->starts_pair = true;
    note_triple(header);
    if (!cursor.accept("=")) continue;
    if (x && !x->optional() && header.role != Role::Function) {
      x->fallback = read_fallback(cursor);
      cursor.expect(",", "a default for both of a pair, as in x,y = 0,0");
    }
    header.parameters.back().fallback = read_fallback(cursor);
  }
}

void read_word(Cursor& cursor, Header& header) {
  const Item& word = cursor.peek();
  if (word.type != Type::Word || upper_case(word.text) != word.text) {
    const bool miscased =
        word.type == Type::Word || (word.type == Type::Name && !word.is_picture_name());
    cursor.fail("an upper-case word to define", miscased ? "write " + upper_case(word.text) : "");
  }
  if (word.is_any(words::keywords) || word.is_any(words::definers)) {
    reject(word.span, fmt::format("{} is a keyword, and cannot be defined", word.text),
           "choose another word");
  }
  header.word = cursor.take().text;
}

}  // namespace

bool same_form(const Header& a, const Header& b) {
  const auto form = [](const Parameter& each) {
    return std::tuple(each.lead, each.kind, each.passing, each.attribute_family, each.type,
                      each.optional());
  };
  return a.role == b.role && a.word == b.word &&
         std::ranges::equal(a.parameters, b.parameters, {}, form, form);
}

Kind kind_of_name(const Item& name) {
  if (name.type == Type::Word) return Kind::Aggregate;
  if (name.is_picture_name()) return Kind::Picture;
  if (name.text.starts_with('@')) return Kind::Function;
  return name.text.find_first_of("$&") == 0 ? Kind::Any : Kind::Scalar;
}

std::string prefix_of(std::string_view picture_name) {
  return std::string(picture_name.substr(0, picture_name.find('.')));
}

Header read_header(Role role, std::span<const Item> items, Span whole) {
  Cursor cursor(items, whole);
  Header header{.role = role, .span = cursor.here()};
  if (role == Role::State) read_parameter(cursor, "", header);
  read_word(cursor, header);
  if (cursor.at_touching(Type::Round) && (role == Role::Command || role == Role::Function)) {
    header.role = Role::Function;
    Cursor inside(cursor.take());
    read_parameters(inside, header);
    cursor.expect_end();
  } else {
    if (role == Role::Attribute && !cursor.at(Type::Connective)) {
      cursor.fail("`of`", fmt::format("write {} of P.0", header.word));
    }
    read_parameters(cursor, header);
    if (role == Role::Function) {
      header.notation = header.parameters.empty() ? Notation::Bare : Notation::Prefix;
    }
  }
  header.span = cursor.since(header.span);
  header.text = header.span.text();
  return header;
}

}  // namespace appl::lang
