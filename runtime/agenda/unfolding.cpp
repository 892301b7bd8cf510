#include "runtime/agenda/unfolding.hpp"

#include "runtime/picture/capture.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/machine.hpp"

namespace appl::vm {
namespace {

using Parts = Finish::Parts;

/// In one frame. Parts that are no smaller than their wholes would go on for ever.
constexpr int most_rounds = 500;
constexpr std::size_t most_unfolded = 200'000;

Parts parts_of(const Picture& group) { return settings(group.style.finish).parts; }

void fold(Picture& group) {
  for (const Value member : group.members().items.copy()) {
    if (settings(member.as<Picture>().style.finish).is_made_part)
      Scene::remove_everywhere(member.as<Picture>());
  }
  change_setting(group.style.finish, &Finish::parts, Parts::Unmade);
}

}  // namespace

/// When parts are made depends on the film's size, so it must leave the film's random numbers
/// alone.
class Unfolding::Making {
public:
  explicit Making(Unfolding& self) : self_(self), generator_(self.machine_.film.generator()) {
    self.is_making_ = true;
  }
  ~Making() {
    self_.machine_.film.generator() = generator_;
    self_.is_making_ = false;
  }
  Making(const Making&) = delete;
  Making& operator=(const Making&) = delete;

private:
  Unfolding& self_;
  std::mt19937_64 generator_;
};

Survey Unfolding::update(const std::function<void()>& start) {
  Scene& scene = machine_.scene;
  if (!scene.needs_survey) return {};
  Survey survey = settle(
      [&](Detail& detail) {
        for (Picture* screen : {&scene.screen(), &scene.overlay()}) capture(detail, *screen);
      },
      start);
  const std::uint64_t walk = scene.new_walk();
  for (Picture* group : survey.near) group->visit = walk;
  for (Picture* group : survey.far) {
    if (group->visit != walk && parts_of(*group) == Parts::Made) fold(*group);
  }
  return survey;
}

void Unfolding::update(Picture& picture) {
  Scene& scene = machine_.scene;
  if (!scene.needs_survey) return;
  settle(
      [&](Detail& detail) {
        for (Picture* each : scene.reach(picture, Scene::Reach::Collections)) {
          if (!each->is_group() || (picture.is_group() && each != &picture)) continue;
          Capturer capturer(detail, gauge_for(scene, *each));
          capturer.skims = true;
          capturer.add_alone(*each, false);
        }
      },
      [] {});
}

Survey Unfolding::settle(const std::function<void(Detail&)>& look,
                         const std::function<void()>& start) {
  std::size_t unfolded = 0;
  for (int round = 0;; ++round) {
    Detail detail(machine_.scene);
    detail.survey.emplace();
    try {
      look(detail);
    } catch (const ScriptError& error) {
      // What cannot be drawn is reported if it ever is to be.
      if (!error.catchable) throw;
    }
    std::vector<Picture*> fresh = detail.survey->near;
    std::erase_if(fresh, [](const Picture* group) { return parts_of(*group) != Parts::Unmade; });
    if (fresh.empty() || is_making_) return std::move(*detail.survey);
    if ((unfolded += fresh.size()) > most_unfolded || round == most_rounds) {
      for (Picture* group : fresh) change_setting(group->style.finish, &Finish::parts, Parts::Kept);
      Picture* whole = fresh[0];
      for (Picture* each = whole; each; each = each->origin()) {
        if (parts_of(*each) == Parts::Made) whole = each;
      }
      fail(fmt::format("MAKEPARTS keeps being asked for the parts of one more {} in {}: over {} of "
                       "them in this frame",
                       fresh[0]->lineage->name, machine_.scene.name_of(*whole),
                       round == most_rounds ? fmt::format("{} levels", most_rounds)
                                            : std::to_string(most_unfolded)),
           "make each part smaller than its whole, or give its stand-in a larger STANDIN");
    }
    const Making making(*this);
    for (Picture* group : fresh) {
      if (parts_of(*group) == Parts::Unmade) unfold(*group);
    }
    machine_.bindings.refresh_drawn(fresh);
    start();
  }
}

void Unfolding::unfold(Picture& group) {
  double seed = 0;
  for (const Picture* member : drawn_by(machine_.scene, group))
    seed = std::max(seed, settings(member->style.finish).parts_seed);
  constexpr std::uint64_t golden = 0x9E3779B97F4A7C15U;
  machine_.film.generator().seed(static_cast<std::uint64_t>(seed) * golden + machine_.film.seed());
  change_setting(group.style.finish, &Finish::parts, Parts::Made);
  const std::size_t own = group.members().items.size();
  const auto maker =
      machine_.vocabulary.find(lang::Role::Function, "_UNFOLDED", lang::prelude_unit);
  machine_.apply(&machine_.reference(maker.value()), {&group});
  for (std::size_t at = own; at < group.members().items.size(); ++at)
    change_setting(group.items[at].as<Picture>().style.finish, &Finish::is_made_part, true);
}

double Unfolding::next_seed() {
  constexpr int spare_bits = 12;  // It must be exact as a number.
  return static_cast<double>(is_making_ ? machine_.film.generator()() >> spare_bits
                                        : ++machine_.scene.stand_ins_seeded);
}

}  // namespace appl::vm
