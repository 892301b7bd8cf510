#include "runtime/picture/picture.hpp"

namespace appl::vm {

std::size_t Picture::trace(Heap& heap) {
  for (Picture* other : {origin, group, parent, source, clip, matte, master}) heap.mark(other);
  for (const Binding& binding : bindings) heap.mark(binding.formula);
  std::size_t points = outline ? outline->points.size() : 0;
  if (const auto* line = std::get_if<Polyline>(&shape)) points += line->points.size();
  const auto* rectangle = std::get_if<Rectangle>(&shape);
  // Pictures that share an image each answer for a part of it.
  const std::size_t pixels = rectangle && rectangle->image
                                 ? rectangle->image->pixels.size() / rectangle->image.use_count()
                                 : 0;
  return pixels * sizeof(std::uint32_t) + List::trace(heap) + sizeof(Picture) - sizeof(List) +
         heap.mark(stored) + points * sizeof(Point);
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
