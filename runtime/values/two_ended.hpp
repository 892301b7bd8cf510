#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

namespace appl::vm {

/// A vector of plain values that is as quick to change at its front as at its back, since there may
/// be room before the first. Up to `Few` are kept in the object itself.
template <typename T, std::size_t Few = 0>
class TwoEnded {
public:
  using value_type = T;

  TwoEnded() {
    first_ = end_ = storage_ = few_.data();
    limit_ = first_ + Few;
  }
  ~TwoEnded() { release(); }
  TwoEnded(const TwoEnded&) = delete;
  TwoEnded& operator=(const TwoEnded&) = delete;

  [[nodiscard]] T* begin() { return first_; }
  [[nodiscard]] T* end() { return end_; }
  [[nodiscard]] const T* begin() const { return first_; }
  [[nodiscard]] const T* end() const { return end_; }
  [[nodiscard]] T* data() { return first_; }
  [[nodiscard]] const T* data() const { return first_; }
  T& operator[](std::size_t index) { return first_[index]; }
  const T& operator[](std::size_t index) const { return first_[index]; }
  [[nodiscard]] const T& back() const { return end_[-1]; }
  [[nodiscard]] std::size_t size() const { return end_ - first_; }
  [[nodiscard]] bool empty() const { return first_ == end_; }
  /// Counted from the first.
  [[nodiscard]] std::size_t capacity() const { return limit_ - first_; }
  [[nodiscard]] std::size_t bytes_elsewhere() const {
    return storage_ == few_.data() ? 0 : (limit_ - storage_) * sizeof(T);
  }
  [[nodiscard]] std::vector<T> copy() const { return std::vector<T>(first_, end_); }

  void reserve(std::size_t count) {
    if (count > capacity()) move_to(0, count);
  }
  void clear() { first_ = end_ = storage_; }
  void push_back(T value) {
    if (end_ == limit_) [[unlikely]]
      move_to(0, std::max<std::size_t>(2 * size(), 1));
    *end_++ = value;
  }
  template <typename Iterator>
  void assign(Iterator from, Iterator to) {
    clear();
    reserve(std::distance(from, to));
    // A call of memmove would take longer for a few.
    if (std::distance(from, to) <= static_cast<std::ptrdiff_t>(Few)) {
      T* end = first_;
      for (std::size_t at = 0; at < Few && from != to; ++at) *end++ = *from++;
      end_ = end;
    } else {
      end_ = std::copy(from, to, first_);
    }
  }

  /// This and `erase` move whichever side is shorter.
  void insert(std::size_t index, T value) {
    if (2 * index < size()) {
      if (first_ == storage_) move_to(size(), capacity());
      std::copy_n(first_, index, first_ - 1);
      --first_;
    } else {
      push_back(value);
      std::copy_backward(first_ + index, end_ - 1, end_);
    }
    first_[index] = value;
  }
  void erase(std::size_t index) {
    if (2 * index < size()) {
      std::copy_backward(first_, first_ + index, first_ + index + 1);
      ++first_;
    } else {
      end_ = std::copy(first_ + index + 1, end_, first_ + index);
    }
  }

private:
  void move_to(std::size_t room_before, std::size_t room) {
    T* storage = std::allocator<T>().allocate(room_before + room);
    T* end = std::copy(first_, end_, storage + room_before);
    release();
    storage_ = storage;
    first_ = storage + room_before;
    end_ = end;
    limit_ = first_ + room;
  }
  void release() {
    if (storage_ != few_.data()) std::allocator<T>().deallocate(storage_, limit_ - storage_);
  }

  T* first_;
  T* end_;
  T* limit_;
  T* storage_;
  /// In a union, so that it is not cleared.
  union {
    std::array<T, Few> few_;
  };
};

}  // namespace appl::vm
