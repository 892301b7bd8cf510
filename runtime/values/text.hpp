#pragma once

#include <memory>
#include <string>

#include "runtime/values/heap.hpp"

namespace appl::vm {

/// Text never changes. A long one that was made by joining two others only refers to them until it
/// is read, so that text can be built up in a loop without being copied at each pass.
class Text : public Object {
public:
  static constexpr Type own_type = Type::Text;
  explicit Text(std::string content) : Object(own_type), text_(std::move(content)) {}
  Text(Heap& heap, Text& left, Text& right);
  std::size_t trace(Heap& heap) override;

  [[nodiscard]] const std::string& text() const {
    if (notes_ && notes_->left) join();
    return text_;
  }
  [[nodiscard]] std::size_t bytes() const { return notes_ ? notes_->bytes : text_.size(); }
  [[nodiscard]] std::size_t code_points() const;
  /// Of the code point with this index, or else the size.
  [[nodiscard]] std::size_t offset_of(std::size_t index) const;

  /// Below this, copying or counting again is quicker than keeping notes.
  static constexpr std::size_t long_size = 256;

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
