#pragma once

#include <appl/host.hpp>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "lang/bind/vocabulary.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/attribute.hpp"
#include "runtime/picture/cards.hpp"
#include "runtime/picture/remembered.hpp"

namespace appl::vm {

/// How new pictures start.
struct Theme {
  Colour ink{1, 1, 1, 1};
  Colour drawing_ink{0, 0, 0, 1};  ///< An SVG's currentColor.
  std::string font = "sans-serif";
  std::string preamble{};  ///< For TeX.
};

/// The pictures: making them, their types, and which hold which.
class Scene {
public:
  /// What a walk goes into, besides plain collections.
  enum class Reach : std::uint8_t {
    Collections,  ///< Nothing else, unless the walk starts at a group.
    Groups,
    Flat,     ///< The same, but not spaces.
    Sources,  ///< The points that lines follow, but not groups: what moves when a collection does.
    Everything,
  };

  Scene(Heap& own_heap, lang::Vocabulary& vocabulary, Host& own_host);
  void mark();

  Heap& heap;
  Host& host;
  Theme theme;
  double seconds = 0;                  ///< Of the film, before the frame that is being made.
  std::function<CanvasSize()> canvas;  ///< The size of the film.
  std::function<std::int64_t()> frames_made;
  std::function<std::string(Picture&)> name_of;  ///< As a script would write it.
  int measuring_depth = 0;                       ///< Of lines that follow pictures that hold lines.
  bool has_had_spaces = false;                   ///< Until then, nothing need look for one.
  bool needs_survey = false;                     ///< Some picture has been a stand-in, or a card.
  std::set<const ContentKind*> solid_kinds_made;
  std::uint64_t stand_ins_seeded = 0;  ///< But for those that MAKEPARTS made.
  Cards cards;
  /// So that solids of one shape share a mesh. The key is whatever their module says.
  std::map<std::array<double, 3>, std::weak_ptr<const Mesh>> shared_meshes;
  Remembered<Box> known_bounds;
  Remembered<double> known_lengths;
  Remembered<std::shared_ptr<const Contour>> known_routes;

  /// What the library has declared: the kinds of content, and the attributes of every picture.
  std::vector<const ContentKind*> kinds{&Dot::description(), &Collection::description(),
                                        &Group::description()};
  std::vector<const Attribute*> styles;
  std::vector<std::pair<std::string_view, const Attribute*>> help;  ///< Each with its topic.

  /// A style that went to the members of a holder, none of which has been restyled since. If the
  /// holder is given it again, only those that have joined it meanwhile need it.
  struct Styling {
    std::uint64_t holder;
    const Attribute* attribute;
    Setting setting;
    std::size_t members;
    std::uint64_t last_member;
    std::uint32_t revision;
  };
  std::vector<Styling> last_stylings;
  /// Sets a style of the picture alone.
  void restyle(Picture& picture, const Attribute& style, const Setting& setting) {
    if (picture.styled_with_others && !last_stylings.empty())
      std::erase_if(last_stylings, [&](const Styling& last) { return last.attribute == &style; });
    needs_survey = needs_survey || style.needs_survey;
    style.access.set(picture, setting);
  }

  // scene.cpp
  [[nodiscard]] Picture& screen() const { return *screen_; }
  [[nodiscard]] Picture& overlay() const { return *overlay_; }
  [[nodiscard]] Picture& system_origin() const { return *system_origin_; }
  [[nodiscard]] Picture& stylus() const { return *stylus_; }
  [[nodiscard]] Picture& camera() const { return *camera_; }
  [[nodiscard]] std::array<Picture*, 5> built_in_pictures() const {
    return {screen_, overlay_, system_origin_, stylus_, camera_};
  }
  [[nodiscard]] bool is_built_in(const Picture& picture) const {
    return std::ranges::count(built_in_pictures(), &picture) > 0;
  }
  [[nodiscard]] Context& screen_context() const { return *screen_context_; }
  [[nodiscard]] Context& no_context() const { return *no_context_; }

  /// A picture in its first style, measured from SYSTEMORIGIN and held by nothing.
  Picture& make(std::unique_ptr<Content> content);
  template <std::derived_from<Content> Own>
  Picture& make(Own content) {
    return make(std::make_unique<Own>(std::move(content)));
  }
  /// The same, placed in the context's coordinates and held by it.
  template <typename Own>
  Picture& make_in(const Context& context, Own content, Point at = {}) {
    return place_in(context, make(std::move(content)), at);
  }
  /// What new pictures are measured from.
  [[nodiscard]] Picture& origin_in(const Context& context) const;

  /// Declares a kind, and any types of its own as those of a module.
  void add_kind(const ContentKind& kind, lang::UnitId module);
  /// Makes the type the picture's own, extending what it was.
  void tag(Picture& picture, lang::TypeId type);
  void tag(Picture& picture, BuiltInType type) { tag(picture, lineage_of(type).type); }
  /// Gives the picture another content, and the built-in type that goes with it. It follows nothing
  /// any more. Of the types that it was given on top, it keeps those that `keeps` allows, or all.
  void reshape(Picture& picture, std::unique_ptr<Content> content,
               const std::function<bool(lang::TypeId)>& keeps = {});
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
  /// Whether the screen or the overlay reaches it, hidden or not.
  bool is_on_show(Picture& picture);
  /// Whether it has been deleted, or was on show only through something that has.
  bool is_gone(Picture& picture);

private:
  const Lineage& lineage(const Lineage* base, lang::TypeId type);
  [[nodiscard]] const Lineage& lineage_of(BuiltInType type) const {
    return *built_in_[static_cast<std::size_t>(type)];
  }
  [[nodiscard]] const Lineage& lineage_of(const ContentKind& kind) const {
    return kind.own_types.empty() ? lineage_of(kind.type) : *of_kinds_.at(&kind);
  }
  Picture& place_in(const Context& context, Picture& picture, Point at);

  static void hold(Picture& holder, Picture& member);
  void joined(Picture& holder, Picture& member);
  void left(Picture& holder, Picture& member);
  void give_to_group(Picture& picture, Picture* group);

  lang::Vocabulary& vocabulary_;
  /// By name too, since a text that is rolled back frees its TypeIds for others.
  std::map<std::tuple<const Lineage*, lang::TypeId, std::string>, Lineage> lineages_;
  std::vector<const Lineage*> built_in_;
  std::map<const ContentKind*, const Lineage*> of_kinds_;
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
