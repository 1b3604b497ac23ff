// What a set of repeated timings says.
#pragma once

#include <chrono>
#include <vector>

namespace clsift::compare {

// Seconds. The spread, `low` to `high`, is the distribution-free 95% confidence interval of the
// median; with under 8 repeats, that is their whole range.
struct Timing {
  double median{};
  double low{};
  double high{};
  int repeats{};

  [[nodiscard]] Timing scaled(double factor) const {
    return {median * factor, low * factor, high * factor, repeats};
  }
};

// `seconds` must not be empty.
Timing summarize(std::vector<double> seconds);

// Whether all of `slow`'s spread lies above all of `fast`'s, by more than the fraction `margin`.
bool clearly_slower(const Timing& slow, const Timing& fast, double margin = 0);

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

template <class Work>
double seconds_of(const Work& work) {
  const Stopwatch stopwatch;
  work();
  return stopwatch.seconds();
}

}  // namespace clsift::compare
