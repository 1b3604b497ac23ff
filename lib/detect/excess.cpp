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

// `sign` is 1 for an upper threshold, and -1 for a lower one.
Strength excess(Number value, Number threshold, DType dtype, double sign) {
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
  const auto [own, own_rest] = exactly(value);
  const auto [limit, limit_rest] = exactly(threshold);
  const auto [rounded, rest] = exact_sum(sign * own, -sign * limit);
  if (std::isnan(rounded)) return {0, 0};  // An infinity, at a threshold of that infinity.
  if (std::isinf(rounded)) return {rounded, sign * own};
  return exact_sum(rounded, rest + sign * (own_rest - limit_rest));
}

}  // namespace

std::vector<Strength> excesses_of(const Job& job, const HostArrays& arrays,
                                  std::span<const Hit> hits) {
  std::vector<Strength> excesses;
  for (const auto& [row, position] : hits) {
    const Number value = number_at(*arrays[kInput], row, position);
    Strength& most = excesses.emplace_back();
    for (const int side : {kAbove, kBelow}) {
      const std::optional<Number>& shared = side == kAbove ? job.shared.above : job.shared.below;
      if (!shared && !arrays[side]) continue;
      most = std::max(most, excess(value, shared ? *shared : number_at(*arrays[side], row, 0),
                                   job.input().dtype, side == kAbove ? 1 : -1));
    }
  }
  return excesses;
}

}  // namespace clsift::core::detect
