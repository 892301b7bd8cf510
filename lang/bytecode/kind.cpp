#include "lang/bytecode/kind.hpp"

namespace appl::lang {

std::string_view describe(Kind kind) {
  switch (kind) {
    case Kind::Aggregate: return "a scalar aggregate";
    case Kind::Picture: return "a picture";
    case Kind::Scalar: return "a scalar";
    case Kind::Number: return "a number";
    case Kind::Truth: return "a truth";
    case Kind::Text: return "text";
    case Kind::Function: return "a function";
    case Kind::Any: break;
  }
  return "a value";
}

std::string naming_advice(Kind kind) {
  switch (kind) {
    case Kind::Aggregate: return "a scalar aggregate's name is upper case, like PATH";
    case Kind::Picture: return "a picture's name has a prefix and a dot, like P.ball";
    default: return "a scalar's name starts in lower case, like speed";
  }
}

std::string_view spelling_of(std::string_view name) {
  return name.substr(0, name.find_first_of("@#", 1));
}

}  // namespace appl::lang
