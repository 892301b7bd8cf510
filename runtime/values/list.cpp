#include "runtime/values/list.hpp"

namespace appl::vm {
namespace {

/// A node of the map, with a short key.
constexpr std::size_t bytes_per_key = 96;

}  // namespace

void List::insert(Heap& heap, std::size_t index, Value value) {
  heap.reserve(items, items.size() + 1);
  items.insert(index, value);
  ++revision;
  if (!keys_ || index >= keys_->entries.size()) return;
  auto& entries = keys_->entries;
  entries.insert(index, {entries[index].ticket - 1, nullptr});
  for (std::size_t at = index; at > 0 && entries[at - 1].ticket == entries[at].ticket; --at) {
    --entries[at - 1].ticket;
    if (entries[at - 1].key) --entries[at - 1].key->second;
  }
}

void List::erase(std::size_t index) {
  if (keys_ && index < keys_->entries.size()) {
    if (const std::string* key = key_at(index)) keys_->tickets.erase(keys_->tickets.find(*key));
    keys_->entries.erase(index);
  }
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
  auto keys = keys_ ? std::make_unique<Keys>() : nullptr;
  for (const std::size_t index : order) {
    if (keys) {
      const std::string* key = key_at(index);
      const auto ticket = std::ssize(arranged);
      keys->entries.push_back(
          {ticket, key ? &*keys->tickets.emplace(*key, ticket).first : nullptr});
    }
    arranged.push_back(items[index]);
  }
  items.assign(arranged.begin(), arranged.end());
  keys_ = std::move(keys);
  if (pointer >= items.size()) pointer = 0;
  ++revision;
}

const std::string* List::key_at(std::size_t index) const {
  const bool keyed = keys_ && index < keys_->entries.size() && keys_->entries[index].key;
  return keyed ? &keys_->entries[index].key->first : nullptr;
}

std::optional<std::size_t> List::find_key(const std::string& key) const {
  if (!keys_) return std::nullopt;
  const auto found = keys_->tickets.find(key);
  if (found == keys_->tickets.end()) return std::nullopt;
  const auto& entries = keys_->entries;
  const auto guess = static_cast<std::size_t>(found->second - entries[0].ticket);
  if (guess < entries.size() && entries[guess].ticket == found->second) return guess;
  return std::ranges::lower_bound(entries, found->second, {}, &Keys::Entry::ticket) -
         entries.begin();
}

void List::set_key(Heap& heap, std::size_t index, const std::string& key) {
  heap.charge(bytes_per_key + key.size());
  expect_keys();
  auto& [tickets, entries] = *keys_;
  while (entries.size() <= index)
    entries.push_back({entries.empty() ? 0 : entries.back().ticket + 1, nullptr});
  entries[index].key = &*tickets.insert_or_assign(key, entries[index].ticket).first;
}

void List::copy_keys(Heap& heap, const List& from) {
  if (from.keys_) expect_keys();
  for (std::size_t index = 0; from.keys_ && index < items.size(); ++index) {
    if (const std::string* key = from.key_at(index)) set_key(heap, index, *key);
  }
}

std::size_t List::trace(Heap& heap) {
  for (const Value item : items) heap.mark(item);
  return sizeof(List) + items.bytes() + (keys_ ? keys_->tickets.size() * bytes_per_key : 0);
}

}  // namespace appl::vm
