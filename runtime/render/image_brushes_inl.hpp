// What lays an image on pixels. Included once for each instruction set, which is why its guard is
// Highway's.
#if defined(APPL_RENDER_IMAGE_BRUSHES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef APPL_RENDER_IMAGE_BRUSHES_INL
#undef APPL_RENDER_IMAGE_BRUSHES_INL
#else
#define APPL_RENDER_IMAGE_BRUSHES_INL
#endif

#include "runtime/render/brushes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace appl::render::HWY_NAMESPACE {

using WholeTag = hn::RebindToSigned<FloatTag>;
using Wholes = hn::Vec<WholeTag>;

/// The pixels on each side of some places, along one axis, and the share of the later, up to 256.
struct Neighbours {
  Wholes earlier, later;
  Words share;
};

HWY_INLINE Words between(Words from, Words to, Words share) {
  return mix(to, share, from, words(256) - share);
}

class ImageSource {
public:
  HWY_INLINE explicit ImageSource(const Pattern& pattern)
      : image(pattern.pixels), is_sharp_(pattern.kind == Pattern::Kind::SharpImage) {}

  [[nodiscard]] HWY_INLINE Neighbours neighbours(Floats places, int size) const {
    // A place that is meant to be just on a boundary falls to one side of it.
    const Floats within = clamped(places + floats(is_sharp_ ? 0.499 : 0.001), floats(size - 1));
    const Floats earlier = hn::Floor(within);
    return {hn::NearestInt(earlier), hn::NearestInt(hn::Min(earlier + floats(1), floats(size - 1))),
            rounded((within - earlier) * floats(is_sharp_ ? 0 : 256))};
  }

  [[nodiscard]] HWY_INLINE Words colours_at(const Places& places) const {
    const Neighbours x = neighbours(places.x, image.size.width);
    const Neighbours y = neighbours(places.y, image.size.height);
    const Wholes stride = hn::Set(WholeTag(), static_cast<int>(image.stride));
    if (is_sharp_) return gather(y.earlier * stride + x.earlier);
    return between(along(y.earlier * stride, x), along(y.later * stride, x), y.share);
  }

  /// For places in one row.
  [[nodiscard]] HWY_INLINE Words colours_in(int row, Floats places, bool is_enlarged) const {
    const Neighbours x = neighbours(places, image.size.width);
    const int first = hn::GetLane(x.earlier);
    if (!is_enlarged || first + lanes() >= image.size.width)
      return along(hn::Set(WholeTag(), static_cast<int>(row * image.stride)), x);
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
  [[nodiscard]] HWY_INLINE Words gather(Wholes indices) const {
    return hn::GatherIndex(WordTag(), image.pixels, indices);
  }
  [[nodiscard]] HWY_INLINE Words along(Wholes rows, const Neighbours& x) const {
    return between(gather(rows + x.earlier), gather(rows + x.later), x.share);
  }

  bool is_sharp_;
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
        is_between ? stretched(hn::GetLane(rows.later), start, left, count) : upper;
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
