// Repeated launches, the memory limit, and bad input.
#include <doctest/doctest.h>

#include <cmath>

#include "check.hpp"

namespace clsift::test {
namespace {

TEST_CASE("stats: a plan runs on buffers with offsets, whatever its workspace holds") {
  on_each_target([](const Target& target) {
    const Context& context = target.context;
    Random random(1);
    for (const std::int64_t length : {8, 500}) {
      Array input = Array::with_random_strides(DType::float32, {3, length, 7}, random);
      fill_randomly(input, random, {.nans = 0.01, .ties = 0.2});
      const Buffer on_device = input.to_device(context);
      for (const std::string& variant : able_variants(context, input, {.axis = 1})) {
        const StatsOptions options = draw_options(random, 1, variant);
        Array results = results_for(input, 1, random);
        const StatsPlan plan(context, input.layout(), results.layout(), options);
        CHECK(plan.variant() == variant);
        const Buffer workspace(context, plan.workspace_bytes() + 16);
        workspace.write(std::vector<std::uint8_t>(workspace.size(), 0xA5));
        std::vector<std::vector<std::byte>> launches;
        for (int launch = 0; launch < 2; ++launch) {
          const Buffer output = results.to_device(context);
          plan.enqueue(nullptr, on_device.at(input.origin()), output.at(results.origin()),
                       workspace.at(16))
              .wait();
          output.read(launches.emplace_back(output.size()));
          results.from_device(output);
        }
        check_results(input, results, options);
        CHECK(launches[0] == launches[1]);
      }
    }
  });
}

TEST_CASE("stats: a row that does not fit the memory limit is refused") {
  on_each_target([](const Target& target) {
    const ScopedMemoryLimit limit(target.context, 40'000);
    const Array input(DType::float32, {2, 20'000});
    check_refused([&] { check_stats(target.context, input, {}); }, "one row needs");
  });
}

TEST_CASE("stats: no rows give an empty result") {
  on_each_target([](const Target& target) {
    const Array input(DType::float32, {0, 5});
    Array results(DType::float32, {0});
    for (const std::string& variant : able_variants(target.context, input)) {
      CHECK(stats(target.context, input.view(), results.view(), {.variant = variant}).pieces == 0);
      const StatsPlan plan(target.context, input.layout(), results.layout(), {.variant = variant});
      plan.enqueue(nullptr, {}, {}, {}).wait();
    }
    CHECK(results.untouched());
  });
}

TEST_CASE("stats: bad input is refused, and nothing is written") {
  const Context& context = targets().front().context;
  Array input(DType::float32, {3, 5});
  Array results(DType::float32, {3});
  const auto refused = [&](const StatsOptions& options, const std::string& words) {
    check_refused([&] { stats(context, input.view(), results.view(), options); }, words);
  };
  refused({Quantile{1.5}}, "quantile is 1.5");
  refused({Quantile{std::nan("")}}, "quantile is nan");
  refused({TrimmedMean{0.5}}, "trim is 0.5");
  refused({RankMean{0, 1}}, "only filter");
  refused({.axis = 2}, "axis");
  refused({.axis = 0}, "each of the 5 rows");
  refused({.nan = static_cast<NanRule>(2)}, "nan is 2");
  refused({.variant = "quick"}, "\"quick\"");
  check_refused([&] { stats(context, input.view(), Array(DType::int32, {3}).view()); },
                "must be float32");
  check_refused([&] { stats(context, input.view(), View(input.view().data(), results.layout())); },
                "overlap");
  CHECK(results.untouched());
  CHECK(input.untouched());

  const Context limited = targets().front().new_context({}, "no_float64");
  const Array integers(DType::int32, {3, 5});
  check_refused([&] { check_stats(limited, integers, {}); }, "float64", Status::unsupported);
}

}  // namespace
}  // namespace clsift::test
