// Kinematics and motion capture, for the figures module.
#include "stdlib/formats/bvh.hpp"
#include "stdlib/modules/figures/kinematics.hpp"
#include "stdlib/modules/figures/turns.hpp"
#include "stdlib/prelude/shared/simulating.hpp"

namespace appl::stdlib {
namespace {

using motion::Bone;
using motion::Vector3;

Vector3 triple_of(const Call& call, Value value) {
  const vm::Items& items = row_of(call, value, 3);
  const auto at = [&](std::size_t axis) { return vm::to_finite(items[axis], "a bone"); };
  return {at(0), at(1), at(2)};
}

/// A row has the parent's position, and then the other fields of a Bone, with the order as text.
std::vector<Bone> bones_of(const Call& call) {
  std::vector<Bone> bones;
  for (const Value row : call.list(0).items) {
    const vm::Items& items = row_of(call, row, 7);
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

/// Outermost first. Those that it does not turn about come last.
std::array<int, 3> order_of(const data::Bvh::Joint& joint) {
  std::array order{0, 1, 2};
  int* next = order.data();
  for (const data::Bvh::Channel& channel : joint.channels) {
    if (!channel.turns) continue;
    int* found = std::ranges::find(order, channel.axis);
    std::rotate(next++, found, found + 1);
  }
  return order;
}

/// At `count` moments that are `step` frames apart.
void resample(data::Bvh::Joint& joint, double step, std::size_t count) {
  // With fewer than three angles a joint has no pole, and must keep to its own axes.
  const bool turns_freely =
      std::ranges::count(joint.channels, true, &data::Bvh::Channel::turns) == 3;
  std::vector<Vector3> turns(turns_freely ? joint.channels[0].values.size() : 0);
  for (const auto& [is_angle, axis, values] : joint.channels) {
    for (std::size_t frame = 0; is_angle && frame < turns.size(); ++frame)
      turns[frame][axis] = values[frame];
  }
  if (turns_freely) turns = motion::resampled_turns(turns, order_of(joint), step, count);
  for (auto& [is_angle, axis, values] : joint.channels) {
    const std::vector<double> given = std::exchange(values, {});
    for (std::size_t at = 0; at < count; ++at) {
      const double moment = static_cast<double>(at) * step;
      const std::size_t before = std::min(static_cast<std::size_t>(moment), given.size() - 1);
      values.push_back(is_angle && turns_freely
                           ? turns[at][axis]
                           : std::lerp(given[before], given[std::min(before + 1, given.size() - 1)],
                                       moment - std::floor(moment)));
    }
  }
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
  }
  for (const int axis : order_of(joint)) order += names[0][axis];
  return aggregate_of(heap,
                      std::array{text_value(call, joint.name), Value(joint.parent + 1.0),
                                 aggregate_of(heap, joint.offset), aggregate_of(heap, joint.tip),
                                 text_value(call, order), Value(&tracks)});
}

/// Gives the joints, with their tracks at a rate, or with only their first frame if that is 0.
Value read_bvh(const Call& call) {
  return with_file(call, 0, [&](const std::string& content) {
    data::Bvh bvh = data::read_bvh(content, call[1].is_none() ? "" : call.text(1));
    const double per_frame = call.finite(2) * bvh.frame_time;
    for (data::Bvh::Joint& joint : bvh.joints) {
      if (joint.channels.empty()) continue;
      const auto steps = static_cast<double>(joint.channels[0].values.size() - 1);
      const auto count = static_cast<std::size_t>(std::ceil(steps * per_frame - 1e-9) + 1);
      call.machine.heap.charge(count * joint.channels.size() * sizeof(double));
      resample(joint, per_frame > 0 ? 1 / per_frame : 0, count);
    }
    return aggregate_of(call.machine.heap, bvh.joints,
                        [&](const auto& joint) { return joint_value(call, joint); });
  });
}

}  // namespace

void install_figures(Library& library) {
  library.function("_POSED(BONES)", posed).gives(Kind::Aggregate);
  library.function("_REACHED(BONES, last, count, GOAL, flat)", reached).gives(Kind::Aggregate);
  library.function("_BVH(file, encoding, rate)", read_bvh).gives(Kind::Aggregate);
}

}  // namespace appl::stdlib
