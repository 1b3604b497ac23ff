// The quick route to all outputs of a filter, and the check that rests on it.
#include "support/filter.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "reference/filter.hpp"

namespace clsift::test {
namespace {

// The two routes add in different orders, which may cost a rounding or two of a double.
bool agree(const reference::Expected& quick, const reference::Expected& defined) {
  const double slack = defined.tolerance / 20;
  return reference::Expected{defined.value, slack}.accepts(quick.value) &&
         std::abs(quick.tolerance - defined.tolerance) <= slack &&
         quick.may_overflow == defined.may_overflow;
}

}  // namespace

TEST_CASE("the sliding window gives what the definition gives") {
  Random random(1);
  for (int round = 0; round < 1500; ++round) {
    FilterOptions options{.window = random.between(1, random.one_of({5, 40, 200}))};
    options.statistic = draw_statistic(options.window, random);
    Array input(random.one_of({DType::float32, DType::float64, DType::int8, DType::uint64}),
                {random.between(1, random.one_of({10, 450}))});
    fill_randomly(input, random, Troubles::draw(random));
    draw_run_time_options(options, input.size(), random);
    if (round % 5 == 0) {
      options.statistic = OwnRank{random.one_of({Ties::average, Ties::min, Ties::max})};
      options.residual = false;
    }
    const reference::Row signal(input.view(), 0, 0);
    const auto outputs = reference::filter_outputs(signal, options);
    REQUIRE(std::ssize(outputs) == filter_output_layout(input.layout(), options).size());
    for (std::int64_t i = 0; i < std::ssize(outputs); ++i) {
      INFO("round ", round, ", output ", i);
      REQUIRE(agree(outputs[i], reference::filter_output(signal, i, options)));
    }
  }
}

TEST_CASE("one wrong value in a large result is found, wherever it is") {
  // Each full window of a ramp has its middle sample for a mean.
  constexpr std::int64_t kWindow = 5001;
  constexpr std::int64_t kOutputs = 40'000;
  const FilterOptions options{
      .window = kWindow, .statistic = TrimmedMean{0.1}, .edge = Edge::valid};
  Array input(DType::float32, {2, kOutputs + kWindow - 1});
  Array output(DType::float32, {2, kOutputs});
  for (std::int64_t i = 0; i < input.size(); ++i) input.set(i, i % (kOutputs + kWindow - 1));
  for (std::int64_t i = 0; i < output.size(); ++i) output.set(i, i % kOutputs + kWindow / 2);
  CHECK(reference::filter_fault(input.view(), output.view(), options) == "");

  Random random(2);
  for (const std::int64_t index : {std::int64_t{0}, std::int64_t{4095}, kWindow, kOutputs,
                                   random.between(0, 2 * kOutputs - 1), 2 * kOutputs - 1}) {
    Array spoiled = output;
    spoiled.set(index, static_cast<double>(output.get(index)) * (1 + 1e-5));
    const std::string place = "output " + std::to_string(index % kOutputs) + " of row " +
                              std::to_string(index / kOutputs) + " is";
    CHECK(reference::filter_fault(input.view(), spoiled.view(), options).starts_with(place));
  }
}

}  // namespace clsift::test
