// Pieces, huge lists, and bad input.
#include <doctest/doctest.h>
#include <sys/mman.h>

#include <cmath>

#include "outcome.hpp"
#include "reference/row.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

Array noise(const Extents& shape) {
  Random random(1);
  return random_floats(shape, random, {.nans = 0.002, .spikes = 0.01});
}

// With a sigma this low, there are far more hits than one batch on the device holds.
OutliersOptions many_hits(int axis) {
  return {{.window = 15, .axis = axis, .edge = Edge::valid, .variant = "general"}, 0.5, Side::both};
}

TEST_CASE("outliers: a large job goes through in pieces of whole rows") {
  constexpr std::int64_t kLimit = 300'000;
  on_each_target([&](const Target& target) {
    const ScopedMemoryLimit limit(target.context, kLimit);
    for (const int axis : {0, 1}) {
      const Array input = noise(axis == 0 ? Extents{400, 150} : Extents{150, 400});
      const Report report = check_outliers(target.context, input, many_hits(axis));
      CHECK(report.pieces > 1);
      CHECK(report.device_bytes <= kLimit);
    }
    check_refused(
        [&] { check_outliers(target.context, Array(DType::float32, {50'000}), many_hits(0)); },
        "one row needs");
  });
}

TEST_CASE("outliers: entries that get no hit are not touched, however many there are") {
  constexpr std::int64_t kCapacity = std::int64_t{1} << 32;
  constexpr std::size_t kListBytes = kCapacity * 16;
  constexpr std::size_t kWritableBytes = 1 << 16;
  auto* pages = static_cast<std::byte*>(
      mmap(nullptr, 2 * kListBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  REQUIRE(pages != MAP_FAILED);
  for (std::byte* list : {pages, pages + kListBytes}) {
    REQUIRE(mprotect(list, kWritableBytes, PROT_READ | PROT_WRITE) == 0);
  }
  const OutliersResults<View> results{
      View(pages, Layout(DType::int64, {kCapacity, 2})),
      View(pages + kListBytes, Layout(DType::float32, {kCapacity}))};
  on_each_target([&](const Target& target) {
    const Array input = noise({5, 300});
    const Report report = outliers(target.context, input.view(), results, many_hits(1));
    // The reference also needs m and s, which a second call gives.
    Outcome outcome(input, many_hits(1), input.size());
    REQUIRE(outliers(target.context, input.view(), outcome.views(), many_hits(1)).hits ==
            report.hits);
    const auto total = static_cast<std::int64_t>(report.hits);
    for (std::int64_t i = 0; i < 2 * total; ++i)
      outcome.hits.set(i, reference::element(results.hits, i));
    for (std::int64_t i = 0; i < total; ++i)
      outcome.scores.set(i, reference::element(*results.scores, i));
    outcome.check(input, many_hits(1), total);
    CHECK(report.hits > 100);
    CHECK(report.device_bytes < 1 << 22);
  });
  munmap(pages, 2 * kListBytes);
}

TEST_CASE("outliers: no rows, and rows of no values, have no hits") {
  for (const Extents& shape : {Extents{0, 9}, Extents{3, 0}}) {
    const OutliersOptions options{{.window = 3, .variant = "general"}, 1};
    CHECK(check_outliers(targets().front().context, Array(DType::float32, shape), options).hits ==
          0);
  }
}

TEST_CASE("outliers: bad input is refused, and nothing is written") {
  const Context& context = targets().front().context;
  const Array input = noise({5, 30});
  Outcome outcome(input, many_hits(1), 10);
  const auto refused = [&](const OutliersResults<View>& results, const OutliersOptions& options,
                           const std::string& words) {
    check_refused([&] { outliers(context, input.view(), results, options); }, words);
  };
  const FilterOptions baseline{.window = 3};
  refused(outcome.views(), {baseline, -1}, "sigma is -1");
  refused(outcome.views(), {baseline, std::nan("")}, "sigma is nan");
  refused(outcome.views(), {baseline, INFINITY}, "sigma is inf");
  refused(outcome.views(), {baseline, 1, static_cast<Side>(3)}, "side is 3");
  refused(outcome.views(), {{.window = 0}, 1}, "window is 0");
  refused(outcome.views(), {{.window = 3, .statistic = Mad{}}, 1}, "the baseline is the MAD");
  refused(outcome.views(), {{.window = 3, .statistic = OwnRank{}}, 1}, "own rank");
  refused(outcome.views(), {{.window = 3, .variant = "radix"}, 1}, "\"radix\"");

  const View hits = outcome.hits.view();
  Array doubles(DType::float64, {10});
  refused({outcome.scores.view()}, {baseline, 1}, "[capacity][2]");
  refused({hits, outcome.centers.view()}, {baseline, 1}, "each of the 10 entries");
  refused({hits, doubles.view()}, {baseline, 1}, "scores has the type float64");
  refused({hits, {}, outcome.scores.view()}, {baseline, 1}, "each of the 5 rows");
  refused({hits, {}, outcome.centers.view(), outcome.centers.view()}, {baseline, 1}, "overlap");
  for (const Array* array : {&outcome.hits, &outcome.scores, &outcome.centers, &outcome.scales}) {
    CHECK(array->untouched());
  }
}

}  // namespace
}  // namespace clsift::test
