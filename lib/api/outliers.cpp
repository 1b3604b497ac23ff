#include "api/boundary.hpp"
#include "filter/choice.hpp"
#include "filter/variants.hpp"
#include "outliers/host.hpp"
#include "outliers/launcher.hpp"
#include "stats/variants.hpp"

using namespace clsift::core;

namespace {

struct Call {
  OutliersJob job;
  std::string variant;
};

Call checked_call(const clsift_layout& input, const OutliersLayouts& results,
                  const clsift_outliers_options* options) {
  const auto known = read_struct("options", options);
  const auto baseline = read_struct("baseline", known.baseline);
  return {outliers_job(input, results, known, baseline), text_or_empty(baseline.variant)};
}

std::optional<HostRows> optional_rows(const clsift_array* array, const std::optional<Rows>& rows) {
  if (!rows) return std::nullopt;
  return host_rows(array, *rows);
}

}  // namespace

clsift_status clsift_outliers(clsift_context* context, const clsift_array* input,
                              const clsift_array* hits, const clsift_array* scores,
                              const clsift_array* centers, const clsift_array* scales,
                              const clsift_outliers_options* options, clsift_report* report) {
  return guarded([&] {
    Runtime& runtime = runtime_of(context);
    const auto [job, variant] =
        checked_call(required("input", input).layout,
                     {&required("hits", hits).layout, layout_or_null(scores),
                      layout_or_null(centers), layout_or_null(scales)},
                     options);
    required("report", report);  // Without the true number, a cut list would pass for a whole one.
    check_host_call({{reads("input"), input, &job.input()},
                     {writes("hits"), hits, &job.hits},
                     {writes("scores"), scores, pointer_to(job.scores)},
                     {writes("centers"), centers, pointer_to(job.centers)},
                     {writes("scales"), scales, pointer_to(job.scales)}},
                    report);
    const OutliersArrays arrays{
        host_rows(input, job.input()), host_rows(hits, job.hits), optional_rows(scores, job.scores),
        optional_rows(centers, job.centers), optional_rows(scales, job.scales)};
    write_report(outliers_on_host(runtime, job, arrays, variant), report);
  });
}

clsift_status clsift_outliers_plan(clsift_context* context, const clsift_layout* input,
                                   const clsift_layout* hits, const clsift_layout* scores,
                                   const clsift_layout* centers, const clsift_layout* scales,
                                   const clsift_outliers_options* options, clsift_plan** plan) {
  return export_plan(plan, [&] {
    Runtime& runtime = runtime_of(context);
    const auto [job, variant] = checked_call(
        required("input", input), {&required("hits", hits), scores, centers, scales}, options);
    const FilterVariant& filter = choose_filter(runtime, job.baseline.sliding, variant, Use::plan);
    const StatsVariant& stats = stats_operation().choose(runtime, median_job(job), "auto");
    return make_plan<OutliersJob, OutliersBuffers>(
        runtime, {"outliers", filter_operation().job_class(job.baseline.sliding)}, filter.info.name,
        job, std::make_unique<OutliersLauncher>(runtime, job, filter, stats));
  });
}

clsift_status clsift_outliers_enqueue(const clsift_plan* plan, clsift_mem input, clsift_mem hits,
                                      clsift_mem total, clsift_mem scores, clsift_mem centers,
                                      clsift_mem scales, const clsift_launch* launch) {
  return guarded([&] {
    const auto& outliers = plan_of<OutliersJob, OutliersBuffers>("outliers", plan);
    const OutliersJob& job = outliers.job;
    const Rows one_total = Rows::dense(clsift::DType::int64, 1, 1);
    const OutliersBuffers buffers{from_c(input),  from_c(hits),    from_c(total),
                                  from_c(scores), from_c(centers), from_c(scales)};
    launch_plan(outliers, launch, buffers,
                {{reads("input"), buffers.input, &job.input()},
                 {writes("hits"), buffers.hits, &job.hits},
                 {writes("total"), buffers.total, &one_total},
                 {writes("scores"), buffers.scores, pointer_to(job.scores)},
                 {writes("centers"), buffers.centers, pointer_to(job.centers)},
                 {writes("scales"), buffers.scales, pointer_to(job.scales)}});
  });
}
