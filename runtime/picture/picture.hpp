#pragma once

#include "runtime/picture/shape.hpp"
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

/// The stroke of an arrow or a trimmed shape, and what it was made from.
struct Tracing {
  std::shared_ptr<const Path> outline;
  double start;
  double end;
  Finish::Heads heads;
  double head_length;
  std::shared_ptr<const Path> stroke{};
  std::shared_ptr<const Path> head{};
  double head_share = 1;  ///< Of its length, that there was room for.
};

struct Picture : List {
  static constexpr Type own_type = Type::Picture;
  Picture(Shape own_shape, const Lineage& own_lineage, std::uint64_t own_id)
      : List(own_type), lineage(&own_lineage), id(own_id), shape(std::move(own_shape)) {}
  std::size_t trace(Heap& heap) override;

  template <typename T>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<T>(shape);
  }
  [[nodiscard]] bool holds_members() const { return is<Collection>() || is<Group>(); }
  /// Whether it is only where its members, or the points that it follows, are.
  [[nodiscard]] bool is_placeless() const { return is<Collection>() || source != nullptr; }

  /// Its members, or the points that it follows. Read `items` only through this.
  List& members() {
    Picture& holder = source ? *source : *this;
    if (holder.dead > 0) holder.drop_dead();
    return holder;
  }
  void drop_dead();

  /// A stored attribute, which is unbound until it is first used.
  Value& slot(Heap& heap, std::size_t index);

  const Lineage* lineage;
  Placement placement;
  Picture* origin = nullptr;  ///< Null only for SYSTEMORIGIN.
  std::vector<Binding> bindings;
  std::vector<Value> stored;

  const std::uint64_t id;
  std::uint64_t visit = 0;  ///< The last walk that met it.
  std::uint32_t dead = 0;   ///< Members that are deleted, and will go when `items` is next read.
  bool hidden = false;
  bool deleted = false;
  bool fixed = false;      ///< Programs cannot move it.
  bool on_path = false;    ///< A walk is inside it.
  bool spreading = false;  ///< Bindings lists it.

  Picture* group = nullptr;   ///< The group that alone draws it.
  Picture* parent = nullptr;  ///< The aggregate that it last joined.
  Picture* source = nullptr;
  Picture* clip = nullptr;
  Picture* matte = nullptr;
  Picture* master = nullptr;      ///< What it shows, if it is an instance.
  std::vector<Picture*> holders;  ///< Weak; one entry for each time that one holds it.

  Shape shape;
  Anchoring anchoring;
  Style style;
  std::shared_ptr<const Path> outline;  ///< Made when needed; reset it after changing `shape`.
  std::unique_ptr<Tracing> tracing;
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
