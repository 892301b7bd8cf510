// Going on after a statement that has a mistake.
#include "lang/bind/binder.hpp"
#include "lang/source/limits.hpp"

namespace appl::lang {

Statement Binder::guarded(const Phrase& phrase, const std::function<Statement()>& bind) {
  // Many of these may prove to be echoes, so more are gathered than will be reported.
  if (mistakes_.size() > 10 * max_mistakes) {
    bound_.failed.insert(&phrase);
    return {};
  }
  // Blocks may be bound twice, so trying again would double the work at each depth.
  if (!bound_.failed.contains(&phrase)) {
    try {
      return bind();
    } catch (const SourceError& error) {
      mistakes_.push_back(error.diagnostic);
      bound_.failed.insert(&phrase);
    }
  }
  // Nothing is known of what the blocks are for, so they may do whatever any block may.
  const Setting before = setting_;
  setting_ = {.depth = before.depth, .loops = 1, .purpose = Purpose::Action, .walks = before.walks};
  Statement salvaged = make_block(phrase.span, {});
  salvage(phrase.items, salvaged.body);
  setting_ = before;
  return salvaged;
}

void Binder::salvage(const std::vector<Item>& items, std::vector<Statement>& statements) {
  for (const Item& item : items) {
    salvage(item.items, statements);
    for (const Phrase& phrase : item.phrases) {
      statements.push_back(phrase.items[0].is_any("ELSE ELSEIF")
                               ? guarded(phrase,
                                         [&] {
                                           return else_arms({&phrase, 1});
                                         })
                               : whole_statement(phrase));
    }
  }
}

}  // namespace appl::lang
