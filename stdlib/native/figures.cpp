// Kinematics and motion capture, for the figures module.
#include "stdlib/data/bvh.hpp"
#include "stdlib/motion/kinematics.hpp"
#include "stdlib/native/simulating.hpp"

namespace appl::stdlib {
namespace {

using motion::Bone;
using motion::Triple;

Triple triple_of(const Call& call, Value value) {
  const std::vector<Value>& items = row_of(call, value, 3);
  const auto at = [&](std::size_t axis) { return vm::to_finite(items[axis], "a bone"); };
  return {at(0), at(1), at(2)};
}

/// A row has the parent's position, and then the other fields of a Bone, with the order as text.
std::vector<Bone> bones_of(const Call& call) {
  std::vector<Bone> bones;
  for (const Value row : call.list(0).items) {
    const std::vector<Value>& items = row_of(call, row, 7);
    const double parent = vm::to_finite(items[0], call.word);
    const std::string& order = vm::to_text(items[6], call.word);
    if (parent < 0 || parent > static_cast<double>(bones.size()) ||
        !std::ranges::is_permutation(order, std::string_view("xyz")))
      vm::fail("this figure's bones are out of order");
    Bone& bone = bones.emplace_back(Bone{static_cast<int>(parent) - 1,
                                         triple_of(call, items[1]),
                                         triple_of(call, items[2]),
                                         triple_of(call, items[3]),
                                         triple_of(call, items[4]),
                                         triple_of(call, items[5]),
                                         {order[0] - 'x', order[1] - 'x', order[2] - 'x'}});
    for (const int axis : bone.order)
      bone.greatest[axis] = std::max(bone.greatest[axis], bone.least[axis]);
  }
  return bones;
}

Value posed(const Call& call) {
  vm::Heap& heap = call.machine.heap;
  return aggregate_of(heap, motion::pose(bones_of(call)), [&](const motion::PosedBone& bone) {
    return aggregate_of(heap,
                        std::array{aggregate_of(heap, bone.start), aggregate_of(heap, bone.tip)});
  });
}

Value reached(const Call& call) {
  constexpr double longest_limb = 100;
  vm::Heap& heap = call.machine.heap;
  std::vector<Bone> bones = bones_of(call);
  if (call.finite(1) < 1 || call.finite(1) > static_cast<double>(bones.size()))
    vm::fail("this bone is not in its figure");
  if (call.finite(2) < 1 || call.finite(2) > longest_limb)
    vm::fail(fmt::format("REACH turns 1 to {} bones, not {}", longest_limb, call.finite(2)));
  motion::reach(bones, static_cast<int>(call.finite(1)) - 1, static_cast<int>(call.finite(2)),
                triple_of(call, call[3]), call[4].truth());
  return aggregate_of(heap, bones,
                      [&](const Bone& bone) { return aggregate_of(heap, bone.angles); });
}

/// A name, a parent's position, an offset, a tip, an order of axes, and tracks by name.
Value joint_value(const Call& call, const data::Bvh::Joint& joint) {
  constexpr std::array<std::array<const char*, 3>, 2> names{
      {{"x", "y", "z"}, {"twist", "swing", "angle"}}};
  vm::Heap& heap = call.machine.heap;
  auto& tracks = heap.make<vm::Aggregate>();
  std::string order;
  for (const auto& [turns, axis, values] : joint.channels) {
    tracks.append(heap, aggregate_of(heap, values));
    tracks.set_key(heap, tracks.items.size() - 1, names[turns ? 1 : 0][axis]);
    if (turns) order += names[0][axis];
  }
  for (const char* axis : names[0]) {
    if (order.find(axis) == std::string::npos) order += axis;
  }
  return aggregate_of(heap,
                      std::array{text_value(call, joint.name), Value(joint.parent + 1.0),
                                 aggregate_of(heap, joint.offset), aggregate_of(heap, joint.tip),
                                 text_value(call, order), Value(&tracks)});
}

/// Gives the frames a second, and the joints.
Value read_bvh(const Call& call) {
  return with_file(call, 0, [&](const std::string& content) {
    const data::Bvh bvh = data::read_bvh(content, call[1].is_none() ? "" : call.text(1));
    const Value joints = aggregate_of(call.machine.heap, bvh.joints,
                                      [&](const auto& joint) { return joint_value(call, joint); });
    return aggregate_of(call.machine.heap, std::array{Value(1 / bvh.frame_time), joints});
  });
}

}  // namespace

void add_figures(Library& library) {
  library.function("_POSED(BONES)", posed).gives(Kind::Aggregate);
  library.function("_REACHED(BONES, last, count, GOAL, flat)", reached).gives(Kind::Aggregate);
  library.function("_BVH(file, encoding)", read_bvh).gives(Kind::Aggregate);
}

}  // namespace appl::stdlib
