// The sliding biweight and the own rank. The differential run has the random jobs.
#include <doctest/doctest.h>

#include <cmath>

#include "runtime/runtime.hpp"
#include "support/compare.hpp"
#include "support/filter.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

std::vector<std::string> kernels_for(const Statistic& statistic, const Target& target) {
  const bool is_cpu = kVectorCpu.is_met_by(target);
  if (std::holds_alternative<Biweight>(statistic))
    return is_cpu ? std::vector<std::string>{"general-direct", "general-apart"}
                  : std::vector<std::string>{"general-direct"};
  if (is_cpu) return {"general-direct", "general-cursors"};
  if (runtime_of(target.context).device().group_size(32, 512) < 32) return {"general-direct"};
  return {"general-direct", "general-local-wavelet", "general-global-wavelet"};
}

void with_each_kernel(const Array& input, FilterOptions options,
                      const std::function<void(const Array&)>& check) {
  on_each_target([&](const Target& target) {
    for (const std::string& kernel : kernels_for(options.statistic, target)) {
      INFO(kernel);
      options.variant = kernel;
      Array output(filter_output_layout(input.layout(), options));
      check_filter(target.context, input, output, options);
      check(output);
    }
  });
}

void expect_ranks(const std::vector<Number>& signal, const FilterOptions& options,
                  const std::vector<Number>& ranks) {
  with_each_kernel(Array::of(DType::float32, signal), options, [&](const Array& found) {
    check_equal(found, Array::of(DType::float32, ranks), "the definition");
  });
}

}  // namespace

TEST_CASE("the kernels of the biweight and the own rank run" * doctest::test_suite("smoke")) {
  Random random(1);
  const Array input = random_floats({2, 60}, random, {.nans = 0.05, .spikes = 0.02, .ties = 0.2});
  for (const Statistic statistic : {Statistic{Biweight{5, 3}}, Statistic{OwnRank{}}}) {
    with_each_kernel(input, {.window = 11, .statistic = statistic, .nan = NanRule::omit},
                     [](const Array& found) { CHECK(!found.untouched()); });
  }
}

TEST_CASE("equal values share their ranks by each rule, and both zeros are equal") {
  const std::vector<Number> signal{0.0, -0.0, 5, 0.0, -HUGE_VAL, 5};
  const auto by = [](Ties ties) {
    return FilterOptions{.window = 4, .statistic = OwnRank{ties}, .trailing = true};
  };
  expect_ranks(signal, by(Ties::average), {1, 1.5, 3, 2, 1, 3.5});
  expect_ranks(signal, by(Ties::min), {1, 1, 3, 1, 1, 3});
  expect_ranks(signal, by(Ties::max), {1, 2, 3, 3, 1, 4});
}

TEST_CASE("a NaN has no rank, and padding counts as values") {
  const std::vector<Number> signal{3, NAN, 1, 2, 4};
  expect_ranks(signal, {.window = 3, .statistic = OwnRank{}}, {NAN, NAN, NAN, 2, 2.5});
  expect_ranks(signal,
               {.window = 3, .statistic = OwnRank{}, .edge = Edge::constant, .nan = NanRule::omit},
               {2, NAN, 1, 2, 3});
}

TEST_CASE("a window that is held at an end still ranks each output's own sample") {
  expect_ranks({1, 2, 3, 4, 5}, {.window = 3, .statistic = OwnRank{}, .edge = Edge::hold},
               {1, 2, 2, 2, 3});
}

TEST_CASE("a sample outside its own range gets the rank that it would have in it") {
  const std::vector<std::int64_t> earlier{0, 0, 0, 1, 0, 2, 0, 3};
  expect_ranks({5, 7, 5, 1}, {.statistic = OwnRank{}, .ranges = view(earlier, {4, 2})},
               {NAN, 2, 1.5, 1});
}

TEST_CASE("a spike leaves no trace in a sliding biweight, and tiny data keeps its digits") {
  for (const double unit : {1.0, 1e-30}) {
    const Array signal =
        Array::of(DType::float32, {1e30, unit, 2 * unit, 3 * unit, 5 * unit, 8 * unit, 3e38});
    with_each_kernel(signal, {.window = 6, .statistic = Biweight{}, .edge = Edge::valid},
                     [&](const Array& found) {
                       for (const Number value : found.values())
                         CHECK(static_cast<double>(value) / unit == doctest::Approx(3.7372939));
                     });
  }
}

TEST_CASE("a filter takes more quantiles than one pass finds") {
  on_each_target([](const Target& target) {
    Random random(2);
    check_filter(target.context, random_floats({2, 60}, random, {.nans = 0.05}),
                 {.window = 9,
                  .nan = NanRule::omit,
                  .quantiles = draw_quantiles(101, random),
                  .method = QuantileMethod::weibull},
                 random);
  });
}

TEST_CASE("a bad biweight or own rank is refused by name, and nothing is written") {
  const Context& context = targets().front().context;
  const Array input(DType::float32, {4});
  Array output(DType::float32, {4}), pair(DType::float32, {2});
  const auto refuses = [&](const FilterOptions& options, const std::string& argument) {
    check_refused([&] { filter(context, input.view(), output.view(), options); }, argument);
    CHECK(clsift_last_error_argument() == argument);
  };
  refuses({.window = 3, .statistic = Biweight{0}}, "c");
  refuses({.window = 3, .statistic = Biweight{6, -1}}, "steps");
  refuses({.window = 3, .statistic = OwnRank{static_cast<Ties>(3)}}, "ties");
  refuses({.window = 3, .statistic = OwnRank{}, .residual = true}, "residual");
  refuses({.window = 3, .statistic = OwnRank{}, .ratio = true}, "ratio");
  const std::vector<std::int64_t> two{0, 2, 2, 4};
  check_refused(
      [&] {
        filter(context, input.view(), pair.view(),
               {.statistic = OwnRank{}, .ranges = view(two, {2, 2})});
      },
      "2 ranges for 4 samples");
  check_refused(
      [&] {
        filter(context, input.view(), output.view(),
               {.window = 3, .statistic = Biweight{}, .variant = "general-cursors"});
      },
      "takes only", Status::unsupported);
  CHECK((output.untouched() && pair.untouched()));
}
