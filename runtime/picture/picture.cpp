#include "runtime/picture/picture.hpp"

namespace appl::vm {

std::size_t Picture::trace(Heap& heap) {
  for (Picture* other : {origin_, group, parent, source, clip, matte}) heap.mark(other);
  for (Picture* other : content_->links()) heap.mark(other);
  for (const Binding& binding : bindings) heap.mark(binding.formula);
  for (Object* behaviour : behaviours) heap.mark(behaviour);
  return List::trace(heap) + sizeof(Picture) - sizeof(List) + heap.mark(stored) +
         content_->bytes() + (outline ? outline->points.size() * sizeof(Point) : 0);
}

void Picture::set_content(std::unique_ptr<Content> content) {
  content_ = std::move(content);
  holding_ = content_->holding();
  is_point_ = &content_->kind() == &Dot::description();
  is_space_ = content_->view() != nullptr;
  outline.reset();
}

void Picture::set_stance(const Stance& stance) {
  if (stance == settings(stance_)) return;
  if (settled) unsettle();
  stance_ = stance == Stance{} ? nullptr : std::make_shared<const Stance>(stance);
}

void Picture::set_origin(Picture* origin) {
  if (settled) unsettle();
  origin_ = origin;
  if (origin) origin->is_origin = true;
}

void Picture::unsettle() {
  for (std::vector pending{std::exchange(settled, nullptr)}; !pending.empty();) {
    const std::shared_ptr<Settled> last = std::move(pending.back());
    pending.pop_back();
    if (!last || !std::exchange(last->holds, false)) continue;
    for (const auto& follower : last->followers) pending.push_back(follower.lock());
  }
}

void Picture::drop_dead() {
  // Deleting the first or the last again and again must not search the rest each time.
  for (const std::size_t end : {items.size() - 1, std::size_t{0}}) {
    if (dead != 1 || !items[end].as<Picture>().deleted) continue;
    std::erase(items[end].as<Picture>().holders, this);
    dead = 0;
    return erase(end);
  }
  dead = 0;
  erase_if([this](Value item) {
    auto& member = item.as<Picture>();
    if (member.deleted) std::erase(member.holders, this);
    return member.deleted;
  });
}

Value& Picture::slot(Heap& heap, std::size_t index) {
  if (index >= stored.size()) {
    heap.reserve(stored, index + 1);
    stored.resize(index + 1, Value::unbound());
  }
  return stored[index];
}

std::size_t Context::trace(Heap& heap) {
  for (Object* other : std::initializer_list<Object*>{holder, origin, below}) heap.mark(other);
  return sizeof(*this);
}

}  // namespace appl::vm
