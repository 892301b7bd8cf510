#pragma once

#include "stdlib/modules/space/solid.hpp"

namespace appl::stdlib {

/// A solid with SIDES round it. Until those are set, it is drawn with as many as it needs.
class Round : public Solid {
public:
  const Form& fitted_form(vm::Scene& scene, Picture& picture, double pixels) final;
  [[nodiscard]] std::size_t held_bytes() const final;

  double sides = 64;
  bool has_own_sides = false;

protected:
  virtual Form build_with(vm::Scene& scene, int count) = 0;
  /// The radius of the widest of its circles, or 0 if it has none.
  [[nodiscard]] virtual double girth(const Form& form) const = 0;

private:
  Form build(vm::Scene& scene, Picture& picture) final;

  std::map<int, Form> fitted_;  ///< Instances may show it at several sizes.
};

/// With the rows for a round solid's SIDES.
std::vector<vm::Attribute> with_sides(double first, std::vector<vm::Attribute> rows);

}  // namespace appl::stdlib
