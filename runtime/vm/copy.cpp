#include "runtime/vm/copy.hpp"

#include "runtime/picture/placement.hpp"
#include "runtime/values/data_path.hpp"
#include "runtime/vm/machine.hpp"

namespace appl::vm {
namespace {

/// First it copies what is held. Then it is known which references lead inside the copy, and those
/// are redirected: in links, stored attributes, LETs and behaviours.
class Copier {
public:
  explicit Copier(Machine& machine) : machine_(machine) {}

  Value copy(Value original, const DataPath* above) {
    if (!original.is_list()) return original;
    const DataPath path(*original.object(), above);
    if (Object* known = copy_of(original.object())) return known;
    if (original.is_picture()) return &copy(original.as<Picture>(), path);
    return &copy(original.as<Aggregate>(), [&](Value item) { return copy(item, &path); });
  }

  void mend_references(Picture& whole) {
    note_held(whole);
    // Mending may find helpers to copy as well.
    for (std::size_t done = 0; done < pictures_.size();) {
      const std::size_t first = std::exchange(done, pictures_.size());
      for (const auto mend : {&Copier::note_state, &Copier::mend_stored, &Copier::mend_code}) {
        for (std::size_t at = first; at < done; ++at) (this->*mend)(*pictures_[at]);
      }
    }
    for (Picture* from : pictures_) mend_links(*from);
    for (Picture* from : pictures_) {
      if (from->fixed) measure(*inside(from), machine_.scene.system_origin());
    }
    std::ranges::sort(hooks_, {}, &Strand::serial);
    for (Strand* hook : hooks_) machine_.agenda.adopt_hook(*inside(hook));
  }

private:
  template <typename CopyItem>
  Aggregate& copy(const Aggregate& from, const CopyItem& copy_item) {
    auto& to = machine_.heap.make<Aggregate>();
    copies_[&from] = &to;
    for (const Value item : from.items) to.append(machine_.heap, copy_item(item));
    to.copy_keys(machine_.heap, from);
    to.pointer = from.pointer;
    return to;
  }

  Picture& copy(Picture& from, const DataPath& path) {
    machine_.bindings.refresh_all(from);
    Picture& to = copy_alone(from);
    if (from.source) to.source = &copy(from.source, &path).as<Picture>();
    for (Picture* cut : {from.clip, from.matte}) {
      if (cut && cut->origin() == &from) copy(cut, &path);
    }
    if (from.holds_members())
      copy_members(from, to, [&](Value member) { return copy(member, &path); });
    return to;
  }

  Picture& copy_alone(Picture& from) {
    Picture& to = machine_.scene.make(from.content().copy());
    copies_[&from] = &to;
    pictures_.push_back(&from);
    to.lineage = from.lineage;
    to.place() = from.placement();
    to.set_stance(settings(from.stance()));
    to.anchoring = from.anchoring;
    to.style = from.style;
    to.hidden = from.hidden && !from.fixed && &from != &machine_.scene.camera();
    to.stored = from.stored;
    return to;
  }

  void copy_members(Picture& from, Picture& to, const std::function<Value(Value)>& copy_member) {
    const List& members = from.members();
    for (const Value member : members.items.copy())
      machine_.scene.list(to, copy_member(member).as<Picture>());
    to.copy_keys(machine_.heap, members);
    to.pointer =
        std::min<std::uint32_t>(members.pointer, to.items.empty() ? 0 : to.items.size() - 1);
  }

  /// The points that a line only follows are copied as pegs, which have no behaviours.
  void note_held(Picture& whole) {
    for (Picture* each : machine_.scene.reach(whole, Scene::Reach::Groups)) {
      if (!each->behaviours.empty() && !machine_.scene.is_built_in(*each)) held_.insert(each);
    }
  }

  /// A name that a behaviour changes is its state, so the copy has its own.
  void note_state(Picture& from) {
    if (!held_.contains(&from)) return;
    for (Object* behaviour : from.behaviours) {
      auto& hook = static_cast<Strand&>(*behaviour);
      hooks_.push_back(&hook);
      copies_[&hook] = &machine_.heap.make<Strand>();
      const lang::Program& program = hook.hook->code.program;
      for (const lang::Local& local : program.locals) {
        if (local.changed)
          state_.insert(hook.hook->captures[local.index - program.parameters].object());
      }
    }
  }

  void mend_stored(Picture& from) {
    for (Value& stored : inside(&from)->stored)
      stored = redirected(stored, Aggregates::Copied, nullptr);
  }

  void mend_code(Picture& from) {
    Picture& to = *inside(&from);
    for (Object* behaviour : from.behaviours) {
      auto& hook = static_cast<Strand&>(*behaviour);
      Strand& twin = *inside(&hook);
      if (&twin == &hook) continue;
      const Context& context = *hook.start.context;
      twin.become_hook(redirected(hook.hook, Aggregates::CopiedUnlessNamed, nullptr).as<Closure>(),
                       &to,
                       machine_.heap.make<Context>(inside(context.holder), inside(context.origin),
                                                   context.below));
      twin.origin = hook.origin;
      twin.of_library = hook.of_library;
      twin.duty = hook.duty;
      twin.suspended_at = hook.suspended_at;
    }
    for (const Binding& binding : std::vector(from.bindings)) {
      // A formula is never shared, since a cycle of LETs is found by meeting one again.
      auto& formula = machine_.heap.make<Closure>(binding.formula->code);
      const auto& captures =
          redirected(binding.formula, Aggregates::Shared, nullptr).as<Closure>().captures;
      formula.captures.assign(captures.begin(), captures.end());
      machine_.bindings.adopt(to, {binding.attribute, &formula, binding.writes});
    }
  }

  void mend_links(Picture& from) {
    Picture& to = *inside(&from);
    if (from.origin()) to.set_origin(inside(from.origin()));
    to.group = static_cast<Picture*>(copy_of(from.group));
    to.parent = static_cast<Picture*>(copy_of(from.parent));
    to.clip = inside(from.clip);
    to.matte = inside(from.matte);
    for (Picture*& linked : to.content().links()) linked = inside(linked);
  }

  enum class Aggregates : std::uint8_t { Shared, CopiedUnlessNamed, Copied };

  Value redirected(Value value, Aggregates aggregates, const DataPath* above) {
    if (!value.object()) return value;
    if (value.is_lazy())
      return Value::formula(redirected(value.object(), aggregates, above).object());
    if (Object* known = copy_of(value.object())) return known;
    const DataPath path(*value.object(), above);
    if (value.is_picture()) return &redirected(value.as<Picture>(), path);
    if (value.is_aggregate()) {
      if (aggregates == Aggregates::Shared || (aggregates != Aggregates::Copied && is_named(value)))
        return value;
      return &copy(value.as<Aggregate>(),
                   [&](Value item) { return redirected(item, aggregates, &path); });
    }
    if (aggregates == Aggregates::Copied) aggregates = Aggregates::Shared;
    // What leads nowhere inside stays as it is, and so stays equal to itself.
    if (auto* cell = value.to<Cell>()) {
      auto& twin = machine_.heap.make<Cell>(Value());
      copies_[cell] = &twin;
      twin.value = redirected(cell->value, aggregates, &path);
      return copies_[cell] =
                 twin.value.same_as(cell->value) && !state_.contains(cell) ? cell : &twin;
    }
    auto* closure = value.to<Closure>();
    if (!closure) return value;
    auto& twin = machine_.heap.make<Closure>(closure->code);
    copies_[closure] = &twin;
    for (const Value captured : closure->captures)
      twin.captures.push_back(redirected(captured, aggregates, &path));
    return copies_[closure] = std::ranges::equal(twin.captures, closure->captures, &Value::same_as)
                                  ? closure
                                  : &twin;
  }

  /// A helper, which has joined nothing and has no global name, is copied too if it serves the
  /// original: if it is measured from it, carries it, or lists or follows a part of it.
  Picture& redirected(Picture& other, const DataPath& path) {
    if (other.parent || other.deleted || machine_.scene.is_built_in(other) || is_named(&other))
      return other;
    const auto is_inside = [this](Value member) { return copy_of(member.object()) != nullptr; };
    if (other.is_placeless() && std::ranges::any_of(other.members().items, is_inside)) {
      Picture& twin = copy_alone(other);
      if (other.source)
        twin.source = &redirected(other.source, Aggregates::Shared, &path).as<Picture>();
      if (other.is_collection())
        copy_members(other, twin, [&](Value member) { return inside(&member.as<Picture>()); });
      return twin;
    }
    const bool carries = !other.behaviours.empty() && pictures_[0]->origin() == &other;
    if (other.is_placeless() || !(carries || copy_of(other.origin()))) return other;
    note_held(other);
    return copy(other, path);
  }

  bool is_named(Value value) {
    if (!named_) {
      named_.emplace();
      for (const Value global : machine_.globals()) named_->insert(global.object());
    }
    return named_->contains(value.object());
  }

  [[nodiscard]] Object* copy_of(const Object* original) const {
    const auto known = copies_.find(original);
    return known == copies_.end() ? nullptr : known->second;
  }

  /// Its copy, if it has one.
  template <typename T>
  T* inside(T* original) const {
    Object* known = copy_of(original);
    return known ? static_cast<T*>(known) : original;
  }

  Machine& machine_;
  std::unordered_map<const Object*, Object*> copies_;
  std::vector<Picture*> pictures_;  ///< The originals, as are those below.
  std::vector<Strand*> hooks_;
  std::unordered_set<const Picture*> held_;
  std::unordered_set<const Object*> state_;
  std::optional<std::unordered_set<const Object*>> named_;
};

}  // namespace

Value deep_copy(Machine& machine, Value original) {
  if (!original.is_list()) return original;
  Copier copier(machine);
  const Value copy = copier.copy(original, nullptr);
  if (original.is_picture()) copier.mend_references(original.as<Picture>());
  return copy;
}

}  // namespace appl::vm
