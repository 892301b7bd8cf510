#include "runtime/values/keys.hpp"

namespace appl::vm {

Keys::Keys(const Keys& other) {
  for (std::size_t index = 0; index < other.size(); ++index) {
    if (const std::string* key = other.at(index)) set(index, *key);
  }
}

std::optional<std::size_t> Keys::find(const std::string& key) const {
  const auto found = tickets_.find(key);
  if (found == tickets_.end()) return std::nullopt;
  const auto guess = static_cast<std::size_t>(found->second - entries_[0].ticket);
  if (guess < size() && entries_[guess].ticket == found->second) return guess;
  return std::ranges::lower_bound(entries_, found->second, {}, &Entry::ticket) - entries_.begin();
}

bool Keys::search(const Text& key) const {
  const auto is_at = [&](std::size_t index) {
    if (entries_[index].seal != key.seal) return false;
    key.last_found_at = static_cast<std::uint32_t>(index);
    return key.seal.is_whole_text() || entries_[index].key->first == key.text();
  };
  if (key.seal == Seal()) key.seal = Seal(key.text());
  if (key.last_found_at < size() && is_at(key.last_found_at)) return true;
  constexpr std::size_t few = 24;  // That are sooner gone through than looked up.
  if (size() > few) {
    const std::optional<std::size_t> index = find(key.text());
    key.last_found_at = static_cast<std::uint32_t>(index.value_or(0));
    return index.has_value();
  }
  for (std::size_t index = 0; index < size(); ++index) {
    if (is_at(index)) return true;
  }
  return false;
}

std::shared_ptr<Keys> Keys::with(const std::string& key, std::shared_ptr<Keys>& last) const {
  if (last && *last->at(size()) == key) {
    last->is_usual_ = true;
  } else {
    last = std::make_shared<Keys>(*this);
    last->set(size(), key);
  }
  return last;
}

void Keys::set(std::size_t index, const std::string& key) {
  while (size() <= index)
    entries_.push_back({entries_.empty() ? 0 : entries_.back().ticket + 1, nullptr, Seal()});
  entries_[index].key = &*tickets_.insert_or_assign(key, entries_[index].ticket).first;
  entries_[index].seal = Seal(key);
}

void Keys::make_room_at(std::size_t index) {
  entries_.insert(index, {entries_[index].ticket - 1, nullptr, Seal()});
  for (std::size_t at = index; at > 0 && entries_[at - 1].ticket == entries_[at].ticket; --at) {
    --entries_[at - 1].ticket;
    if (entries_[at - 1].key) --entries_[at - 1].key->second;
  }
}

void Keys::erase(std::size_t index) {
  if (const std::string* key = at(index)) tickets_.erase(tickets_.find(*key));
  entries_.erase(index);
}

}  // namespace appl::vm
