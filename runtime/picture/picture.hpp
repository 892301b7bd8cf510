#pragma once

#include "runtime/picture/affine.hpp"
#include "runtime/picture/content.hpp"
#include "runtime/picture/stance.hpp"
#include "runtime/picture/style.hpp"
#include "runtime/values/list.hpp"
#include "runtime/values/native.hpp"
#include "runtime/values/objects.hpp"

namespace appl::vm {

/// A picture's type, and those that it extends. There is one of each chain, so they compare by
/// address.
struct Lineage {
  lang::TypeId type = lang::no_id;
  std::string name{};
  const Lineage* base = nullptr;
  int depth = 1;

  [[nodiscard]] const Lineage* find(lang::TypeId wanted) const {
    const Lineage* link = this;
    while (link && link->type != wanted) link = link->base;
    return link;
  }
};

/// `LET attribute of picture be formula`.
struct Binding {
  Reference* attribute;
  Closure* formula;
  Facets writes;
  bool evaluating = false;
  bool writing = false;
  std::uint64_t pass = 0;  ///< The last in which it was worked out.
};

/// Which point of a picture its X and Y place.
struct Anchoring {
  enum class By : std::uint8_t { Nature, Bounds, Offset };
  By by = By::Nature;
  Point point{};  ///< From -1 to 1 across its bounds, or in its own coordinates.

  bool operator==(const Anchoring&) const = default;
};

/// Paths that were worked out to draw a picture, with what they were made from.
struct Tracing {
  std::shared_ptr<const Path> unstretched;
  Transform matrix;
  std::shared_ptr<const Path> stretched;

  std::shared_ptr<const Path> outline;
  double start = 0;
  double end = 0;
  Finish::Heads heads{};
  double head_length = 0;
  std::shared_ptr<const Path> stroke;
  std::shared_ptr<const Path> head;
  double head_share = 1;  ///< Of its length, that there was room for.
};

/// A picture's placement on the screen, kept so that a long chain of origins is followed only once.
struct Settled {
  Placement on_screen;
  bool holds = true;
  bool is_raised = false;  ///< It, or an origin of it, has a stance.
  std::vector<std::weak_ptr<Settled>> followers{};
};

/// A placement, a style, a content, and perhaps members and behaviours.
struct Picture : List {
  static constexpr Type own_type = Type::Picture;
  Picture(std::unique_ptr<Content> content, const Lineage& own_lineage, std::uint64_t own_id)
      : List(own_type), lineage(&own_lineage), id(own_id) {
    set_content(std::move(content));
  }
  std::size_t trace(Heap& heap) override;

  [[nodiscard]] Content& content() const { return *content_; }
  /// Null unless its content is of this class.
  template <typename Own>
  [[nodiscard]] const Own* to() const {
    return dynamic_cast<const Own*>(content_.get());
  }
  /// Its content, which is known to be of this class, to be changed.
  template <typename Own>
  Own& change() {
    outline.reset();
    content_->forget();
    return static_cast<Own&>(*content_);
  }
  /// Its type stays; see Scene::reshape.
  void set_content(std::unique_ptr<Content> content);

  [[nodiscard]] bool is_point() const { return is_point_; }
  [[nodiscard]] bool is_collection() const { return holding_ == Content::Holding::Collection; }
  [[nodiscard]] bool is_group() const { return holding_ == Content::Holding::Group; }
  /// A group whose members are seen through an eye, so that from outside it is one flat picture.
  [[nodiscard]] bool is_space() const { return is_space_; }
  [[nodiscard]] bool holds_members() const { return holding_ != Content::Holding::Nothing; }
  /// Whether it draws anything but members.
  [[nodiscard]] bool has_ink() const {
    return is_group() ? static_cast<const Group&>(*content_).has_ink() : !is_collection();
  }
  /// Whether it is only where its members, or the points that it follows, are.
  [[nodiscard]] bool is_placeless() const { return is_collection() || source != nullptr; }

  [[nodiscard]] const Placement& placement() const { return placement_; }
  /// Its placement, to be changed.
  Placement& place() {
    if (settled) [[unlikely]]
      unsettle();
    return placement_;
  }
  /// Null while it is as it starts.
  [[nodiscard]] const std::shared_ptr<const Stance>& stance() const { return stance_; }
  void set_stance(const Stance& stance);
  /// Null only for SYSTEMORIGIN.
  [[nodiscard]] Picture* origin() const { return origin_; }
  /// Its placement stays, so it may move; see `measure`.
  void set_origin(Picture* origin);

  /// Its members, or the points that it follows. Read `items` only through this.
  List& members() {
    Picture& holder = source ? *source : *this;
    if (holder.dead > 0) holder.drop_dead();
    return holder;
  }
  void drop_dead();
  /// Notes that its members have changed, in it and in the groups round it.
  void regroup() {
    for (Picture* each = this; each; each = each->group) ++each->regroupings;
  }

  /// A stored attribute, which is unbound until it is first used.
  Value& slot(Heap& heap, std::size_t index);

  const Lineage* lineage;
  std::vector<Binding> bindings;
  std::vector<Value> stored;

  const std::uint64_t id;
  std::int64_t shown_at = 0;  ///< The count of frames when it was made, or last shown.
  std::uint64_t visit = 0;    ///< The last walk that met it.
  std::uint32_t dead = 0;     ///< Members that are deleted, and will go when `items` is next read.
  std::uint32_t regroupings = 0;
  bool hidden = false;
  bool deleted = false;
  bool brought_on = false;          ///< By DRAW, WRITE or FADEIN, at some time.
  bool fixed = false;               ///< Programs cannot move it.
  bool on_path = false;             ///< A walk is inside it.
  bool spreading = false;           ///< Bindings lists it.
  bool is_origin = false;           ///< Something is, or was, measured from it.
  bool styled_with_others = false;  ///< By what holds it; see Scene::Styling.

  Picture* group = nullptr;   ///< The group that alone draws it.
  Picture* parent = nullptr;  ///< The aggregate that it last joined.
  Picture* source = nullptr;  ///< The collection whose points it follows.
  Picture* clip = nullptr;
  Picture* matte = nullptr;
  mutable std::shared_ptr<Settled> settled;

private:
  void unsettle();

  bool is_point_ = false;
  bool is_space_ = false;
  Content::Holding holding_{};
  std::unique_ptr<Content> content_;
  Picture* origin_ = nullptr;
  Placement placement_;
  std::shared_ptr<const Stance> stance_;

public:
  Anchoring anchoring;
  Style style;
  std::shared_ptr<const Path> outline;  ///< Made when needed.
  std::unique_ptr<Tracing> tracing;
  std::vector<Picture*> holders;    ///< Weak; one entry for each time that one holds it.
  std::vector<Object*> behaviours;  ///< The strands of the EVERYFRAMEs during it.
};

/// A node of the context stack, which is never changed, so calls and strands can share it.
struct Context : Object {
  static constexpr Type own_type = Type::Context;
  Context(Picture* own_holder, Picture* own_origin, Context* own_below)
      : Object(own_type), holder(own_holder), origin(own_origin), below(own_below) {}
  std::size_t trace(Heap& heap) override;

  Picture* const holder;  ///< What new pictures join, if anything.
  Picture* const origin;  ///< What SETORIGIN gave, if anything.
  Context* const below;
};

}  // namespace appl::vm
