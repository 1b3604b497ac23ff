#include "reference/biweight.hpp"

#include <algorithm>
#include <cmath>

#include "reference/accuracy.hpp"

namespace clsift::reference {
namespace {

constexpr double kLeastMove = 1e-6;

// All below is in MADs from the median.
struct Location {
  double value = 0;
  double error = 0;  // How far from it a computed one may be.
};

double weight_at(double share_of_reach) {
  const double rest = std::max(1 - share_of_reach * share_of_reach, 0.0);
  return rest * rest;
}

struct Iteration {
  std::vector<double> offsets;
  double reach;
  double reach_error;  // As a share of it.
  double level;        // The median's own size, which a location is rounded by.
  Accuracy accuracy;

  [[nodiscard]] double target_from(double location) const {
    Tally weights, pulls;
    for (const double offset : offsets) {
      const double weight = weight_at((offset - location) / reach);
      if (weight == 0) continue;
      weights = weights + Tally(weight);
      pulls = pulls + Tally(weight * (offset - location));
    }
    return weights.count() == 0 ? location : location + pulls.mean() / weights.mean();
  }

  // A weighted mean moves by each weight's change times its value's distance, over all the weight.
  // However little weight is left, it stays among the values that may have any.
  [[nodiscard]] Location step(Location from) const {
    const double target = target_from(from.value);
    double least_weight = 0, sway = 0, pull = 0, farthest = 0;
    for (const double offset : offsets) {
      const double distance = std::abs(offset - from.value);
      const double most =
          weight_at(std::max(distance - from.error, 0.0) / reach / (1 + reach_error));
      if (most == 0) continue;
      const double least = weight_at((distance + from.error) / reach * (1 + reach_error));
      least_weight += least;
      const double weight = weight_at(distance / reach);
      sway += std::max(most - weight, weight - least) * std::abs(offset - target);
      pull += most * distance;
      farthest = std::max(farthest, std::abs(offset - target));
    }
    const double by_weights =
        least_weight > 0 ? std::min((sway + accuracy.relative * pull) / least_weight, farthest)
                         : std::max(farthest, std::abs(target - from.value) + from.error);
    return {target, by_weights + accuracy.rounding * (level + std::abs(target))};
  }

  // The error takes in each location at which a computed iteration may stop.
  [[nodiscard]] Location run(Location now, std::int64_t steps) const {
    double least = HUGE_VAL, most = -HUGE_VAL;
    const auto may_stop_at = [&](Location location) {
      least = std::min(least, location.value - location.error);
      most = std::max(most, location.value + location.error);
    };
    for (bool is_last = false; steps > 0; --steps) {
      const Location next = step(now);
      const double move = std::abs(next.value - now.value), doubt = now.error + next.error;
      const bool has_settled = move <= next.error / 1000 && next.error <= 1.01 * now.error;
      now = next;
      if (move - doubt <= kLeastMove) may_stop_at(now);
      if (is_last || has_settled) break;
      is_last = move + doubt <= kLeastMove;
    }
    may_stop_at(now);
    return {now.value, std::max(now.value - least, most - now.value)};
  }
};

}  // namespace

Expected biweight_of(const std::vector<double>& values, const Biweight& biweight,
                     const Expected& median, double mad, DType working) {
  if (!std::isfinite(median.value) || !std::isfinite(mad) || mad == 0) return median;
  const Accuracy accuracy(working);
  // In halves, no difference overflows.
  const double center = rounded(median.value, working);
  const double level = std::abs(center) / mad;
  const double median_error = median.tolerance == 0 ? 0 : accuracy.rounding * (level + 1);
  Iteration iteration{{}, biweight.c, median_error + 4 * accuracy.rounding, level, accuracy};
  for (const double value : values) iteration.offsets.push_back((value / 2 - center / 2) / mad * 2);
  const Location end = iteration.run({0, median_error}, biweight.steps);
  const double value = std::clamp((center / 2 + end.value / 2 * mad) * 2, -DBL_MAX, DBL_MAX);
  // A distance that is tiny beside the MAD may underflow.
  return {value, (end.error + accuracy.absolute) * mad + accuracy.of(std::abs(value))};
}

}  // namespace clsift::reference
