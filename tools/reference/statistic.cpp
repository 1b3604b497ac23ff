#include "reference/statistic.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <stdexcept>
#include <utility>

#include "reference/accuracy.hpp"
#include "reference/biweight.hpp"

namespace clsift::reference {
namespace {

constexpr Expected kNaN{std::numeric_limits<double>::quiet_NaN(), 0};

// Equal values, or an infinity, give one result whatever their weights.
std::optional<Expected> exact_result(const Tally& kept) {
  if (kept.lowest() == kept.highest()) return Expected{kept.lowest()};
  if (std::isfinite(kept.lowest()) && std::isfinite(kept.highest())) return std::nullopt;
  return Expected{kept.lowest() + kept.highest()};
}

double tolerance(const Tally& kept, DType working) {
  return Accuracy(working).of(kept.mean_magnitude());
}

Expected mean(const Tally& kept, DType working) {
  auto exact = exact_result(kept);
  if (!exact) return {kept.mean(), tolerance(kept, working)};
  if (kept.count() > 1 && std::isfinite(exact->value))
    exact->plain_mean_error = tolerance(kept, working);
  return *exact;
}

double moved_by(QuantileMethod method, double position) {
  switch (method) {
    case QuantileMethod::lower: return std::floor(position);
    case QuantileMethod::higher: return std::ceil(position);
    case QuantileMethod::nearest: return std::nearbyint(position);
    case QuantileMethod::midpoint: return (std::floor(position) + std::ceil(position)) / 2;
    default: return position;
  }
}

// Hyndman and Fan's a and b, in 24ths, for the methods that move a quantile's position.
std::optional<std::pair<double, double>> plotting_terms(QuantileMethod method) {
  switch (method) {
    case QuantileMethod::hazen: return {{12, 12}};
    case QuantileMethod::weibull: return {{0, 0}};
    case QuantileMethod::median_unbiased: return {{8, 8}};
    case QuantileMethod::normal_unbiased: return {{9, 9}};
    case QuantileMethod::interpolated_inverted_cdf: return {{0, 24}};
    default: return std::nullopt;
  }
}

Expected value_at(double position, const TallyRanks& tally_ranks, DType working) {
  const auto below = static_cast<std::int64_t>(position);
  const double weight = position - static_cast<double>(below);
  const Tally kept = tally_ranks(below, weight == 0 ? below : below + 1);
  if (const auto exact = exact_result(kept)) return *exact;
  const double between = (1 - weight) * kept.lowest() + weight * kept.highest();
  return {std::clamp(between, kept.lowest(), kept.highest()), tolerance(kept, working)};
}

Expected quantile(std::int64_t count, const TallyRanks& tally_ranks, double fraction, DType working,
                  QuantileMethod method) {
  const auto last = static_cast<double>(count - 1);
  const auto at = [&](double position) {
    return value_at(std::clamp(position, 0.0, last), tally_ranks, working);
  };
  const auto terms = plotting_terms(method);
  if (!terms) return at(moved_by(method, fraction * last));
  const auto [a, b] = *terms;
  const double in_24ths = fraction * (24 * (last + 2) - a - b) + a - 24;
  const double position = in_24ths / 24;
  Expected result = at(position);
  const bool is_exact = std::fmod(fraction, 0x1p-16) == 0 && std::fmod(in_24ths, 3 * 0x1p-16) == 0;
  if (is_exact) return result;
  // Any other position may be rounded otherwise.
  const double slack = 4 * DBL_EPSILON * (std::abs(position) + 1);
  for (const Expected& near : {at(position - slack), at(position + slack)}) {
    if (std::isfinite(near.value) && std::isfinite(result.value)) {
      result.tolerance =
          std::max(result.tolerance, std::abs(near.value - result.value) + near.tolerance);
    } else if (!result.accepts(near.value)) {
      result.is_anything = true;
    }
  }
  return result;
}

Tally select(std::vector<double>& values, std::int64_t first, std::int64_t last) {
  std::nth_element(values.begin(), values.begin() + first, values.end());
  if (last > first)
    std::nth_element(values.begin() + first + 1, values.begin() + last, values.end());
  Tally kept;
  for (std::int64_t rank = first; rank <= last; ++rank) kept = kept + Tally(values[rank]);
  return kept;
}

Expected statistic_by_selection(std::vector<double>& values, const Statistic& statistic,
                                DType working, QuantileMethod method = {}) {
  return statistic_of_ranks(
      std::ssize(values),
      [&](std::int64_t first, std::int64_t last) { return select(values, first, last); }, statistic,
      working, method);
}

// The deviations are from the computed median, so that median's own tolerance carries over.
Expected mad(std::vector<double> values, NanRule nan, DType working) {
  const Expected median = statistic_by_selection(values, Median{}, working);
  const double center = rounded(median.value, working);
  for (double& value : values) {
    value = working == DType::float32
                ? std::abs(static_cast<float>(value) - static_cast<float>(center))
                : std::abs(value - center);
  }
  Expected result = statistic_of(std::move(values), Median{}, nan, working);
  result.tolerance += median.tolerance;
  return result;
}

}  // namespace

bool Expected::accepts(Number computed) const {
  const auto found = static_cast<double>(computed);
  if (is_anything) return true;
  if (std::isnan(value)) return std::isnan(found);
  if (may_overflow && std::isinf(found)) return std::signbit(found) == std::signbit(value);
  return found == value || std::abs(found - value) <= tolerance;
}

double Expected::least() const {
  return is_anything || (may_overflow && value < 0) ? -HUGE_VAL : value - tolerance;
}

double Expected::most() const {
  return is_anything || (may_overflow && value > 0) ? HUGE_VAL : value + tolerance;
}

double rounded(Number value, DType working) {
  if (working == DType::float32) return static_cast<float>(value);
  return static_cast<double>(value);
}

Expected statistic_of(std::vector<double> values, const Statistic& statistic, NanRule nan,
                      DType working, QuantileMethod method) {
  const auto missing = std::erase_if(values, [](double value) { return std::isnan(value); });
  if (missing > 0 && nan == NanRule::propagate) return kNaN;
  if (is_of_ranks(statistic)) return statistic_by_selection(values, statistic, working, method);
  if (std::holds_alternative<Mad>(statistic)) return mad(std::move(values), nan, working);
  if (const auto* biweight = std::get_if<Biweight>(&statistic)) {
    return biweight_of(values, *biweight, statistic_by_selection(values, Median{}, working),
                       rounded(mad(values, nan, working).value, working), working);
  }
  throw std::logic_error("the reference lacks this statistic");
}

bool is_of_ranks(const Statistic& statistic) {
  return std::holds_alternative<Median>(statistic) || std::holds_alternative<Quantile>(statistic) ||
         std::holds_alternative<TrimmedMean>(statistic) ||
         std::holds_alternative<RankMean>(statistic);
}

Expected statistic_of_ranks(std::int64_t count, const TallyRanks& tally_ranks,
                            const Statistic& statistic, DType working, QuantileMethod method) {
  if (count == 0) return kNaN;
  if (const auto* trimmed = std::get_if<TrimmedMean>(&statistic)) {
    const auto dropped = static_cast<std::int64_t>(trimmed->fraction * static_cast<double>(count));
    return mean(tally_ranks(dropped, count - 1 - dropped), working);
  }
  if (const auto* ranks = std::get_if<RankMean>(&statistic)) {
    return ranks->last < count ? mean(tally_ranks(ranks->first, ranks->last), working) : kNaN;
  }
  const double fraction =
      std::holds_alternative<Median>(statistic) ? 0.5 : std::get<Quantile>(statistic).fraction;
  return quantile(count, tally_ranks, fraction, working, method);
}

}  // namespace clsift::reference
