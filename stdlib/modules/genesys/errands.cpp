// Writing a movie, or its film, while the editor goes on.
#include <unordered_map>

#include "stdlib/natives/library.hpp"
#include "stdlib/prelude/data/json.hpp"

namespace appl::stdlib {
namespace {

/// Spells a movie as JSON. No part of a movie is ever changed, so it remembers how it spelled each
/// cel, track and file, and the work is only that of what is new.
class Scribe : public vm::Object {
public:
  Scribe() : Object(Type::Opaque) {}

  std::size_t trace(vm::Heap& heap) override {
    std::size_t bytes = sizeof(*this);
    for (const auto& [part, text] : spelled_) {
      heap.mark(part);
      bytes += text->size();
    }
    return bytes;
  }

  Pieces spell(Value movie) {
    Spellings earlier = std::exchange(spelled_, {});
    Pieces pieces;
    std::string loose;
    add(movie, 0, earlier, loose, pieces);
    pieces.push_back(std::make_shared<const std::string>(loose + "\n"));
    return pieces;
  }

private:
  using Spellings = std::unordered_map<vm::Object*, std::shared_ptr<const std::string>>;

  /// That of a cel: in the movie, its classes, a class, and its cels.
  static constexpr int deepest = 4;

  void add(Value value, int depth, const Spellings& earlier, std::string& loose, Pieces& pieces) {
    const auto* list = value.is_aggregate() ? &value.as<vm::Aggregate>() : nullptr;
    const auto* text = value.to<vm::Text>();
    if (list ? list->items.empty() : !text || text->bytes() < vm::Text::long_size) {
      loose += data::to_json(value);
      return;
    }
    if (text || depth == deepest || (!list->has_keys() && list->items[0].is_number())) {
      const auto known = earlier.find(value.object());
      const auto spelling = known != earlier.end()
                                ? known->second
                                : std::make_shared<const std::string>(data::to_json(value));
      spelled_.emplace(value.object(), spelling);
      pieces.push_back(std::make_shared<const std::string>(std::exchange(loose, "")));
      pieces.push_back(spelling);
      return;
    }
    const bool keyed = list->key_at(0) != nullptr;
    for (std::size_t at = 0; at < list->items.size(); ++at) {
      if (keyed != (list->key_at(at) != nullptr))
        vm::fail("JSON cannot hold an aggregate in which only some elements have keys");
      loose += at > 0 ? ',' : keyed ? '{' : '[';
      if (keyed) loose += data::quoted(*list->key_at(at)) + ':';
      add(list->items[at], depth + 1, earlier, loose, pieces);
    }
    loose += keyed ? '}' : ']';
  }

  Spellings spelled_;
};

Pieces spelled(const Call& call) {
  auto* scribe = dynamic_cast<Scribe*>(call[1].object());
  if (!scribe) vm::fail_kind(call[1], call.word, "a scribe");
  Pieces pieces = scribe->spell(call[0]);
  std::size_t bytes = 0;
  for (const auto& piece : pieces) bytes += piece->size();
  constexpr std::size_t most_readable = std::size_t{256} << 20;
  if (bytes > most_readable) vm::fail("the movie would be over 256 MiB, and could not be opened");
  return pieces;
}

Value state_of(const Call& call) {
  constexpr std::array stages{"running", "done", "failed"};
  const ErrandState state =
      call.machine.host.errand(call.text(0), calling_script(call), extent(call, 1));
  vm::Heap& heap = call.machine.heap;
  auto& record = heap.make<vm::Aggregate>();
  for (const auto& [key, value] :
       {std::pair("stage", text_value(call, stages[static_cast<std::size_t>(state.stage)])),
        std::pair("share", Value(state.share)),
        std::pair("message", text_value(call, state.message))}) {
    record.append(heap, value);
    record.set_key(heap, record.items.size() - 1, key);
  }
  return &record;
}

}  // namespace

void install_errands(Library& library) {
  library.function("_NEWSCRIBE",
                   [](const Call& call) -> Value { return &call.machine.heap.make<Scribe>(); });
  library.command("_SPELL $movie by $scribe", spelled);
  library.command("_WRITENOW $movie by $scribe to file", [](const Call& call) {
    call.machine.host.write_data(call.text(2), calling_script(call), joined(spelled(call)));
  });
  library.command("_WRITELATER $movie by $scribe to file", [](const Call& call) {
    call.machine.host.write_later(call.text(2), calling_script(call), spelled(call));
  });
  library.command(
      "_RENDERLATER $movie by $scribe to file across width,height for frames",
      [](const Call& call) {
        const CanvasSize size{static_cast<int>(call.point(3).x), static_cast<int>(call.point(3).y)};
        call.machine.host.render_later(
            call.text(2), calling_script(call),
            {"USE genesys; RUNMOVIE 'the movie'", spelled(call), size, call.finite(5)});
      });
  library.function("_ERRAND(file, seconds)", state_of).gives(Kind::Aggregate);
  library.command("_CANCELERRAND file", [](const Call& call) {
    call.machine.host.cancel_errand(call.text(0), calling_script(call));
  });
}

}  // namespace appl::stdlib
