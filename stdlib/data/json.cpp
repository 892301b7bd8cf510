#include "stdlib/data/json.hpp"

#include <fmt/core.h>

#include <appl/result.hpp>
#include <nlohmann/json.hpp>

#include "runtime/vm/limits.hpp"
#include "runtime/vm/list.hpp"
#include "runtime/vm/objects.hpp"

namespace appl::stdlib::data {
namespace {

using vm::Aggregate;

class Builder : public nlohmann::json_sax<nlohmann::json> {
public:
  Builder(vm::Heap& heap, const std::string& text) : heap_(heap), text_(text) {}

  bool null() override { return add({}); }
  bool boolean(bool truth) override { return add(vm::Value::truth(truth)); }
  bool number_integer(number_integer_t number) override { return add(static_cast<double>(number)); }
  bool number_unsigned(number_unsigned_t number) override {
    return add(static_cast<double>(number));
  }
  bool number_float(double number, const std::string& /*text*/) override { return add(number); }
  bool string(std::string& text) override { return add(vm::make_text(heap_, text)); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(); }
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
  bool add(vm::Value value) {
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

}  // namespace

vm::Value read_json(vm::Heap& heap, const std::string& text) {
  Builder builder(heap, text);
  nlohmann::json::sax_parse(text, &builder, nlohmann::json::input_format_t::json, true, true);
  return builder.whole;
}

}  // namespace appl::stdlib::data
