// Data files, as aggregates.
#include <fmt/format.h>

#include <appl/files.hpp>
#include <filesystem>

#include "lang/source/spelling.hpp"
#include "runtime/frame/stoppable.hpp"
#include "runtime/values/limits.hpp"
#include "stdlib/formats/csv.hpp"
#include "stdlib/formats/text.hpp"
#include "stdlib/natives/library.hpp"
#include "stdlib/prelude/data/json.hpp"

namespace appl::stdlib {
namespace {

using vm::Aggregate;

std::string encoding_in(const Call& call) {
  return call.given(1) && !call[1].is_none() ? call.text(1) : "";
}

data::CsvOptions csv_options(const Call& call) {
  data::CsvOptions options;
  const std::size_t count = call.given(1) ? call.list(1).items.size() : 0;
  for (std::size_t at = 0; at < count; ++at) {
    const std::string key = call.list(1).key_at(at) ? *call.list(1).key_at(at) : "";
    const Value value = call.list(1).items[at];
    const std::string option = fmt::format("the option '{}'", key);
    if (key == "separator") {
      const std::string& text = vm::to_text(value, option);
      if (text.size() != 1 || text == "\"" || text == "\n")
        vm::fail_kind(value, option, "one character, such as ';'");
      options.separator = text[0];
    } else if (key == "decimal") {
      if (!lang::is_one_of(vm::to_text(value, option), ". ,"))
        vm::fail_kind(value, option, "'.' or ','");
      options.decimal = vm::to_text(value, option)[0];
    } else if (key == "encoding") {
      options.encoding = vm::to_text(value, option);
    } else if (key == "header") {
      options.header_line = static_cast<int>(std::clamp(vm::to_finite(value, option), 0.0, 1e9));
    } else if (key == "text") {
      for (const Value name :
           value.is_aggregate() ? value.as<Aggregate>().items.copy() : std::vector{value})
        options.text_columns.push_back(vm::to_text(name, option));
    } else {
      vm::fail(fmt::format("READCSV has no option '{}'", key),
               "they are 'separator', 'decimal', 'encoding', 'header' and 'text', as in "
               "['separator': ';']");
    }
  }
  return options;
}

Value read_csv(const Call& call) {
  const data::CsvOptions options = csv_options(call);
  return with_file(call, 0, [&](const std::string& content) -> Value {
    vm::Heap& heap = call.machine.heap;
    const data::Table table = run_stoppably(
        content.size() > 100'000, [content, options] { return data::read_csv(content, options); });
    for (const std::string& doubt : table.doubts)
      call.machine.warn(call.text(0) + ": " + doubt, "");
    auto& rows = heap.make<Aggregate>();
    for (const std::vector<data::Cell>& cells : table.rows) {
      auto& row = heap.make<Aggregate>();
      for (const data::Cell& cell : cells) {
        const auto* text = std::get_if<std::string>(&cell);
        const auto* number = std::get_if<double>(&cell);
        row.append(heap, text ? text_value(call, *text) : number ? *number : Value());
      }
      for (std::size_t at = 0; at < table.names.size(); ++at)
        row.set_key(heap, at, table.names[at]);
      rows.append(heap, &row);
    }
    return &rows;
  });
}

Value files_in(const Call& call) {
  auto& names = call.machine.heap.make<Aggregate>();
  for (const std::string& name : call.machine.host.list_folder(call.text(0), calling_script(call)))
    names.append(call.machine.heap, text_value(call, name));
  return &names;
}

}  // namespace

void install_data(Library& library) {
  library.command("WRITETEXT text to file", [](const Call& call) {
    call.machine.host.write_data(call.text(1), calling_script(call), call.text(0));
  });
  library.command("WRITEJSON $value to file", [](const Call& call) {
    call.machine.host.write_data(call.text(1), calling_script(call), data::to_json(call[0]) + "\n");
  });
  library.command("FILESFROM folder", [](const Call& call) {
    const std::filesystem::path script = script_of(call);
    call.machine.stand_in_scripts[script] = beside(script, call.text(0)) / script.filename();
  });
  library.command("REMOVEFILE file", [](const Call& call) {
    call.machine.host.remove_data(call.text(0), calling_script(call));
  });
  library.function("FILESIN(folder)", files_in).gives(Kind::Aggregate);
  library.function("READCSV(file, OPTIONS = [])", read_csv).gives(Kind::Aggregate);
  library.function("READJSON(file, encoding = NONE)", [](const Call& call) {
    return with_file(call, 0, [&](const std::string& content) {
      return data::read_json(call.machine.heap, data::text_of(content, encoding_in(call),
                                                              "READJSON(file, 'windows-1252')"));
    });
  });
  library
      .function("READTEXT(file, encoding = NONE)",
                [](const Call& call) {
                  return with_file(call, 0, [&](const std::string& content) {
                    std::string text =
                        data::text_of(content, encoding_in(call), "READTEXT(file, 'windows-1252')");
                    if (text.size() > vm::max_text_bytes)
                      throw Failure(
                          fmt::format("a text cannot be over {} MiB", vm::max_text_bytes >> 20));
                    return text_value(call, std::move(text));
                  });
                })
      .gives(Kind::Text);
}

}  // namespace appl::stdlib
