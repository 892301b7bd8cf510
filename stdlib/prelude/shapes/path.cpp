#include "stdlib/prelude/shapes/path.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/frame/path_data.hpp"

namespace appl::stdlib {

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
  record.text("symbol", symbol);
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
