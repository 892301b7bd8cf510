// The thesis's declarative form of type: one PIXSTRUCTURE gives a constructor, a test and
// selectors.
#include <algorithm>

#include "lang/bind/binder.hpp"

namespace appl::lang {
namespace {

using Form = Expression::Form;

/// The form that Primitive::Fits reads: a type is its number (NONE for any), a group is an
/// aggregate, and an ANY group is the aggregate [TRUE, type].
Expression encode(const Structure& structure, Span span) {
  if (!structure.group)
    return structure.type == no_id ? make_constant({}, span) : make_number(structure.type, span);
  std::vector<Expression> members;
  for (const Structure& member : structure.members) {
    if (member.any_number) members.push_back(make_constant(true, span));
    members.push_back(encode(member, span));
  }
  return make_expression(Form::List, Kind::Aggregate, span, std::move(members));
}

Expression follow(Expression picture, const std::vector<int>& path, Span span) {
  for (const int position : path)
    picture = make_element(std::move(picture), make_number(position, span), Anchor::Start, span);
  return picture;
}

Statement returning(Expression value) {
  const Span span = value.span;
  return make_statement(Statement::Form::Return, span, nodes(std::move(value)));
}

struct Sections {
  std::vector<Phrase> transform;
  std::vector<Phrase> conditions;
};

Sections split_sections(std::span<const Phrase> body) {
  std::vector<Phrase> ordered(body.begin(), body.end());
  std::ranges::stable_sort(ordered, {}, &Phrase::label);
  Sections sections;
  std::vector<Phrase>* section = nullptr;
  for (Phrase& phrase : ordered) {
    if (phrase.items[0].is("PIXSTRUCTURE")) continue;
    if (phrase.items[0].is_any("TRANSFORMEDBY SUCHTHAT")) {
      section = phrase.items[0].is("SUCHTHAT") ? &sections.conditions : &sections.transform;
      phrase.items.erase(phrase.items.begin());
      if (phrase.items.empty()) continue;
    }
    if (!section) reject(phrase.span, "this statement belongs under TRANSFORMEDBY or SUCHTHAT");
    section->push_back(std::move(phrase));
  }
  return sections;
}

}  // namespace

/// In such a type's body, the picture that bare selectors mean.
std::optional<Expression> Binder::structure_in_hand(Span span) const {
  if (!body_.declaration || body_.declaration->form != Declaration::Form::StructuredType)
    return std::nullopt;
  return make_name(body_.routine->parameters.back(), Kind::Picture, span);
}

/// The type's own selectors work in its body, where the picture has no tag yet.
std::optional<Expression> Binder::structure_selector(Cursor& cursor) {
  const Span start = cursor.here();
  std::optional<Expression> picture = structure_in_hand(start);
  if (!picture) return std::nullopt;
  const auto path = body_.declaration->paths.find(cursor.peek().text);
  if (path == body_.declaration->paths.end()) return std::nullopt;
  cursor.take();
  if (cursor.accept("of")) picture = power(cursor, true);
  return follow(std::move(*picture), path->second, cursor.since(start));
}

void Binder::bind_structured_type(const Declaration& declaration) {
  const Span span = declaration.span;
  const Sections sections = split_sections(declaration.body);
  const auto picture = [&] {
    return make_name(body_.routine->parameters.back(), Kind::Picture, span);
  };

  Routine& transformer = start_body(declaration, declaration.transformer);
  transformer.body = program(sections.transform);

  Routine& test = start_body(declaration, declaration.test);
  Expression fits = make_primitive(Primitive::Fits, Kind::Truth, span,
                                   nodes(picture(), encode(declaration.structure, span)));
  for (const Phrase& phrase : sections.conditions) {
    Cursor cursor(phrase);
    lengthen_chain(phrase.span);
    fits = make_expression(Form::And, Kind::Truth, span, nodes(std::move(fits), condition(cursor)));
    cursor.expect_end();
  }
  test.body = nodes(returning(std::move(fits)));

  for (const auto& [selector, id] : declaration.parts) {
    Routine& routine = start_body(declaration, id);
    routine.body = nodes(returning(follow(picture(), declaration.paths.at(selector), span)));
  }

  Routine& constructor = start_body(declaration, declaration.main);
  const auto run = [&](DefinitionId id) {
    return call({vocabulary_.definition(id).family, unit_}, nodes(Argument{"", picture()}), span);
  };
  const auto step = [&](Primitive primitive, std::vector<Expression> parts) {
    return make_evaluation(make_primitive(primitive, Kind::Any, span, std::move(parts)));
  };
  const Expression type = make_number(declaration.type, span);
  constructor.generated = true;
  constructor.body =
      nodes(step(Primitive::Conform, nodes(picture(), encode(declaration.structure, span), type)));
  if (sections.transform.empty()) {
    const std::string refusal =
        "this picture does not meet the SUCHTHAT of " + vocabulary_.type(declaration.type).name;
    constructor.body.push_back(
        make_if(make_expression(Form::Not, Kind::Truth, span, nodes(run(declaration.test))),
                step(Primitive::Raise, nodes(make_constant(refusal, span)))));
  } else {
    constructor.body.push_back(make_evaluation(run(declaration.transformer)));
  }
  constructor.body.push_back(step(Primitive::Tag, nodes(picture(), type)));
  constructor.body.push_back(step(Primitive::Adopt, nodes(picture())));
  constructor.body.push_back(returning(picture()));
}

}  // namespace appl::lang
