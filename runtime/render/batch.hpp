#pragma once

#include <deque>
#include <optional>

#include "runtime/render/fast_paths.hpp"
#include "runtime/render/outlines.hpp"

namespace appl::render {

/// Shapes for the fast paths, sorted into bands of rows. A band's pixels fit the processor's cache
/// and a frame's do not, so painting band by band is several times quicker than shape by shape.
class Batch {
public:
  /// It must be empty.
  void fit(CanvasSize size);

  /// Replaces all the pixels, so it comes first.
  void add_background(std::uint32_t colour);
  /// It lasts until the batch is painted.
  Ink keep(Pattern pattern);
  void add_disc(Point centre, double radius, const Ink& ink);
  void add_fill(const Outlines& outlines, bool even_odd, const Ink& ink);
  void add_stroke(const Outlines& outlines, double thickness, const Ink& ink);

  /// Whether it holds so much that it should be painted before more is added.
  [[nodiscard]] bool is_full() const;
  /// Leaves it empty.
  void paint(const Surface& surface);

private:
  static constexpr int band_height = 32;

  /// What one shape has in one band.
  struct Mark {
    enum class Kind : std::uint8_t { Disc, Fill, EvenOddFill, Stroke };
    Kind kind;
    std::uint32_t colour;
    const Pattern* pattern;
    double size = 0;      ///< A radius or a thickness.
    std::size_t end = 0;  ///< Of its pieces. A disc has none.
    Point centre{};       ///< Of a disc, measured from the band's top.
  };
  struct Band {
    std::vector<Mark> marks;
    std::vector<Piece> pieces;  ///< Measured from the band's top.
  };

  /// The first and last that lie between two heights. If none does, the last is the lesser.
  [[nodiscard]] std::pair<int, int> bands_between(double top, double bottom) const;
  void add_piece(const Piece& piece, double reach);
  void end_shape(Mark mark);
  void paint_band(const Surface& rows, int top, const Band& band);

  int height_ = 0;
  std::optional<std::uint32_t> background_;
  std::vector<Band> bands_;
  std::size_t pieces_ = 0;
  int first_touched_ = INT32_MAX;  ///< By the shape that is being added.
  int last_touched_ = -1;
  std::deque<Pattern> patterns_;
  Tiles tiles_;
  std::vector<Piece> line_;
};

}  // namespace appl::render
