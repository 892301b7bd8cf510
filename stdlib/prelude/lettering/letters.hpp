#pragma once

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// A group of letters or glyphs that spell something: a formula, or text that has been taken apart,
/// which is a group of lines, of words, of letters.
struct Spelled final : vm::Group {
  enum class Form : std::uint8_t { Text, Line, Word, Formula };
  enum class Align : std::uint8_t { Left, Centre, Right, Relation };
  /// Letters shrunk to one spot could never grow apart again.
  static constexpr double least_size = 1e-9;

  explicit Spelled(Form own_form = Form::Text, std::string own_text = {}, double size = 0)
      : form(own_form), text(std::move(own_text)), font_size(size) {}
  static const std::array<vm::ContentKind, 4>& descriptions();

  [[nodiscard]] const vm::ContentKind& kind() const override {
    return descriptions()[static_cast<std::size_t>(form)];
  }
  [[nodiscard]] bool is_one_surface() const override { return true; }
  [[nodiscard]] std::unique_ptr<Content> copy() const override {
    return std::make_unique<Spelled>(*this);
  }
  [[nodiscard]] std::size_t bytes() const override { return sizeof(*this) + text.size(); }
  void note_shift(Point by) override { start = start + by * (1 / std::max(font_size, least_size)); }
  void record(vm::Record& record) override;
  [[noreturn]] void refuse(const Picture& picture, std::string_view attribute) const override;

  Form form;
  std::string text;
  double font_size;
  /// The left end of its first baseline, in font sizes. Most lie about this far below the middle.
  Point start{0, -0.25};

  // Only of a formula.
  double width = 0;  ///< In font sizes.
  Align align = Align::Centre;
  std::string preamble;
};

bool has_form(const Picture& picture, Spelled::Form form);

/// A text becomes a group of lines. Other pictures are left as they are.
void take_apart(vm::Machine& machine, Picture& picture);

/// The letters or glyphs in a picture, in order.
std::vector<Picture*> symbols_in(vm::Scene& scene, Picture& picture);

}  // namespace appl::stdlib
