#include "cases.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "reference/match.hpp"

namespace clsift::test {
namespace {

using Matches = std::vector<std::vector<std::int64_t>>;

std::optional<ConstView> ranges_of(const MatchCase& job) {
  return job.ranges ? std::optional(job.ranges->view()) : std::nullopt;
}

Matches expected_matches(const MatchCase& job) {
  Matches matches(job.queries.layout().shape()[0]);
  for (std::int64_t query = 0; query < std::ssize(matches); ++query) {
    matches[query] = reference::match_query(job.rows.view(), job.queries.view(), query, job.options,
                                            ranges_of(job));
  }
  return matches;
}

// Only the first `count` results may differ from `blank`.
void compare(const MatchCase& job, const Matches& matches, std::int64_t count, const Array& blank,
             const Array& output) {
  std::vector<Number> expected = blank.values();
  for (std::int64_t query = 0; query < count; ++query) {
    expected[query] = reference::summary(matches[query], job.options.output);
  }
  const std::vector<Number> actual = output.values();
  const auto first_wrong =
      std::mismatch(actual.begin(), actual.end(), expected.begin()).first - actual.begin();
  INFO(job.options.variant, ", output ", static_cast<int>(job.options.output), ", rows ",
       job.rows.layout().shape()[0], "x", job.rows.layout().shape()[1], ", ", count,
       " queries, at least ", job.options.at_least, ", ranges ", job.ranges.has_value());
  if (first_wrong < output.size()) {
    FAIL_CHECK("query ", first_wrong, " has ", actual[first_wrong], ", not ",
               expected[first_wrong]);
  }
  CHECK(output.gaps_untouched());
}

RowRange random_range(std::int64_t rows, Random& random) {
  const std::int64_t begin = random.chance(0.2) ? 0 : random.between(0, rows);
  const std::int64_t end = std::min(rows, begin + random.one_of<std::int64_t>({40, rows, rows}));
  return {begin, random.chance(0.2) ? end : random.between(begin, end)};
}

}  // namespace

MatchCase random_match(const MatchKind& kind, std::int64_t rows, std::int64_t queries,
                       const std::string& variant, Random& random) {
  std::vector<std::uint32_t> pool{0, UINT32_MAX};
  while (std::ssize(pool) <= kind.distinct)
    pool.push_back(static_cast<std::uint32_t>(random.bits()));
  MatchCase job{Array::with_random_strides(DType::uint32, {rows, kind.row_values}, random),
                Array::with_random_strides(DType::uint32, {queries, kind.query_values}, random),
                {.at_least = kind.at_least, .variant = variant}};
  // Queries also draw one value that no row holds.
  const std::int64_t unknown = random.between(0, 2);
  std::swap(pool[unknown], pool.back());
  for (Array* array : {&job.rows, &job.queries}) {
    const std::int64_t last = kind.distinct - (array == &job.rows ? 1 : 0);
    for (std::int64_t i = 0, size = array->size(); i < size; ++i) {
      array->set(i, pool[random.between(0, last)]);
    }
  }
  const std::int64_t form = random.between(0, 2);
  if (form == 1) job.options.range = random_range(rows, random);
  if (form == 2) {
    job.ranges = Array::with_random_strides(DType::int64, {queries, 2}, random);
    for (std::int64_t query = 0; query < queries; ++query) {
      const RowRange range = random_range(rows, random);
      job.ranges->set(2 * query, range.begin);
      job.ranges->set(2 * query + 1, range.end);
    }
  }
  return job;
}

Report check_host_match(const Context& context, MatchCase job, Random& random) {
  const Matches matches = expected_matches(job);
  Report counted;
  for (const Output form : kMatchOutputs) {
    job.options.output = form;
    const Array blank = Array::with_random_strides(output_dtype(form), {matches.size()}, random);
    Array output = blank;
    const Report report = match(context, job.rows.view(), job.queries.view(), output.view(),
                                job.options, ranges_of(job));
    compare(job, matches, std::ssize(matches), blank, output);
    if (form == Output::count) counted = report;
  }
  return counted;
}

void check_planned_match(const Context& context, MatchCase job, Random& random) {
  const Matches matches = expected_matches(job);
  const Buffer queries = job.queries.to_device(context);
  const Buffer ranges = job.ranges ? job.ranges->to_device(context) : Buffer(context, 0);
  for (const Output form : kMatchOutputs) {
    job.options.output = form;
    const Array blank = Array::with_random_strides(output_dtype(form), {matches.size()}, random);
    // The rows' buffer is gone before the first launch.
    const MatchPlan plan(context, job.rows.layout(),
                         job.rows.to_device(context).at(job.rows.origin()), job.queries.layout(),
                         blank.layout(), job.options,
                         job.ranges ? std::optional(job.ranges->layout()) : std::nullopt);
    const Buffer workspace(context, plan.workspace_bytes());
    const std::int64_t all = std::ssize(matches);
    for (const std::int64_t count : {all, random.between(0, all)}) {
      const Buffer results = blank.to_device(context);
      plan.enqueue(context.queue(), count,
                   {.queries = queries.at(job.queries.origin()),
                    .ranges = job.ranges ? ranges.at(job.ranges->origin()) : Mem{},
                    .output = results.at(blank.origin())},
                   workspace)
          .wait();
      Array output = blank;
      output.from_device(results);
      compare(job, matches, count, blank, output);
    }
  }
}

}  // namespace clsift::test
