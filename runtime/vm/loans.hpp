#pragma once

#include <functional>

#include "runtime/values/heap.hpp"
#include "runtime/values/native.hpp"

namespace appl::vm {

/// Lists that attributes have made lately. A call that wants only the size or one element, as in
/// `(LETTERS of P.0)[k]`, cannot change the list, so it is lent the same one again.
class Loans {
public:
  /// `stamp` must differ whenever the list would.
  Value lend(const Call& call, std::uint64_t stamp, const std::function<Value()>& make);
  /// The same for a list that no script will see, under any name.
  Value keep(std::string_view name, Value subject, std::uint64_t stamp,
             const std::function<Value()>& make);
  void clear() { loans_.clear(); }
  void mark(Heap& heap) const;

private:
  struct Loan {
    std::string name;
    Value subject;
    std::uint64_t stamp;
    Value list;
  };
  std::vector<Loan> loans_;
};

}  // namespace appl::vm
