#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "runtime/values/text.hpp"
#include "runtime/values/two_ended.hpp"

namespace appl::vm {

/// The keys of a list's elements. Each element has a ticket, and they rise along the list. A key
/// leads to its ticket, so taking an element out changes nothing for the others.
class Keys {
public:
  Keys() = default;
  Keys(const Keys& other);
  Keys& operator=(const Keys&) = delete;

  /// The elements after so many have no key.
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] const std::string* at(std::size_t index) const {
    return index < size() && entries_[index].key ? &entries_[index].key->first : nullptr;
  }
  [[nodiscard]] std::optional<std::size_t> find(const std::string& key) const;
  /// Whether the key is here. If so, its `last_found_at` then says where.
  [[gnu::always_inline]] bool locate(const Text& key) const {
    const std::size_t guess = key.last_found_at;
    return (guess < size() && entries_[guess].seal == key.seal && is_whole_text(key.seal)) ||
           search(key);
  }

  void set(std::size_t index, const std::string& key);
  void make_room_at(std::size_t index);
  void erase(std::size_t index);

private:
  using Tickets = std::unordered_map<std::string, std::int64_t>;
  struct Entry {
    std::int64_t ticket;
    Tickets::value_type* key;
    Seal seal;
  };

  bool search(const Text& key) const;

  Tickets tickets_;
  TwoEnded<Entry> entries_;
};

}  // namespace appl::vm
