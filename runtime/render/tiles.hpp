#pragma once

#include <array>

#include "runtime/frame/surface.hpp"

namespace appl::render {

/// A number for each pixel, kept only for the squares that a shape's edge touches. They stay in the
/// processor's cache, however large the shape is.
class Tiles {
public:
  static constexpr int side = 8;
  struct alignas(32) Tile {
    std::array<float, std::size_t{side} * side> cells{};
    // For strokes: the stretch of the line that `cells` is from, and which of `earlier` has the
    // others.
    double begins = 0;
    double ends = 0;
    std::size_t earlier = 0;  ///< From 1, or 0 for none.

    float* row(int y) { return cells.data() + std::ptrdiff_t{side} * y; }
  };
  struct Place {
    int column;
    int row;
  };

  /// It must be empty. There is a spare column, for edges on the right-hand border.
  void fit(CanvasSize size) {
    columns_ = size.width / side + 2;
    numbers_.resize(
        std::max(numbers_.size(), static_cast<std::size_t>(columns_) * (size.height / side + 1)));
  }

  /// All zero when it is first asked for. The reference lasts until the next is.
  Tile& at(int column, int row) {
    std::uint32_t& number = numbers_[row * columns_ + column];
    if (number == 0) [[unlikely]]
      number = add({column, row});
    return tiles_[number - 1];
  }
  Tile* find(int column, int row) {
    const std::uint32_t number = numbers_[row * columns_ + column];
    return number == 0 ? nullptr : &tiles_[number - 1];
  }

  /// A second set of numbers for the tile, likewise zero at first.
  Tile& earlier(Tile& tile) {
    if (tile.earlier == 0) {
      earlier_.emplace_back();
      tile.earlier = earlier_.size();
    }
    return earlier_[tile.earlier - 1];
  }

  /// Those that have been asked for.
  [[nodiscard]] const std::vector<Place>& places() const { return places_; }

  /// Their `cells` must have been made zero again.
  void clear() {
    for (const Place place : places_) numbers_[place.row * columns_ + place.column] = 0;
    for (Tile& tile : std::span(tiles_).first(places_.size())) {
      tile.ends = 0;
      tile.earlier = 0;
    }
    places_.clear();
    earlier_.clear();
  }

private:
  [[gnu::noinline]] std::uint32_t add(Place place) {
    places_.push_back(place);
    if (tiles_.size() < places_.size()) tiles_.emplace_back();
    return static_cast<std::uint32_t>(places_.size());
  }

  int columns_ = 0;
  std::vector<std::uint32_t> numbers_;  ///< From 1, or 0 for none.
  std::vector<Tile> tiles_;
  std::vector<Tile> earlier_;
  std::vector<Place> places_;
};

}  // namespace appl::render
