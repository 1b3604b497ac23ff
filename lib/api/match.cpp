#include "api/boundary.hpp"
#include "match/host.hpp"
#include "match/plan.hpp"

using namespace clsift::core;

clsift_status clsift_match(clsift_context* context, const clsift_array* rows,
                           const clsift_array* queries, const clsift_array* ranges,
                           const clsift_array* output, const clsift_match_options* options,
                           clsift_report* report) {
  return guarded([&] {
    Runtime& runtime = runtime_of(context);
    const auto given = read_struct("options", options);
    const MatchJob job =
        make_match_job(required("rows", rows).layout, required("queries", queries).layout,
                       layout_or_null(ranges), required("output", output).layout, given);
    check_host_call({{reads("rows"), rows, &job.rows},
                     {reads("queries"), queries, &job.queries},
                     {reads("ranges"), ranges, pointer_to(job.ranges)},
                     {writes("output"), output, &job.result}},
                    report);
    MatchArrays arrays{host_rows(rows, job.rows), host_rows(queries, job.queries), std::nullopt,
                       host_rows(output, job.result)};
    if (job.ranges) arrays.ranges = host_rows(ranges, *job.ranges);
    write_report(match_on_host(runtime, job, arrays, text_or_empty(given.variant)), report);
  });
}

clsift_status clsift_match_plan(clsift_context* context, const clsift_layout* rows,
                                clsift_mem row_data, const clsift_layout* queries,
                                const clsift_layout* ranges, const clsift_layout* output,
                                const clsift_match_options* options, clsift_plan** plan) {
  return export_plan(plan, [&] {
    Runtime& runtime = runtime_of(context);
    const auto given = read_struct("options", options);
    const MatchJob job = make_match_job(required("rows", rows), required("queries", queries),
                                        ranges, required("output", output), given);
    check_buffers(runtime, {{reads("row_data"), from_c(row_data), &job.rows}});
    return make_match_plan(runtime, job, from_c(row_data), text_or_empty(given.variant));
  });
}

clsift_status clsift_match_enqueue(const clsift_plan* plan, int64_t query_count, clsift_mem queries,
                                   clsift_mem ranges, clsift_mem output,
                                   const clsift_launch* launch) {
  return guarded([&] {
    const auto& match = plan_of<MatchJob, MatchBuffers>("match", plan);
    const MatchJob& job = match.job;
    if (query_count < 0 || query_count > job.queries.count()) {
      reject("query_count is ", query_count, "; this plan takes 0 to ", job.queries.count());
    }
    const MatchBuffers buffers{query_count, from_c(queries), from_c(ranges), from_c(output)};
    const Rows query_rows = first_rows(job.queries, query_count);
    const Rows range_rows = first_rows(job.ranges.value_or(Rows{}), query_count);
    const Rows result_rows = first_rows(job.result, query_count);
    launch_plan(match, launch, buffers,
                {{reads("queries"), buffers.queries, &query_rows},
                 {reads("ranges"), buffers.ranges, job.ranges ? &range_rows : nullptr},
                 {writes("output"), buffers.output, &result_rows}});
  });
}
