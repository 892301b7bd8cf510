#pragma once

#include <deque>
#include <map>

#include "lang/bind/vocabulary.hpp"
#include "runtime/picture/picture.hpp"
#include "runtime/vm/native.hpp"

namespace appl::vm {

/// Chooses among the definitions of a family, by the rules of the manual's "Families".
class Dispatcher {
public:
  explicit Dispatcher(const lang::Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  Body& body(lang::DefinitionId id);
  /// Makes a definition take effect, which makes every site match its call again.
  void activate(lang::DefinitionId id);
  /// The newest definition in effect that has replaced this one, or no_id.
  [[nodiscard]] lang::DefinitionId successor(lang::DefinitionId id) const;
  /// 0 if it has not taken effect. Later ones have higher numbers.
  [[nodiscard]] std::uint32_t order_of(lang::DefinitionId id) const {
    return id < std::ssize(bodies_) ? bodies_[id].order : 0;
  }

  /// Drops the bodies of definitions that the vocabulary has forgotten.
  void roll_back() {
    bodies_.resize(std::min<std::size_t>(bodies_.size(), vocabulary_.definition_count()));
  }
  void mark(Heap& heap) const;

  [[nodiscard]] Site make_site(lang::CallShape shape) const;

  /// The definition to run. It is an error if none applies.
  const Target& choose(Site& site, const Value* arguments) {
    bool cached = site.version == version_ && site.last != nullptr;
    for (std::size_t at = 0; cached && at < site.deciding.size(); ++at) {
      cached = site.keys[at] == key_of(arguments[site.deciding[at]]);
    }
    return cached ? *site.last : choose_afresh(site, arguments);
  }

  /// For an attribute: the best definition that can also set it, if there is one.
  const Target* choose_settable(Site& site, const Value* arguments);

private:
  /// Greater is better.
  using Rank = std::array<int, 5>;

  /// Values with one key lead to the same definition.
  static std::uintptr_t key_of(Value value) {
    if (value.is_number()) return 0;
    if (value.is_picture()) return std::bit_cast<std::uintptr_t>(value.as<Picture>().lineage);
    const Object* object = value.object();
    if (!object) return value.is_none() ? 1 : 0;
    return object->type == Object::Type::Reference ? std::bit_cast<std::uintptr_t>(object)
                                                   : 2 + static_cast<std::uintptr_t>(object->type);
  }

  const Target& choose_afresh(Site& site, const Value* arguments);
  void match_targets(Site& site);
  [[nodiscard]] std::vector<const Target*> ranked(const Site& site, const Value* arguments) const;
  [[nodiscard]] std::optional<Rank> rank(const Target& target, const Value* arguments) const;
  [[nodiscard]] bool guards_point(const Target& target, const Value* arguments) const;
  [[noreturn]] void fail_to_match(const Site& site, const Value* arguments) const;

  const lang::Vocabulary& vocabulary_;
  std::deque<Body> bodies_;
  std::uint32_t version_ = 1;
};

}  // namespace appl::vm
