#include "filter/complete_windows.hpp"

#include <algorithm>
#include <cmath>

namespace clsift::core::filter {
namespace {

// Too small to change a finite result, while 0 would turn an infinity into NaN.
constexpr double kLeastFactor = 0x1p-100;

template <class Real>
Real quotient_rounded_down(double dividend, double divisor) {
  const auto nearest = static_cast<Real>(dividend / divisor);
  return std::fma(nearest, divisor, -dividend) > 0 ? std::nextafter(nearest, Real{0}) : nearest;
}

// Exact, in hexadecimal.
std::string literal(double value, DType type) {
  char digits[32];
  const char* end =
      std::to_chars(digits, digits + sizeof digits, value, std::chars_format::hex).ptr;
  return concat("0x", std::string_view(digits, end - digits), type == DType::float32 ? "f" : "");
}

}  // namespace

Defines complete_window_defines(const SlidingJob& job) {
  const KeptRanks ranks = job.ranks();
  const std::int64_t kept = ranks.count;
  const DType type = job.output.dtype;
  // A mean of two is an interpolation too.
  const double weight = ranks.weight > 0 ? ranks.weight : 0.5;
  // Twice what the count needs, so that rounding cannot take a sum past the largest number.
  const auto scale = static_cast<double>(2 * ceil_power_of_two(kept));
  // Both parts of the factor are positive, so that an infinite sum stays what it is.
  const auto count = static_cast<double>(kept);
  const double high = type == DType::float32 ? quotient_rounded_down<float>(scale, count)
                                             : quotient_rounded_down<double>(scale, count);
  const double low = std::fma(-high, count, scale) / count;
  return type_defines(job.input.dtype)
      .set("WINDOW", job.window)
      .set("FIRST_RANK", ranks.first)
      .set("KEPT", kept)
      .set("IS_MAD", job.need() == kMad)
      .set("OMITS_NAN", job.need() == kMad && job.statistic.omits_nan != 0)
      .set("WEIGHT", literal(weight, type))
      .set("TERM_SCALE", literal(1 / scale, type))
      .set("SUM_SCALE_HIGH", literal(high, type))
      .set("SUM_SCALE_LOW", literal(std::max(low, kLeastFactor), type));
}

}  // namespace clsift::core::filter
