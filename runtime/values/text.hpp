#pragma once

#include <memory>
#include <optional>
#include <string>

#include "runtime/values/heap.hpp"

namespace appl::vm {

/// Sixteen bytes that stand for a text: all of a short one, with its length, or else a hash.
struct Seal {
  Seal() = default;
  explicit Seal(std::string_view text);
  bool operator==(const Seal&) const = default;
  /// Then texts with this seal are equal.
  [[nodiscard]] bool is_whole_text() const { return (low & 1) != 0; }

  std::uint64_t low = 0, high = 0;
};

/// Text never changes. A long one that was made by joining two others only refers to them until it
/// is read, so that text can be built up in a loop without being copied at each pass.
class Text : public Object {
public:
  static constexpr Type own_type = Type::Text;
  explicit Text(std::string&& content) : Object(own_type), text_(std::move(content)) {}
  explicit Text(std::string_view content) : Object(own_type), text_(content) {}
  Text(Heap& heap, Text& left, Text& right);
  std::size_t trace(Heap& heap) override;

  [[nodiscard]] const std::string& text() const {
    if (notes_ && notes_->left) join();
    return text_;
  }
  [[nodiscard]] std::size_t bytes() const { return notes_ ? notes_->bytes : text_.size(); }
  [[nodiscard]] bool equals(const Text& other) const {
    const std::string& own = text();
    const std::string& its = other.text();
    return own.size() == its.size() && own[0] == its[0] && (own.size() < 2 || own == its);
  }
  /// Whether it is all in one piece, with a byte for each letter.
  [[nodiscard]] bool is_plain_ascii() const {
    if (!is_ascii_) is_ascii_ = code_points() == bytes();
    return *is_ascii_ && !(notes_ && notes_->left);
  }
  [[nodiscard]] std::size_t code_points() const;
  /// Of the code point with this index, or else the size.
  [[nodiscard]] std::size_t offset_of(std::size_t index) const;

  /// Below this, copying or counting again is quicker than keeping notes.
  static constexpr std::size_t long_size = 256;

  // Notes for its use as a key. A program's constant is mostly used on records of one form.
  mutable std::uint32_t last_found_at = 0;
  mutable Seal seal;

private:
  struct Notes {
    std::size_t bytes;
    std::size_t code_points;
    Heap* heap = nullptr;
    Text* left = nullptr;
    Text* right = nullptr;
    std::vector<std::size_t> milestones{};  ///< The offsets of evenly spaced code points.
  };

  void join() const;

  mutable std::string text_;
  mutable std::unique_ptr<Notes> notes_;
  mutable std::optional<bool> is_ascii_;
};

inline Value make_text(Heap& heap, std::string text) {
  heap.charge(text.size());
  return &heap.make<Text>(std::move(text));
}

/// Ends the script if a text has grown too long.
void check_length(std::size_t bytes);

/// One after the other.
Text& joined(Heap& heap, Text& left, Text& right);

}  // namespace appl::vm
