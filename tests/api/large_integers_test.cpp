// Integers past 2^53 are refused wherever a result rests on their differences.
#include <doctest/doctest.h>

#include <clsift/clip.hpp>
#include <clsift/filter2d.hpp>
#include <clsift/outliers.hpp>
#include <clsift/stats.hpp>

#include "runtime/errors.hpp"
#include "support/array.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

constexpr std::int64_t kMostExact = std::int64_t{1} << 53;

Array zeros_with_random_strides(DType dtype, const Extents& shape, Random& random) {
  Array array = Array::with_random_strides(dtype, shape, random);
  for (std::int64_t i = 0; i < array.size(); ++i) array.set(i, 0);
  return array;
}

}  // namespace

TEST_CASE("each call that takes differences refuses an integer past 2^53, and writes nothing") {
  const Context& context = targets().front().context;
  if (skips_type(context, DType::float64)) return;
  Random random(1);
  for (const auto& [dtype, value, text] :
       {std::tuple<DType, Number, std::string>{DType::int64, kMostExact + 1, "9007199254740993"},
        {DType::int64, -kMostExact - 1, "-9007199254740993"},
        {DType::int64, INT64_MIN, "-9223372036854775808"},
        {DType::uint64, kMostExact + 1, "9007199254740993"},
        {DType::uint64, UINT64_MAX, "18446744073709551615"}}) {
    Array input = zeros_with_random_strides(dtype, {6, 7}, random);
    input.set(4 * 7 + 2, value);
    const ConstView in = input.view();
    Array each(DType::float64, {6, 7}), rows(DType::float64, {6}), hits(DType::int64, {5, 2});
    const std::string words = "input[4, 2] is " + text + ", an integer past 2^53";
    check_refused([&] { stats(context, in, rows.view(), {Mad{}}); }, words);
    check_refused([&] { filter(context, in, each.view(), {.window = 3, .statistic = Mad{}}); },
                  words);
    check_refused(
        [&] { filter(context, in, each.view(), {.window = 3, .axis = 0, .residual = true}); },
        words);
    check_refused([&] { clip(context, in, {.mean = rows.view()}); }, words);
    check_refused([&] { filter(context, in, each.view(), {.window = 3, .statistic = OwnRank{}}); },
                  words);
    for (const std::int64_t height : {1, 3})
      check_refused(
          [&] {
            filter2d(context, in, each.view(), {.window = {height, 3}, .residual = true});
          },
          words);
    check_refused([&] { outliers(context, in, {.hits = hits.view()}, {{.window = 3}, 5}); }, words);
    CHECK((each.untouched() && rows.untouched() && hits.untouched()));
  }
}

TEST_CASE("an integer past 2^53 is found anywhere, with any strides") {
  const Context& context = targets().front().context;
  Random random(2);
  for (int round = 0; round < 12; ++round) {
    const Extents shape{random.between(1, 4), random.between(1, 5),
                        round == 0 ? 70'000 : random.between(1, 9)};
    // The gaps hold large numbers too, which must not count.
    Array input = zeros_with_random_strides(DType::int64, shape, random);
    const std::int64_t i = random.between(0, shape[0] - 1), j = random.between(0, shape[1] - 1),
                       k = shape[2] - 1;
    input.set((i * shape[1] + j) * shape[2] + k, kMostExact + 2);
    Array rows(DType::float64, {shape[0], shape[1]});
    check_refused([&] { stats(context, input.view(), rows.view(), {Mad{}}); },
                  core::concat("input[", i, ", ", j, ", ", k, "]"));
  }
}

TEST_CASE("integers up to 2^53 have their exact MAD, and larger ones still a median") {
  const Context& context = targets().front().context;
  if (skips_type(context, DType::float64)) return;
  std::vector<double> result(1);
  const auto of = [&](const std::vector<std::int64_t>& values, Statistic statistic) {
    stats(context, view(values), view(result), {statistic});
    return result[0];
  };
  CHECK(of({kMostExact, kMostExact - 1, -kMostExact}, Mad{}) == 1);
  CHECK(of({0, 4 * kMostExact, 2 * kMostExact}, Median{}) == 0x1p54);
}

}  // namespace clsift::test
