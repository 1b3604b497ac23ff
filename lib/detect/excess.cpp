#include "detect/excess.hpp"

#include <algorithm>
#include <cmath>

#include "detect/limits.hpp"

namespace clsift::core::detect {
namespace {

Strength exact_sum(double a, double b) {
  const double sum = a + b;
  const double of_b = sum - a;
  return {sum, (a - (sum - of_b)) + (b - of_b)};
}

Strength exactly(Number number) {
  return std::visit(
      []<class T>(T value) -> Strength {
        T low_bits = 0;
        // Without its lowest 11 bits, any integer is a double.
        if constexpr (std::is_integral_v<T>) low_bits = value % 2048;
        return {static_cast<double>(value - low_bits), static_cast<double>(low_bits)};
      },
      number);
}

// The threshold that values of this type are compared with.
Strength limit_of(Number threshold, DType dtype) {
  if (is_float(dtype)) {
    threshold = std::visit(
        [&](auto given) {
          return dtype == DType::float32 ? static_cast<float>(given) : static_cast<double>(given);
        },
        threshold);
  } else if (const double* real = std::get_if<double>(&threshold)) {
    // From further away, two integers could seem alike.
    threshold = std::clamp(*real, -0x1p65, 0x1p65);
  }
  return exactly(threshold);
}

// `sign` is 1 for an upper limit, and -1 for a lower one.
Strength excess(Strength value, Strength limit, double sign) {
  const auto [rounded, rest] = exact_sum(sign * value.first, -sign * limit.first);
  if (std::isnan(rounded)) return {0, 0};  // An infinity, at a threshold of that infinity.
  if (std::isinf(rounded)) return {rounded, sign * value.first};
  return exact_sum(rounded, rest + sign * (value.second - limit.second));
}

// How far the values of a row lie past the thresholds of one side.
class Threshold {
 public:
  Threshold(DType dtype, const std::optional<Number>& shared,
            const std::optional<HostArray>& by_row, double sign)
      : dtype_(dtype), by_row_(by_row), sign_(sign) {
    if (shared) limit_ = limit_of(*shared, dtype);
  }

  void go_to(std::int64_t row) {
    if (by_row_) limit_ = limit_of(number_at(*by_row_, row, 0), dtype_);
  }
  [[nodiscard]] Strength excess_of(Strength value) const {
    return limit_ ? excess(value, *limit_, sign_) : Strength{};
  }

 private:
  DType dtype_;
  const std::optional<HostArray>& by_row_;
  double sign_;
  std::optional<Strength> limit_;
};

}  // namespace

std::vector<Strength> excesses_of(const Job& job, const HostArrays& arrays,
                                  std::span<const Hit> hits) {
  const HostArray& input = *arrays[kInput];
  const DType dtype = input.rows.dtype;
  const Loader load = loader_of(dtype);
  const std::int64_t step_bytes = input.rows.step * bytes_of(dtype);
  Threshold upper(dtype, job.shared.above, arrays[kAbove], 1);
  Threshold lower(dtype, job.shared.below, arrays[kBelow], -1);
  std::vector<Strength> excesses(hits.size());
  for (std::size_t next = 0; next < hits.size();) {
    const std::int64_t row = hits[next][0];
    const std::byte* start = input.at(row);
    upper.go_to(row);
    lower.go_to(row);
    for (; next < hits.size() && hits[next][0] == row; ++next) {
      const Strength value = exactly(load(start + hits[next][1] * step_bytes));
      excesses[next] = std::max(upper.excess_of(value), lower.excess_of(value));
    }
  }
  return excesses;
}

}  // namespace clsift::core::detect
