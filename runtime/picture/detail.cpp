#include "runtime/picture/detail.hpp"

namespace appl::vm {
namespace {

/// A stand-in has given way once it has grown by this share.
constexpr double changeover = 0.25;
/// It serves up to so many cutoffs at least, or it would give way to parts that are faded out.
constexpr double least_stand_in = 6;
/// Parts may stand out of their stand-in, as far as so many times its radius.
constexpr double spread_of_parts = 1.5;

}  // namespace

float Detail::share_of(Picture& picture, const Picture& frame, const Gauge& gauge) {
  // Its ink may be farther off than its place is.
  constexpr double leeway = 4;
  const double cutoff = cutoff_of(picture.style, gauge.cutoff) / gauge.pen_excess();
  float share = 1;
  if (cutoff > 0 && !gauge.is_blind() && !settings(frame.style.finish).tiled) {
    const Point at = picture.placement().at;
    const Ball place{{at.x, at.y, settings(picture.stance()).z}, 0};
    const double enough = leeway * cutoff / gauge.pixels_per_unit(place);
    // Films of very many pictures are mostly of dots, which are quick to measure.
    const bool is_large =
        picture.origin() == &frame &&
        picture.content().disc().value_or(0) * picture.placement().scale >= enough;
    const Ball ball = is_large ? boundless : sizer_.ball_of(picture, frame, enough);
    const double pixels =
        ball.empty() || ball.radius == Box::far ? Box::far : gauge.pixels_across(ball);
    if (pixels < 2 * cutoff) share = static_cast<float>(std::max(pixels / cutoff - 1, 0.0));
  }
  ++(share > 0 ? tally.parts_drawn : tally.parts_left_out);
  return share;
}

/// One look comes in before the other goes out, so that nothing behind them shows through.
std::vector<float> Detail::shares_among(Picture& group, std::span<Picture* const> members,
                                        const Gauge& gauge) {
  if (!scene.needs_survey || plainest_stand_in(members) == Box::far) return {};
  std::vector<double> steps;
  for (const Picture* member : members) steps.push_back(gives_way_at(*member));
  std::ranges::sort(steps);
  steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
  const Ball ball = gauge.is_blind() ? boundless : sizer_.ball_inside(group);
  const bool is_measured = !ball.empty() && ball.radius < Box::far;
  const double pixels = is_measured ? gauge.pixels_across(ball) /
                                          std::max(least_stand_in * gauge.cutoff / steps[0], 1.0)
                                    : Box::far;
  if (survey) {
    const bool matters = is_measured && pixels > steps.end()[steps.back() == Box::far ? -2 : -1] &&
                         gauge.is_in_view({ball.centre, ball.radius * spread_of_parts});
    (matters ? survey->near : survey->far).push_back(&group);
  }
  const auto past = [&](double step) { return 2 * (pixels / step - 1) / changeover; };
  std::vector<float> shares;
  for (const Picture* member : members) {
    const auto own = std::ranges::lower_bound(steps, gives_way_at(*member));
    const double coming = own == steps.begin() ? 1 : past(own[-1]);
    const double going = own + 1 == steps.end() ? 1 : 2 - past(*own);
    shares.push_back(static_cast<float>(std::clamp(std::min(coming, going), 0.0, 1.0)));
    if (coming <= 0) ++tally.parts_left_out;
  }
  return shares;
}

std::vector<Picture*> shown_in(Scene& scene, Picture& group, const Gauge& gauge) {
  std::vector<Picture*> shown;
  Detail(scene).for_each_shown(group, gauge, [&](Picture& member, float share) {
    if (share == 1) shown.push_back(&member);
  });
  return shown;
}

std::vector<Picture*> shown_in(Scene& scene, Picture& group) {
  if (!scene.needs_survey) return drawn_by(scene, group);
  const Gauge gauge = gauge_for(scene, group);
  return shown_in(scene, group, group.is_space() ? gauge.through(*group.content().view()) : gauge);
}

std::unordered_set<const Picture*> stand_ins_among(Scene& scene, std::span<Picture* const> all) {
  std::unordered_set<const Picture*> spare;
  for (Picture* each : scene.needs_survey ? all : all.first(0)) {
    if (spare.contains(each->group)) spare.insert(each);
    if (!each->is_group() || spare.contains(each)) continue;
    for (const Picture* member : drawn_by(scene, *each)) spare.insert(member);
    for (const Picture* member : shown_in(scene, *each, {})) spare.erase(member);
  }
  return spare;
}

}  // namespace appl::vm
