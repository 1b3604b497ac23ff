#include "cases.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "reference/match.hpp"
#include "support/compare.hpp"
#include "support/text.hpp"

namespace clsift::test {
namespace {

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

void check_match(const Caller& caller, const MatchCase& search, Random& random) {
  const Context& context = caller.context;
  const MatchOptions& options = search.options;
  const std::int64_t all = search.queries.layout().shape()[0];
  const std::int64_t asked =
      caller.route == Route::plan && random.chance(0.4) ? random.between(0, all) : all;
  Array output = draw_output(output_dtype(options.output), {all}, random);
  Array expected = output;
  const auto by_query = view_if_present(search.ranges);
  for (std::int64_t query = 0; query < asked; ++query) {
    const auto found =
        reference::match_query(search.rows.view(), search.queries.view(), query, options, by_query);
    expected.set(query, reference::summary(found, options.output));
  }

  const RowRange range = options.range.value_or(RowRange{0, search.rows.layout().shape()[0]});
  Call call(caller, options.variant,
            text_of(asked, " queries, at least ", options.at_least, ", output ",
                    static_cast<int>(options.output), ", range ", range.begin, ":", range.end));
  const Operand& rows = call.reads("rows", &search.rows);
  const Operand& queries = call.reads("queries", &search.queries);
  const Operand& ranges = call.reads("ranges", if_present(search.ranges));
  const Operand& out = call.writes("output", &output);
  call.run(
      [&] { return match(context, *rows.view, *queries.view, *out.view, options, ranges.view); },
      [&] {
        const MatchPlan plan(context, *rows.layout, rows.mem, *queries.layout, *out.layout, options,
                             ranges.layout);
        const Mem workspace = call.workspace_for(plan);
        for (const std::int64_t count : {asked / 2, asked})
          plan.enqueue(context.queue(), count, {queries.mem, ranges.mem, out.mem}, workspace)
              .wait();
      });
  INFO(call.text());
  check_equal(output, expected, "the reference");
}

}  // namespace clsift::test
