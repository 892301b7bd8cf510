#pragma once

#include <array>
#include <functional>
#include <nlohmann/json.hpp>
#include <span>

#include "lang/source/spelling.hpp"
#include "runtime/picture/scene.hpp"

/// What the writer and the reader of saved data share.
namespace appl::saved {

using Json = nlohmann::ordered_json;

constexpr std::string_view format_name = "appl-data";
constexpr int format_version = 2;

/// By the enums lang::Role and vm::Anchoring::By.
constexpr std::array<std::string_view, 4> role_names{"command", "function", "attribute", "state"};
constexpr std::array<std::string_view, 3> anchor_names{"nature", "bounds", "offset"};
/// The pictures that every machine has.
constexpr std::array<std::string_view, 5> built_in_names{"SCREEN", "OVERLAY", "SYSTEMORIGIN",
                                                         "STYLUS", "CAMERA"};

/// One value of a file that is being read, which knows where it stands. Each accessor throws
/// Failure, naming that place, if the value is not of its kind.
class Field {
public:
  explicit Field(const Json& json, const Field* holder = nullptr, std::string step = {});

  [[nodiscard]] bool has(const char* key) const { return json.is_object() && json.contains(key); }
  Field operator[](const char* key) const;
  [[nodiscard]] std::vector<Field> items() const;
  /// With exactly this many.
  [[nodiscard]] std::vector<Field> items(std::size_t count) const;
  [[nodiscard]] double number(double least = -std::numeric_limits<double>::max(),
                              double most = std::numeric_limits<double>::max()) const;
  [[nodiscard]] std::size_t index(std::size_t count) const;
  [[nodiscard]] bool truth() const;
  [[nodiscard]] const std::string& text() const;
  /// The place of its text in the list.
  [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;
  [[noreturn]] void refuse(std::string_view wanted) const;

  const Json& json;

private:
  std::string place_;
};

/// An enum is saved as one of some names, which are separated by spaces.
template <typename Enum>
void write_choice(Enum value, Enum first, std::string_view names, const char* key, Json& json) {
  if (value != first) json[key] = lang::split_words(names).at(static_cast<std::size_t>(value));
}

template <typename Enum>
void read_choice(const Field& field, const char* key, std::string_view names, Enum& value) {
  if (!field.has(key)) return;
  const std::vector<std::string> words = lang::split_words(names);
  value = static_cast<Enum>(
      field[key].choice(std::vector<std::string_view>(words.begin(), words.end())));
}

// migration.cpp
/// Rewrites data of version 1 as the present version. What is damaged is left for the reader to
/// name.
void migrate_version_1(Json& root);
// old_editor.cpp
void drop_old_editor(Json& root);

// looks.cpp
Json to_json(Point point);
Json to_json(const Transform& transform);
Json to_json(Colour colour);
Json to_json(const Gradient& gradient);
Json to_json(const Paint& paint);
Json to_json(const Path& path);
Json to_json(std::span<const Node> nodes);
Point read_point(const Field& field);
Transform read_transform(const Field& field);
Colour read_colour(const Field& field);
std::shared_ptr<const Gradient> read_gradient(const Field& field, Host& host);
Paint read_paint(const Field& field, Host& host);
std::vector<double> read_lengths(const Field& field);
std::shared_ptr<const Path> read_path(const Field& field);
std::vector<Node> read_nodes(const Field& field, Host& host, int depth = 0);
Json to_json(const Pen& pen);
Pen read_pen(const Field& field);

// pixels.cpp
Json to_json(const Bitmap& image);
Json to_json(const Shader& shader);
std::shared_ptr<const Bitmap> read_image(const Field& field, Host& host);
std::shared_ptr<const Shader> read_shader(const Field& field, Host& host, int depth = 0);

// spaces.cpp
Json to_json(Triple place);
Json to_json(Orientation turn);
Json to_json(const Mesh& mesh);
Json to_json(const Space& space);
Triple read_triple(const Field& field);
Orientation read_orientation(const Field& field);
std::shared_ptr<const Mesh> read_mesh(const Field& field);
Space read_space(const Field& field, Host& host, int depth);

// contents.cpp
/// How pictures and files are referred to.
struct Writing {
  std::function<Json(vm::Picture*)> picture;
  std::function<std::string(const std::string&)> file;
};
struct Reading {
  vm::Scene& scene;
  std::function<vm::Picture&(const Field&)> picture;
  std::string path;  ///< Of the data.
};
/// Adds `shape` and `style`.
void write_looks(const vm::Scene& scene, vm::Picture& picture, const Writing& writing, Json& json);
/// As its kind starts.
std::unique_ptr<vm::Content> make_content(const vm::Scene& scene, const Field& shape);
void read_looks(const Field& field, vm::Picture& picture, const Reading& reading);

}  // namespace appl::saved
