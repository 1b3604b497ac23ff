// The promises of stats that random jobs would rarely meet, on every variant.
#include <doctest/doctest.h>

#include <cmath>
#include <limits>

#include "check.hpp"

namespace clsift::test {
namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr float kLargest = std::numeric_limits<float>::max();

void expect(const std::vector<Number>& row, const Statistic& statistic, float expected,
            NanRule nan = NanRule::propagate) {
  const Array input = Array::of(DType::float32, row);
  on_each_target([&](const Target& target) {
    for (const std::string& variant : able_variants(target.context, input)) {
      float result = -1;
      stats(target.context, input.view(), view(&result, {}), {statistic, -1, nan, variant});
      INFO(variant, " gives ", result, ", not ", expected);
      CHECK((std::isnan(expected) ? std::isnan(result) : result == expected));
    }
  });
}

TEST_CASE("stats: small rows with known results") {
  expect({7}, Median{}, 7);
  expect({5, 1, 4, 2}, Median{}, 3);
  expect({5, 1, 4, 2, 8}, Quantile{0.125}, 1.5);
  expect({5, 1, 4, 2, 8}, Mad{}, 2);
  expect({2, 4, 6, 20, kNaN}, TrimmedMean{0.25}, 5, NanRule::omit);
}

TEST_CASE("stats: NaNs, and rows of no values") {
  expect({1, -kNaN, 2}, Quantile{0}, NAN);
  expect({1, -kNaN, 2}, Quantile{0}, 1, NanRule::omit);
  for (const Statistic statistic : {Statistic{}, Statistic{Mad{}}, Statistic{TrimmedMean{0.1}}}) {
    expect({kNaN, kNaN}, statistic, NAN, NanRule::omit);
    expect({}, statistic, NAN);
  }
}

TEST_CASE("stats: infinities are ordinary values") {
  expect({4, 9, kInfinity}, Median{}, 9);
  expect({4, kInfinity}, Quantile{1e-300}, INFINITY);
  expect({-kInfinity, kInfinity}, Median{}, NAN);
  expect({-kInfinity, 1, 3, kInfinity}, TrimmedMean{0.25}, 2);
  expect({-kInfinity, 1, 3}, TrimmedMean{0}, -INFINITY);
  expect({-kInfinity, 1, kInfinity}, TrimmedMean{0}, NAN);
}

TEST_CASE("stats: finite values never overflow, and trimmed spikes leave no trace") {
  expect({3e38F, 3e38F}, Median{}, 3e38F);
  expect({-kLargest, kLargest}, Median{}, 0);
  expect({-kLargest, kLargest}, Mad{}, kLargest);
  expect({0x1p127F, 0x1.4p127F, 0x1.8p127F, 0x1.cp127F}, TrimmedMean{0}, 0x1.6p127F);
  expect({1e30F, 1, 2, -1e30F}, TrimmedMean{0.25}, 1.5);
}

TEST_CASE("stats: ranks come from the product in double") {
  // 0.29 * 100 is just under 29, so the 29th lowest value is kept.
  std::vector<Number> row(100, 0);
  std::fill_n(row.begin(), 29, -44);
  expect(row, TrimmedMean{0.29}, -1);
  // 0.1 * 30 rounds to exactly 3, so the infinity at rank 4 has no weight.
  row.assign(31, kInfinity);
  std::fill_n(row.begin(), 4, 6);
  expect(row, Quantile{0.1}, 6);
}

TEST_CASE("stats: long sorted, constant and two-valued rows, and means that must not drift") {
  constexpr std::int64_t kLength = 200'000;
  Array input(DType::float32, {4, kLength});
  for (std::int64_t i = 0; i < kLength; ++i) {
    input.set(i, i);
    input.set(kLength + i, 0.1F);
    input.set(2 * kLength + i, i % 2 == 0 ? -1 : 1e6F);
    input.set(3 * kLength + i, 444826.1F + static_cast<float>(i % 7));
  }
  on_each_target([&](const Target& target) {
    for (const std::string& variant : able_variants(target.context, input)) {
      check_stats(target.context, input, {.statistic = Mad{}, .variant = variant});
      check_stats(target.context, input, {.statistic = TrimmedMean{0.01}, .variant = variant});
    }
  });
}

TEST_CASE("stats: a row of more than 2^32 values" * doctest::test_suite("large")) {
  // The bin of the zeros overflows 32 bits.
  constexpr std::int64_t kLength = (std::int64_t{1} << 32) + 1000;
  std::vector<std::uint8_t> row(kLength);
  std::fill(row.end() - 500, row.end(), 9);
  const double fraction = (kLength - 500.5) / (kLength - 1);
  float result = -1;
  stats(targets().front().context, view(row), view(&result, {}), {Quantile{fraction}});
  CHECK(result == doctest::Approx(4.5).epsilon(1e-4));
}

}  // namespace
}  // namespace clsift::test
