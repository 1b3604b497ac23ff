// Particular calls: each kernel, the known trap, auto's choice, and wrong ones.
#include <doctest/doctest.h>

#include <numeric>

#include "cases.hpp"
#include "catalog.hpp"
#include "support/skip.hpp"

namespace clsift::test {

TEST_CASE("each kernel of match runs" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    Random random(7);
    for (const core::VariantInfo& variant : core::variants_of("match")) {
      MatchCase job = random_match(kLottery, 520, 2, variant.name, random);
      job.options.range.reset();
      for (const Output output : kMatchOutputs) {
        job.options.output = output;
        check_match(target.context, job, random);
      }
    }
  });
}

TEST_CASE("a repeated value counts once") {
  const std::vector<std::uint32_t> repeats{5, 5, 5, 1, 2, 3};
  const std::vector<std::uint32_t> plain{5, 7, 8, 9, 10, 11};
  on_each_target([&](const Target& target) {
    for (const core::VariantInfo& variant : core::variants_of("match")) {
      const auto matches = [&](const auto& row, const auto& query) {
        std::array<std::uint8_t, 1> flag{9};
        match(target.context, view(row), view(query), view(flag), {.variant = variant.name});
        return flag[0];
      };
      CHECK(matches(repeats, plain) == 0);
      CHECK(matches(plain, repeats) == 0);
      CHECK(matches(repeats, repeats) == 1);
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

TEST_CASE("auto makes bitsets only where they pay and fit") {
  const Context& context = targets().front().context;
  constexpr std::int64_t kRows = 200000;
  std::vector<std::uint32_t> values(kRows * 6);
  const Layout rows(DType::uint32, {kRows, 6});
  const Buffer buffer(context, rows.bytes());
  const auto planned = [&](const std::string& variant) {
    buffer.write(values);
    return MatchPlan(context, rows, buffer, Layout(DType::uint32, {6}), Layout(DType::uint8, {1}),
                     {.variant = variant})
        .variant();
  };
  CHECK(planned("auto") == "bitsliced");
  std::array<std::uint8_t, 1> flag{};
  CHECK(match(context, view(values, {kRows, 6}), view(values, {6}), view(flag)).variant ==
        "boolean");
  std::iota(values.begin(), values.end(), 0);
  CHECK(planned("auto") == "boolean");
  if (context.device().max_allocation_bytes < values.size() * kRows / 8) {
    check_refused([&] { planned("bitsliced"); }, "many distinct values", Status::unsupported);
  } else {
    report_skipped("a device too small for the bitsets");
  }
}

TEST_CASE("a plan clamps ranges to the rows, and outlives their buffer") {
  on_each_target([](const Target& target) {
    const Context& context = target.context;
    const std::vector<std::uint32_t> values{1, 2, 3, 4, 5, 6};
    const Buffer sets(context, 24);
    const Buffer ranges(context, 48);
    const Buffer counts(context, 24);
    sets.write(values);
    ranges.write(std::vector<std::int64_t>{INT64_MIN, INT64_MAX, 7, 3, 98, 1000});
    const Array row = Array::of(DType::uint32, {values.begin(), values.end()});
    const MatchPlan plan(context, Layout(DType::uint32, {100, 6}, {0, 1}),
                         row.to_device(context).at(row.origin()),
                         Layout(DType::uint32, {3, 6}, {0, 1}), Layout(DType::int64, {3}),
                         {.output = Output::count}, Layout(DType::int64, {3, 2}));
    const Buffer workspace(context, plan.workspace_bytes());
    plan.enqueue(context.queue(), 3, {sets, ranges, counts}, workspace).wait();
    std::array<std::int64_t, 3> result{};
    counts.read(result);
    CHECK(result == std::array<std::int64_t, 3>{100, 0, 2});
    const auto refused = [&](std::int64_t count, const MatchBuffers& buffers, const char* words) {
      check_refused([&] { plan.enqueue(context.queue(), count, buffers, workspace); }, words);
    };
    refused(4, {sets, ranges, counts}, "query_count is 4");
    refused(3, {sets, {}, counts}, "ranges has no buffer");
  });
}

TEST_CASE("match refuses wrong calls, and writes nothing") {
  const Context& context = targets().front().context;
  const Array rows(DType::uint32, {10, 6});
  const Array queries(DType::uint32, {2, 6});
  Array flags(DType::uint8, {2});
  const auto refused = [&](const MatchCase& job, const std::string& words) {
    const auto ranges = view_if_present(job.ranges);
    check_refused(
        [&] {
          match(context, job.rows.view(), job.queries.view(), flags.view(), job.options, ranges);
        },
        words);
    CHECK(flags.untouched());
  };
  Array ranges(DType::int64, {2, 2});
  for (const std::int64_t i : {0, 1, 2, 3}) ranges.set(i, 4 * i);
  refused({Array(DType::uint32, {10, 65}), queries}, "match takes 1 to 64");
  refused({rows, Array(DType::uint32, {2, 0})}, "queries has 0 values");
  refused({Array(DType::int32, {10, 6}), queries}, "rows has the type int32");
  refused({Array(DType::uint32, {2, 5, 6}), queries}, "rows has the shape 2x5x6");
  refused({rows, Array(DType::uint32, {3, 6})}, "each of the 3 rows");
  refused({rows, queries, {.at_least = 0}}, "at_least is 0");
  refused({rows, queries, {.at_least = -1}}, "at_least is -1");
  refused({rows, queries, {.output = Output::hits}}, "output is hits");
  refused({rows, queries, {.output = Output::count}}, "it must be int64");
  refused({rows, queries, {.range = RowRange{0, 11}}}, "range is 0:11, but there are 10 rows");
  refused({rows, queries, {.range = RowRange{5, 4}}}, "range is 5:4");
  refused({rows, queries, {.range = RowRange{-1, 4}}}, "range is -1:4");
  refused({rows, queries, {}, ranges}, "the range of query 1 is 8:12");
  refused({rows, queries, {.range = RowRange{0, 1}}, ranges}, "both given");
  refused({rows, queries, {}, Array(DType::int64, {3, 2})}, "it must be 2x2");
  refused({rows, queries, {.variant = "fast"}}, "variant is \"fast\"");
  const ScopedMemoryLimit scope(context, 16);
  refused({rows, queries}, "max_memory is 16");

  const Buffer small(context, 8);
  check_refused([&] { MatchPlan(context, rows.layout(), small, queries.layout(), flags.layout()); },
                "row_data's buffer is too small");
}

}  // namespace clsift::test
