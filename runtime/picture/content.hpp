#pragma once

#include <appl/space.hpp>
#include <functional>
#include <span>

#include "runtime/frame/triples.hpp"

namespace appl::vm {

class Capturer;
class Record;
class Scene;
struct ContentKind;
struct Picture;
struct Placement;
struct Style;

using Course = std::vector<std::vector<Triple>>;

/// What a picture is, in its own coordinates. Each kind of picture derives from this, in a file of
/// its own, and nothing else asks which kind a picture is. Most need only give an outline.
class Content {
public:
  /// A collection only lists its members. A group places and draws them.
  enum class Holding : std::uint8_t { Nothing, Collection, Group };
  struct Measures {
    double area = 0;
    double length = 0;
  };

  virtual ~Content() = default;
  [[nodiscard]] virtual const ContentKind& kind() const = 0;
  [[nodiscard]] virtual Holding holding() const { return Holding::Nothing; }
  /// Whether it can take its points from other pictures, which are its picture's `source`.
  [[nodiscard]] virtual bool can_follow() const { return false; }
  /// Gives a new picture its first paint: a fill of the theme's ink.
  virtual void dress(Style& style, Colour ink) const;

  // Measuring it.
  [[nodiscard]] virtual std::shared_ptr<const Path> outline(Scene& scene, Picture& picture);
  /// Whether that is all that it draws, in its picture's style.
  [[nodiscard]] virtual bool is_outline() const { return true; }
  /// Its radius, if it is a disc, which is quicker to draw and to simulate.
  [[nodiscard]] virtual std::optional<double> disc() const { return std::nullopt; }
  [[nodiscard]] virtual Box bounds(Scene& scene, Picture& picture, const Transform& transform);
  /// Roughly what it draws, but for the pen; see Sizer. What cannot say so quickly is boundless.
  [[nodiscard]] virtual Ball ball(Scene& scene, Picture& picture, double enough);
  /// If formulas give them, which are exact where an outline is only near.
  [[nodiscard]] virtual std::optional<Measures> measures() const { return std::nullopt; }
  /// The point of its bounds, from -1 to 1, that X and Y place; or else they place its own 0,0.
  [[nodiscard]] virtual std::optional<Point> natural_anchor() const { return std::nullopt; }
  /// Whether ANCHOR calls that 0,0 its centre.
  [[nodiscard]] virtual bool is_centred() const { return true; }
  /// Changes its WIDTH or HEIGHT. False if only its SCALE can.
  virtual bool resize(double Point::* /*axis*/, double /*size*/) { return false; }

  // In three dimensions. What says none of this is flat, in its own plane z = 0.
  /// If it is a space.
  [[nodiscard]] virtual const View* view() const { return nullptr; }
  [[nodiscard]] virtual bool is_solid() const { return false; }
  /// If it is a line that leaves its plane: each run of it, as straight pieces.
  virtual Course course(Scene& /*scene*/, Picture& /*picture*/) { return {}; }
  /// Places that between them span it.
  virtual void for_each_corner(Scene& scene, Picture& picture,
                               const std::function<void(Triple)>& visit);
  /// For a solid: what it is at each share of the way to becoming another. Null if it cannot.
  using Melting = std::function<std::unique_ptr<Content>(double)>;
  virtual Melting melting(Scene& /*scene*/, Picture& /*picture*/, Picture& /*goal*/) {
    return nullptr;
  }

  // Drawing and picking it.
  /// Adds one tree of nodes at most.
  virtual void capture(Capturer& capturer, Picture& picture, const Placement& placed,
                       float opacity);
  /// Whether its nodes have the picture's effects in them already.
  [[nodiscard]] virtual bool has_own_effects() const { return false; }
  /// Whether a click anywhere in its bounds finds it, and not only one on its ink.
  [[nodiscard]] virtual bool is_picked_by_bounds() const { return false; }

  // Copying, collecting and saving it.
  [[nodiscard]] virtual std::unique_ptr<Content> copy() const = 0;
  /// A copy that depends on no picture but its `links`.
  [[nodiscard]] virtual std::unique_ptr<Content> still(Scene& /*scene*/,
                                                       Picture& /*picture*/) const {
    return copy();
  }
  /// The pictures that it is made from.
  [[nodiscard]] virtual std::span<Picture*> links() { return {}; }
  /// Whether it shows those again, as an instance does, each without its own place.
  [[nodiscard]] virtual bool shows_links() const { return true; }
  /// It is about to be changed, so whatever it has worked out will be wrong.
  virtual void forget() {}
  [[nodiscard]] virtual std::size_t bytes() const = 0;
  /// Writes or reads whatever is not one of its kind's attributes.
  virtual void record(Record& /*record*/) {}

  /// Why it has no such attribute, and what to do.
  [[noreturn]] virtual void refuse(const Picture& picture, std::string_view attribute) const;
};

/// Supplies what is the same for every kind. `Own` has a static `description()`.
template <typename Own, typename Base = Content>
class ContentOf : public Base {
public:
  [[nodiscard]] const ContentKind& kind() const override { return Own::description(); }
  [[nodiscard]] std::unique_ptr<Content> copy() const override {
    return std::make_unique<Own>(static_cast<const Own&>(*this));
  }
  [[nodiscard]] std::size_t bytes() const override { return sizeof(Own); }
};

/// The three kinds that the machine itself needs.
class Dot final : public ContentOf<Dot> {
public:
  /// How large it is drawn. It has no size when it is measured.
  static constexpr double radius = 0.01;

  static const ContentKind& description();
  std::shared_ptr<const Path> outline(Scene& scene, Picture& picture) override;
  [[nodiscard]] std::optional<double> disc() const override { return radius; }
  Box bounds(Scene& /*scene*/, Picture& /*picture*/, const Transform& transform) override {
    return {transform({}), transform({})};
  }
  [[nodiscard]] std::optional<Measures> measures() const override { return Measures{}; }
};

class Collection final : public ContentOf<Collection> {
public:
  static const ContentKind& description();
  [[nodiscard]] Holding holding() const override { return Holding::Collection; }
  [[nodiscard]] bool is_outline() const override { return false; }
};

class Group : public ContentOf<Group> {
public:
  static const ContentKind& description();
  [[nodiscard]] Holding holding() const override { return Holding::Group; }
  [[nodiscard]] bool is_outline() const override { return false; }
  [[nodiscard]] bool is_centred() const override { return false; }
  void capture(Capturer& capturer, Picture& picture, const Placement& placed,
               float opacity) override;

  /// Whether it draws anything besides its members.
  [[nodiscard]] virtual bool has_ink() const { return false; }
  /// Adds that, behind them, in its own coordinates.
  virtual void capture_ink(Capturer& /*capturer*/, Picture& /*picture*/) {}
  /// Whether a gradient spans all its members, and does not start afresh in each.
  [[nodiscard]] virtual bool is_one_surface() const { return false; }
  /// Its members have all been moved, so that another point of it is at its place.
  virtual void note_shift(Point /*by*/) {}
};

/// Where a content writes itself to saved data, or reads itself back: one function does both. When
/// reading, what is damaged throws Failure, as does what is missing, unless it is a number, numbers
/// or text, which then stay as they are.
class Record {
public:
  virtual ~Record() = default;
  [[nodiscard]] virtual bool is_reading() const = 0;

  virtual void number(const char* key, double& number, double least = -Box::far) = 0;
  /// As many as some multiple of `stride`.
  virtual void numbers(const char* key, std::vector<double>& numbers, std::size_t stride = 1) = 0;
  virtual void text(const char* key, std::string& text) = 0;
  /// A file's name, which is kept relative to the data.
  virtual void file(const char* key, std::string& name) = 0;
  virtual void points(const char* key, std::vector<Point>& points) = 0;
  virtual void path(const char* key, std::shared_ptr<const Path>& path) = 0;
  virtual void image(const char* key, std::shared_ptr<const Bitmap>& image) = 0;
  virtual void mesh(const char* key, std::shared_ptr<const Mesh>& mesh) = 0;
  virtual void picture(const char* key, Picture*& picture) = 0;
  virtual void nodes(const char* key, std::vector<Node>& nodes) = 0;
  [[noreturn]] virtual void refuse(const char* key, std::string_view wanted) = 0;
};

}  // namespace appl::vm
