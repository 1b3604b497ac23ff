#include "reference/statistic.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <stdexcept>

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
  return working == DType::float32 ? 4e-6 * kept.mean_magnitude() + 1e-30
                                   : 1e-14 * kept.mean_magnitude() + 1e-290;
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

Expected quantile(std::int64_t count, const TallyRanks& tally_ranks, double fraction, DType working,
                  QuantileMethod method) {
  const double position = moved_by(method, fraction * static_cast<double>(count - 1));
  const auto below = static_cast<std::int64_t>(position);
  const double weight = position - static_cast<double>(below);
  const Tally kept = tally_ranks(below, weight == 0 ? below : below + 1);
  if (const auto exact = exact_result(kept)) return *exact;
  const double between = (1 - weight) * kept.lowest() + weight * kept.highest();
  return {std::clamp(between, kept.lowest(), kept.highest()), tolerance(kept, working)};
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
Expected mad(std::vector<double>& values, NanRule nan, DType working) {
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

double Expected::least() const { return may_overflow && value < 0 ? -HUGE_VAL : value - tolerance; }

double Expected::most() const { return may_overflow && value > 0 ? HUGE_VAL : value + tolerance; }

double rounded(Number value, DType working) {
  if (working == DType::float32) return static_cast<float>(value);
  return static_cast<double>(value);
}

Expected statistic_of(std::vector<double> values, const Statistic& statistic, NanRule nan,
                      DType working, QuantileMethod method) {
  const auto missing = std::erase_if(values, [](double value) { return std::isnan(value); });
  if (missing > 0 && nan == NanRule::propagate) return kNaN;
  if (is_of_ranks(statistic)) return statistic_by_selection(values, statistic, working, method);
  if (std::holds_alternative<Mad>(statistic)) return mad(values, nan, working);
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
