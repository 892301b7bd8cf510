#include "runtime/vm/loans.hpp"

#include "runtime/vm/machine.hpp"

namespace appl::vm {

Value Loans::lend(const Call& call, std::uint64_t stamp, const std::function<Value()>& make) {
  const Activation& caller = call.machine.activation();
  const bool is_glance = caller.next != caller.code->program.code.data() &&
                         caller.next[-1].op == lang::Op::Call && caller.next[-1].flag != 0;
  return is_glance ? keep(call.word, call[0], stamp, make) : make();
}

Value Loans::keep(std::string_view name, Value subject, std::uint64_t stamp,
                  const std::function<Value()>& make) {
  constexpr std::size_t most = 16;
  const auto is_same = [&](const Loan& loan) {
    return loan.name == name && loan.subject.same_as(subject);
  };
  const auto known = std::ranges::find_if(loans_, is_same);
  if (known != loans_.end() && known->stamp == stamp) return known->list;
  const Value list = make();
  std::erase_if(loans_, is_same);
  if (loans_.size() == most) loans_.erase(loans_.begin());
  loans_.push_back({std::string(name), subject, stamp, list});
  return list;
}

void Loans::mark(Heap& heap) const {
  for (const Loan& loan : loans_) {
    heap.mark(loan.subject);
    heap.mark(loan.list);
  }
}

}  // namespace appl::vm
