#include "runtime/engine/c/bridge.hpp"

using namespace appl;
using c::or_else;
using c::value_of;

namespace {

template <typename Make>
appl_value* made(Make make) {
  return or_else([&] { return new appl_value{make()}; });
}

/// A list's own, or else a copy in `spare`.
const Value::List& elements_of(const appl_value* value, Value::List& spare) {
  return appl_kind_of(value) == APPL_PICTURE ? spare = value->value.as<Value::List>()
                                             : value_of(value).list();
}

}  // namespace

appl_value* appl_truth(int truth) {
  return made([&] { return truth != 0; });
}
appl_value* appl_number(double number) {
  return made([&] { return number; });
}
appl_value* appl_text(const char* text) {
  return made([&] { return c::text_of(text); });
}
appl_value* appl_colour(float red, float green, float blue, float alpha) {
  return made([&] { return Colour{red, green, blue, alpha}; });
}

appl_value* appl_list(const appl_value* const* items, const char* const* keys, size_t count) {
  return made([&] {
    Value::List list{c::values_of(items, count), {}};
    for (const char* key : std::span(keys, keys ? count : 0))
      list.keys.push_back(key ? std::optional<std::string>(key) : std::nullopt);
    return list;
  });
}

appl_value* appl_copy(const appl_value* value) {
  return made([&] { return value_of(value); });
}
void appl_value_free(appl_value* value) { delete value; }

appl_kind appl_kind_of(const appl_value* value) {
  return static_cast<appl_kind>(value_of(value).kind());
}
int appl_to_truth(const appl_value* value) { return value_of(value) == Value(true) ? 1 : 0; }
double appl_to_number(const appl_value* value) {
  return or_else([&] { return value_of(value).as<double>(); });
}
const char* appl_to_text(const appl_value* value) {
  return or_else([&] { return value_of(value).text().c_str(); });
}

int appl_to_colour(const appl_value* value, float rgba[4]) {
  return or_else([&] {
    c::copy_colour(value_of(value).as<Colour>(), rgba);
    return 1;
  });
}

size_t appl_size(const appl_value* value) {
  Value::List spare;
  return or_else([&] { return elements_of(value, spare).items.size(); });
}

appl_value* appl_item(const appl_value* value, size_t index) {
  Value::List spare;
  return made([&] { return elements_of(value, spare).items.at(index); });
}

const char* appl_key(const appl_value* value, size_t index) {
  return or_else([&] { return value_of(value).list().keys.at(index).value().c_str(); });
}
