#include "stdlib/prelude/shapes/path.hpp"

#include <sstream>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/path_data.hpp"

namespace appl::stdlib {
namespace {

/// Each term is a line: its number, a space and its name.
void record_terms(vm::Record& record, std::vector<Symbol::Term>& terms) {
  std::string lines;
  for (const auto& [name, number] : terms) lines += fmt::format("{} {}\n", number, name);
  record.text("terms", lines);
  if (!record.is_reading()) return;
  std::istringstream stream(lines);
  for (Symbol::Term term; stream >> term.number && std::getline(stream.ignore(), term.name);)
    terms.push_back(term);
}

void record_symbol(vm::Record& record, Symbol& symbol) {
  record.text("symbol", symbol.name);
  if (symbol.name.empty()) return;
  record.text("sign", symbol.sign);
  record_terms(record, symbol.terms);
  // What is not finite is not written.
  double level = symbol.level.value_or(NAN);
  double relation = symbol.is_relation ? 1 : NAN;
  std::string colour = symbol.colour ? to_hex(*symbol.colour) : "";
  record.number("level", level);
  record.number("ink", symbol.size, 0);
  record.number("relation", relation);
  record.text("colour", colour);
  if (std::isfinite(level)) symbol.level = level;
  symbol.is_relation = relation == 1;
  symbol.colour = parse_colour(colour);
}

}  // namespace

const vm::ContentKind& Freeform::description() {
  static const vm::ContentKind kind{"path",
                                    vm::BuiltInType::Path,
                                    vm::make_content<Freeform>,
                                    {vm::dimension("", "size", vm::field<&Freeform::size>())}};
  return kind;
}

void Freeform::dress(vm::Style& style, Colour ink) const {
  const bool is_open = std::ranges::count(path->verbs, Path::Verb::Close) == 0;
  (is_open ? style.stroke : style.fill).colour = ink;
}

std::shared_ptr<const Path> Freeform::outline(vm::Scene& /*scene*/, Picture& /*picture*/) {
  return size == 1 ? path : transformed(*path, scale_by(size));
}

void Freeform::record(vm::Record& record) {
  record.path("path", path);
  Symbol own = symbol ? *symbol : Symbol();
  record_symbol(record, own);
  if (record.is_reading() && !own.name.empty()) symbol = std::make_shared<const Symbol>(own);
}

void Freeform::refuse(const Picture& picture, std::string_view attribute) const {
  vm::fail(fmt::format("this {} has no {}", picture.lineage->name, attribute),
           "a picture whose outline is morphing is a PATH until it arrives");
}

void install_path(Library& library) {
  library.kind(Freeform::description());
  library
      .maker("NEWPATH P.0 as data at x,y = 0,0",
             [](const Call& call) -> Value {
               auto path = std::make_shared<Path>();
               read_path_data(call.text(1), *path);
               return &call.machine.scene.make_in(call.machine.context(), Freeform(path),
                                                  call.point(2));
             })
      .constructs();
}

}  // namespace appl::stdlib
