#include "runtime/picture/capture.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

/// Always looks like another picture, but for that one's place.
struct Instance final : vm::ContentOf<Instance, vm::Group> {
  static const vm::ContentKind& description() {
    static const vm::ContentKind kind{"instance", vm::BuiltInType::Group,
                                      vm::make_content<Instance>};
    return kind;
  }

  [[nodiscard]] bool has_ink() const override { return true; }
  void capture_ink(vm::Capturer& capturer, Picture& /*picture*/) override {
    capturer.add_linked(*master);
  }
  [[nodiscard]] std::span<Picture*> links() override { return {&master, 1}; }
  void record(vm::Record& record) override { record.picture("master", master); }

  Picture* master = nullptr;
};

}  // namespace

void install_instance(Library& library) {
  library.kind(Instance::description());
  library
      .maker("NEWINSTANCE P.0 from P.master at x,y = 0,0",
             [](const Call& call) -> Value {
               Instance instance;
               instance.master = &call.picture(1);
               return &call.machine.scene.make_in(call.machine.context(), instance, call.point(2));
             })
      .constructs();
}

}  // namespace appl::stdlib
