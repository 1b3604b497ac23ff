// Signals on which a noise level from a MAD alone would collapse. Each has one planted spike.
#include <doctest/doctest.h>

#include <cmath>
#include <functional>

#include "outcome.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

constexpr std::int64_t kSamples = 400, kSpikeAt = 133;

// Nearly normal, with a standard deviation of 1.
double normal(Random& random) {
  double sum = -6;
  for (int i = 0; i < 12; ++i) sum += random.unit();
  return sum;
}

Array with_spike(double height, const std::function<double(double position, double noise)>& sample,
                 std::int64_t samples = kSamples) {
  Random random(5);
  return Array::generated(DType::float32, {samples}, [&](std::int64_t i) {
    return sample(static_cast<double>(i), normal(random)) + (i == kSpikeAt ? height : 0);
  });
}

// Checks all results against the reference, and gives the row's noise level.
double check_finds(const Context& context, const Array& signal, OutliersOptions options,
                   const std::vector<std::int64_t>& positions = {kSpikeAt}) {
  options.baseline.variant = "general";
  options.side = Side::both;
  Outcome outcome(signal, options, signal.size());
  const auto total =
      static_cast<std::int64_t>(outliers(context, signal.view(), outcome.views(), options).hits);
  outcome.check(signal, options, total);
  std::vector<std::int64_t> found;
  for (std::int64_t hit = 0; hit < total; ++hit)
    found.push_back(static_cast<std::int64_t>(outcome.hits.get(2 * hit + 1)));
  CHECK(found == positions);
  return static_cast<double>(outcome.scales.get(0));
}

TEST_CASE("outliers: a slope gives no hit, not even at its ends" * doctest::test_suite("smoke")) {
  const Array steep = with_spike(600, [](double i, double noise) { return 20 * i + noise; });
  on_each_target([&](const Target& target) {
    check_finds(target.context, steep, {{.window = 21}, 5});
    check_finds(target.context, steep, {{.window = 21, .edge = Edge::hold}, 5});
  });
}

TEST_CASE("outliers: neither a gentle slope, a sine nor a narrow window lowers the level") {
  const Array gentle = with_spike(90, [](double i, double noise) { return i + noise; });
  const Array sine =
      with_spike(40, [](double i, double noise) { return 100 * std::sin(i / 50) + noise; });
  const Array level = with_spike(9, [](double, double noise) { return noise; });
  on_each_target([&](const Target& target) {
    CHECK(check_finds(target.context, gentle, {{.window = 101}, 5}) > 1);
    CHECK(check_finds(target.context, sine, {{.window = 21}, 5}) > 1);
    CHECK(check_finds(target.context, level, {{.window = 3}, 5}) > 0.85);
  });
}

TEST_CASE("outliers: a spike at an end is still a hit") {
  Array signal = with_spike(20, [](double, double noise) { return noise; });
  signal.set(1, 30);
  signal.set(kSamples - 1, -30);
  on_each_target([&](const Target& target) {
    for (const Edge edge : {Edge::reflect, Edge::shrink, Edge::wrap, Edge::hold})
      check_finds(target.context, signal, {{.window = 21, .edge = edge}, 5},
                  {1, kSpikeAt, kSamples - 1});
  });
}

TEST_CASE("outliers: rounded noise has a level, by every kind of noise") {
  const auto rounded = [](double, double noise) { return std::round(0.3 * noise); };
  on_each_target([&](const Target& target) {
    for (const Noise noise : {Noise::residual, Noise::difference, Noise::window}) {
      const double level =
          check_finds(target.context, with_spike(10, rounded), {{.window = 31}, 5, {}, noise});
      CHECK(level == doctest::Approx(0.42).epsilon(0.05));
    }
    // Its tallies are joined in several rounds.
    check_finds(target.context, with_spike(10, rounded, 300'000), {{.window = 9}, 9});
  });
}

TEST_CASE("outliers: nine steps on a flat signal are spikes, and ten are rounded noise") {
  Array signal = with_spike(0, [](double, double) { return 0; });
  const std::vector<std::int64_t> spikes{50, 100, 150, 200};
  for (const std::int64_t position : spikes) signal.set(position, 2);
  for (std::int64_t i = 300; i < kSamples; ++i) signal.set(i, 2);
  on_each_target([&](const Target& target) {
    CHECK(check_finds(target.context, signal, {{.window = 5}, 7}, spikes) == 0);
    Array with_ten = signal;
    for (std::int64_t i = 350; i < kSamples; ++i) with_ten.set(i, 0);
    CHECK(check_finds(target.context, with_ten, {{.window = 5}, 7}, {}) ==
          doctest::Approx(2 * std::sqrt(10.0 / 399)));
  });
}

TEST_CASE("outliers: a NaN hides no spike beside it") {
  Array signal = with_spike(20, [](double, double noise) { return noise; });
  signal.set(kSpikeAt + 1, NAN);
  on_each_target([&](const Target& target) {
    check_finds(target.context, signal, {{.window = 21}, 5});
    check_finds(target.context, signal, {{.window = 21, .statistic = TrimmedMean{0.25}}, 5});
  });
}

}  // namespace
}  // namespace clsift::test
