#include "runtime/vm/loans.hpp"

#include "runtime/vm/machine.hpp"

namespace appl::vm {

Value Loans::lend(const Call& call, std::uint64_t stamp, const std::function<Value()>& make) {
  constexpr std::size_t most = 16;
  const Activation& caller = call.machine.activation();
  const bool is_glance = caller.next != caller.code->program.code.data() &&
                         caller.next[-1].op == lang::Op::Call && caller.next[-1].flag != 0;
  if (!is_glance) return make();
  const auto is_same = [&](const Loan& loan) {
    return loan.word == call.word && loan.subject.same_as(call[0]);
  };
  const auto known = std::ranges::find_if(loans_, is_same);
  if (known != loans_.end() && known->stamp == stamp) return known->list;
  const Value list = make();
  std::erase_if(loans_, is_same);
  if (loans_.size() == most) loans_.erase(loans_.begin());
  loans_.push_back({call.word, call[0], stamp, list});
  return list;
}

void Loans::mark(Heap& heap) const {
  for (const Loan& loan : loans_) {
    heap.mark(loan.subject);
    heap.mark(loan.list);
  }
}

}  // namespace appl::vm
