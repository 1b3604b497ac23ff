// Random data, layouts and run-time options on a fixed list of programs.
#include <doctest/doctest.h>

#include <cfloat>
#include <cmath>
#include <deque>

#include "support/filter.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

struct Program {
  const char* variant;
  DType dtype;
  std::int64_t window;
  Statistic statistic;
  // Mending gaps needs `general` for the type too, which is one more program to compile.
  bool with_gaps = true;
};

const Program kFloat64Network{"network", DType::float64, 13, TrimmedMean{0}};
const Program kUint8Network{"network", DType::uint8, 7, TrimmedMean{0.2}};

Array draw_input(const Program& program, FilterOptions& options, Random& random) {
  const std::int64_t length =
      random.one_of({random.between(1, program.window + 2),
                     random.between(1, 5 * program.window + 300), random.between(1500, 3000)});
  Extents shape = random.one_of<Extents>(
      {{}, {random.between(1, 4)}, {random.between(7, length > 1000 ? 9 : 70)}, {2, 3}});
  options.axis = static_cast<int>(random.between(0, std::ssize(shape)));
  shape.insert(shape.begin() + options.axis, length);
  Array input = random.chance(0.5) ? Array(program.dtype, shape)
                                   : Array::with_random_strides(program.dtype, shape, random);
  fill_randomly(input, random, Troubles::draw(random));
  draw_run_time_options(options, length, random);
  return input;
}

void check_program(const Program& program, int rounds) {
  on_each_target([&](const Target& target) {
    if (skips_type(target.context, working_dtype(program.dtype))) return;
    Random random(program.window);
    for (int round = 0; round < rounds; ++round) {
      FilterOptions options{
          .window = program.window, .statistic = program.statistic, .variant = program.variant};
      const Array input = draw_input(program, options, random);
      if (!program.with_gaps) {
        options.nan = NanRule::propagate;
        if (options.edge.value_or(Edge::shrink) == Edge::shrink) options.edge = Edge::reflect;
        if (options.edge == Edge::hold) options.edge = Edge::valid;
      }
      if (round % 2 == 0) {
        CHECK(check_filter_on_host(target.context, input, options, random).variant ==
              program.variant);
      } else {
        check_filter_plan(target.context, input, options, random);
      }
    }
  });
}

}  // namespace

TEST_CASE("insertion agrees with the reference") {
  check_program({"insertion", DType::float32, 5, Median{}}, 30);
  check_program({"insertion", DType::float32, 256, TrimmedMean{0.1}}, 8);
  check_program({"insertion", DType::int64, 12, Quantile{0.3}, false}, 15);
}

TEST_CASE("network agrees with the reference on small windows") {
  check_program({"network", DType::float32, 1, Median{}}, 10);
  check_program({"network", DType::float32, 4, Quantile{0.9}}, 30);
  check_program({"network", DType::float32, 9, Median{}}, 40);
  check_program(kUint8Network, 15);
  check_program(kFloat64Network, 20);
  check_program({"network", DType::int16, 21, RankMean{2, 9}, false}, 20);
}

TEST_CASE("network takes gaps in float64 and on integers") {
  on_each_target([](const Target& target) {
    Random random(8);
    for (const Program& program : {kFloat64Network, kUint8Network}) {
      if (skips_type(target.context, program.dtype)) continue;
      // The number of marks for gaps moves the rest of the workspace, so lengths vary.
      for (int round = 0; round < 24; ++round) {
        Array input(program.dtype, {random.between(1, 3), random.between(13, 3000)});
        fill_randomly(input, random, {.nans = 0.002});
        // Integers have no NaN, so their gaps are at the ends.
        const FilterOptions options{.window = program.window,
                                    .statistic = program.statistic,
                                    .edge = round % 2 == 0 ? Edge::shrink : Edge::constant,
                                    .fill = NAN,
                                    .nan = NanRule::omit,
                                    .variant = program.variant};
        check_filter_on_host(target.context, input, options, random);
        check_filter_plan(target.context, input, options, random);
      }
    }
  });
}

TEST_CASE("the scans mend the gaps of a plain mean") {
  std::deque<ScopedTuning> as_if_large;
  for (const Target& target : targets())
    as_if_large.emplace_back(
        target.context, "filter",
        std::vector<std::pair<std::string, std::string>>{{"general.lanes_log2", "0"}});
  check_program(kFloat64Network, 30);
  check_program({"insertion", DType::float64, 40, TrimmedMean{0}}, 30);
}

TEST_CASE("network agrees with the reference on wide windows") {
  check_program({"network", DType::float32, 208, TrimmedMean{0.25}}, 14);
  check_program({"network", DType::float32, 100, Median{}}, 10);
}

TEST_CASE("network is right at the ends of its parameters") {
  for (const auto& values : std::vector<std::vector<std::pair<std::string, std::string>>>{
           {{"network.group", "4"},
            {"network.lanes", "16"},
            {"network.work_group", "32"},
            {"network.tile_rows", "4"}},
           {{"network.group", "128"},
            {"network.leaf", "4"},
            {"network.work_group", "256"},
            {"network.tile_rows", "32"}}}) {
    std::deque<ScopedTuning> scopes;
    for (const Target& target : targets()) scopes.emplace_back(target.context, "filter", values);
    check_program({"network", DType::float32, 17, TrimmedMean{0.2}}, 14);
  }
}

TEST_CASE("a mean of the largest finite values is finite") {
  on_each_target([](const Target& target) {
    Random random(3);
    const Array input = Array::of(DType::float32, std::vector<Number>(300, FLT_MAX));
    for (const Program& program : {Program{"network", DType::float32, 208, TrimmedMean{0.25}},
                                   Program{"network", DType::float32, 4, Quantile{0.9}},
                                   Program{"insertion", DType::float32, 256, TrimmedMean{0.1}}}) {
      check_filter_on_host(
          target.context, input,
          {.window = program.window, .statistic = program.statistic, .variant = program.variant},
          random);
    }
  });
}

TEST_CASE("the kernels for complete windows run" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    Random random(4);
    for (const char* variant : {"insertion", "network"}) {
      for (const int axis : {0, 1}) {
        Array input(DType::float32, {24, 30});
        fill_randomly(input, random, {.nans = 0.01, .spikes = 0.01});
        check_filter_on_host(target.context, input,
                             {.window = 5,
                              .axis = axis,
                              .edge = axis == 0 ? Edge::hold : Edge::reflect,
                              .residual = axis == 0,
                              .variant = variant},
                             random);
      }
    }
  });
}

TEST_CASE("the network for gaps runs" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    Random random(5);
    Array input(DType::float32, {5, 70});
    fill_randomly(input, random, {.nans = 0.2, .spikes = 0.01});
    check_filter_on_host(
        target.context, input,
        {.window = 5, .nan = NanRule::omit, .residual = true, .variant = "network"}, random);
  });
}
