// What lays an image or a layer on pixels. Included once for each instruction set, which is why its
// guard is Highway's.
#if defined(APPL_RENDER_IMAGE_BRUSHES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef APPL_RENDER_IMAGE_BRUSHES_INL
#undef APPL_RENDER_IMAGE_BRUSHES_INL
#else
#define APPL_RENDER_IMAGE_BRUSHES_INL
#endif

#include "runtime/render/brushes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace appl::render::HWY_NAMESPACE {

using Wholes = hn::Vec<WholeTag>;

/// The pixel before each of some places, along one axis, and the share of the next, up to 256.
struct Neighbours {
  Wholes earlier;
  Words share;
};

HWY_INLINE Words between(Words from, Words to, Words share) {
  return mix(to, share, from, words(256) - share);
}

/// For an image of at least two pixels each way.
class ImageSource {
public:
  HWY_INLINE explicit ImageSource(const Pattern& pattern)
      : image(pattern.pixels), is_sharp_(pattern.kind == Pattern::Kind::SharpImage) {}

  [[nodiscard]] HWY_INLINE Neighbours neighbours(Floats places, int size) const {
    // A place that is meant to be just on a boundary falls to one side of it.
    const Floats within = clamped(places + floats(is_sharp_ ? 0.499 : 0.001), floats(size - 1));
    const Floats earlier = hn::Min(hn::Floor(within), floats(size - 2));
    const Floats share = is_sharp_ ? hn::Floor(within) - earlier : within - earlier;
    return {hn::NearestInt(earlier), rounded(share * floats(256))};
  }

  [[nodiscard]] HWY_INLINE Words colours_at(const Places& places) const {
    const Neighbours x = neighbours(places.x, image.size.width);
    const Neighbours y = neighbours(places.y, image.size.height);
    const Wholes first =
        y.earlier * hn::Set(WholeTag(), static_cast<int>(image.stride)) + x.earlier;
    return between(along(image.row(0), first, x.share), along(image.row(1), first, x.share),
                   y.share);
  }

  /// For places in one row.
  [[nodiscard]] HWY_INLINE Words colours_in(int row, Floats places, bool is_enlarged) const {
    const Neighbours x = neighbours(places, image.size.width);
    const int first = hn::GetLane(x.earlier);
    if (!is_enlarged || first + lanes() >= image.size.width)
      return along(image.row(row), x.earlier, x.share);
    // All that they need lies together, which is far quicker to read.
    const auto order = hn::IndicesFromVec(WordTag(), hn::Min(x.earlier - hn::Set(WholeTag(), first),
                                                             hn::Set(WholeTag(), lanes() - 1)));
    const std::uint32_t* pixels = image.row(row) + first;
    return between(hn::TableLookupLanes(hn::LoadU(WordTag(), pixels), order),
                   hn::TableLookupLanes(hn::LoadU(WordTag(), pixels + 1), order), x.share);
  }

  Point origin{0.5, 0.5};
  Surface image;

private:
  /// Between some pixels and those just after them.
  static HWY_INLINE Words along(const std::uint32_t* pixels, Wholes indices, Words share) {
    if constexpr (hn::MaxLanes(WordTag()) != 8) {
      return between(hn::GatherIndex(WordTag(), pixels, indices),
                     hn::GatherIndex(WordTag(), pixels + 1, indices), share);
    } else {
      // Reading each pair by itself takes under half the time of two gathers.
      using Pairs [[gnu::vector_size(32)]] = std::uint64_t;
      using Eight [[gnu::vector_size(32)]] = std::uint32_t;
      std::array<std::int32_t, 8> at;
      hn::StoreU(indices, WholeTag(), at.data());
      const auto pair = [&](int lane) {
        std::uint64_t both = 0;
        std::memcpy(&both, pixels + at[lane], sizeof(both));
        return both;
      };
      const auto some = reinterpret_cast<Eight>(Pairs{pair(0), pair(1), pair(4), pair(5)});
      const auto rest = reinterpret_cast<Eight>(Pairs{pair(2), pair(3), pair(6), pair(7)});
      const Eight earlier = __builtin_shufflevector(some, rest, 0, 2, 8, 10, 4, 6, 12, 14);
      const Eight later = __builtin_shufflevector(some, rest, 1, 3, 9, 11, 5, 7, 13, 15);
      return between(hn::LoadU(WordTag(), reinterpret_cast<const std::uint32_t*>(&earlier)),
                     hn::LoadU(WordTag(), reinterpret_cast<const std::uint32_t*>(&later)), share);
    }
  }

  bool is_sharp_;
};

class LayerSource {
public:
  HWY_INLINE explicit LayerSource(const Pattern& pattern) : layer_(pattern.pixels) {}

  [[nodiscard]] HWY_INLINE Words colours_at(const Places& places) const {
    const auto x = static_cast<int>(hn::GetLane(places.x)),
               y = static_cast<int>(hn::GetLane(places.y));
    if (y < 0 || y >= layer_.size.height) return words(0);
    if (x >= 0 && x + lanes() <= layer_.size.width) return hn::LoadU(WordTag(), layer_.row(y) + x);
    std::array<std::uint32_t, Tiles::side> some{};
    for (int at = std::max(x, 0); at < std::min(x + lanes(), layer_.size.width); ++at)
      some[at - x] = layer_.row(y)[at];
    return hn::LoadU(WordTag(), some.data());
  }

  Point origin{0.5, 0.5};

private:
  Surface layer_;
};

/// For a layer or image whose pixels are the surface's own.
class LayerBrush : public PatternBrush<LayerSource> {
public:
  HWY_INLINE explicit LayerBrush(const Ink& ink)
      : PatternBrush(ink),
        layer_(ink.pattern->pixels),
        left_(-static_cast<int>(ink.pattern->inward.dx)),
        top_(-static_cast<int>(ink.pattern->inward.dy) - ink.top) {}

  HWY_INLINE void dab(const Surface& surface, int x, int y, Floats coverage) const {
    if (y < top_ || y >= top_ + layer_.size.height) return;
    if (x < left_ || x + lanes() > left_ + layer_.size.width)
      return PatternBrush::dab(surface, x, y, coverage);
    lay(surface.row(y) + x, surface.size.width - x,
        hn::LoadU(WordTag(), layer_.row(y - top_) + x - left_), coverage);
  }

  HWY_INLINE void sweep(const Surface& surface, int left, int y, int count, float coverage) const {
    if (coverage < least_coverage || y < top_ || y >= top_ + layer_.size.height) return;
    const int end = std::min(left + count, left_ + layer_.size.width);
    const std::uint32_t* source = layer_.row(y - top_);
    std::uint32_t* row = surface.row(y);
    int x = std::max(left, left_);
    for (; is_whole(coverage) && x + lanes() <= end; x += lanes())
      cover(row + x, hn::LoadU(WordTag(), source + x - left_));
    if (x < end) PatternBrush::sweep(surface, x, y, end - x, coverage);
  }

private:
  Surface layer_;
  int left_, top_;
};

/// Rows of an image, stretched sideways to suit one run of pixels.
struct StretchedRows {
  struct Row {
    std::array<int, 3> is_for{-1, 0, 0};  ///< Its number, and the run's start and length.
    std::vector<std::uint32_t> pixels{};
  };
  std::array<Row, 2> rows;  ///< An even one, and an odd one.
};

/// For an image that is not turned. One of its rows mostly serves for several of the surface's.
class UprightBrush : public PatternBrush<ImageSource> {
public:
  HWY_INLINE UprightBrush(const Ink& ink, StretchedRows& kept)
      : PatternBrush(ink),
        kept_(kept),
        is_enlarged_(ink.pattern->inward.xx > 0 && ink.pattern->inward.xx <= 1) {}

  HWY_INLINE void sweep(const Surface& surface, int left, int y, int count, float coverage) const {
    if (coverage < least_coverage) return;
    const Places start = mapping_.at(left, y);
    const Neighbours rows = source_.neighbours(start.y, source_.image.size.height);
    const std::uint32_t* upper = stretched(hn::GetLane(rows.earlier), start, left, count);
    const bool is_between = hn::GetLane(rows.share) != 0;
    const std::uint32_t* lower =
        is_between ? stretched(hn::GetLane(rows.earlier) + 1, start, left, count) : upper;
    std::uint32_t* pixels = surface.row(y) + left;
    for (int x = 0; x < count; x += lanes()) {
      const Words above = hn::LoadU(WordTag(), upper + x), below = hn::LoadU(WordTag(), lower + x);
      const bool are_alike = hn::AllTrue(WordTag(), hn::Eq(above, below));
      put(pixels + x, count - x, are_alike ? above : between(above, below, rows.share), coverage);
    }
  }

private:
  [[nodiscard]] HWY_INLINE const std::uint32_t* stretched(int number, const Places& start, int left,
                                                          int count) const {
    StretchedRows::Row& row = kept_.rows[number % 2];
    if (std::exchange(row.is_for, {number, left, count}) == std::array{number, left, count})
      return row.pixels.data();
    row.pixels.resize(std::max<std::size_t>(row.pixels.size(), count + lanes()));
    std::uint32_t* pixels = row.pixels.data();
    Floats gone = floats(0);
    for (int x = 0; x < count; x += lanes(), gone = gone + floats(lanes()))
      hn::StoreU(source_.colours_in(number, mapping_.beyond(start, gone).x, is_enlarged_),
                 WordTag(), pixels + x);
    return pixels;
  }

  StretchedRows& kept_;
  bool is_enlarged_;
};

}  // namespace appl::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
