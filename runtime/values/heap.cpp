#include "runtime/values/heap.hpp"

#include "runtime/values/error.hpp"

namespace appl::vm {

Heap::Heap(std::size_t limit, bool collect_always)
    : limit_(limit), collect_always_(collect_always) {
  plan_next_collection();
}

Heap::~Heap() {
  collect_always_ = true;
  while (newest_) discard(std::exchange(newest_, newest_->older));
  free_spares();
}

void Heap::add_spare(std::size_t units) {
  std::vector<void*>& blocks = spare_[units];
  blocks.reserve(1);
  blocks.push_back(::operator new(units* unit));
}

void Heap::free_spares() {
  for (std::vector<void*>& blocks : spare_) {
    for (void* block : blocks) ::operator delete(block);
    blocks.clear();
  }
}

void Heap::discard(Object* dead) {
  const std::size_t units = dead->block_size;
  if (units == 0) return delete dead;
  dead->~Object();
  // A sanitizer can then see any use of it.
  if (collect_always_) return ::operator delete(dead);
  spare_[units].push_back(dead);
}

void Heap::allow_stop_if_refusable() const {
  if (limit_ != SIZE_MAX) allow_stop();
}

void Heap::refuse() const {
  abort_script(fmt::format("the script needs more than {} MiB of memory",
                           (lasting_limit_ > 0 ? lasting_limit_ : limit_) >> 20),
               "does a loop make pictures or elements without end?");
}

void Heap::set_limit(std::size_t limit) {
  limit_ = limit;
  lasting_limit_ = 0;
  plan_next_collection();
}

void Heap::open_reserve(std::size_t limit) {
  constexpr std::size_t reserve = std::size_t{1} << 20;
  constexpr std::size_t most_reserves = 8;
  if (used_ + reserve <= limit) return;
  lasting_limit_ = limit;
  limit_ = std::min(used_ + reserve, limit + most_reserves * reserve);
}

/// When the heap has doubled, or sooner near the limit, so that garbage alone never reaches it.
void Heap::plan_next_collection() {
  constexpr std::size_t least_growth = std::size_t{1} << 20;
  const std::size_t room = limit_ - std::min(used_, limit_);
  const std::size_t growth =
      std::min(std::max(used_, least_growth), std::max(room / 2, limit_ / 16));
  threshold_ = used_ + growth;
  // Marking at every step would take hours for a large heap or a long run, so those are marked
  // often.
  if (collect_always_) {
    const bool is_cheap = used_ < least_growth / 4 && eager_collections_-- > 0;
    threshold_ = is_cheap ? 0 : used_ + growth / 64;
  }
  planned_threshold_ = threshold_;
}

std::size_t Heap::mark(const std::vector<Value>& values) {
  for (const Value value : values) mark(value);
  return values.capacity() * sizeof(Value);
}

void Heap::collect(const std::function<void()>& mark_roots,
                   const std::function<void(const std::vector<Object*>&)>& forget) {
  spared_garbage_ = pinned_ != nullptr;
  for (Object* object = pinned_; object; object = object->older) mark(object);
  mark_roots();
  std::vector<Object*> pictures;
  used_ = 0;
  while (!unscanned_.empty()) {
    Object* object = unscanned_.back();
    unscanned_.pop_back();
    used_ += object->trace(*this);
    if (object->type == Object::Type::Picture) pictures.push_back(object);
  }
  forget(pictures);
  survived_ = used_;

  free_spares();  // Those that a whole cycle did not need.
  for (Object** link = &newest_; *link;) {
    if (std::exchange((*link)->marked, false)) {
      link = &(*link)->older;
    } else {
      discard(std::exchange(*link, (*link)->older));
    }
  }
  if (used_ < lasting_limit_ - lasting_limit_ / 8) limit_ = std::exchange(lasting_limit_, 0);
  plan_next_collection();
}

}  // namespace appl::vm
