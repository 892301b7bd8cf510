#pragma once

#include "lang/bind/tree.hpp"

/// The checks of kind that the text alone allows. Each throws SourceError.
namespace appl::lang {

/// `value`, as it goes into `name`; checked when it runs if the text does not settle it.
Expression stored_in(const Expression& name, Expression value);

Expression as_truth(Expression value);
Expression as_number(Expression value, std::string_view use);
Expression as_list(Expression value, std::string_view use);

Expression make_arithmetic(Op op, Expression left, Expression right);
Expression make_negation(Expression operand, Span span);
Expression make_comparison(Op op, Expression left, Expression right);
Expression make_list(std::vector<Expression> elements, Span span);

/// The kind of something that is one or the other.
Kind either(Kind a, Kind b);

/// Whether it can be assigned to: a name, an element or an attribute.
bool is_settable(const Expression& expression);

}  // namespace appl::lang
