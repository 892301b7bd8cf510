#pragma once

#include <array>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "runtime/frame/stopping.hpp"
#include "runtime/values/value.hpp"

namespace appl::vm {

struct Aggregate;
struct Cell;
struct Closure;
struct Place;
class Keys;
class Text;

/// Owns every object, and frees those that nothing reaches: precise mark and sweep, with no
/// recursion. It collects only when asked; interpreter.cpp says when that is safe.
class Heap {
public:
  Heap(std::size_t limit, bool collect_always);
  ~Heap();
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;

  template <typename T, typename... Arguments>
  T& make(Arguments&&... arguments) {
    charge(sizeof(T));
    T* object = nullptr;
    if constexpr (is_common<T>) {
      constexpr std::size_t units = (sizeof(T) + unit - 1) / unit;
      std::vector<void*>& blocks = std::get<units>(spare_);
      if (blocks.empty()) [[unlikely]]
        add_spare(units);
      object = new (blocks.back()) T(std::forward<Arguments>(arguments)...);
      blocks.pop_back();
      constexpr std::size_t ahead = 4;
      if (blocks.size() > ahead) __builtin_prefetch(blocks[blocks.size() - ahead], 1);
      object->block_size = units;
    } else {
      object = new T(std::forward<Arguments>(arguments)...);
    }
    object->older = std::exchange(newest_, object);
    return *object;
  }

  /// Counts memory that is about to be allocated. Past the limit, this ends the script.
  void charge(std::size_t bytes) {
    if (bytes > limit_ - std::min(used_, limit_)) refuse();
    if (++charges_ == 0) allow_stop_if_refusable();
    used_ += bytes;
  }

  /// Makes room for `count` elements in all.
  template <typename Buffer>
  void reserve(Buffer& buffer, std::size_t count) {
    if (count <= buffer.capacity()) return;
    if (count > limit_) refuse();
    const std::size_t capacity = std::max(count, 2 * buffer.capacity());
    charge((capacity - buffer.capacity()) * sizeof(typename Buffer::value_type));
    buffer.reserve(capacity);
  }

  void set_limit(std::size_t limit);
  /// After the limit has been met: allows a little more than is in use, so that commands can still
  /// be run to let go of things. The next collection that finds room ends that.
  void open_reserve(std::size_t limit);
  [[nodiscard]] bool is_on_reserve() const { return lasting_limit_ > 0; }
  [[nodiscard]] bool due() const { return used_ >= threshold_; }

  /// Makes a collection due if this much has been made since the last. Frequent ones are shorter.
  void hasten(std::size_t bytes) {
    if (used_ > survived_ + bytes) threshold_ = planned_threshold_ = 0;
  }

  /// `forget` is given the live pictures before the sweep, to drop weak references.
  void collect(const std::function<void()>& mark_roots,
               const std::function<void(const std::vector<Object*>&)>& forget);

  void mark(Object* object) {
    if (object && !std::exchange(object->marked, true)) unscanned_.push_back(object);
  }
  void mark(Value value) { mark(value.object()); }
  /// Returns the buffer's size in bytes.
  std::size_t mark(const std::vector<Value>& values);

  std::array<std::shared_ptr<Keys>, 16> first_keys;  ///< Of the records that were lately begun.

  /// While one lives, every object older than it is a root.
  class Pin {
  public:
    /// A collection that has spared garbage is owed again, but only once nothing is pinned.
    explicit Pin(Heap& heap) : heap_(heap), before_(std::exchange(heap.pinned_, heap.newest_)) {
      heap.threshold_ = heap.planned_threshold_;
    }
    ~Pin() {
      heap_.pinned_ = before_;
      if (!before_ && heap_.spared_garbage_) heap_.threshold_ = 0;
    }
    Pin(const Pin&) = delete;
    Pin& operator=(const Pin&) = delete;

  private:
    Heap& heap_;
    Object* before_;
  };

  /// While one lives there is no limit, so that a halt for lack of memory can be carried out.
  class Grace {
  public:
    explicit Grace(Heap& heap) : heap_(heap), limit_(std::exchange(heap.limit_, SIZE_MAX)) {}
    ~Grace() { heap_.limit_ = limit_; }
    Grace(const Grace&) = delete;
    Grace& operator=(const Grace&) = delete;

  private:
    Heap& heap_;
    std::size_t limit_;
  };

private:
  /// Most garbage is of these types, so their memory is kept for the next ones.
  template <typename T>
  static constexpr bool is_common =
      std::is_same_v<T, Aggregate> || std::is_same_v<T, Text> || std::is_same_v<T, Closure> ||
      std::is_same_v<T, Cell> || std::is_same_v<T, Place>;
  static constexpr std::size_t unit = 8;

  void add_spare(std::size_t units);
  void free_spares();
  [[noreturn]] void refuse() const;
  /// Whatever can stand being refused can stand an interrupt, and most slow work allocates.
  [[gnu::cold]] void allow_stop_if_refusable() const;
  void plan_next_collection();
  void discard(Object* dead);

  Object* newest_ = nullptr;
  Object* pinned_ = nullptr;
  std::array<std::vector<void*>, 16> spare_;  ///< By their size.
  std::vector<Object*> unscanned_;
  std::size_t used_ = 0;
  std::size_t survived_ = 0;  ///< The last collection.
  std::size_t threshold_ = 0;
  std::size_t planned_threshold_ = 0;
  std::size_t lasting_limit_ = 0;  ///< While the reserve is open.
  std::size_t limit_;
  std::uint8_t charges_ = 0;
  bool collect_always_;
  std::int64_t eager_collections_ = 5000;
  bool spared_garbage_ = false;  ///< The last collection was under a pin, so another is owed.
};

}  // namespace appl::vm
