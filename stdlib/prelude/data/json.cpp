#include "stdlib/prelude/data/json.hpp"

#include <fmt/format.h>

#include <appl/result.hpp>
#include <nlohmann/json.hpp>

#include "runtime/values/error.hpp"
#include "runtime/values/limits.hpp"
#include "runtime/values/list.hpp"
#include "runtime/values/objects.hpp"
#include "runtime/vm/conversions.hpp"
#include "runtime/vm/print.hpp"
#include "stdlib/formats/numbers.hpp"

namespace appl::stdlib::data {
namespace {

using vm::Aggregate;

class Builder : public nlohmann::json_sax<nlohmann::json> {
public:
  Builder(vm::Heap& heap, const std::string& text) : heap_(heap), text_(text) {}

  bool null() override { return add({}); }
  bool boolean(bool truth) override { return add(vm::Value::truth(truth)); }
  bool number_integer(number_integer_t number) override { return add_whole(number); }
  bool number_unsigned(number_unsigned_t number) override { return add_whole(number); }
  bool number_float(double number, const std::string& text) override {
    const bool whole = text.find_first_of(".eE") == std::string::npos;
    return add(whole ? vm::make_text(heap_, text) : number);
  }
  bool string(std::string& text) override { return add(vm::make_text(heap_, text)); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override {
    open();
    open_.back()->expect_keys();
    return true;
  }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(std::string& name) override {
    key_ = name;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::string_view message = error.what();
    const std::size_t dash = message.find(" - ");
    constexpr std::size_t longest = 160;
    throw Failure(fmt::format(
        "it is not JSON at line {}: {}",
        1 + std::ranges::count(text_.substr(0, position - 1), '\n'),
        message.substr(dash == std::string_view::npos ? message.find(' ') + 1 : dash + 3,
                       longest)));
  }

  vm::Value whole;

private:
  /// One that a float cannot hold is a code, and stays text.
  template <typename Whole>
  bool add_whole(Whole number) {
    const fmt::format_int text(number);
    const bool code = is_beyond_floats(text.c_str() + (text.c_str()[0] == '-' ? 1 : 0));
    return add(code ? vm::make_text(heap_, text.str()) : static_cast<double>(number));
  }

  bool add(vm::Value value) {
    allow_stop();
    const std::optional<std::string> name = std::exchange(key_, std::nullopt);
    if (open_.empty()) {
      whole = value;
    } else if (const auto known = name ? open_.back()->find_key(*name) : std::nullopt) {
      open_.back()->items[*known] = value;
    } else {
      open_.back()->append(heap_, value);
      if (name) open_.back()->set_key(heap_, open_.back()->items.size() - 1, *name);
    }
    return true;
  }

  bool open() {
    if (std::ssize(open_) == vm::max_data_depth)
      throw Failure(fmt::format("it is nested more than {} deep", vm::max_data_depth));
    auto& list = heap_.make<Aggregate>();
    add(&list);
    open_.push_back(&list);
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  vm::Heap& heap_;
  const std::string& text_;
  std::vector<Aggregate*> open_;
  std::optional<std::string> key_;
};

void write(std::string& out, vm::Value value, int depth);

void write_list(std::string& out, const Aggregate& list, int depth) {
  if (depth == vm::max_data_depth)
    vm::fail(fmt::format("this aggregate holds itself, or is more than {} deep", depth));
  const bool keyed = list.items.empty() ? list.has_keys() : list.key_at(0) != nullptr;
  out += keyed ? '{' : '[';
  for (std::size_t at = 0; at < list.items.size(); ++at) {
    if (keyed != (list.key_at(at) != nullptr))
      vm::fail("JSON cannot hold an aggregate in which only some elements have keys");
    if (at > 0) out += ',';
    if (keyed) {
      out += data::quoted(*list.key_at(at));
      out += ':';
    }
    write(out, list.items[at], depth + 1);
  }
  out += keyed ? '}' : ']';
}

void write(std::string& out, vm::Value value, int depth) {
  allow_stop();
  if (out.size() > vm::max_text_bytes)
    vm::fail(fmt::format("this would be over {} MiB of JSON", vm::max_text_bytes >> 20));
  if (value.is_aggregate()) return write_list(out, value.as<Aggregate>(), depth);
  if (value.is_none()) {
    out += "null";
  } else if (value.is_number() && std::isfinite(value.number())) {
    const std::string number = fmt::format("{}", value.number() + 0.0);
    // With no point, it would be read back as a code.
    const bool long_whole =
        std::abs(value.number()) > 0x1p53 && number.find('e') == std::string::npos;
    out += long_whole ? number + ".0" : number;
  } else if (value.is_truth()) {
    out += value.truth() ? "true" : "false";
  } else if (value.to<vm::Text>() || value.is_colour()) {
    out += data::quoted(vm::to_string(value));
  } else {
    vm::fail_kind(value, "JSON", "finite numbers, truths, text, colours and aggregates of them",
                  "SAVE keeps pictures and functions");
  }
}

}  // namespace

vm::Value read_json(vm::Heap& heap, const std::string& text) {
  Builder builder(heap, text);
  nlohmann::json::sax_parse(text, &builder, nlohmann::json::input_format_t::json, true, true);
  return builder.whole;
}

std::string quoted(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string to_json(vm::Value value) {
  std::string out;
  write(out, value, 0);
  return out;
}

}  // namespace appl::stdlib::data
