#include "reference/clip.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>
#include <utility>

#include "reference/accuracy.hpp"
#include "reference/row.hpp"
#include "reference/statistic.hpp"
#include "reference/whole_rows.hpp"

namespace clsift::reference {
namespace {

constexpr double kMadToSpread = 1.482602218505602;
constexpr std::size_t kMostWays = 64;
// In eighths, neither a difference of two values nor a bound that matters overflows.
constexpr double kEighths = 8;
constexpr double kPastEveryValue = 0.6 * DBL_MAX;

// Sorted values as eighths from their lower middle one, so that a high level costs no digits.
class Offsets {
 public:
  explicit Offsets(std::span<const double> sorted) : origin_(sorted[(sorted.size() - 1) / 2]) {
    for (const double value : sorted) tally_ = tally_ + Tally(all_.emplace_back(of(value)));
  }

  [[nodiscard]] double of(double value) const { return value / kEighths - origin_ / kEighths; }
  [[nodiscard]] double level() const { return std::abs(origin_) / kEighths; }
  [[nodiscard]] const Tally& tally() const { return tally_; }
  [[nodiscard]] double median() const { return all_[all_.size() / 2] / 2; }

  [[nodiscard]] double standard_deviation() const {
    const double unit = tally_.highest() - tally_.lowest(), mean = tally_.mean();
    if (unit == 0) return 0;
    Tally squares;
    for (const double offset : all_) {
      const double deviation = (offset - mean) / unit;
      squares = squares + Tally(deviation * deviation);
    }
    return std::sqrt(squares.mean()) * unit;
  }

  [[nodiscard]] double mad() const {
    std::vector<double> deviations = all_;
    for (double& deviation : deviations) deviation = std::abs(deviation - median());
    return statistic_of(std::move(deviations), Median{}, {}, DType::float64).value;
  }

 private:
  double origin_;
  std::vector<double> all_;
  Tally tally_;
};

// The places from `first` to `last` at which `sorted` may be cut: equal values stay together.
std::vector<std::int64_t> cuts_in(const std::vector<double>& sorted, std::int64_t first,
                                  std::int64_t last) {
  std::vector<std::int64_t> cuts{first};
  while (cuts.back() < last && cuts.size() <= kMostWays)
    cuts.push_back(std::ranges::upper_bound(sorted, sorted[cuts.back()]) - sorted.begin());
  return cuts;
}

Expected result_named(std::string_view name, std::span<const double> survivors, DType working) {
  if (name == "count") return {static_cast<double>(survivors.size())};
  if (survivors.empty()) return {NAN};
  if (name == "low") return {survivors.front()};
  if (name == "high") return {survivors.back()};
  if (name == "std") {
    const double deviation = std::min(Offsets(survivors).standard_deviation() * kEighths, DBL_MAX);
    return {deviation, Accuracy(working).of(deviation)};
  }
  return statistic_of({survivors.begin(), survivors.end()},
                      name == "mean" ? Statistic{TrimmedMean{0}} : Median{}, {}, working);
}

}  // namespace

ClippedRow::ClippedRow(std::vector<double> values, const ClipOptions& options, DType working)
    : values_(std::move(values)), sorted_(values_), working_(working) {
  std::erase_if(sorted_, [](double value) { return !std::isfinite(value); });
  std::ranges::sort(sorted_);
  std::set<Run> ways;
  (sorted_.empty() ? outcomes_ : ways).insert({0, std::ssize(sorted_)});
  for (std::int64_t round = 1; !ways.empty(); ++round) {
    for (const Run left : std::exchange(ways, {})) {
      const std::vector<Run> choices = within_bounds_of(left, options);
      for (const Run within : choices) {
        const Run kept{std::max(left.begin, within.begin), std::min(left.end, within.end)};
        if (kept.begin >= kept.end) {
          outcomes_.insert({0, 0});
        } else if (kept == left || round == options.rounds) {
          outcomes_.insert(within);
        } else {
          ways.insert(kept);
        }
      }
      if (std::max(choices.size(), ways.size()) <= kMostWays) continue;
      outcomes_.clear();
      return;
    }
  }
}

// Each run of the whole row that rounding may put within the bounds that `left` gives.
std::vector<ClippedRow::Run> ClippedRow::within_bounds_of(Run left,
                                                          const ClipOptions& options) const {
  if (sorted_[left.begin] == sorted_[left.end - 1]) return {left};
  const Offsets offsets(values_of(left));
  const Accuracy accuracy(working_);
  const double underflow = working_ == DType::float32 ? FLT_MIN : 1e-305;
  const bool by_mean = options.center == Center::mean, by_mad = options.spread == Spread::mad;
  const double center = by_mean ? offsets.tally().mean() : offsets.median();
  const double spread = by_mad ? kMadToSpread * offsets.mad() : offsets.standard_deviation();
  const double rounding = accuracy.rounding * (offsets.level() + std::abs(center)) + underflow;
  // A median that is one of the values is exact, and so then is a MAD of 0.
  const bool is_exact = !by_mean && by_mad && spread == 0;
  const double center_error =
      rounding + (by_mean ? accuracy.relative * offsets.tally().mean_magnitude() : 0);
  const double spread_error =
      accuracy.relative * spread + (by_mad && offsets.median() != 0 ? rounding : underflow);

  const auto cuts = [&](double sign, double sigma) {
    const auto bound = [&](double towards) {
      const double doubt = is_exact ? 0 : towards;
      const double reach =
          std::min(sigma * (spread + sign * doubt * spread_error), kPastEveryValue);
      return center + sign * reach + doubt * center_error;
    };
    const auto below = [&](double limit) {
      const auto is_below = [&](double value) {
        return sign < 0 ? offsets.of(value) < limit : offsets.of(value) <= limit;
      };
      return std::ranges::partition_point(sorted_, is_below) - sorted_.begin();
    };
    return cuts_in(sorted_, below(bound(-1)), below(bound(1)));
  };
  std::vector<Run> runs;
  const auto ends = cuts(1, options.sigma_high.value_or(options.sigma));
  for (const std::int64_t begin : cuts(-1, options.sigma_low.value_or(options.sigma))) {
    for (const std::int64_t end : ends) runs.push_back({begin, end});
  }
  return runs;
}

// The survivors that the results name, if they do.
std::set<ClippedRow::Run> ClippedRow::claimed_by(const RowClipped& computed) const {
  Tally named;
  if (computed.mask) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (computed.mask->at(i) == 0 && std::isfinite(values_[i])) named = named + Tally(values_[i]);
    }
  } else if (!computed.low || !computed.high) {
    return {};
  } else if (!std::isnan(computed.low->front())) {
    named = Tally(computed.low->front()) + Tally(computed.high->front());
  }
  if (named.count() == 0) return {{0, 0}};
  return {{std::ranges::lower_bound(sorted_, named.lowest()) - sorted_.begin(),
           std::ranges::upper_bound(sorted_, named.highest()) - sorted_.begin()}};
}

std::string ClippedRow::fault_for(Run survivors, const RowClipped& computed) const {
  const auto kept = values_of(survivors);
  std::string fault;
  const auto check = [&](std::string_view name, const auto& found) {
    for (std::size_t i = 0; found && i < found->size() && fault.empty(); ++i) {
      const bool is_mask = name == "mask";
      const bool survives =
          is_mask && !kept.empty() && values_[i] >= kept.front() && values_[i] <= kept.back();
      const Expected expected =
          is_mask ? Expected{survives ? 0.0 : 1.0} : result_named(name, kept, working_);
      if (expected.accepts(found->at(i))) continue;
      fault = fmt::format("{}{} is {}, not {}", name, is_mask ? fmt::format(" {}", i) : "",
                          found->at(i), expected.value);
    }
  };
  for_each_clip_result(check, computed);
  return fault;
}

std::string ClippedRow::fault(const RowClipped& computed) const {
  std::string last;
  for (const Run survivors : is_in_doubt() ? claimed_by(computed) : outcomes_) {
    last = fault_for(survivors, computed);
    if (last.empty()) break;
  }
  return last.empty() || is_certain() ? last : last + ", and no other rounding of a bound fits";
}

std::string clip_fault(const ConstView& input, const ClipResults<ConstView>& results,
                       const ClipOptions& options) {
  const WholeRows rows(input.layout(), options);
  const DType working = working_dtype(input.layout().dtype());
  for (std::int64_t row = 0; row < rows.count(); ++row) {
    RowClipped computed;
    const auto read = [&](std::string_view name, const auto& result, auto& values) {
      if (!result) return;
      values = name == "mask" ? WholeRows(result->layout(), options).values(result->data(), row)
                              : std::vector{static_cast<double>(element(*result, row))};
    };
    for_each_clip_result(read, results, computed);
    const std::string fault =
        ClippedRow(rows.values(input.data(), row), options, working).fault(computed);
    if (!fault.empty()) return fmt::format("in row {}, {}", row, fault);
  }
  return {};
}

}  // namespace clsift::reference
