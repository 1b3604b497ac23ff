// Every variant against the reference, on seeded random jobs. Types and lengths come from short
// lists, since each pair of them may be a program to compile.
#include <doctest/doctest.h>

#include <algorithm>

#include "catalog.hpp"
#include "check.hpp"

namespace clsift::test {
namespace {

void check_random_jobs(const Context& context, DType dtype, std::int64_t shortest,
                       std::int64_t longest, int jobs) {
  Random random(longest);
  for (int job = 0; job < jobs; ++job) {
    const std::int64_t length = job == 0 ? longest : random.between(shortest, longest);
    const std::int64_t rows = random.between(1, std::clamp<std::int64_t>(20000 / longest, 3, 150));
    Extents shape = random.chance(0.3) ? Extents{2, 1 + rows / 2} : Extents{rows};
    const auto axis = static_cast<int>(random.between(0, std::ssize(shape)));
    shape.insert(shape.begin() + axis, length);
    Array input =
        random.chance(0.5) ? Array(dtype, shape) : Array::with_random_strides(dtype, shape, random);
    fill_randomly(input, random, Troubles::draw(random));
    for (const std::string& variant : able_variants(context, input, axis)) {
      check_stats(context, input, draw_options(random, axis, variant));
    }
  }
}

TEST_CASE("stats: each kernel file runs" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    for (const std::string& variant : able_variants(target.context, Array(DType::float32, {7}))) {
      check_each_statistic(target.context, DType::float32, 3, 7, variant);
    }
  });
}

TEST_CASE("stats: random jobs in float32") {
  on_each_target([](const Target& target) {
    check_random_jobs(target.context, DType::float32, 0, 8, 40);
    check_random_jobs(target.context, DType::float32, 17, 32, 20);
    check_random_jobs(target.context, DType::float32, 65, 2048, 30);
    check_random_jobs(target.context, DType::float32, 33000, 70000, 6);
  });
}

TEST_CASE("stats: random jobs in float64") {
  on_each_target([](const Target& target) {
    check_random_jobs(target.context, DType::float64, 0, 8, 30);
    check_random_jobs(target.context, DType::float64, 65, 2048, 20);
    check_random_jobs(target.context, DType::float64, 33000, 70000, 3);
  });
}

TEST_CASE("stats: every integer type") {
  on_each_target([](const Target& target) {
    // The variants share how they convert, so each type runs on one of them, in turn.
    std::size_t turn = 0;
    for (const DType dtype : kAllTypes) {
      if (dtype == DType::float32 || dtype == DType::float64) continue;
      const auto variants = able_variants(target.context, Array(dtype, {8}));
      if (variants.empty()) continue;
      const std::string& variant = variants[turn++ % variants.size()];
      check_each_statistic(target.context, dtype, 35, variant == "sort" ? 8 : 50, variant);
    }
  });
}

TEST_CASE("stats: the extremes of each tuning parameter") {
  on_each_target([](const Target& target) {
    const auto able = able_variants(target.context, Array(DType::float32, {8}));
    for (const core::VariantInfo& variant : core::variants_of("stats")) {
      const std::string name = variant.name;
      if (std::ranges::count(able, name) == 0) continue;
      for (const bool largest : {false, true}) {
        std::vector<std::pair<std::string, std::string>> values;
        for (const core::Parameter& parameter : variant.parameters) {
          const auto [least, most] = std::ranges::minmax(parameter.candidates);
          values.emplace_back(name + "." + std::string(parameter.name),
                              std::to_string(largest ? most : least));
        }
        const ScopedTuning tuning(target.context, "stats", values);
        const std::int64_t length = name == "sort" ? 8 : name == "split" ? 66000 : 300;
        check_each_statistic(target.context, DType::float32, name == "split" ? 2 : 70, length,
                             name);
      }
    }
  });
}

TEST_CASE("stats: the longest rows of the variants that have a limit") {
  on_each_target([](const Target& target) {
    if (std::ranges::count(able_variants(target.context, Array(DType::float32, {32768})), "radix") >
        0) {
      const ScopedTuning tuning(target.context, "stats", {{"radix.held", "64"}});
      check_each_statistic(target.context, DType::float32, 2, 32768, "radix");
      check_each_statistic(target.context, DType::float32, 70, 64, "sort");
    }
    const Array input(DType::float32, {65});
    check_refused([&] { check_stats(target.context, input, {.variant = "sort"}); },
                  "rows of up to 64, not 65", Status::unsupported);
  });
}

TEST_CASE("stats: work-groups of one item, and little local memory") {
  const Context context = targets().back().new_context({}, "work_group=1,local_memory=1024");
  for (const std::int64_t length : {7, 3000}) {
    for (const std::string& variant : able_variants(context, Array(DType::float32, {length}))) {
      check_each_statistic(context, DType::float32, 5, length, variant);
    }
  }
}

}  // namespace
}  // namespace clsift::test
