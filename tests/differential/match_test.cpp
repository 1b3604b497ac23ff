#include "reference/match.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "call.hpp"
#include "compare.hpp"
#include "draw.hpp"
#include "internals.hpp"
#include "match/cases.hpp"
#include "run.hpp"

namespace clsift::test {
namespace {

// The reference compares every value of the rows with every query.
constexpr std::int64_t kMostComparisons = 200'000;

// The same values in any layout of an input, as far as that can hold them.
Array laid_out_anew(const Array& values, Random& random) {
  Array array = draw_input(values.layout().dtype(), values.layout().shape(), random);
  for (std::int64_t i = 0, size = values.size(); i < size; ++i) array.set(i, values.get(i));
  return array;
}

struct Matches {
  std::string variant;
  MatchKind kind;
  Sizes rows;
  TuningValues tuning{};

  void operator()(Job& job) const {
    Random& random = job.random;
    const std::int64_t row_count = draw_size(rows, random);
    const std::int64_t most_queries = kMostComparisons / (row_count + 1) / kind.row_values;
    const std::int64_t queries =
        draw_size({0, std::clamp<std::int64_t>(most_queries, 2, 140)}, random);
    MatchCase search = random_match(kind, row_count, queries, variant, random);
    if (random.chance(0.4)) search.rows = laid_out_anew(search.rows, random);
    if (random.chance(0.4)) search.queries = laid_out_anew(search.queries, random);
    MatchOptions& options = search.options;
    options.output = kMatchOutputs.at(random.between(0, std::ssize(kMatchOutputs) - 1));

    const ScopedTuning scope = job.tune("match", tuning);
    Call call(job, variant);
    // A launch may take only the first queries.
    const std::int64_t asked =
        call.is_planned() && random.chance(0.4) ? random.between(0, queries) : queries;
    const RowRange range = options.range.value_or(RowRange{0, row_count});
    job.describe_options(text_of(asked, " queries, at least ", options.at_least, ", output ",
                                 static_cast<int>(options.output), ", range ", range.begin, ":",
                                 range.end));
    Array output = draw_output(output_dtype(options.output), {queries}, random);
    const Array expected = expected_output(search, asked, output);
    run(job.context, call, search, asked, output);
    check_equal(output, expected, "the reference");
  }

  static Array expected_output(const MatchCase& search, std::int64_t asked, Array output) {
    const auto ranges = search.ranges ? std::optional(search.ranges->view()) : std::nullopt;
    for (std::int64_t query = 0; query < asked; ++query) {
      const auto found = reference::match_query(search.rows.view(), search.queries.view(), query,
                                                search.options, ranges);
      output.set(query, reference::summary(found, search.options.output));
    }
    return output;
  }

  static void run(const Context& context, Call& call, MatchCase& search, std::int64_t asked,
                  Array& output) {
    const Operand& table = call.reads("rows", &search.rows);
    const Operand& queries = call.reads("queries", &search.queries);
    const Operand& ranges = call.reads("ranges", if_present(search.ranges));
    const Operand& out = call.writes("output", &output);
    call.run(
        [&] {
          return match(context, *table.view, *queries.view, *out.view, search.options, ranges.view);
        },
        [&] {
          const MatchPlan plan(context, *table.layout, table.mem, *queries.layout, *out.layout,
                               search.options, ranges.layout);
          plan.enqueue(context.queue(), asked, {queries.mem, ranges.mem, out.mem},
                       call.workspace_for(plan))
              .wait();
        });
  }
};

Matches draw_matches(Random& random) {
  const Sizes widths{1, random.one_of({8, CLSIFT_MAX_MATCH_VALUES})};
  MatchKind kind{draw_size(widths, random), draw_size(widths, random), 1, 2};
  kind.at_least = draw_size({1, std::min(kind.row_values, kind.query_values) + 1}, random);
  kind.distinct =
      draw_size({2, 8 * kind.row_values * kind.query_values / kind.at_least + 2}, random);
  return {draw_variant("match", random),
          kind,
          {0, random.one_of({100, 1100, 5000, 34000})},
          draw_tuning("match", random)};
}

}  // namespace

TEST_CASE("match") {
  constexpr MatchKind kLottery{6, 6, 3, 49};
  constexpr MatchKind kWide{64, 33, 2, 3000};
  run_jobs("match",
           {
               {240, On::all, Matches{"branch", kLottery, {0, 1100}}},
               {240, On::all, Matches{"boolean", kLottery, {0, 1100}}},
               {240, On::all, Matches{"bitmask", kLottery, {0, 1100}}},
               {320, On::all, Matches{"bitsliced", kLottery, {0, 1100}}},
               {160, On::all, Matches{"auto", kLottery, {0, 4200}}},
               {24, On::all, Matches{"bitsliced", kLottery, {16383, 33000}}},
               {80, On::cpu, Matches{"bitsliced", kWide, {0, 300}}},
           },
           draw_matches);
}

}  // namespace clsift::test
