#pragma once

#include <string_view>

/// The words that belong to the language itself, as lists for `is_one_of`.
namespace appl::lang::words {

constexpr std::string_view connectives =
    "about above across after against along among and around as at be before behind below beside "
    "between by during every for from in inside into like of on onto outside over per relative the "
    "through to toward under using via with within without";

/// These work in lower case too. (`and` is a connective, which the binder may take as AND.)
constexpr std::string_view either_case = "or not then else suchthat";

constexpr std::string_view definers =
    "DEFINE DEFINEATTRIBUTE DEFINESTATE DEFINETYPE REDEFINE REDEFINEATTRIBUTE REDEFINESTATE";

/// Those that need a THEN or a DO.
constexpr std::string_view governors = "IF WHILE FOR FOREACH EVERYFRAME";

/// With `definers`, the words that no program can take as its own.
constexpr std::string_view keywords =
    "ALLTHOSE AND BREAK DO ELSE ELSEIF END EVERYFRAME FALSE FOR FOREACH FROM GLOBAL GOTO IF IN "
    "INHERITED LET MOD NEWATTRIBUTE NONE NOT OR RETURN SCHEDULE SET SKIP STEP SUCHTHAT THEN "
    "THROUGH "
    "TOGETHER TRUE TRY UNTIL USE WHILE WITH";

/// Commands that the binder reads itself, since no header can describe them.
constexpr std::string_view special_commands =
    "ASSERT BEGINAT DEACTIVATE ERROR INSERT ORDER PARAMETER RESUME STOPIF SUSPEND SWAP WAITUNTIL";

constexpr std::string_view ordinals =
    "FIRST SECOND THIRD FOURTH FIFTH SIXTH SEVENTH EIGHTH NINTH TENTH";

/// With `ordinals`, those that pick from an aggregate.
constexpr std::string_view selectors = "LAST THIS NEXT PREVIOUS ALL";

}  // namespace appl::lang::words
