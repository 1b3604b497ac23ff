// The differential run has random jobs; here are the ones that chance would miss.
#include <doctest/doctest.h>

#include <cmath>

#include "cases.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

std::vector<Number> events_of(const Array& input, DetectOptions options) {
  std::vector<std::int64_t> list(4 * input.size());
  options.output = Output::events;
  const Report report =
      detect(targets().front().context, input.view(), view(list, {input.size(), 4}), options);
  return {list.begin(), list.begin() + static_cast<std::ptrdiff_t>(4 * report.hits)};
}

using Entries = std::vector<Number>;

}  // namespace

TEST_CASE("hits with at most merge_gap samples between them are one event") {
  const Array input = Array::of(DType::float32, {0, 5, 7, 0, NAN, 7, 0, 0, 0, -9});
  CHECK(events_of(input, {.above = 1}) == Entries{0, 1, 2, 2, 0, 5, 5, 5});
  CHECK(events_of(input, {.above = 1, .merge_gap = 1}) == Entries{0, 1, 2, 2, 0, 5, 5, 5});
  CHECK(events_of(input, {.above = 1, .merge_gap = 2}) == Entries{0, 1, 5, 2});
  CHECK(events_of(input, {.above = 1, .below = -4, .merge_gap = 3}) == Entries{0, 1, 9, 2});
  CHECK(events_of(input, {.above = 1, .below = -2, .merge_gap = 3}) == Entries{0, 1, 9, 9});
}

TEST_CASE("a peak is found exactly, where float64 would see a tie") {
  const std::int64_t large = std::int64_t{1} << 62;
  const Array whole = Array::of(DType::int64, {large, large + 1, large, -large - 1});
  CHECK(events_of(whole, {.above = 0.5}) == Entries{0, 0, 2, 1});
  CHECK(events_of(whole, {.above = -1e300}) == Entries{0, 0, 3, 1});
  CHECK(events_of(whole, {.above = 1, .below = -1}) == Entries{0, 0, 3, 1});
  CHECK(events_of(whole, {.above = 1, .below = -0.5}) == Entries{0, 0, 3, 3});
  const Array tiny = Array::of(DType::float32, {1e-30, 2e-30, 1e-30});
  CHECK(events_of(tiny, {.above = -1}) == Entries{0, 0, 2, 1});
  CHECK(events_of(tiny, {.above = -INFINITY}) == Entries{0, 0, 2, 1});
  const Array unbounded = Array::of(DType::float32, {3e38, -INFINITY, INFINITY});
  CHECK(events_of(unbounded, {.above = 1, .below = -1}) == Entries{0, 0, 2, 1});
}

TEST_CASE("the events of many short rows are in order, wherever batches and pieces end") {
  constexpr std::int64_t kRows = 300;
  const std::array<float, 7> pattern{2, 3, 2, 0, 0, 4, 4};
  for (const int axis : {0, 1}) {
    Array input(DType::float32, axis == 0 ? Extents{7, kRows} : Extents{kRows, 7});
    Entries expected;
    for (std::int64_t row = 0; row < kRows; ++row) {
      const bool has_hits = row % 5 != 0;
      for (std::int64_t i = 0; i < 7; ++i)
        input.set(axis == 0 ? i * kRows + row : row * 7 + i, has_hits ? pattern[i] : 0);
      if (has_hits) expected.insert(expected.end(), {row, 0, 2, 1, row, 5, 6, 5});
    }
    CHECK(events_of(input, {.above = 1, .axis = axis}) == expected);
    const ScopedMemoryLimit scope(targets().front().context, 3000);
    CHECK(events_of(input, {.above = 1, .axis = axis}) == expected);
  }
}

TEST_CASE("wrong calls for events are refused") {
  const Context& context = targets().front().context;
  const Array input = Array::of(DType::float32, {1, 2});
  Array events(DType::int64, {2, 4}), hits(DType::int64, {2, 2});
  const auto refuses = [&](Array& list, Output output, std::int64_t gap, const char* words) {
    check_refused(
        [&] {
          detect(context, input.view(), list.view(),
                 {.above = 0, .output = output, .merge_gap = gap});
        },
        words);
    CHECK(list.untouched());
  };
  refuses(events, Output::events, -1, "merge_gap is -1");
  refuses(hits, Output::hits, 3, "only with events");
  refuses(hits, Output::events, 0, "[capacity][4]");
  check_refused(
      [&] {
        DetectPlan(context, input.layout(), events.layout(),
                   {.above = 0, .output = Output::events});
      },
      "a plan cannot list events", Status::unsupported);
}
