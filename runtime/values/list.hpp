#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "runtime/values/heap.hpp"
#include "runtime/values/keys.hpp"

namespace appl::vm {

using Items = TwoEnded<Value, 4>;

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
    if (!keys_) keys_ = std::make_shared<Keys>();
  }
  [[nodiscard]] const std::string* key_at(std::size_t index) const {
    return keys_ ? keys_->at(index) : nullptr;
  }
  [[nodiscard]] std::optional<std::size_t> find_key(const std::string& key) const {
    return keys_ ? keys_->find(key) : std::nullopt;
  }
  /// Null if no element has this key.
  [[gnu::always_inline]] Value* element_for(const Text& key) {
    return keys_ && keys_->locate(key) ? &items[key.last_found_at] : nullptr;
  }
  void set_key(Heap& heap, std::size_t index, const std::string& key);
  void copy_keys(Heap& heap, const List& from);

  std::size_t trace(Heap& heap) override;

private:
  Keys& own_keys();

  std::shared_ptr<Keys> keys_;  ///< Records of one form share them, until one changes its form.
};

struct Aggregate : List {
  static constexpr Type own_type = Type::Aggregate;
  Aggregate() : List(own_type) {}
};

/// None of the elements may be a picture.
[[gnu::flatten]] inline Aggregate& make_aggregate(Heap& heap, std::span<const Value> elements) {
  auto& made = heap.make<Aggregate>();
  heap.reserve(made.items, elements.size());
  made.items.assign(elements.begin(), elements.end());
  return made;
}

}  // namespace appl::vm
