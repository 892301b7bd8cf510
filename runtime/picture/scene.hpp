#pragma once

#include <array>
#include <map>
#include <tuple>

#include "lang/bind/vocabulary.hpp"
#include "runtime/picture/picture.hpp"

namespace appl::vm {

/// The pictures: making them, their types, and which hold which.
class Scene {
public:
  /// What a walk goes into, besides plain collections.
  enum class Reach : std::uint8_t {
    Collections,  ///< Nothing else, unless the walk starts at a group.
    Groups,
    Sources,  ///< The points that lines follow, but not groups: what moves when a collection does.
    Everything,
  };

  Scene(Heap& own_heap, lang::Vocabulary& vocabulary, Host& own_host);
  void mark();

  Heap& heap;
  Host& host;
  int measuring_depth = 0;  ///< Of lines that follow pictures that hold lines.

  // scene.cpp
  [[nodiscard]] Picture& screen() const { return *screen_; }
  [[nodiscard]] Picture& overlay() const { return *overlay_; }
  [[nodiscard]] Picture& system_origin() const { return *system_origin_; }
  [[nodiscard]] Picture& stylus() const { return *stylus_; }
  [[nodiscard]] Picture& camera() const { return *camera_; }
  [[nodiscard]] std::array<Picture*, 5> built_in_pictures() const {
    return {screen_, overlay_, system_origin_, stylus_, camera_};
  }
  [[nodiscard]] Context& screen_context() const { return *screen_context_; }
  [[nodiscard]] Context& no_context() const { return *no_context_; }

  /// A picture in its first style, measured from SYSTEMORIGIN and held by nothing.
  Picture& make(Shape shape);
  /// The same, placed in the context's coordinates and held by it.
  Picture& make_in(const Context& context, Shape shape, Point at = {});
  /// What new pictures are measured from.
  [[nodiscard]] Picture& origin_in(const Context& context) const;

  /// Makes the type the picture's own, extending what it was.
  void tag(Picture& picture, lang::TypeId type);
  void tag_as_svg(Picture& picture) { tag(picture, built_in_.back()->type); }
  /// Gives the picture another shape, and the built-in type that goes with it.
  void reshape(Picture& picture, Shape shape);
  /// An attribute that is defined again for the same type keeps its slot, and so its values.
  std::size_t slot_of(lang::DefinitionId stored_attribute);
  using Slots = std::map<std::pair<lang::FamilyId, lang::TypeId>, std::size_t>;
  [[nodiscard]] const Slots& slots() const { return slots_; }

  /// A number that no picture has as its `visit`.
  std::uint64_t new_walk() { return ++walks_; }
  /// The picture and what it reaches, each once, in order. An error if one holds itself.
  std::vector<Picture*> reach(Picture& picture, Reach how);

  // membership.cpp
  /// Adds a member that does not join, as to `[P.a, P.b]`: its PARENT and group stay.
  void list(Picture& holder, Picture& member);
  void put(Picture& holder, Picture& member);
  void insert(Picture& holder, std::size_t index, Picture& member);
  void replace(Picture& holder, std::size_t index, Picture& member);
  void take(Picture& holder, std::size_t index);
  void join_context(Picture& picture, const Context& context);
  static void remove_everywhere(Picture& picture);
  void show(Picture& picture);
  void set_hidden(Picture& picture, bool hidden);
  bool is_visible(Picture& picture);
  /// The picture, and all that hold it, directly or not.
  std::vector<Picture*> holders_of(Picture& picture);
  bool is_held_by(Picture& picture, const Picture& holder);

private:
  const Lineage& lineage(const Lineage* base, lang::TypeId type);
  const Lineage& lineage_of(const Shape& shape);

  static void hold(Picture& holder, Picture& member);
  void joined(Picture& holder, Picture& member);
  void left(Picture& holder, Picture& member);
  void give_to_group(Picture& picture, Picture* group);

  const lang::Vocabulary& vocabulary_;
  /// By name too, since a text that is rolled back frees its TypeIds for others.
  std::map<std::tuple<const Lineage*, lang::TypeId, std::string>, Lineage> lineages_;
  std::vector<const Lineage*> built_in_;
  Slots slots_;
  std::uint64_t pictures_made_ = 0;
  std::uint64_t walks_ = 0;

  Picture* system_origin_ = nullptr;
  Picture* screen_ = nullptr;
  Picture* overlay_ = nullptr;
  Picture* stylus_ = nullptr;
  Picture* camera_ = nullptr;
  Context* screen_context_ = nullptr;
  Context* no_context_ = nullptr;
};

}  // namespace appl::vm
