#include "runtime/values/list.hpp"

namespace appl::vm {
namespace {

/// A node of the map, with a short key.
constexpr std::size_t bytes_per_key = 112;

}  // namespace

void List::insert(Heap& heap, std::size_t index, Value value) {
  heap.reserve(items, items.size() + 1);
  items.insert(index, value);
  ++revision;
  if (keys_ && index < keys_->size()) own_keys().make_room_at(index);
}

void List::erase(std::size_t index) {
  if (keys_ && index < keys_->size()) own_keys().erase(index);
  items.erase(index);
  if (index < pointer) --pointer;
  if (pointer >= items.size()) pointer = 0;
  ++revision;
}

void List::erase_if(const std::function<bool(Value)>& unwanted) {
  std::vector<std::size_t> kept;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (!unwanted(items[index])) kept.push_back(index);
  }
  pointer = static_cast<std::uint32_t>(std::ranges::lower_bound(kept, pointer) - kept.begin());
  rearrange(kept);
}

void List::rearrange(const std::vector<std::size_t>& order) {
  std::vector<Value> arranged;
  arranged.reserve(order.size());
  auto keys = keys_ ? std::make_shared<Keys>() : nullptr;
  for (const std::size_t index : order) {
    if (const std::string* key = key_at(index)) keys->set(arranged.size(), *key);
    arranged.push_back(items[index]);
  }
  items.assign(arranged.begin(), arranged.end());
  keys_ = std::move(keys);
  if (pointer >= items.size()) pointer = 0;
  ++revision;
}

Keys& List::own_keys() {
  expect_keys();
  if (keys_.use_count() > 1) keys_ = std::make_shared<Keys>(*keys_);
  keys_->become_unusual();
  return *keys_;
}

void List::set_key(Heap& heap, std::size_t index, const std::string& key) {
  constexpr std::size_t longest_shared = 64;
  if (index == (keys_ ? keys_->size() : 0) && index < Keys::most_shared &&
      key.size() <= longest_shared && (index == 0 || keys_->is_usual())) {
    const std::size_t slot =
        (key.size() + static_cast<unsigned char>(key[0])) % heap.first_keys.size();
    std::shared_ptr<Keys>& last = index == 0 ? heap.first_keys[slot] : keys_->successor;
    keys_ = index == 0 ? Keys().with(key, last) : keys_->with(key, last);
    if (!keys_->is_usual()) heap.charge(bytes_per_key * keys_->size());
    return;
  }
  heap.charge(bytes_per_key * (keys_.use_count() > 1 ? keys_->size() + 1 : 1) + key.size());
  own_keys().set(index, key);
}

void List::copy_keys(Heap& heap, const List& from) {
  if (!from.keys_) return;
  if (!keys_ && from.keys_->size() <= items.size()) {
    keys_ = from.keys_;
    return;
  }
  expect_keys();
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (const std::string* key = from.key_at(index)) set_key(heap, index, *key);
  }
}

std::size_t List::trace(Heap& heap) {
  for (const Value item : items) heap.mark(item);
  return sizeof(List) + items.bytes_elsewhere() +
         (keys_ ? keys_->size() * bytes_per_key / keys_.use_count() : 0);
}

}  // namespace appl::vm
