#pragma once

#include <deque>
#include <map>

#include "lang/bind/vocabulary.hpp"
#include "runtime/picture/picture.hpp"
#include "runtime/values/native.hpp"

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
    return holds(site, arguments) && site.last.target ? *site.last.target
                                                      : choose_afresh(site, arguments);
  }
  /// Whether the site's last choice, if it has one, suits these arguments.
  [[gnu::always_inline]] bool holds(const Site& site, const Value* arguments) const {
    if (site.version != version_) return false;
    if (site.deciding_count == 0) return true;
    if (site.last.keys[0] != key_of(arguments[site.deciding[0]])) return false;
    for (std::size_t at = 1; at < std::min(site.deciding_count, Site::max_keys); ++at) {
      if (site.last.keys[at] != key_of(arguments[site.deciding[at]])) return false;
    }
    return true;
  }
  /// It changes whenever a definition takes effect.
  [[nodiscard]] std::uint32_t version() const { return version_; }
  /// For an attribute: the best definition that can also set it, if there is one.
  const Target* choose_settable(Site& site, const Value* arguments);
  /// Null if none applies.
  const Body* best_body(Site& site, const Value* arguments);
  /// For an operation on an attribute: whether no program's definition can apply to this picture.
  bool is_all_native(Site& site, Value picture);

private:
  /// Greater is better.
  using Rank = std::array<int, 5>;

  /// Values with one key lead to the same definition.
  [[gnu::always_inline]] static std::uintptr_t key_of(Value value) {
    if (value.is_picture()) return std::bit_cast<std::uintptr_t>(value.as<Picture>().lineage);
    if (value.is_number()) return 0;
    constexpr std::uintptr_t triple = 1000;
    if (value.is_aggregate())
      return value.as<Aggregate>().items.size() == 3
                 ? triple
                 : 2 + static_cast<std::uintptr_t>(Object::Type::Aggregate);
    const Object* object = value.object();
    if (!object) return value.is_none() ? 1 : 0;
    return object->type == Object::Type::Reference ? std::bit_cast<std::uintptr_t>(object)
                                                   : 2 + static_cast<std::uintptr_t>(object->type);
  }

  const Target& choose_afresh(Site& site, const Value* arguments);
  void match_targets(Site& site);
  [[nodiscard]] std::vector<const Target*> ranked(const Site& site, const Value* arguments) const;
  [[nodiscard]] std::optional<Rank> rank(const Site& site, const Target& target,
                                         const Value* arguments) const;
  [[nodiscard]] bool is_scripts_own(const Reference& attribute, Value subject) const;
  [[nodiscard]] bool guards_point(const Target& target, const Value* arguments) const;
  [[noreturn]] void fail_to_match(const Site& site, const Value* arguments) const;

  const lang::Vocabulary& vocabulary_;
  std::deque<Body> bodies_;
  std::uint32_t version_ = 1;
};

}  // namespace appl::vm
