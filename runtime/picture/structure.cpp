#include "runtime/picture/structure.hpp"

namespace appl::vm {
namespace {

/// The groups to insert, each in a holder at an index, in the order to do so.
using Omissions = std::vector<std::pair<Picture*, std::size_t>>;

bool is_any_group(Value structure) {
  return structure.is_aggregate() && !structure.as<Aggregate>().items.empty() &&
         structure.as<Aggregate>().items[0].is_truth();
}

/// ANY groups may be left out only if there is a list to note them in.
bool fits(Value value, Value structure, Omissions* omissions) {
  if (!value.is_picture()) return false;
  auto& picture = value.as<Picture>();
  if (!structure.is_aggregate())
    return structure.is_none() ||
           picture.lineage->find(static_cast<int>(structure.number())) != nullptr;
  if (!picture.holds_members()) return false;
  const Items& members = picture.members().items;
  const Items& wanted = structure.as<Aggregate>().items;
  if (is_any_group(structure))
    return std::ranges::all_of(members,
                               [&](Value member) { return fits(member, wanted[1], nullptr); });

  std::size_t next = 0;
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    const bool too_few = members.size() - next < wanted.size() - index;
    const auto needed = std::count_if(wanted.begin() + static_cast<std::ptrdiff_t>(index),
                                      wanted.end(), std::not_fn(is_any_group));
    const bool may_omit = omissions != nullptr && too_few && is_any_group(wanted[index]);
    const bool spare = std::ssize(members) - static_cast<std::ptrdiff_t>(next) > needed;
    if (next < members.size() && (spare || !may_omit) &&
        fits(members[next], wanted[index], omissions)) {
      ++next;
    } else if (may_omit) {
      omissions->emplace_back(&picture, index);
    } else {
      return false;
    }
  }
  return next == members.size();
}

}  // namespace

bool fits_structure(Value picture, Value structure) { return fits(picture, structure, nullptr); }

bool conform_to_structure(Scene& scene, Value picture, Value structure) {
  Omissions omissions;
  if (!fits(picture, structure, &omissions)) return false;
  for (const auto& [holder, index] : omissions)
    scene.insert(*holder, index, scene.make(Collection{}));
  return true;
}

}  // namespace appl::vm
