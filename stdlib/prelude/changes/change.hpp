#pragma once

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// A change under way. It reads its start when it is made; the prelude's _PLAY steps it in time.
struct Change : vm::Object {
  static constexpr Type own_type = Type::Opaque;
  Change() : Object(own_type) {}

  /// Shows `t` of itself, where 1 is all.
  virtual void show(vm::Machine& machine, double t) = 0;
  /// Before each step of one that takes time: says what it is about to change; see Claims::Step.
  virtual void note(vm::Machine& /*machine*/) {}
};

/// A change of one place, to a value or by an amount.
class PlaceChange : public Change {
public:
  PlaceChange(vm::Machine& machine, vm::Place& place, Value goal, bool relative);
  std::size_t trace(vm::Heap& heap) override;
  void show(vm::Machine& machine, double t) override;

  void note(vm::Machine& machine) override;

  /// For a change `to`: writes a value, with what overlapping changes `by` have added to it.
  void put(vm::Machine& machine, Value value);
  [[nodiscard]] bool taken_over() const { return claim_->generation != generation_; }

private:
  void show_relative(vm::Machine& machine, double t);
  void write(vm::Machine& machine, Value value);

  vm::Place& place_;
  const vm::Body* built_in_ = nullptr;  ///< If the place is a native attribute.
  Value start_;
  Value goal_;
  bool relative_;
  std::shared_ptr<vm::Claim> claim_;
  int generation_;
  double shown_ = 0;
  Value written_;  ///< What the place held after the last step, to tell if others have changed it.
  Point pivot_shift_;  ///< From the centre of a turning collection's bounds to where it turns.
};

vm::Place& attribute_place(vm::Machine& machine, const std::string& word, Picture& picture);

/// Notes a step that moves a picture, or the members of a collection.
void note_move(vm::Machine& machine, Picture& picture, vm::Facets sets);

/// The native definition of an attribute's place, or null for any other.
const vm::Body* built_in_body(vm::Machine& machine, const vm::Place& place);

/// An argument that an easing gave.
double eased_share(const Call& call, std::size_t index);

/// What a maker of changes gives to the prelude.
Value all_of(const Call& call, const std::vector<Value>& changes);

/// The types for which a script or a module has defined the command.
std::vector<lang::TypeId> types_with_own(const vm::Machine& machine, const std::string& word);

}  // namespace appl::stdlib
