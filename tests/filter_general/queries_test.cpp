// The MAD, several quantiles and ranges. The differential run has the random jobs.
#include <doctest/doctest.h>

#include <cmath>

#include "support/filter.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

using Bounds = std::vector<std::int64_t>;

ConstView ranges_in(const Bounds& bounds) { return view(bounds, {bounds.size() / 2, 2}); }

void check_each_query(const Context& context, std::int64_t window) {
  Random random(window);
  const Array input = random_floats({2, 60}, random, {.nans = 0.05, .spikes = 0.02, .ties = 0.2});
  FilterOptions options{
      .window = window, .statistic = Mad{}, .nan = NanRule::omit, .variant = "general"};
  check_filter(context, input, options, random);
  options.statistic = Median{};
  options.quantiles = {0.7, 0.2};
  check_filter(context, input, options, random);
  const Array ranges = draw_ranges(60, 60, 20, random);
  options = {
      .statistic = TrimmedMean{0.1}, .nan = NanRule::omit, .ranges = ranges.view(), .ratio = true};
  check_filter(context, input, options, random);
}

}  // namespace

TEST_CASE("the kernels for queries run" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    // With tiles of 512 samples, a GPU takes the wider window to global memory.
    const ScopedTuning small_tiles(target.context, "filter", {{"general.group_size", "32"}});
    check_each_query(target.context, 430);
    check_each_query(target.context, 10);
  });
}

TEST_CASE("the cursors jump through their tree" * doctest::test_suite("smoke")) {
  on_each_target(kVectorCpu, [](const Target& target) {
    Random random(7);
    Array input(DType::float32, {70});
    for (std::int64_t i = 0; i < input.size(); ++i)
      input.set(i, static_cast<double>(i % 2 * 10) + random.unit());
    check_filter(target.context, input,
                 {.window = 41, .statistic = Mad{}, .variant = "general-cursors"}, random);
  });
}

TEST_CASE("the network for the MAD runs" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    Random random(1);
    const Array input =
        random_floats({3, 50}, random, {.nans = 0.01, .infinities = 0.1, .ties = 0.2});
    check_filter(target.context, input, {.window = 7, .statistic = Mad{}, .variant = "network"},
                 random);
  });
}

TEST_CASE("the kernel that keeps windows sorted runs" * doctest::test_suite("smoke")) {
  on_each_target(kVectorCpu, [](const Target& target) {
    Random random(4);
    const Array input =
        random_floats({2, 150}, random, {.nans = 0.005, .infinities = 0.3, .ties = 0.2});
    for (const std::int64_t window : {2, 21, 161}) {
      check_filter(
          target.context, input,
          {.window = window, .statistic = Mad{}, .nan = NanRule::omit, .variant = "general-sorted"},
          random);
    }
  });
}

TEST_CASE("several quantiles share their sorting" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    const ScopedTuning as_if_large(target.context, "filter", {{"general.lanes_log2", "0"}});
    const bool is_cpu = kVectorCpu.is_met_by(target);
    Random random(5);
    const Array input = random_floats({2, 150}, random, {.nans = 0.005, .ties = 0.2});
    check_filter(target.context, input,
                 {.window = 40,
                  .nan = is_cpu ? NanRule::omit : NanRule::propagate,
                  .variant = "general",
                  .quantiles = {0.9, 0.1, 0.5, 0.3}},
                 random);
  });
}

TEST_CASE("three quantiles share their kernel, or with gaps take it in turn") {
  on_each_target([](const Target& target) {
    const ScopedTuning as_if_large(target.context, "filter", {{"general.lanes_log2", "0"}});
    Random random(6);
    const Array input =
        random_floats({2, 20'000}, random, {.nans = 0.0001, .infinities = 0.01, .ties = 0.2});
    for (const std::int64_t window : {41, 209, 701}) {
      for (const NanRule nan : {NanRule::propagate, NanRule::omit}) {
        const FilterOptions options{.window = window,
                                    .nan = nan,
                                    .residual = window == 41,
                                    .variant = "general",
                                    .quantiles = {0.9, 0.25, 0.5}};
        CHECK(check_filter(target.context, input, options, random).kernel ==
              (kVectorCpu.is_met_by(target) ? "general-lanes" : "general-tiles"));
      }
    }
  });
}

TEST_CASE("an infinite median gives the MAD that stats gives") {
  on_each_target([](const Target& target) {
    Random random(2);
    Array input(DType::float32, {400});
    for (std::int64_t i = 0; i < input.size(); ++i)
      input.set(i, random.chance(0.7) ? (i / 40 % 2 == 0 ? INFINITY : -INFINITY)
                                      : random.one_of({1.0F, 2.0F, INFINITY}));
    for (const NanRule nan : {NanRule::propagate, NanRule::omit}) {
      for (const auto& [variant, window] :
           {std::pair{"general", 2}, {"general", 7}, {"network", 7}, {"insertion", 7}})
        check_filter(target.context, input,
                     {.window = window, .statistic = Mad{}, .nan = nan, .variant = variant},
                     random);
    }
  });
}

TEST_CASE("ranges give blocks, growing windows and empty ones, across tiles and pieces") {
  constexpr std::int64_t kLength = 30'000;
  Bounds blocks, growing, sparse;
  for (std::int64_t i = 0; i < kLength; i += 100) {
    blocks.insert(blocks.end(), {i, i + 100});
    if (i < 6000) growing.insert(growing.end(), {0, i});
    if (i % 7000 == 0) sparse.insert(sparse.end(), {i, i, i, i + 3});
  }
  sparse.insert(sparse.end(), {kLength, kLength});
  on_each_target([&](const Target& target) {
    Random random(3);
    const Array input = random_floats({2, kLength}, random, {.nans = 0.001, .spikes = 0.01});
    for (const Bounds* bounds : {&blocks, &growing, &sparse}) {
      for (const Statistic statistic :
           std::initializer_list<Statistic>{Median{}, Mad{}, TrimmedMean{0}}) {
        const FilterOptions options{
            .statistic = statistic, .nan = NanRule::omit, .ranges = ranges_in(*bounds)};
        check_filter({target.context, Route::plan}, input, options, random);
        if (bounds == &growing) continue;
        const ScopedMemoryLimit limit(target.context, 40'000);
        CHECK(check_filter(target.context, input, options, random).pieces > 2);
      }
    }
  });
}

TEST_CASE("a plan keeps its own copy of the ranges") {
  const Context& context = targets().front().context;
  const Array input = Array::of(DType::float32, {1, 9, 2, 7});
  Array output(DType::float32, {2});
  Bounds bounds{0, 3, 1, 4};
  const FilterPlan plan(context, input.layout(), {.ranges = ranges_in(bounds)});
  std::ranges::fill(bounds, -1);
  const Buffer source = input.to_device(context), target = output.to_device(context);
  plan.enqueue(context.queue(), source.at(input.origin()), target.at(output.origin()),
               Buffer(context, plan.workspace_bytes()))
      .wait();
  output.from_device(target);
  CHECK(output.values() == std::vector<Number>{2, 7});
}

TEST_CASE("wrong ranges and quantiles are refused, and nothing is written") {
  const Context& context = targets().front().context;
  const Array input = Array::of(DType::float64, {1, 2, 3, 4});
  Array output(DType::float64, {2});
  const auto refuses = [&](const FilterOptions& options, const char* words,
                           Status status = Status::invalid_argument) {
    check_refused([&] { filter(context, input.view(), output.view(), options); }, words, status);
    CHECK(output.untouched());
  };
  refuses({.ranges = ranges_in({1, 3, 0, 4})}, "ranges[1] is 0:4, after 1:3");
  refuses({.ranges = ranges_in({0, 3, 1, 2})}, "ranges[1] is 1:2, after 0:3");
  refuses({.ranges = ranges_in({0, 3, 1, 5})}, "ranges[1] is 1:5, but a row has 4 samples");
  refuses({.ranges = ranges_in({-1, 3, 1, 4})}, "ranges[0] is -1:3");
  refuses({.ranges = ranges_in({2, 1, 2, 4})}, "ranges[0] is 2:1");
  const Bounds good{0, 3, 1, 4};
  refuses({.ranges = view(good)}, "[outputs][2]");
  refuses({.ranges = output.view()}, "[outputs][2]");
  refuses({.window = 3, .ranges = ranges_in(good)}, "window and ranges");
  refuses({.trailing = true, .ranges = ranges_in(good)}, "trailing");
  refuses({.edge = Edge::wrap, .ranges = ranges_in(good)}, "always shrink");
  refuses({.statistic = RankMean{0, 0}, .ranges = ranges_in(good)}, "mean of ranks");
  refuses({.residual = true, .ranges = ranges_in(good)}, "2 ranges for 4 samples");
  refuses({.variant = "network", .ranges = ranges_in(good)}, "takes no ranges",
          Status::unsupported);
  refuses({.window = 3, .residual = true, .ratio = true}, "residual and ratio");
  refuses({.window = 3, .quantiles = {0.5, 1.5}}, "quantile is 1.5");
  refuses({.window = 3, .quantiles = {0.1, 0.5, 0.9}}, "each of the 3 quantiles");
  refuses({.window = 3, .statistic = Mad{}, .quantiles = {0.5}}, "statistic and quantiles");
  refuses({.window = 3, .statistic = Mad{}, .method = QuantileMethod::lower}, "method");

  Bounds shared = good;
  const View over_them(shared.data(), Layout(DType::float64, {2}));
  check_refused([&] { filter(context, input.view(), over_them, {.ranges = ranges_in(shared)}); },
                "output overlaps ranges");
  const Bounds too_long{0, CLSIFT_MAX_WINDOW + 1};
  check_refused(
      [&] {
        filter_output_layout({DType::float32, {1 << 21}}, {.ranges = ranges_in(too_long)});
      },
      "the limit is 1048576");
}
