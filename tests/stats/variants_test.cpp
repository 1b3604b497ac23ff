// Every variant against the reference, on seeded random jobs. Types and lengths come from short
// lists, since each pair of them may be a program to compile.
#include <doctest/doctest.h>

#include <algorithm>

#include "catalog.hpp"
#include "check.hpp"
#include "support/tuning.hpp"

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

bool can_run(const Target& target, const std::string& variant, std::int64_t length) {
  return std::ranges::count(able_variants(target.context, Array(DType::float32, {length})),
                            variant) > 0;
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
    check_random_jobs(target.context, DType::float32, 65, 512, 30);
    check_random_jobs(target.context, DType::float32, 33000, 70000, 6);
  });
}

TEST_CASE("stats: random jobs in float64") {
  on_each_target([](const Target& target) {
    check_random_jobs(target.context, DType::float64, 0, 8, 30);
    check_random_jobs(target.context, DType::float64, 129, 512, 20);
    check_random_jobs(target.context, DType::float64, 33000, 70000, 3);
  });
}

TEST_CASE("stats: every integer type") {
  on_each_target([](const Target& target) {
    Random random(1);
    for (const DType dtype : kAllTypes) {
      Array input(dtype, {8, 35});
      fill_randomly(input, random, {.spikes = 0.2});
      Array narrow = input;
      narrow_integers(narrow);
      for (const std::string& variant : able_variants(target.context, input, 0)) {
        // A CPU that poses as a GPU converts as it does itself, so it adds only the GPUs' variant.
        if (!target.emulation.empty() && variant != "radix") continue;
        // `sort` is the quickest to compile; the others take one type for each working type.
        if (variant != "sort" && dtype != DType::int16 && dtype != DType::uint64) continue;
        check_stats(target.context, narrow, {Mad{}, 0, NanRule::omit, variant});
        if (variant == "split") check_stats(target.context, input, {.variant = variant});
      }
    }
  });
}

TEST_CASE("stats: the extremes of each tuning parameter") {
  for (const core::VariantInfo& variant : core::variants_of("stats")) {
    const std::string name = variant.name;
    const std::int64_t length = name == "sort" ? 8 : name == "split" ? 66000 : 300;
    const Need able{"a device for " + name,
                    [&](const Target& target) { return can_run(target, name, 8); }};
    on_each_target(able, [&](const Target& target) {
      for (const bool largest : {false, true}) {
        const ScopedTuning tuning(target.context, "stats", extreme_tuning(variant, largest));
        check_each_statistic(target.context, DType::float32, name == "split" ? 2 : 70, length,
                             name);
      }
    });
  }
}

TEST_CASE("stats: the longest rows of sort") {
  on_each_target([](const Target& target) {
    check_each_statistic(target.context, DType::float32, 70, 64, "sort");
    const Array input(DType::float32, {65});
    check_refused([&] { check_stats(target.context, input, {.variant = "sort"}); },
                  "rows of up to 64, not 65", Status::unsupported);
  });
}

// A CPU that poses as a GPU takes too long to compile this.
TEST_CASE("stats: the longest rows of radix") {
  on_each_target(kRealGpu, [](const Target& target) {
    std::int64_t length = 32768;
    while (length > 1 && !can_run(target, "radix", length)) length /= 2;
    check_each_statistic(target.context, DType::float32, 2, length, "radix");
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
