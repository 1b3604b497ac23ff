#include "match/job.hpp"

#include "runtime/arrays/layouts.hpp"
#include "search/results.hpp"

namespace clsift::core::match {
namespace {

constexpr std::int64_t kDefaultAtLeast = 3;

// A single row becomes a batch of one.
Rows as_batch(Rows rows) {
  if (rows.batch_dims == 0) {
    rows.batch_dims = 1;
    rows.shape[0] = 1;
  }
  return rows;
}

Rows table_of(const char* name, const clsift_layout& layout, DType dtype, const char* form) {
  check_layout(name, layout);
  if (layout.ndim != 1 && layout.ndim != 2) {
    reject(name, " has the shape ", shape_text(layout), "; it must be ", form);
  }
  return of_dtype(name, rows_along(name, layout, -1), dtype);
}

Rows sets_of(const char* name, const clsift_layout& layout) {
  const Rows rows = table_of(name, layout, DType::uint32, "[count][values], or [values]");
  if (rows.length > CLSIFT_MAX_MATCH_VALUES || (rows.length == 0 && rows.count() > 0)) {
    reject(name, " has ", rows.length, " values in each row; match takes 1 to ",
           CLSIFT_MAX_MATCH_VALUES);
  }
  return rows;
}

Rows ranges_of(const clsift_layout& layout, const Rows& queries) {
  const Rows ranges = table_of("ranges", layout, DType::int64, "[queries][2]");
  if (ranges.length != 2 || ranges.count() != queries.count()) {
    reject("ranges", " has the shape ", shape_text(layout), "; it must be ", queries.count(),
           "x2, a begin and an end for each query");
  }
  return as_batch(ranges);
}

}  // namespace

void reject_range(const std::string& name, std::int64_t begin, std::int64_t end,
                  std::int64_t rows) {
  reject(name, " is ", begin, ":", end, ", but there are ", rows,
         " rows; it must have 0 <= begin <= end <= ", rows);
}

Rows first_rows(Rows rows, std::int64_t count) {
  rows.shape[0] = count;
  return rows;
}

HostRows rows_between(const HostRows& array, std::int64_t begin, std::int64_t end) {
  return array.block({begin, end - begin, {begin}, {end - begin}});
}

Job make_job(const CallersLayouts& given, const clsift_match_options& options) {
  const Rows rows = sets_of("rows", required("rows", given[kRows]));
  const Rows queries = sets_of("queries", required("queries", given[kQueries]));
  Job job{{{as_batch(rows), as_batch(queries)}, text_of(options.variant)}};
  if (given[kRanges] != nullptr) job.layouts[kRanges] = ranges_of(*given[kRanges], queries);
  job.output = checked_output(options.output);
  if (job.output >= Output::hits)
    reject("output", " is ", name_of(job.output), "; match gives any, count or first");
  const Rows result = one_value_a_row("output", required("output", given[kOutput]), queries);
  job.layouts[kOutput] = as_batch(of_dtype("output", result, output_dtype(job.output)));
  if (options.at_least < 0) reject("at_least", " is ", options.at_least, "; it must be 1 or more");
  job.at_least = options.at_least == 0 ? kDefaultAtLeast : options.at_least;

  job.end = job.rows().count();
  if (options.has_range != 0) {
    if (job.ranges()) reject("range", " and ranges are both given; give only one of them");
    job.begin = options.range_begin;
    job.end = options.range_end;
    const std::int64_t count = job.rows().count();
    if (!is_range(job.begin, job.end, count)) reject_range("range", job.begin, job.end, count);
  }
  return job;
}

}  // namespace clsift::core::match
