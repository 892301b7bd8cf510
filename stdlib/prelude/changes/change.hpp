#pragma once

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// A change under way. It reads its start when it is made; the prelude's _PLAY steps it in time.
struct Change : vm::Object {
  static constexpr Type own_type = Type::Opaque;
  Change() : Object(own_type) {}

  /// Shows `t` of itself, where 1 is all.
  virtual void show(vm::Machine& machine, double t) = 0;
};

/// A change of one place, to a value or by an amount.
class PlaceChange : public Change {
public:
  PlaceChange(vm::Machine& machine, vm::Place& place, Value goal, bool relative);
  std::size_t trace(vm::Heap& heap) override;
  void show(vm::Machine& machine, double t) override;

  /// For a change `to`: writes a value, with what overlapping changes `by` have added to it.
  void put(vm::Machine& machine, Value value);
  [[nodiscard]] bool taken_over() const { return claim_->generation != generation_; }

private:
  void show_relative(vm::Machine& machine, double t);
  void write(vm::Machine& machine, Value value);

  vm::Place& place_;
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

/// `picture` takes the shape, place and style of `model`, which is one shape or several.
Change& make_morph(vm::Machine& machine, Picture& picture, const std::vector<Picture*>& models);

/// Whether it is a formula that still holds only its glyphs.
bool is_formula(Picture& picture);
/// Glyphs travel to those of the same symbol; the rest fade out and in.
std::vector<Value> make_matching_morph(vm::Machine& machine, Picture& formula, Picture& model);

/// Draws letters and other shapes one after another.
Change& make_writing(vm::Machine& machine, const std::vector<Picture*>& shapes);

}  // namespace appl::stdlib
