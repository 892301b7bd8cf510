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
    return (guess < size() && entries_[guess].seal == key.seal && key.seal.is_whole_text()) ||
           search(key);
  }

  /// Records that are built up in the same way come to share their keys. So that a table with keys
  /// of its own pays little for this, each record that is built shares just one more.
  static constexpr std::size_t most_shared = 24;
  [[nodiscard]] bool is_usual() const { return is_usual_; }
  /// These and one more. `last` is what this was last time.
  [[nodiscard]] std::shared_ptr<Keys> with(const std::string& key,
                                           std::shared_ptr<Keys>& last) const;
  std::shared_ptr<Keys> successor;

  /// Before any of the three below.
  void become_unusual() {
    is_usual_ = false;
    successor.reset();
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
  bool is_usual_ = false;
};

}  // namespace appl::vm
