#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "runtime/values/heap.hpp"
#include "runtime/values/two_ended.hpp"

namespace appl::vm {

using Items = TwoEnded<Value>;

/// What both kinds of aggregate have: ordered elements, some with keys, and a pointer.
class List : public Object {
public:
  using Object::Object;

  Items items;
  std::uint32_t pointer = 0;   ///< The index of THIS.
  std::uint32_t revision = 0;  ///< Changes whenever an element is added, removed or moved.

  void append(Heap& heap, Value value) {
    heap.reserve(items, items.size() + 1);
    append_if_room(value);
  }
  [[gnu::flatten]] bool append_if_room(Value value) {
    if (items.size() == items.capacity()) return false;
    items.push_back(value);
    ++revision;
    return true;
  }
  void insert(Heap& heap, std::size_t index, Value value);
  void erase(std::size_t index);
  void erase_if(const std::function<bool(Value)>& unwanted);
  /// Keeps the elements at these indices, in this order, with their keys.
  void rearrange(const std::vector<std::size_t>& order);

  /// It stays so when it is empty, which is how JSON's {} differs from its [].
  [[nodiscard]] bool has_keys() const { return keys_ != nullptr; }
  void expect_keys() {
    if (!keys_) keys_ = std::make_unique<Keys>();
  }
  [[nodiscard]] const std::string* key_at(std::size_t index) const;
  [[nodiscard]] std::optional<std::size_t> find_key(const std::string& key) const;
  void set_key(Heap& heap, std::size_t index, const std::string& key);
  void copy_keys(Heap& heap, const List& from);

  std::size_t trace(Heap& heap) override;

private:
  /// Each element has a ticket, and they rise along the list. A key leads to its ticket, so taking
  /// an element out changes nothing for the others.
  struct Keys {
    using Tickets = std::unordered_map<std::string, std::int64_t>;
    struct Entry {
      std::int64_t ticket;
      Tickets::value_type* key;
    };
    Tickets tickets;
    TwoEnded<Entry> entries;  ///< May be shorter than `items`.
  };
  std::unique_ptr<Keys> keys_;
};

struct Aggregate : List {
  static constexpr Type own_type = Type::Aggregate;
  Aggregate() : List(own_type) {}
};

}  // namespace appl::vm
