#pragma once

#include <string>
#include <variant>

#include "runtime/picture/picture.hpp"

namespace appl::vm {

/// One of the words that an attribute allows, by its place among them.
struct Choice {
  std::size_t index = 0;
  bool operator==(const Choice&) const = default;
};

/// What an attribute holds.
using Setting = std::variant<double, bool, Choice, Point, Colour, Paint, std::string,
                             std::vector<double>, Transform, Triple, Orientation, Picture*>;

/// Where a picture keeps an attribute.
struct Access {
  Setting (*get)(const Picture& picture);
  void (*set)(Picture& picture, Setting setting);
  Setting first;  ///< Its default, which also shows what kind of value it takes.
};

/// A row of a table: all that there is to say of one thing that a picture keeps. Reading, setting,
/// ANIMATE, MORPH, saving, `appl check` and HELP all work from these.
struct Attribute {
  std::string_view word{};    ///< Empty if scripts cannot see it.
  const char* key = nullptr;  ///< In saved data. Null if its content saves it another way.
  Access access{};

  double least = -std::numeric_limits<double>::max();
  double most = std::numeric_limits<double>::max();
  bool stops = false;         ///< At `least`, as a size that overshoots 0 must, and is not refused.
  std::string_view wanted{};  ///< For the error, if the limits alone would puzzle.
  std::string_view choices{};  ///< Separated by spaces, in the order of its enum.

  bool jumps = false;      ///< It has no values between two, though its kind of value has.
  bool of_whole = false;   ///< A group keeps it, and does not pass it to its members.
  bool of_points = false;  ///< A point's is always the built-in one.
  bool is_role = false;    ///< It says what the picture is to its group, which MORPH leaves alone.
  bool needs_survey = false;  ///< Once it has been set, the screen is looked over in every frame.
  bool takes_shader = false;  ///< And no other paint.
  Facets reads = NoFacets;
  Facets writes = NoFacets;
  /// As an entry of a help.txt, without the first line. That is `heading`, or else the word.
  std::string_view help{};
  std::string_view heading{};

  /// Whether it can change from one to the other without a jump.
  [[nodiscard]] bool is_gradual(const Setting& from, const Setting& to) const;
  /// What cannot change gradually changes half way.
  [[nodiscard]] Setting blend(const Setting& from, const Setting& to, double t) const;
};

/// Pictures' paints are equal if they look it.
bool is_same(const Setting& one, const Setting& other);

namespace fields {

template <typename Owner, typename Field>
Owner owner_of(Field Owner::*);

template <typename Owner>
const Owner& part_of(const Picture& picture) {
  if constexpr (std::is_same_v<Owner, Picture>) return picture;
  if constexpr (std::is_same_v<Owner, Style>) return picture.style;
  if constexpr (std::is_same_v<Owner, Pen>) return settings(picture.style.pen);
  if constexpr (std::is_same_v<Owner, Finish>) return settings(picture.style.finish);
  if constexpr (std::is_same_v<Owner, Stance>) return settings(picture.stance());
  if constexpr (std::is_base_of_v<Content, Owner>)
    return static_cast<const Owner&>(picture.content());
}

template <typename Owner, typename Field>
void put(Picture& picture, Field Owner::*member, Field value) {
  if constexpr (std::is_same_v<Owner, Picture>) picture.*member = value;
  if constexpr (std::is_same_v<Owner, Style>) picture.style.*member = std::move(value);
  if constexpr (std::is_same_v<Owner, Pen>) change_setting(picture.style.pen, member, value);
  if constexpr (std::is_same_v<Owner, Finish>) change_setting(picture.style.finish, member, value);
  if constexpr (std::is_same_v<Owner, Stance>) {
    Stance stance = settings(picture.stance());
    stance.*member = value;
    picture.set_stance(stance);
  }
  if constexpr (std::is_base_of_v<Content, Owner>) picture.change<Owner>().*member = value;
}

template <typename Owner, typename Field>
Field first_value(Field Owner::*member) {
  if constexpr (std::is_same_v<Owner, Picture>) {
    return {};
  } else {
    return Owner().*member;
  }
}

}  // namespace fields

/// For a member of a Style, Pen, Finish, Stance, Picture or kind of Content.
template <auto member>
Access field() {
  using Owner = decltype(fields::owner_of(member));
  using Field = decltype(fields::first_value(member));
  return {[](const Picture& picture) -> Setting { return fields::part_of<Owner>(picture).*member; },
          [](Picture& picture, Setting setting) {
            fields::put(picture, member, std::get<Field>(std::move(setting)));
          },
          fields::first_value(member)};
}

/// The same, for an enum that scripts know by words.
template <auto member>
Access choice() {
  using Owner = decltype(fields::owner_of(member));
  using Field = decltype(fields::first_value(member));
  return {[](const Picture& picture) -> Setting {
            return Choice{static_cast<std::size_t>(fields::part_of<Owner>(picture).*member)};
          },
          [](Picture& picture, Setting setting) {
            fields::put(picture, member, static_cast<Field>(std::get<Choice>(setting).index));
          },
          Choice{static_cast<std::size_t>(fields::first_value(member))}};
}

/// A row for a length of a shape, which is never below 0.
inline Attribute dimension(std::string_view word, const char* key, Access access,
                           std::string_view help = {}, std::string_view heading = {}) {
  return {.word = word,
          .key = key,
          .access = std::move(access),
          .least = 0,
          .stops = true,
          .writes = Outline,
          .help = help,
          .heading = heading};
}

/// The prelude's types. The list is closed, since a new one would change what a prefix means in
/// programs' headers. Any number of kinds may have one type.
enum class BuiltInType : std::uint8_t {
  Point,
  Aggregate,
  Group,
  Circle,
  Ellipse,
  Rectangle,
  Arc,
  Star,
  Line,
  Path,
  Text,
  Arrow,
  Curve,
  Polygon,
  Svg
};

/// What all contents of one kind have in common.
struct ContentKind {
  std::string_view name;  ///< In saved data.
  BuiltInType type;
  std::unique_ptr<Content> (*make)();
  std::vector<Attribute> attributes{};
  bool is_all_rows = false;  ///< Its attributes are all that there is to it.
  bool is_unseen = false;    ///< It has no looks to change, as a sound has none.
  /// Its module's types, the most general first. They extend `type` only if it is a group.
  std::string_view own_types{};
};

template <typename Own>
std::unique_ptr<Content> make_content() {
  return std::make_unique<Own>();
}

}  // namespace appl::vm
