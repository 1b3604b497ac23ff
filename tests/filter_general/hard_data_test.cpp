// Signals made to strain the fixed-point sums, the ranks and the cursors.
#include <doctest/doctest.h>

#include <cfloat>
#include <cmath>
#include <functional>

#include "support/filter.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

using Samples = std::function<Number(std::int64_t index)>;

void check_signal(DType dtype, std::int64_t length, const Samples& sample_at, FilterOptions options,
                  std::initializer_list<Statistic> statistics) {
  const Array input = Array::generated(dtype, {length}, sample_at);
  options.variant = "general";
  on_each_target([&](const Target& target) {
    if (skips_type(target.context, dtype)) return;
    Random random(1);
    for (const Statistic& statistic : statistics) {
      options.statistic = statistic;
      check_filter(target.context, input, options, random);
      const ScopedTuning as_if_large(target.context, "filter", {{"general.lanes_log2", "0"}});
      check_filter(target.context, input, options, random);
    }
  });
}

}  // namespace

TEST_CASE("means keep their accuracy through every exponent") {
  for (const DType dtype : {DType::float32, DType::float64}) {
    const int exponents = dtype == DType::float32 ? 277 : 2098;
    const int lowest = dtype == DType::float32 ? -149 : -1074;
    Random random(2);
    const auto at_exponent = [&](std::int64_t step) {
      return std::ldexp((1 + 0.99 * random.unit()) * random.one_of({1, 1, -1}),
                        lowest + static_cast<int>(step % exponents));
    };
    const auto rising = [&](std::int64_t index) { return at_exponent(index); };
    const auto scattered = [&](std::int64_t) { return at_exponent(random.between(0, exponents)); };
    check_signal(dtype, 5000, rising, {.window = 9}, {TrimmedMean{0}, TrimmedMean{0.25}});
    check_signal(dtype, 5000, scattered, {.window = 3}, {TrimmedMean{0}, RankMean{0, 1}});
  }
}

// Windows with gaps, so that these use the program of the differential run.
TEST_CASE("the networks' sums keep their accuracy where the cuts hop, and beside infinities") {
  Random random(6);
  const auto noise = [&] { return (0.5 + random.unit()) * random.one_of({1, 1, -1}); };
  const std::initializer_list<Samples> signals{
      [&](std::int64_t index) {
        return std::ldexp(noise(), static_cast<int>(index / 9 % 270) - 145);
      },
      [&](std::int64_t) { return noise() * (random.chance(0.1) ? 1e25 : 1e-25); },
      [&](std::int64_t) { return random.chance(0.1) ? noise() * INFINITY : noise(); },
      [&](std::int64_t index) { return index / 150 % 2 == 0 ? FLT_MAX : noise() * FLT_MAX / 2; },
      [&](std::int64_t index) {
        return index / 200 % 3 == 0 ? NAN : index / 200 % 3 == 1 ? 0.1 : noise();
      }};
  for (const Samples& signal : signals) {
    for (const double gaps : {0.0, 0.3}) {
      const auto with_gaps = [&](std::int64_t index) {
        return random.chance(gaps) ? Number(NAN) : signal(index);
      };
      check_signal(DType::float32, 5000, with_gaps, {.window = 101, .nan = NanRule::omit},
                   {TrimmedMean{0.1}});
    }
  }
}

// Every addition of such values rounds the same way.
TEST_CASE("a long plain mean of nearly equal values keeps its accuracy") {
  const auto nearly_equal = [](std::int64_t index) { return index % 500 == 0 ? 0.09 : 0.1; };
  for (const DType dtype : {DType::float32, DType::float64}) {
    for (const std::int64_t window : {512, 513, 70'000, CLSIFT_MAX_WINDOW}) {
      check_signal(dtype, window + 3000, nearly_equal, {.window = window, .edge = Edge::valid},
                   {TrimmedMean{0}});
    }
  }
}

TEST_CASE("the largest finite values do not overflow") {
  const auto extremes = [](std::int64_t index) {
    const float magnitude = index % 7 == 0 ? std::nextafter(FLT_MAX, 0.0F) : FLT_MAX;
    return index / 300 % 2 == 0 ? magnitude : -magnitude;
  };
  check_signal(DType::float32, 1000, extremes, {.window = 128},
               {TrimmedMean{0}, Quantile{0.14}, Median{}});
}

// A first spike sets the scale. Later windows hold a smaller spike among values that the scale cuts
// short, all in the same direction: the worst case for a sum in fixed point.
TEST_CASE("many tiny values count beside one large one") {
  constexpr std::int64_t kWindow = 600;
  for (const DType dtype : {DType::float32, DType::float64}) {
    const int word_bits = dtype == DType::float32 ? 52 : 104;
    const int last_served = dtype == DType::float32 ? 22 : 45;
    for (const int spike : {last_served, last_served + 1, last_served + 6}) {
      const auto samples = [&](std::int64_t index) {
        if (index == 0) return 1.0;
        return index == kWindow ? std::ldexp(1.0, -spike) : std::ldexp(1.99, -word_bits);
      };
      check_signal(dtype, kWindow + 50, samples, {.window = kWindow, .edge = Edge::valid},
                   {TrimmedMean{0}});
    }
  }
}

TEST_CASE("ranks follow the product in double for every count") {
  // Squares make a neighbouring rank give another mean.
  const auto squares = [](std::int64_t index) { return index * index; };
  check_signal(DType::float32, 700, squares, {.window = 700, .trailing = true},
               {TrimmedMean{0.29}, TrimmedMean{0.1}, TrimmedMean{std::nextafter(0.5, 0)},
                Quantile{0.58}, Quantile{1.0 / 3}, Quantile{std::nextafter(1.0, 0)}});
  // The least weight on an infinity gives that infinity.
  const auto infinities = [](std::int64_t index) { return index == 0 ? 1.0F : INFINITY; };
  check_signal(DType::float32, 50, infinities, {.window = 50, .trailing = true},
               {Quantile{1e-300}, Quantile{5e-324}, Quantile{-0.0}});
}

TEST_CASE("sorted, constant and alternating signals agree with the reference") {
  const std::initializer_list<Samples> signals{
      [](std::int64_t index) { return index; }, [](std::int64_t index) { return -index; },
      [](std::int64_t) { return 7; }, [](std::int64_t index) { return index % 2; },
      [](std::int64_t index) { return index / 6000 % 2 == 0 ? 1.0F : NAN; }};
  for (const Samples& signal : signals) {
    check_signal(DType::float32, 30000, signal, {.window = 5001, .nan = NanRule::omit},
                 {Median{}, TrimmedMean{0.25}});
  }
}

// The values nearest to the median then change wholesale, and a CPU's cursors jump through a tree.
TEST_CASE("the MAD is right where the median hops between clusters") {
  Random random(4);
  const auto side = [](std::int64_t index) { return index % 2 == 0 ? 1.0 : -1.0; };
  const std::initializer_list<Samples> signals{
      side, [&](std::int64_t index) { return side(index) * static_cast<double>(5000 - index); },
      [&](std::int64_t index) { return side(index) * INFINITY; },
      [&](std::int64_t index) {
        if (random.chance(0.01)) return random.one_of<double>({NAN, INFINITY, -INFINITY});
        return random.chance(0.02) ? 2 * random.unit() - 1 : side(index) * (1 + random.unit());
      }};
  for (const Samples& signal : signals) {
    for (const std::int64_t window : {150, 601})
      check_signal(DType::float32, 2500, signal, {.window = window, .nan = NanRule::omit}, {Mad{}});
  }
}

TEST_CASE("a mean by ranges is right where its cuts hop between magnitudes") {
  // On a GPU, the longer ranges go by steps.
  for (const std::int64_t length : {100, 500}) {
    std::vector<std::int64_t> bounds;
    for (std::int64_t begin = 0; begin < 2000; ++begin)
      bounds.insert(bounds.end(), {begin, begin + length + begin % 2});
    const FilterOptions options{.nan = NanRule::omit,
                                .ranges = view(bounds, {bounds.size() / 2, 2})};
    Random random(5);
    const auto samples = [&](std::int64_t) {
      return (0.5 + random.unit()) * (random.chance(0.1) ? 1e25 : 1e-25);
    };
    check_signal(DType::float32, 2100 + length, samples, options, {TrimmedMean{0.1}});
  }
}

// The ranks of the later samples lie between those of the first window's two halves.
TEST_CASE("a cursor crosses a gap of more ranks than a word of the outline covers") {
  constexpr std::int64_t kWindow = 100'001, kLength = 4 * kWindow - 1;
  const auto sample_at = [](std::int64_t index) {
    return static_cast<float>(index % 2 == 0 ? kLength - index : index - kLength);
  };
  std::vector<float> input(kLength), medians(kLength - kWindow + 1), expected(medians.size());
  for (std::int64_t i = 0; i < kLength; ++i) input[i] = sample_at(i);
  // The last sample is the innermost of those that are in the majority.
  std::copy(input.begin() + kWindow - 1, input.end(), expected.begin());
  on_each_target(kVectorCpu, [&](const Target& target) {
    filter(target.context, view(input), view(medians),
           {.window = kWindow, .edge = Edge::valid, .variant = "general-cursors"});
    CHECK(medians == expected);
  });
}

TEST_CASE("the widest window agrees with the reference") {
  Random random(3);
  const auto noise = [&](std::int64_t) { return random.chance(0.01) ? NAN : 3 + random.unit(); };
  check_signal(DType::float32, 3000, noise, {.window = CLSIFT_MAX_WINDOW, .nan = NanRule::omit},
               {TrimmedMean{0.01}});
  check_signal(DType::float64, 3000, noise, {.window = 140000, .nan = NanRule::omit},
               {TrimmedMean{0.01}});
}
