#include "runtime/values/list.hpp"

#include <numeric>

namespace appl::vm {
namespace {

/// A node of the map, with a short key.
constexpr std::size_t bytes_per_key = 96;

std::vector<std::size_t> indices_below(std::size_t count) {
  std::vector<std::size_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

}  // namespace

void List::insert(Heap& heap, std::size_t index, Value value) {
  append(heap, value);
  if (keys_) {
    std::vector<std::size_t> order = indices_below(items.size());
    std::rotate(order.begin() + static_cast<std::ptrdiff_t>(index), order.end() - 1, order.end());
    return rearrange(order);
  }
  std::rotate(items.begin() + static_cast<std::ptrdiff_t>(index), items.end() - 1, items.end());
}

void List::erase(std::size_t index) {
  if (keys_) {
    std::vector<std::size_t> order = indices_below(items.size());
    order.erase(order.begin() + static_cast<std::ptrdiff_t>(index));
    if (index < pointer) --pointer;
    return rearrange(order);
  }
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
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
  auto keys = keys_ ? std::make_unique<Keys>() : nullptr;
  for (const std::size_t index : order) {
    if (keys) {
      const std::string* key = key_at(index);
      keys->by_index.push_back(key ? &keys->indices.emplace(*key, arranged.size()).first->first
                                   : nullptr);
    }
    arranged.push_back(items[index]);
  }
  items.assign(arranged.begin(), arranged.end());
  keys_ = std::move(keys);
  if (pointer >= items.size()) pointer = 0;
  ++revision;
}

const std::string* List::key_at(std::size_t index) const {
  return keys_ && index < keys_->by_index.size() ? keys_->by_index[index] : nullptr;
}

std::optional<std::size_t> List::find_key(const std::string& key) const {
  if (!keys_) return std::nullopt;
  const auto found = keys_->indices.find(key);
  return found == keys_->indices.end() ? std::nullopt : std::optional(found->second);
}

void List::set_key(Heap& heap, std::size_t index, const std::string& key) {
  heap.charge(bytes_per_key + key.size());
  expect_keys();
  keys_->by_index.resize(std::max(keys_->by_index.size(), index + 1));
  keys_->by_index[index] = &keys_->indices.insert_or_assign(key, index).first->first;
}

void List::copy_keys(Heap& heap, const List& from) {
  if (from.keys_) expect_keys();
  for (std::size_t index = 0; from.keys_ && index < items.size(); ++index) {
    if (const std::string* key = from.key_at(index)) set_key(heap, index, *key);
  }
}

std::size_t List::trace(Heap& heap) {
  return sizeof(List) + heap.mark(items) + (keys_ ? keys_->indices.size() * bytes_per_key : 0);
}

}  // namespace appl::vm
