// Random jobs against the reference.
#include <doctest/doctest.h>

#include <algorithm>

#include "cases.hpp"
#include "catalog.hpp"
#include "support/tuning.hpp"

namespace clsift::test {
namespace {

constexpr MatchKind kLottery{6, 6, 3, 49};

void check_both_routes(const Context& context, const MatchCase& job, Random& random) {
  check_host_match(context, job, random);
  check_planned_match(context, job, random);
}

}  // namespace

TEST_CASE("every variant of match agrees with the reference") {
  on_each_target([](const Target& target) {
    Random random(1);
    for (const core::VariantInfo& variant : core::variants_of("match")) {
      for (const std::int64_t rows : {33, 700, 1100, 17000}) {
        const std::int64_t queries = random.between(1, rows < 2000 ? 40 : 4);
        check_both_routes(target.context,
                          random_match(kLottery, rows, queries, variant.name, random), random);
      }
      // The widest rows, with many distinct values.
      check_host_match(target.context,
                       random_match({64, 33, 2, 3000}, 600, 5, variant.name, random), random);
    }
  });
}

TEST_CASE("bitsliced counts for any width and any at_least") {
  Random random(2);
  const std::vector<MatchKind> kinds{{1, 1, 1, 300},  {3, 2, 2, 6},     {5, 7, 4, 9},
                                     {20, 13, 7, 24}, {64, 64, 33, 50}, {4, 4, 1000, 4}};
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    const Context& context = targets()[i % targets().size()].context;
    check_host_match(context, random_match(kinds[i], 500, 20, "bitsliced", random), random);
  }
}

TEST_CASE("match takes no rows, one row and no queries") {
  on_each_target([](const Target& target) {
    Random random(3);
    for (const char* variant : {"boolean", "bitsliced"}) {
      for (const auto& [rows, queries] : {std::pair{0, 3}, {1, 3}, {9, 0}, {0, 0}}) {
        check_both_routes(target.context, random_match(kLottery, rows, queries, variant, random),
                          random);
      }
    }
  });
}

TEST_CASE("match splits anywhere, and stays within max_memory") {
  on_each_target([](const Target& target) {
    Random random(4);
    for (const char* variant : {"boolean", "bitsliced"}) {
      for (const std::int64_t limit : {1500, 12000}) {
        const ScopedMemoryLimit scope(target.context, limit);
        MatchCase job = random_match(kLottery, limit / 25, 150, variant, random);
        job.options.range.reset();
        const Report report = check_host_match(target.context, job, random);
        CHECK(report.pieces > 1);
        CHECK(report.device_bytes <= limit);
      }
    }
  });
}

TEST_CASE("match goes through the rows in several passes for very many queries") {
  on_each_target([](const Target& target) {
    // Query q is one of 7, and only row 200 * (q % 7) + 1 matches it.
    constexpr std::int64_t kQueries = 400000;
    constexpr std::int64_t kRows = 1400;
    std::vector<std::uint32_t> rows(kRows, 99);
    std::vector<std::uint32_t> queries(kQueries);
    std::vector<std::int64_t> expected(kQueries);
    for (std::int64_t q = 0; q < kQueries; ++q) {
      expected[q] = 200 * (q % 7) + 1;
      queries[q] = rows[expected[q]] = q % 7;
    }
    std::vector<std::int64_t> first(kQueries);
    match(target.context, view(rows, {kRows, 1}), view(queries, {kQueries, 1}), view(first),
          {.at_least = 1, .output = Output::first, .variant = "boolean"});
    CHECK((first == expected));
  });
}

TEST_CASE("match is right at the extremes of its tuning") {
  on_each_target([](const Target& target) {
    Random random(5);
    const core::VariantInfo variant = core::variants_of("match").back();
    for (const bool largest : {false, true}) {
      const ScopedTuning tuning(target.context, "match", extreme_tuning(variant, largest));
      check_host_match(target.context, random_match(kLottery, 9000, 6, variant.name, random),
                       random);
    }
  });
}

TEST_CASE("match runs where a work-group holds one item") {
  Random random(6);
  const Context context = targets().back().new_context({}, "work_group=1");
  check_host_match(context, random_match(kLottery, 17000, 3, "bitsliced", random), random);
}

TEST_CASE("each kernel of match runs" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    Random random(7);
    for (const core::VariantInfo& variant : core::variants_of("match")) {
      MatchCase job = random_match(kLottery, 520, 2, variant.name, random);
      job.options.range.reset();
      check_host_match(target.context, job, random);
    }
  });
}

}  // namespace clsift::test
