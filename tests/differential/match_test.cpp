#include <doctest/doctest.h>

#include <algorithm>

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
        draw_size({0, std::clamp<std::int64_t>(most_queries, 4, 150)}, random);
    MatchCase search = random_match(kind, row_count, queries, variant, random);
    if (random.chance(0.4)) search.rows = laid_out_anew(search.rows, random);
    if (random.chance(0.4)) search.queries = laid_out_anew(search.queries, random);
    search.options.output = kMatchOutputs.at(random.between(0, std::ssize(kMatchOutputs) - 1));
    const ScopedTuning scope = job.tune("match", tuning);
    check_match(job.caller(), search, random);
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
  Batches batches{
      .posed = {{160, On::all, Matches{"auto", kLottery, {0, 4200}}},
                {4, On::gpu, Matches{"bitsliced", kLottery, {16383, 17000}}, "work_group=1"}}};
  for (const char* variant : {"branch", "boolean", "bitmask", "bitsliced"}) {
    batches.posed.insert(batches.posed.end(),
                         {{260, On::all, Matches{variant, kLottery, {0, 1100}}},
                          {12, On::all, Matches{variant, kLottery, {16383, 33000}}},
                          {20, On::all, Matches{variant, {64, 33, 2, 3000}, {0, 600}}}});
  }
  // The targets share out the widths and the counts.
  for (const MatchKind& kind : {MatchKind{1, 1, 1, 300}, {5, 7, 4, 9}, {64, 64, 33, 50}})
    batches.posed.push_back({12, On::cpu, Matches{"bitsliced", kind, {0, 600}}});
  for (const MatchKind& kind : {MatchKind{3, 2, 2, 6}, {20, 13, 7, 24}, {4, 4, 1000, 4}})
    batches.posed.push_back({12, On::gpu, Matches{"bitsliced", kind, {0, 600}}});
  for (const End end : {End::least, End::greatest}) {
    batches.posed.push_back(
        {8, On::all, Matches{"bitsliced", kLottery, {8000, 9000}, extreme_tuning("match", end)}});
  }
  run_jobs("match", batches, draw_matches);
}

}  // namespace clsift::test
