// Known answers, empty arrays, memory limits, and the largest and the real arrays.
#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "cases.hpp"
#include "catalog.hpp"
#include "io/read.hpp"
#include "reference/sort.hpp"
#include "support/data.hpp"

namespace clsift::test {
namespace {

using Positions = std::vector<std::int64_t>;

// Calls `body` with options for each variant that takes rows of this length, on each target.
template <class Body>
void on_each_variant(std::int64_t length, Body body) {
  on_each_target([&](const Target& target) {
    const ScopedTuning tuning = quick_tuning(target);
    for (const core::VariantInfo& variant : core::variants_of("sort")) {
      INFO(std::string(variant.name));
      if (length <= 32 || std::string(variant.name) != "odd-even") {
        body(target.context, SortOptions{.variant = variant.name});
      }
    }
  });
}

Positions indices_of(const Context& context, const std::vector<float>& keys,
                     const SortOptions& options) {
  Positions indices(keys.size());
  argsort(context, view(keys), view(indices), options);
  return indices;
}

}  // namespace

TEST_CASE("a NaN with its sign bit set goes last, in both directions") {
  constexpr std::uint32_t kNegativeNan = 0xffc00123;
  for (const std::int64_t length : {33, 129}) {
    on_each_variant(length, [&](const Context& context, SortOptions options) {
      for (const bool descending : {false, true}) {
        std::vector<float> keys(length);
        std::iota(keys.begin(), keys.end(), -16.0F);
        keys[5] = std::bit_cast<float>(kNegativeNan);
        options.descending = descending;
        const std::vector<float> given = keys;
        sort(context, view(keys), view(keys), options);
        CHECK(reference::sort_mistake({.keys = view(given), .sorted_keys = view(keys)}, 0,
                                      options) == "");
        CHECK(std::bit_cast<std::uint32_t>(keys.back()) == kNegativeNan);
        CHECK(keys.front() == (descending ? length - 17 : -16));
      }
    });
  }
}

TEST_CASE("indices are stable in both directions, and the zeros tie") {
  on_each_variant(4, [](const Context& context, SortOptions options) {
    CHECK(indices_of(context, {0.0F, -0.0F, -1}, options) == Positions{2, 0, 1});
    CHECK(indices_of(context, {-NAN, 1e-45F, NAN, 0}, options) == Positions{3, 1, 0, 2});
    options.descending = true;
    CHECK(indices_of(context, {2, 5, 2, 5}, options) == Positions{1, 3, 0, 2});
  });
}

TEST_CASE("no rows, and rows of no keys") {
  on_each_variant(0, [](const Context& context, const SortOptions& options) {
    Random random(1);
    for (const Route route : {Route::host, Route::plan}) {
      check_sort({context, route}, {kKeys, {0, 7}, options}, random);
      check_sort({context, route}, {kKeys, {7, 0}, options}, random);
    }
  });
}

TEST_CASE("an input may repeat one row") {
  on_each_target([](const Target& target) {
    const ScopedTuning tuning = quick_tuning(target);
    const std::vector<std::int32_t> row{3, -1, 2};
    std::vector<std::int32_t> sorted(6);
    sort(target.context, view(row, {2, 3}, {0, 1}), view(sorted, {2, 3}));
    CHECK(sorted == std::vector{-1, 2, 3, -1, 2, 3});
  });
}

TEST_CASE("a row that does not fit the memory limit is refused") {
  on_each_target([](const Target& target) {
    constexpr std::int64_t kLimit = 40000;
    const ScopedTuning tuning = quick_tuning(target);
    const ScopedMemoryLimit limit(target.context, kLimit);
    Array keys(DType::float32, {2, kLimit});
    Array sorted(DType::float32, {2, kLimit});
    check_refused([&] { sort(target.context, keys.view(), sorted.view()); }, "one row needs");
    CHECK(sorted.untouched());
  });
}

TEST_CASE("scratch is at most one more copy of the data, and a GPU's cuts") {
  on_each_target([](const Target& target) {
    const Layout keys(DType::float32, {3, 100'001});
    const Layout indices(DType::int64, {3, 100'001});
    const std::size_t cuts = kVectorCpu.is_met_by(target) ? 0 : keys.size() / 8;
    const auto scratch = [&](const SortArrays<Layout>& layouts) {
      return SortPlan(target.context, layouts, {.variant = "merge"}).workspace_bytes() - cuts;
    };
    CHECK(scratch({.keys = keys, .sorted_keys = keys}) <= keys.bytes());
    CHECK(scratch({keys, keys, keys, keys}) <= 2 * keys.bytes());
    CHECK(scratch({.keys = keys, .indices = indices}) <= keys.bytes() + indices.bytes());
    const Layout short_rows(DType::float32, {3, 64});
    const SortPlan plan(target.context, {.keys = short_rows, .sorted_keys = short_rows});
    CHECK(plan.workspace_bytes() == 0);
    CHECK(plan.variant() == "bitonic");
  });
}

TEST_CASE("the pulsar's median, and its samples above a threshold" * doctest::test_suite("data") *
          doctest::skip(!has_real_data())) {
  const io::Array series = io::read_array(real_data("pulsar_series.npy"));
  on_each_target([&](const Target& target) {
    const ScopedTuning tuning = quick_tuning(target);
    std::vector<float> sorted(131072);
    sort(target.context, series.view(), view(sorted));
    CHECK(reference::sort_mistake({.keys = series.view(), .sorted_keys = view(sorted)}, 0, {}) ==
          "");
    CHECK((sorted[65535] + sorted[65536]) / 2 == 444826);
    CHECK(sorted.end() - std::upper_bound(sorted.begin(), sorted.end(), 455756) == 2962);
  });
}

TEST_CASE("over 2^32 keys" * doctest::test_suite("large")) {
  constexpr std::int64_t kLength = 256;
  constexpr std::int64_t kRows = (std::int64_t{1} << 24) + 3;
  // Each row holds every byte once, in an order of its own.
  std::vector<std::uint8_t> keys(kRows * kLength);
  on_each_target(kRealDevice, [&](const Target& target) {
    std::uint8_t* const data = keys.data();
    for (std::int64_t i = 0; i < kRows * kLength; ++i)
      data[i] = static_cast<std::uint8_t>(i * 77 + i / kLength);
    sort(target.context, view(keys, {kRows, kLength}), view(keys, {kRows, kLength}));
    std::vector<std::uint8_t> wanted(kLength);
    std::iota(wanted.begin(), wanted.end(), 0);
    std::int64_t wrong_rows = 0;
    for (std::int64_t row = 0; row < kRows; ++row) {
      wrong_rows += std::equal(wanted.begin(), wanted.end(), data + row * kLength) ? 0 : 1;
    }
    CHECK(wrong_rows == 0);
  });
}

}  // namespace clsift::test
