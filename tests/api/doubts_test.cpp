// The rules by which the front ends warn, and what errors tell a program.
#include <doctest/doctest.h>

#include <clsift/clsift.hpp>
#include <random>

#include "support/targets.hpp"

namespace clsift::test {
namespace {

Error error_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    return error;
  }
  return {Status::internal_error, "nothing was thrown"};
}

TEST_CASE("an error names its argument, and a reason that a program can act on") {
  const Context& context = targets().front().context;
  std::vector<std::int64_t> integers = {3, 1, CLSIFT_MAX_EXACT_INTEGER + 1}, ranges(6);
  std::vector<double> output(3);
  const auto refusal = [&](const FilterOptions& options) {
    return error_of([&] { filter(context, view(integers), view(output), options); });
  };
  CHECK(refusal({.window = 0}).argument() == "window");
  CHECK(refusal({.window = 0}).reason() == Reason::other);
  CHECK(refusal({.window = 3, .statistic = TrimmedMean{0.5}}).argument() == "trim");
  CHECK(refusal({.window = 3, .before = 3}).argument() == "before");
  CHECK(refusal({.window = 3, .min_count = 4}).argument() == "min_count");
  CHECK(refusal({.window = 3, .residual = true}).argument() == "input");
  CHECK(refusal({.window = 3, .residual = true}).reason() == Reason::large_integer);
  const Error unordered = error_of([&] {
    time_ranges(view(integers), view(ranges, {3, 2}), {.span = 1.0});
  });
  CHECK(unordered.argument() == "times");
  CHECK(unordered.reason() == Reason::unordered_times);

  const Context narrow = targets().front().new_context({}, "no_float64");
  CHECK(error_of([&] { filter(narrow, view(integers), view(output), {.window = 3}); }).reason() ==
        Reason::needs_float64);
}

TEST_CASE("a rounded integer is found anywhere in a view, and nowhere beside it") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<std::int64_t> all(120, CLSIFT_MAX_EXACT_INTEGER + 2);
    const std::size_t place = random() % all.size();
    all[place] = -CLSIFT_MAX_EXACT_INTEGER - 1;
    // The even elements, with the axes in another order than the memory's, and one reversed.
    const std::string doubt = rounding_doubt(view(&all[110], {5, 1, 12}, {2, 7, -10}));
    CHECK(doubt.ends_with("-9007199254740993 becomes -9007199254740992") == (place % 2 == 0));
  }
  CHECK(is_rounded(UINT64_MAX));
  CHECK_FALSE(is_rounded(INT64_MIN));
  CHECK(rounding_doubt(view(static_cast<const std::int64_t*>(nullptr), {0, 3})).empty());
}

TEST_CASE("only NaNs that have spread count as lost") {
  std::vector<float> input(10'000, 1), result(input.size(), NAN);
  CHECK(share_lost_to_nans(view(input), view(result)) == 0);
  input.back() = NAN;
  CHECK(share_lost_to_nans(view(input), view(result)) == 1);
  CHECK(share_lost_to_nans(view(result), view(result)) == 0);
  const std::vector<std::int64_t> empty_ranges(2 * input.size());
  CHECK(share_lost_to_nans(view(input), view(result), view(empty_ranges, {input.size(), 2})) == 0);
  for (std::size_t i = 0; i < result.size(); i += 4) result[i] = 0;
  CHECK(share_lost_to_nans(view(input), view(result, {100, 100}, {1, 100})) ==
        doctest::Approx(0.75).epsilon(0.02));
}

}  // namespace
}  // namespace clsift::test
