#include "kernel_compare/timing.hpp"

#include <algorithm>
#include <cmath>

namespace clsift::compare {

Timing summarize(std::vector<double> seconds) {
  std::sort(seconds.begin(), seconds.end());
  const std::size_t count = seconds.size();
  // The number of repeats under the true median is binomial, with this deviation.
  const double deviation = std::sqrt(static_cast<double>(count)) / 2;
  const auto dropped =
      static_cast<std::size_t>(std::max(0.0, static_cast<double>(count) / 2 - 1.96 * deviation));
  return {.median = (seconds[(count - 1) / 2] + seconds[count / 2]) / 2,
          .low = seconds[dropped],
          .high = seconds[count - 1 - dropped],
          .repeats = static_cast<int>(count)};
}

bool clearly_slower(const Timing& slow, const Timing& fast, double margin) {
  return slow.low > fast.high * (1 + margin);
}

}  // namespace clsift::compare
