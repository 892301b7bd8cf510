#include "runtime/values/native.hpp"
#include "runtime/vm/conversions.hpp"
#include "runtime/vm/machine.hpp"

namespace appl::vm {

void Call::refuse(std::size_t index) const { fail_kind(values[index], word, "a number"); }
double Call::finite(std::size_t index) const { return to_finite(values[index], word); }

Triple Call::triple(std::size_t index) const {
  return {finite(index), finite(index + 1), finite(index + 2)};
}

Point Call::point(std::size_t index) const {
  return given(index) ? Point{finite(index), finite(index + 1)} : Point{};
}

const std::string& Call::text(std::size_t index) const { return to_text(values[index], word); }
Picture& Call::picture(std::size_t index) const { return to_picture(values[index], word); }
List& Call::list(std::size_t index) const { return to_list(values[index], word); }

}  // namespace appl::vm
