// Which samples are hits. The filter has its own tests, so these use its variant `general`, whose
// one program serves every window.
#include <doctest/doctest.h>

#include <cmath>

#include "catalog.hpp"
#include "outcome.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

TEST_CASE("outliers: a pulse on a slope" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    Array input(DType::float32, {70});
    for (int i = 0; i < 70; ++i) input.set(i, 0.01 * i + std::sin(i * i) + (i == 41 ? 30 : 0));
    const OutliersOptions options{{.window = 9, .edge = Edge::valid, .variant = "general"}, 10};
    Outcome outcome(input, options, 1);
    CHECK(outliers(target.context, input.view(), outcome.views(), options).hits == 1);
    CHECK(outcome.hits.values() == std::vector<Number>{0, 41});
    outcome.check(input, options, 1);
  });
}

TEST_CASE("outliers: each noise level marks and cleans a pulse" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    const std::vector<float> input{1, 2, 3, 1, 90, 2, 3, 1, 2};
    for (const Noise noise : {Noise::difference, Noise::window}) {
      std::vector<std::uint8_t> mask(input.size(), 7);
      std::vector<float> cleaned(input.size());
      mark_outliers(target.context, view(input),
                    UnlistedOutliers<View>{.mask = view(mask), .cleaned = view(cleaned)},
                    {{.window = 7, .variant = "general"}, 10, Side::both, noise});
      CHECK(mask == std::vector<std::uint8_t>{0, 0, 0, 0, 1, 0, 0, 0, 0});
      CHECK(cleaned == std::vector<float>{1, 2, 3, 1, 2, 2, 3, 1, 2});
    }
  });
}

// Every window's minimum is the padding, 0, so the residuals are the samples themselves.
const FilterOptions kZeroBaseline{
    .window = 201, .statistic = Quantile{0}, .edge = Edge::constant, .variant = "general"};

TEST_CASE("outliers: hits follow the rounding of r - m > K * s, not that of r > m + K * s") {
  // Each row has the median m, the MAD d, and samples on the floats round either threshold.
  constexpr int kRows = 60;
  constexpr int kLength = 99;
  constexpr float kSigma = 3;
  Random random(3);
  Array input(DType::float32, {kRows, kLength});
  int disagreements = 0;
  for (int row = 0; row < kRows; ++row) {
    const auto d = static_cast<float>(random.between(64, 128)) / 64;
    const float limit = kSigma * (1.4826F * d);
    const float m = std::ceil(limit * 64) / 64 + static_cast<float>(row % 3 * row);
    float high = std::nextafter(std::nextafter(m + limit, 0.0F), 0.0F);
    for (int i = 0; i < kLength; ++i)
      input.set(row * kLength + i, m + d * static_cast<float>(i % 3 - 1));
    for (int i = 0; i < 5; ++i, high = std::nextafter(high, INFINITY)) {
      input.set(row * kLength + 3 * i,
                std::max(m - limit + static_cast<float>(i - 2) * 2e-7F, 0.0F));
      input.set(row * kLength + 3 * i + 2, high);
      disagreements += (high - m > limit) != (high > m + limit) ? 1 : 0;
    }
  }
  REQUIRE(disagreements > 0);
  on_each_target([&](const Target& target) {
    check_outliers(target.context, input, {kZeroBaseline, kSigma, Side::both});
  });
}

TEST_CASE("outliers: where s is 0 every deviation is a hit, and a row of NaNs has none") {
  Array input(DType::float32, {2, 70});
  for (int i = 0; i < 140; ++i) input.set(i, i >= 70 ? NAN : i == 5 ? 1e-20F : 0);
  on_each_target([&](const Target& target) {
    const OutliersOptions options{kZeroBaseline, 1e300};
    Outcome outcome(input, options, 1);
    CHECK(outliers(target.context, input.view(), outcome.views(), options).hits == 1);
    CHECK(outcome.hits.values() == std::vector<Number>{0, 5});
    CHECK(outcome.scores.get(0) == INFINITY);
    CHECK(outcome.scales.get(0) == 0);
    CHECK(outcome.centers.get(1).is_nan());
    CHECK(outcome.scales.get(1).is_nan());
  });
}

TEST_CASE("outliers: each variant of the filter") {
  const Context& context = targets().front().context;
  Random random(4);
  const Array input = random_floats({100, 20}, random, {.spikes = 0.02});
  for (const core::VariantInfo& variant : core::variants_of("filter")) {
    const FilterOptions baseline{.window = 3, .axis = 0, .variant = variant.name};
    check_outliers(context, input, {baseline, 2});
  }
}

}  // namespace
}  // namespace clsift::test
