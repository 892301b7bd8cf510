#pragma once

#include "runtime/vm/naming.hpp"
#include "stdlib/natives/library.hpp"

/// What the inner loops of the simulating modules share. Their words are private, and are called
/// only by the library's own APPL.
namespace appl::stdlib {

/// Farther out, single precision cannot hold a simulation together.
constexpr double farthest_place = 1e6;

/// In seconds. Counting whole frames keeps rounding errors from adding up.
inline double next_frame_after(double seconds, double rate) {
  return (std::round(seconds * rate) + 1) / rate;
}

/// Puts a picture at a place on the screen, without ending its LETs and changes.
void put_at(vm::Scene& scene, Picture& picture, Point place);

/// A picture's attributes, as the calling module sees them. A bad value is an error that names
/// both.
class Attributes {
public:
  Attributes(const Call& call, Picture& picture, bool under_way = false)
      : machine_(call.machine), picture_(picture), under_way_(under_way) {}

  [[nodiscard]] Value operator[](const std::string& word) const;
  void set(const std::string& word, Value value) const;

  [[nodiscard]] double number(const std::string& word, double least, double most) const;
  /// The same, but once the picture is under way a keyframe that overshoots stops at the bound.
  [[nodiscard]] double amount(const std::string& word, double least, double most) const;
  [[nodiscard]] Point pair(const std::string& word, double most) const;
  /// Its elements, or itself if it is no aggregate. NONE has none.
  [[nodiscard]] std::vector<Value> all(const std::string& word) const;
  [[noreturn]] void refuse(const std::string& word, std::string_view wanted) const;

private:
  [[nodiscard]] vm::Reference& reference(const std::string& word) const;

  vm::Machine& machine_;
  Picture& picture_;
  bool under_way_;
};

/// An aggregate of what `make` gives for each item.
template <typename Items, typename Make>
Value aggregate_of(vm::Heap& heap, const Items& items, Make make) {
  auto& all = heap.make<vm::Aggregate>();
  heap.reserve(all.items, std::size(items));
  for (const auto& item : items) all.append(heap, make(item));
  return &all;
}

template <typename Items>
Value aggregate_of(vm::Heap& heap, const Items& items) {
  return aggregate_of(heap, items, [](auto item) { return Value(item); });
}

/// The elements of a row that a module has built, which must have so many.
const vm::Items& row_of(const Call& call, Value row, std::size_t size);

}  // namespace appl::stdlib
