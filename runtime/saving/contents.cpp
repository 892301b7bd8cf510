// A picture's content and style, by the rows of their attributes and by what each kind records.
#include <algorithm>
#include <appl/files.hpp>

#include "runtime/frame/stopping.hpp"
#include "runtime/saving/format.hpp"

namespace appl::saved {
namespace {

/// What has its default is left out.
void write_attribute(const vm::Attribute& row, const vm::Picture& picture, const Writing& writing,
                     Json& json) {
  const vm::Setting setting = row.access.get(picture);
  if (!row.key || setting == row.access.first) return;
  json[row.key] = std::visit(
      [&]<typename T>(const T& value) -> Json {
        if constexpr (std::is_same_v<T, vm::Choice>) {
          return lang::split_words(row.choices).at(value.index);
        } else if constexpr (std::is_same_v<T, vm::Picture*>) {
          return writing.picture(value);
        } else if constexpr (std::is_constructible_v<Json, T>) {
          return value;
        } else {
          return to_json(value);
        }
      },
      setting);
}

void read_attribute(const vm::Attribute& row, const Field& holder, vm::Picture& picture,
                    const Reading& reading) {
  if (!row.key || !holder.has(row.key)) return;
  const Field field = holder[row.key];
  vm::Setting setting = row.access.first;
  if (auto* number = std::get_if<double>(&setting)) *number = field.number(row.least, row.most);
  if (auto* truth = std::get_if<bool>(&setting)) *truth = field.truth();
  if (auto* choice = std::get_if<vm::Choice>(&setting))
    read_choice(holder, row.key, row.choices, choice->index);
  if (auto* point = std::get_if<Point>(&setting)) *point = read_point(field);
  if (auto* colour = std::get_if<Colour>(&setting)) *colour = read_colour(field);
  if (auto* paint = std::get_if<Paint>(&setting)) *paint = read_paint(field, reading.scene.host);
  if (auto* text = std::get_if<std::string>(&setting)) *text = field.text();
  if (auto* lengths = std::get_if<std::vector<double>>(&setting)) *lengths = read_lengths(field);
  if (auto* matrix = std::get_if<Transform>(&setting)) *matrix = read_transform(field);
  if (auto* place = std::get_if<Triple>(&setting)) *place = read_triple(field);
  if (auto* turn = std::get_if<Orientation>(&setting)) *turn = read_orientation(field);
  if (auto* other = std::get_if<vm::Picture*>(&setting)) *other = &reading.picture(field);
  reading.scene.restyle(picture, row, setting);
}

class ContentWriter : public vm::Record {
public:
  ContentWriter(Json& json, const Writing& writing) : json_(json), writing_(writing) {}

  [[nodiscard]] bool is_reading() const override { return false; }
  void number(const char* key, double& number, double /*least*/) override {
    if (std::isfinite(number)) json_[key] = number;
  }
  void numbers(const char* key, std::vector<double>& numbers, std::size_t /*stride*/) override {
    if (!numbers.empty()) json_[key] = numbers;
  }
  void text(const char* key, std::string& text) override {
    if (!text.empty()) json_[key] = text;
  }
  void file(const char* key, std::string& name) override { json_[key] = writing_.file(name); }
  void points(const char* key, std::vector<Point>& points) override {
    Json& all = json_[key] = Json::array();
    for (const Point point : points) all.push_back(to_json(point));
  }
  void path(const char* key, std::shared_ptr<const Path>& path) override {
    json_[key] = to_json(*path);
  }
  void image(const char* key, std::shared_ptr<const Bitmap>& image) override {
    json_[key] = to_json(*image);
  }
  void mesh(const char* key, std::shared_ptr<const Mesh>& mesh) override {
    json_[key] = to_json(*mesh);
  }
  void picture(const char* key, vm::Picture*& picture) override {
    json_[key] = writing_.picture(picture);
  }
  void nodes(const char* key, std::vector<Node>& nodes) override { json_[key] = to_json(nodes); }
  void refuse(const char* key, std::string_view /*wanted*/) override {
    throw std::logic_error(key);
  }

private:
  Json& json_;
  const Writing& writing_;
};

class ContentReader : public vm::Record {
public:
  ContentReader(const Field& field, const Reading& reading) : field_(field), reading_(reading) {}

  [[nodiscard]] bool is_reading() const override { return true; }
  void number(const char* key, double& number, double least) override {
    if (field_.has(key)) number = field_[key].number(least);
  }
  void numbers(const char* key, std::vector<double>& numbers, std::size_t stride) override {
    if (!field_.has(key)) return;
    numbers.clear();
    for (const Json& number : field_[key].json) {
      allow_stop_at(numbers.size());
      if (!number.is_number()) refuse(key, "numbers");
      numbers.push_back(number.get<double>());
    }
    if (numbers.size() % stride != 0) refuse(key, "whole rows of numbers");
  }
  void text(const char* key, std::string& text) override {
    if (field_.has(key)) text = field_[key].text();
  }
  void file(const char* key, std::string& name) override {
    name = beside(reading_.path, field_[key].text());
  }
  void points(const char* key, std::vector<Point>& points) override {
    points.clear();
    for (const Field& point : field_[key].items()) points.push_back(read_point(point));
  }
  void path(const char* key, std::shared_ptr<const Path>& path) override {
    path = read_path(field_[key]);
  }
  void image(const char* key, std::shared_ptr<const Bitmap>& image) override {
    image = read_image(field_[key], reading_.scene.host);
  }
  void mesh(const char* key, std::shared_ptr<const Mesh>& mesh) override {
    mesh = read_mesh(field_[key]);
  }
  void picture(const char* key, vm::Picture*& picture) override {
    picture = &reading_.picture(field_[key]);
  }
  void nodes(const char* key, std::vector<Node>& nodes) override {
    nodes = read_nodes(field_[key], reading_.scene.host);
  }
  void refuse(const char* key, std::string_view wanted) override { field_[key].refuse(wanted); }

private:
  const Field& field_;
  const Reading& reading_;
};

}  // namespace

void write_looks(const vm::Scene& scene, vm::Picture& picture, const Writing& writing, Json& json) {
  const vm::ContentKind& kind = picture.content().kind();
  Json shape{{"form", kind.name}};
  for (const vm::Attribute& row : kind.attributes) write_attribute(row, picture, writing, shape);
  ContentWriter writer(shape, writing);
  picture.content().record(writer);
  json["shape"] = std::move(shape);
  Json& style = json["style"] = Json::object();
  for (const vm::Attribute* row : scene.styles) write_attribute(*row, picture, writing, style);
}

std::unique_ptr<vm::Content> make_content(const vm::Scene& scene, const Field& shape) {
  const auto kind = std::ranges::find(scene.kinds, shape["form"].text(), &vm::ContentKind::name);
  if (kind == scene.kinds.end()) shape["form"].refuse("a kind of picture, such as circle");
  return (*kind)->make();
}

void read_looks(const Field& field, vm::Picture& picture, const Reading& reading) {
  const Field shape = field["shape"];
  for (const vm::Attribute& row : picture.content().kind().attributes)
    read_attribute(row, shape, picture, reading);
  ContentReader reader(shape, reading);
  picture.content().record(reader);
  reading.scene.heap.charge(picture.content().bytes());
  const Field style = field["style"];
  if (!style.json.is_object()) style.refuse("an object");
  picture.style = {};
  for (const vm::Attribute* row : reading.scene.styles)
    read_attribute(*row, style, picture, reading);
}

}  // namespace appl::saved
