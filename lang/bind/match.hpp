#pragma once

#include <optional>
#include <vector>

#include "lang/bind/header.hpp"

namespace appl::lang {

/// One way in which a call's arguments fill a header's parameters.
struct Reading {
  struct Use {
    int parameter = 0;
    int count = 1;  ///< The parameters that it stands for, which are more for a pair or a triple.
  };
  std::vector<Use> uses;   ///< One for each argument.
  bool ambiguous = false;  ///< Left-out connectives allow another reading too.
};

/// Matches by connectives and by the kinds known from the text. Types are left to the VM.
std::optional<Reading> match(const Header& header, const std::vector<ArgumentShape>& arguments);

}  // namespace appl::lang
