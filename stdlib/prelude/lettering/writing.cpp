#include "runtime/picture/outline.hpp"
#include "stdlib/prelude/changes/change.hpp"

namespace appl::stdlib {
namespace {

using vm::Finish;

class Writing : public Change {
public:
  Writing(vm::Scene& scene, const std::vector<Picture*>& shapes) {
    for (Picture* shape : shapes) {
      firsts_.emplace_back(shape, letters_);
      auto* text = std::get_if<vm::Lettering>(&shape->shape);
      const auto has_ink = [](const TextOutline::Letter& letter) {
        return !letter.path->verbs.empty();
      };
      letters_ += text ? static_cast<double>(
                             std::ranges::count_if(vm::shaped(scene, *text).letters, has_ink))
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
      if (shape->is<vm::Lettering>()) {
        vm::change_setting(shape->style.finish, &Finish::written,
                           t == 1 ? std::nullopt : std::optional(begun));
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

Change& make_writing(vm::Machine& machine, const std::vector<Picture*>& shapes) {
  return machine.heap.make<Writing>(machine.scene, shapes);
}

}  // namespace appl::stdlib
