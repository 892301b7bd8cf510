#include "runtime/vm/naming.hpp"

#include <fmt/format.h>

#include <unordered_set>

#include "runtime/picture/placement.hpp"

namespace appl::vm {
namespace {

/// A picture, and how it is reached from the step before.
struct Hop {
  Picture* picture;
  std::size_t from;
  std::string_view word;  ///< A global's name for a first step, else an attribute, or empty.
  std::size_t position = 0;
};

constexpr std::size_t first_step = SIZE_MAX;

std::string spell(const std::vector<Hop>& steps, std::size_t last) {
  std::vector<const Hop*> way;
  for (std::size_t at = last; at != first_step; at = steps[at].from) way.push_back(&steps[at]);
  std::string text(way.back()->word);
  for (auto step = way.rbegin() + 1; step != way.rend(); ++step) {
    if (!(*step)->word.empty()) {
      text = fmt::format("{} of {}", (*step)->word, text);
    } else if (text.find(' ') == std::string::npos) {
      text += fmt::format("[{}]", (*step)->position);
    } else {
      text = fmt::format("{}TH of {}", (*step)->position, text);
    }
  }
  return text;
}

}  // namespace

bool is_in_sight(const Machine& machine, const std::string& global) {
  return lang::Vocabulary::qualify(std::string(lang::spelling_of(global)), machine.main_unit) ==
         global;
}

std::string expression_for(Machine& machine, std::uint64_t picture) {
  std::vector<Hop> steps;
  std::unordered_set<const Picture*> seen;
  const auto add = [&](Value value, Hop step) {
    step.picture = value.to<Picture>();
    if (step.picture && seen.insert(step.picture).second) steps.push_back(step);
  };
  const std::vector<std::string>& globals = machine.vocabulary.globals();
  for (int index = 0; index < std::ssize(globals); ++index) {
    if (is_in_sight(machine, globals[index]))
      add(machine.global(index), {nullptr, first_step, lang::spelling_of(globals[index])});
  }
  for (std::size_t at = 0; at < steps.size(); ++at) {
    Picture& reached = *steps[at].picture;
    if (reached.id == picture) return spell(steps, at);
    for (const auto& [attribute, slot] : machine.scene.slots()) {
      if (slot < reached.stored.size() && !reached.stored[slot].is_unbound())
        add(reached.stored[slot],
            {nullptr, at, lang::spelling_of(machine.vocabulary.family(attribute.first).word)});
    }
    std::size_t position = 0;
    for (const Value member : reached.members().items) add(member, {nullptr, at, "", ++position});
  }
  return "";
}

std::string name_of(Machine& machine, Picture& picture) {
  std::string name = expression_for(machine, picture.id);
  if (!name.empty()) return name;
  const Point place = place_in(machine.scene, picture, machine.scene.system_origin());
  return fmt::format("the {} at {:.3g},{:.3g}", picture.lineage->name, place.x, place.y);
}

}  // namespace appl::vm
