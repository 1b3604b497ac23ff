// Sigma clipping, one row at a time. A value within rounding of a bound may fall on either side in
// any round, so the reference follows each way, and judges computed results by them all.
#pragma once

#include <clsift/clip.hpp>
#include <compare>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace clsift::reference {

// Calls `visit` with the name of each result, and with that member of each of `sets`.
template <class Visit, class... Sets>
void for_each_clip_result(Visit visit, Sets&... sets) {
  visit("mean", sets.mean...);
  visit("median", sets.median...);
  visit("std", sets.std...);
  visit("count", sets.count...);
  visit("low", sets.low...);
  visit("high", sets.high...);
  visit("mask", sets.mask...);
}

// What was computed for one row: one value each, but for the mask.
using RowClipped = ClipResults<std::vector<double>>;

class ClippedRow {
 public:
  ClippedRow(std::vector<double> values, const ClipOptions& options, DType working);

  // Whether only one set of survivors is right.
  [[nodiscard]] bool is_certain() const { return outcomes_.size() == 1; }
  // With too many ways to follow, the results need only agree with each other.
  [[nodiscard]] bool is_in_doubt() const { return outcomes_.empty(); }
  // Empty if all of them describe one right set of survivors.
  [[nodiscard]] std::string fault(const RowClipped& computed) const;

 private:
  // Some neighbours in `sorted_`.
  struct Run {
    std::int64_t begin = 0;
    std::int64_t end = 0;

    auto operator<=>(const Run&) const = default;
  };

  [[nodiscard]] std::span<const double> values_of(Run run) const {
    return {sorted_.begin() + run.begin, sorted_.begin() + run.end};
  }
  [[nodiscard]] std::vector<Run> within_bounds_of(Run left, const ClipOptions& options) const;
  [[nodiscard]] std::set<Run> claimed_by(const RowClipped& computed) const;
  [[nodiscard]] std::string fault_for(Run survivors, const RowClipped& computed) const;

  std::vector<double> values_;
  std::vector<double> sorted_;  // The finite ones.
  DType working_;
  std::set<Run> outcomes_;
};

// The first wrong row of `results`, in words; empty if every one is right.
std::string clip_fault(const ConstView& input, const ClipResults<ConstView>& results,
                       const ClipOptions& options);

}  // namespace clsift::reference
