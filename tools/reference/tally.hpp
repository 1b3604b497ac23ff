// What a mean needs to know of some values, none of them NaN. Tallies add up in any order, never
// overflow, and give a mean that is right to about one rounding of a double.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace clsift::reference {

class Tally {
 public:
  Tally() = default;
  explicit Tally(double value)
      : count_(1),
        lowest_(value),
        highest_(value),
        sum_(value * kScale),
        magnitude_(std::abs(sum_)) {}

  friend Tally operator+(Tally left, const Tally& right) {
    left.count_ += right.count_;
    left.lowest_ = std::min(left.lowest_, right.lowest_);
    left.highest_ = std::max(left.highest_, right.highest_);
    left.magnitude_ += right.magnitude_;
    // Knuth's two-sum finds exactly what the addition rounds away.
    const double sum = left.sum_ + right.sum_;
    const double from_right = sum - left.sum_;
    left.lost_ += right.lost_ + ((left.sum_ - (sum - from_right)) + (right.sum_ - from_right));
    left.sum_ = sum;
    return left;
  }

  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] double lowest() const { return lowest_; }
  [[nodiscard]] double highest() const { return highest_; }
  // Both are for finite values.
  [[nodiscard]] double mean() const { return std::clamp(average(sum_ + lost_), lowest_, highest_); }
  [[nodiscard]] double mean_magnitude() const {
    return std::min(average(magnitude_), std::max(-lowest_, highest_));
  }

 private:
  // Makes room for 2^48 values. Underflow then moves a mean by less than 1e-308.
  static constexpr double kScale = 0x1p-48;

  [[nodiscard]] double average(double scaled_sum) const {
    return scaled_sum / static_cast<double>(count_) / kScale;
  }

  std::int64_t count_ = 0;
  double lowest_ = HUGE_VAL;
  double highest_ = -HUGE_VAL;
  double sum_ = 0;
  double lost_ = 0;
  double magnitude_ = 0;
};

}  // namespace clsift::reference
