#include "stdlib/prelude/changes/change.hpp"
#include "stdlib/prelude/lettering/lettering.hpp"

namespace appl::stdlib {
namespace {

using vm::Finish;

class Writing : public Change {
public:
  Writing(vm::Scene& scene, const std::vector<Picture*>& shapes) {
    for (Picture* shape : shapes) {
      firsts_.emplace_back(shape, letters_);
      const auto* text = shape->to<Lettering>();
      const auto has_ink = [](const TextOutline::Letter& letter) {
        return !letter.path->verbs.empty();
      };
      letters_ +=
          text ? static_cast<double>(std::ranges::count_if(text->shaped(scene).letters, has_ink))
               : 1;
    }
  }

  std::size_t trace(vm::Heap& heap) override {
    for (const auto& [shape, first] : firsts_) heap.mark(shape);
    return sizeof(*this) + firsts_.size() * sizeof(firsts_[0]);
  }

  void show(vm::Machine& /*machine*/, double t) override {
    for (const auto& [shape, first] : firsts_) {
      const double begun = t * (letters_ - 1 + Finish::letters_at_once) - first;
      if (shape->to<Lettering>()) {
        vm::change_setting(shape->style.finish, &Finish::written, t == 1 ? Box::far : begun);
      } else {
        shape->style.drawn = std::clamp(begun / Finish::letters_at_once, 0.0, 1.0);
      }
    }
  }

private:
  std::vector<std::pair<Picture*, double>> firsts_;  ///< With the number of letters before each.
  double letters_ = 0;
};

}  // namespace

void install_writing(Library& library) {
  library
      .function("_WRITING(P.0)",
                [](const Call& call) {
                  vm::Scene& scene = call.machine.scene;
                  call.machine.bindings.refresh(call.picture(0), vm::Geometry);
                  call.machine.unfolding.update(call.picture(0));
                  scene.last_stylings.clear();
                  return all_of(call, {&scene.heap.make<Writing>(
                                          scene, styled_pictures(scene, call.picture(0), false))});
                })
      .gives(Kind::Aggregate);
}

}  // namespace appl::stdlib
