#include "runtime/vm/copy.hpp"

#include "runtime/picture/placement.hpp"
#include "runtime/values/data_path.hpp"
#include "runtime/vm/machine.hpp"

namespace appl::vm {
namespace {

class Copier {
public:
  explicit Copier(Machine& machine) : machine_(machine) {}

  Value copy(Value original, const DataPath* above) {
    if (!original.is_list()) return original;
    const DataPath path(*original.object(), above);
    if (const auto known = copies_.find(original.object()); known != copies_.end())
      return known->second;
    if (original.is_picture()) return &copy(original.as<Picture>(), path);
    const auto& from = original.as<Aggregate>();
    auto& to = machine_.heap.make<Aggregate>();
    copies_[&from] = &to;
    for (const Value item : from.items) to.append(machine_.heap, copy(item, &path));
    to.copy_keys(machine_.heap, from);
    to.pointer = from.pointer;
    return &to;
  }

  /// Once all is copied, it is known which references lead inside.
  void mend_references() {
    for (const auto& [from, to] : pictures_) {
      if (from->origin) to->origin = inside(from->origin, from->origin);
      to->group = inside(from->group, nullptr);
      to->parent = inside(from->parent, nullptr);
      for (const auto link : {&Picture::clip, &Picture::matte, &Picture::master})
        to->*link = inside(from->*link, from->*link);
      if (from->fixed) measure(*to, machine_.scene.system_origin());
      for (const Binding& binding : from->bindings) {
        auto& formula = machine_.heap.make<Closure>(binding.formula->code);
        for (const Value captured : binding.formula->captures) {
          formula.captures.push_back(captured.is_picture()
                                         ? inside(&captured.as<Picture>(), &captured.as<Picture>())
                                         : captured);
        }
        to->bindings.push_back({binding.attribute, &formula, binding.writes});
      }
      for (Value& stored : to->stored) {
        stored = stored.is_picture() ? inside(&stored.as<Picture>(), &stored.as<Picture>())
                                     : copy(stored, nullptr);
      }
    }
  }

private:
  Picture& copy(Picture& from, const DataPath& path) {
    machine_.bindings.refresh_all(from);
    Picture& to = machine_.scene.make(from.shape);
    copies_[&from] = &to;
    pictures_.emplace_back(&from, &to);
    to.lineage = from.lineage;
    to.placement = from.placement;
    to.anchoring = from.anchoring;
    to.style = from.style;
    to.hidden = from.hidden && !from.fixed && &from != &machine_.scene.camera();
    to.stored = from.stored;
    if (from.source) to.source = &copy(from.source, &path).as<Picture>();
    if (from.clip && from.clip->origin == &from) copy(from.clip, &path);
    if (!from.holds_members()) return to;
    const List& members = from.members();
    for (const Value member : members.items.copy())
      machine_.scene.list(to, copy(member, &path).as<Picture>());
    to.copy_keys(machine_.heap, members);
    to.pointer =
        std::min<std::uint32_t>(members.pointer, to.items.empty() ? 0 : to.items.size() - 1);
    return to;
  }

  Picture* inside(Picture* original, Picture* otherwise) const {
    const auto known = copies_.find(original);
    return known == copies_.end() ? otherwise : static_cast<Picture*>(known->second);
  }

  Machine& machine_;
  std::unordered_map<const Object*, Object*> copies_;
  std::vector<std::pair<Picture*, Picture*>> pictures_;
};

}  // namespace

Value deep_copy(Machine& machine, Value original) {
  if (!original.is_list()) return original;
  Copier copier(machine);
  const Value copy = copier.copy(original, nullptr);
  copier.mend_references();
  return copy;
}

}  // namespace appl::vm
