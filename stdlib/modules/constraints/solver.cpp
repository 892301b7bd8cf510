#include "stdlib/modules/constraints/solver.hpp"

#include <Eigen/SparseCholesky>
#include <utility>

#include "runtime/frame/path.hpp"

namespace appl::stdlib::motion {
namespace {

using Kind = Constraint::Kind;
using Places = std::vector<Point>;

Point nearest_on(const std::vector<Contour>& track, Point place) {
  Point nearest = place;
  double least = Box::far;
  for (const Contour& contour : track) {
    Point from = contour.points[0];
    for (const Point to : contour.points) {
      const Point run = to - from;
      const double share = from == to ? 0 : dot(place - from, run) / dot(run, run);
      const Point candidate = from + run * std::clamp(share, 0.0, 1.0);
      if (const double gap = dot(candidate - place, candidate - place); gap < least) {
        least = gap;
        nearest = candidate;
      }
      from = to;
    }
  }
  return nearest;
}

/// How far it is from holding, as one or two distances.
Point error_of(const Constraint& constraint, const Places& places) {
  constexpr double tiny = 1e-12;
  const auto at = [&](std::size_t index) { return places[constraint.points[index]]; };
  const auto line = [&](std::size_t index) { return at(index + 1) - at(index); };
  const auto size = [&] { return std::sqrt(length(line(0)) * length(line(2))) + tiny; };
  switch (constraint.kind) {
    case Kind::Together: return line(0);
    case Kind::Apart: return {length(line(0)) - constraint.distance};
    case Kind::OnTrack: return at(0) - nearest_on(constraint.track, at(0));
    case Kind::InLine: return {cross(line(1), line(0)) / (length(line(1)) + tiny)};
    case Kind::Parallel: return {cross(line(0), line(2)) / size()};
    case Kind::Perpendicular: return {dot(line(0), line(2)) / size()};
    case Kind::EqualLength: return {length(line(0)) - length(line(2))};
  }
  return {};
}

/// Levenberg-Marquardt, in variables that are scaled by how readily each point gives way.
class Solver {
public:
  Solver(const std::vector<Constraint>& constraints, std::vector<double> give)
      : constraints_(constraints), give_(std::move(give)) {}

  void settle(Places& places) const {
    constexpr int most_tries = 200;
    Eigen::VectorXd errors = errors_at(places);
    double damping = 1e-8;
    for (int tries = 0; tries < most_tries && errors.norm() > 1e-11 && damping < 1e6; ++tries) {
      const Eigen::SparseMatrix<double> slopes = slopes_at(places);
      Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factors;
      factors.setShift(damping).compute(slopes.transpose() * slopes);
      Eigen::VectorXd step = factors.solve(-(slopes.transpose() * errors));
      step *= std::min(1.0, longest_step / step.lpNorm<Eigen::Infinity>());
      Places tried = places;
      for (Eigen::Index at = 0; at < std::ssize(tried); ++at)
        tried[at] = tried[at] + Point{step[2 * at], step[2 * at + 1]} * give_[at];
      const Eigen::VectorXd left = errors_at(tried);
      const bool better = left.norm() < errors.norm();
      damping = better ? std::max(damping / 10, 1e-12) : damping * 30;
      if (!better) continue;
      places = std::move(tried);
      // A conflict leaves an error that creeps down for ever.
      if (left.norm() > errors.norm() * (1 - 1e-6)) return;
      errors = left;
    }
  }

  [[nodiscard]] std::vector<std::size_t> unmet(const Places& places) const {
    constexpr double tolerance = 1e-5;
    std::vector<std::size_t> indices;
    for (std::size_t at = 0; at < constraints_.size(); ++at) {
      if (!(length(error_of(constraints_[at], places)) < tolerance)) indices.push_back(at);
    }
    return indices;
  }

private:
  static constexpr double longest_step = 20;

  [[nodiscard]] Eigen::VectorXd errors_at(const Places& places) const {
    Eigen::VectorXd errors(2 * constraints_.size());
    for (Eigen::Index at = 0; at < std::ssize(constraints_); ++at) {
      const Point error = error_of(constraints_[at], places);
      errors.segment<2>(2 * at) << error.x, error.y;
    }
    return errors;
  }

  [[nodiscard]] Eigen::SparseMatrix<double> slopes_at(Places places) const {
    constexpr double nudge = 1e-7;
    std::vector<Eigen::Triplet<double>> entries;
    for (int row = 0; row < std::ssize(constraints_); ++row) {
      const Constraint& constraint = constraints_[row];
      const Point error = error_of(constraint, places);
      for (auto at = constraint.points.begin(); at != constraint.points.end(); ++at) {
        if (std::find(constraint.points.begin(), at, *at) != at) continue;
        int column = 2 * static_cast<int>(*at);
        for (double* coordinate : {&places[*at].x, &places[*at].y}) {
          const double kept = std::exchange(*coordinate, *coordinate + nudge);
          const Point slope = (error_of(constraint, places) - error) * (give_[*at] / nudge);
          *coordinate = kept;
          entries.emplace_back(2 * row, column, slope.x);
          entries.emplace_back(2 * row + 1, column++, slope.y);
        }
      }
    }
    Eigen::SparseMatrix<double> slopes(2 * std::ssize(constraints_), 2 * std::ssize(places));
    slopes.setFromTriplets(entries.begin(), entries.end());
    return slopes;
  }

  const std::vector<Constraint>& constraints_;
  std::vector<double> give_;
};

}  // namespace

Solution satisfy(const std::vector<ConstrainedPoint>& points,
                 const std::vector<Constraint>& constraints) {
  // Short pulls keep a linkage on the branch that it is on, and the last few close the gap.
  constexpr double longest_pull = 0.02;
  constexpr int last_pulls = 6;
  Places places;
  std::vector<double> give;
  double farthest = 0;
  for (const auto& [before, now, fixed] : points) {
    places.push_back(before);
    give.push_back(fixed ? 0 : before == now ? 1 : 0.05);
    farthest = std::max(farthest, length(now - before));
  }
  const Solver solver(constraints, give);
  const int pulls = static_cast<int>(std::ceil(std::min(farthest / longest_pull, 100.0)));
  const double stride = pulls > 0 ? 1.5 * farthest / pulls : 0;
  for (int left = pulls; left > (pulls > 0 ? -last_pulls : -1); --left) {
    for (std::size_t at = 0; at < points.size(); ++at) {
      if (points[at].before == points[at].now) continue;
      const Point pull = (points[at].now - places[at]) * (1.0 / std::max(left, 1));
      places[at] = places[at] + pull * (length(pull) > stride ? stride / length(pull) : 1);
    }
    solver.settle(places);
  }
  // Points in a row, or on one spot, give no hint of the way out.
  if (!solver.unmet(places).empty()) {
    for (std::size_t at = 0; at < points.size(); ++at) {
      if (!points[at].fixed) places[at] = places[at] + direction(2.4 * double(at + 1)) * 0.01;
    }
    solver.settle(places);
  }
  return {places, solver.unmet(places)};
}

}  // namespace appl::stdlib::motion
