#include "api/boundary.hpp"
#include "stats/host.hpp"
#include "stats/variants.hpp"

using namespace clsift::core;

clsift_status clsift_stats(clsift_context* context, const clsift_array* input,
                           const clsift_array* output, const clsift_stats_options* options,
                           clsift_report* report) {
  return guarded([&] {
    Runtime& runtime = runtime_of(context);
    const auto known = read_struct("options", options);
    const StatsJob job = stats_job(runtime.device(), required("input", input).layout,
                                   required("output", output).layout, known);
    check_host_call({{reads("input"), input, &job.input}, {writes("output"), output, &job.output}},
                    report);
    write_report(stats_on_host(runtime, job, host_rows(input, job.input),
                               host_rows(output, job.output), text_or_empty(known.variant)),
                 report);
  });
}

clsift_status clsift_stats_plan(clsift_context* context, const clsift_layout* input,
                                const clsift_layout* output, const clsift_stats_options* options,
                                clsift_plan** plan) {
  return export_plan(plan, [&] {
    Runtime& runtime = runtime_of(context);
    const auto known = read_struct("options", options);
    const StatsJob job =
        stats_job(runtime.device(), required("input", input), required("output", output), known);
    return make_plan(runtime, stats_operation(), job, text_or_empty(known.variant));
  });
}

clsift_status clsift_stats_enqueue(const clsift_plan* plan, clsift_mem input, clsift_mem output,
                                   const clsift_launch* launch) {
  return guarded([&] {
    const auto& stats = plan_of<StatsJob, StatsBuffers>("stats", plan);
    const StatsBuffers buffers{from_c(input), from_c(output)};
    launch_plan(stats, launch, buffers,
                {{reads("input"), buffers.input, &stats.job.input},
                 {writes("output"), buffers.output, &stats.job.output}});
  });
}
