#include "runtime/values/text.hpp"

#include <fmt/format.h>

#include "lang/source/utf8.hpp"
#include "runtime/values/error.hpp"
#include "runtime/values/limits.hpp"

namespace appl::vm {
namespace {

std::size_t offset_after(const std::string& text, std::size_t offset, std::size_t code_points) {
  for (; code_points > 0 && offset < text.size(); --code_points) {
    ++offset;
    while (lang::continues_code_point(text[offset])) ++offset;
  }
  return offset;
}

}  // namespace

Seal::Seal(std::string_view text) {
  if (text.size() >= sizeof(Seal)) {
    low = 2;
    high = std::hash<std::string_view>()(text);
    return;
  }
  low = text.size() << 1 | 1;
  for (std::size_t at = 1; const unsigned char byte : text) {
    (at < sizeof(low) ? low : high) |= std::uint64_t{byte} << 8 * (at % sizeof(low));
    ++at;
  }
}

Text::Text(Heap& heap, Text& left, Text& right)
    : Object(own_type),
      notes_(std::make_unique<Notes>(Notes{left.bytes() + right.bytes(),
                                           left.code_points() + right.code_points(), &heap, &left,
                                           &right})) {}

std::size_t Text::trace(Heap& heap) {
  if (!notes_) return sizeof(*this) + text_.size();
  heap.mark(notes_->left);
  heap.mark(notes_->right);
  return sizeof(*this) + text_.size() + sizeof(Notes);
}

void Text::join() const {
  notes_->heap->charge(notes_->bytes);
  std::string whole;
  whole.reserve(notes_->bytes);
  for (std::vector<const Text*> pending{this}; !pending.empty();) {
    const Text& part = *pending.back();
    pending.pop_back();
    if (part.notes_ && part.notes_->left) {
      pending.insert(pending.end(), {part.notes_->right, part.notes_->left});
    } else {
      whole += part.text_;
    }
  }
  text_ = std::move(whole);
  notes_->left = notes_->right = nullptr;
}

std::size_t Text::code_points() const {
  if (notes_) return notes_->code_points;
  if (is_ascii_ == true) return text_.size();
  const std::size_t count = lang::count_code_points(text_);
  if (text_.size() >= long_size) notes_ = std::make_unique<Notes>(Notes{text_.size(), count});
  return count;
}

std::size_t Text::offset_of(std::size_t index) const {
  constexpr std::size_t spacing = 64;
  if (is_plain_ascii()) return std::min(index, bytes());
  if (index >= code_points()) return bytes();
  if (!notes_) return offset_after(text_, 0, index);
  if (notes_->code_points == notes_->bytes) return index;
  std::vector<std::size_t>& milestones = notes_->milestones;
  while (milestones.size() <= index / spacing)
    milestones.push_back(milestones.empty() ? 0 : offset_after(text(), milestones.back(), spacing));
  return offset_after(text(), milestones[index / spacing], index % spacing);
}

void check_length(std::size_t bytes) {
  if (bytes > max_text_bytes)
    abort_script(fmt::format("this text is over {} MiB", max_text_bytes >> 20));
}

Text& joined(Heap& heap, Text& left, Text& right) {
  const std::size_t bytes = left.bytes() + right.bytes();
  check_length(bytes);
  if (left.bytes() == 0 || right.bytes() == 0) return left.bytes() == 0 ? right : left;
  if (bytes >= Text::long_size) return heap.make<Text>(heap, left, right);
  std::array<char, Text::long_size> both;
  std::ranges::copy(right.text(), std::ranges::copy(left.text(), both.begin()).out);
  heap.charge(bytes);
  return heap.make<Text>(std::string_view(both.data(), bytes));
}

}  // namespace appl::vm
