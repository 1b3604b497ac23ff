// The rules that hold bit for bit, beyond the stated accuracy.
#include <doctest/doctest.h>

#include <clsift/outliers.hpp>
#include <cmath>
#include <limits>
#include <span>

#include "support/filter.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

constexpr std::array kVariants{"general", "network", "insertion"};

template <class Real>
std::vector<Real> filtered(const Context& context, const std::vector<Real>& signal,
                           FilterOptions options, const char* variant) {
  options.variant = variant;
  std::vector<Real> result(signal.size());
  filter(context, view(signal), view(result), options);
  return result;
}

// From the subnormals to the largest numbers.
template <class Real>
Real any_number(Random& random) {
  using Limits = std::numeric_limits<Real>;
  const auto exponent = random.chance(0.5)
                            ? random.between(Limits::min_exponent - 8, Limits::min_exponent + 8)
                            : random.between(Limits::min_exponent, Limits::max_exponent - 2);
  return static_cast<Real>(std::ldexp(random.unit() * 4 - 2, static_cast<int>(exponent)));
}

template <class Real>
void check_equal_values(const Context& context, const FilterOptions& options,
                        std::span<const char* const> variants = kVariants) {
  Random random(1);
  std::vector<Real> signal;
  for (int level = 0; level < 300; ++level) {
    signal.insert(signal.end(), 2 * options.window + 1, any_number<Real>(random));
  }
  for (const char* variant : variants) {
    CAPTURE(variant);
    const std::vector<Real> means = filtered(context, signal, options, variant);
    // The window at each level's middle holds nothing else.
    for (std::size_t i = options.window; i < signal.size(); i += 2 * options.window + 1) {
      REQUIRE(means[i] == signal[i]);
    }
  }
}

template <class Real>
void check_same_bits(const Context& context, const FilterOptions& options) {
  Random random(2);
  std::vector<Real> signal(4000);
  for (std::size_t i = 0; i < signal.size(); ++i) {
    signal[i] = i < 2000 ? static_cast<Real>(random.unit()) : any_number<Real>(random);
  }
  const std::vector<Real> expected = filtered(context, signal, options, "general");
  const ScopedTuning as_if_large(context, "filter", {{"general.lanes_log2", "0"}});
  for (const char* variant : kVariants) {
    CAPTURE(variant);
    CHECK(filtered(context, signal, options, variant) == expected);
  }
}

}  // namespace

TEST_CASE("the mean of equal values is that value, on every variant") {
  on_each_target([](const Target& target) {
    check_equal_values<double>(target.context, {.window = 11, .statistic = TrimmedMean{0.25}});
    check_equal_values<float>(target.context, {.window = 41, .statistic = TrimmedMean{0.1}});
    check_equal_values<float>(target.context, {.window = 4});
    const std::array scans{kVectorCpu.is_met_by(target) ? "general-scans" : "general-teams"};
    for (const std::int64_t window : {7, 101, 701}) {
      check_equal_values<float>(target.context, {.window = window, .statistic = TrimmedMean{0}},
                                scans);
      check_equal_values<double>(target.context, {.window = window, .statistic = TrimmedMean{0}},
                                 scans);
    }
  });
}

TEST_CASE("a quantile has the same bits on every variant") {
  on_each_target([](const Target& target) {
    check_same_bits<float>(target.context, {.window = 24, .statistic = Quantile{0.31}});
    check_same_bits<float>(target.context, {.window = 4});
    check_same_bits<float>(target.context, {.window = 4, .statistic = Quantile{1 - 1e-12}});
    check_same_bits<double>(target.context, {.window = 4, .statistic = Quantile{1e-5}});
  });
}

TEST_CASE("flat levels give the same outliers on every variant") {
  std::vector<double> signal;
  for (const double level : {0.1, 0.7, 1.3, 0.3}) signal.insert(signal.end(), 30, level);
  on_each_target([&](const Target& target) {
    for (const char* variant : kVariants) {
      CAPTURE(variant);
      std::vector<std::int64_t> hits(2 * signal.size());
      const Report report =
          outliers(target.context, view(signal), {.hits = view(hits, {signal.size(), 2})},
                   {.baseline = {.window = 11, .statistic = TrimmedMean{0.25}, .variant = variant},
                    .sigma = 5,
                    .side = Side::both});
      CHECK(report.hits == 18);  // Three samples on either side of each step.
    }
  });
}
