#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/frame/stopping.hpp"
#include "runtime/saving/format.hpp"

namespace appl::saved {

Field::Field(const Json& own_json, const Field* holder, std::string step)
    : json(own_json), place_(holder ? holder->place_ + step : std::move(step)) {}

void Field::refuse(std::string_view wanted) const {
  throw Failure(
      fmt::format("it is damaged: {} should be {}", place_.empty() ? "it" : place_, wanted));
}

Field Field::operator[](const char* key) const {
  if (!has(key)) refuse(fmt::format("an object with \"{}\"", key));
  return Field(json[key], this, fmt::format("/{}", key));
}

std::vector<Field> Field::items() const {
  if (!json.is_array()) refuse("an array");
  std::vector<Field> fields;
  fields.reserve(json.size());
  for (const Json& item : json) {
    allow_stop();
    fields.emplace_back(item, this, fmt::format("/{}", fields.size()));
  }
  return fields;
}

std::vector<Field> Field::items(std::size_t count) const {
  if (!json.is_array() || json.size() != count) refuse(fmt::format("an array of {}", count));
  return items();
}

double Field::number(double least, double most) const {
  if (!json.is_number()) refuse("a number");
  const auto number = json.get<double>();
  if (!(number >= least)) refuse(fmt::format("{} or more", least));
  if (!(number <= most)) refuse(fmt::format("{} or less", most));
  return number;
}

std::size_t Field::index(std::size_t count) const {
  if (!json.is_number_unsigned() || json.get<std::uint64_t>() >= count)
    refuse(fmt::format("a whole number below {}", count));
  return json.get<std::size_t>();
}

bool Field::truth() const {
  if (!json.is_boolean()) refuse("true or false");
  return json.get<bool>();
}

const std::string& Field::text() const {
  if (!json.is_string()) refuse("a string");
  return json.get_ref<const std::string&>();
}

std::size_t Field::choice(std::span<const std::string_view> names) const {
  const auto found = std::ranges::find(names, text());
  if (found == names.end()) refuse(fmt::format("one of {}", fmt::join(names, ", ")));
  return found - names.begin();
}

}  // namespace appl::saved
