// The exported functions of the operations.
#include "api/forms.hpp"
#include "clip/operation.hpp"
#include "filter/spans.hpp"
#include "filter/times.hpp"
#include "filter2d/operation.hpp"
#include "match/operation.hpp"
#include "outliers/operation.hpp"
#include "sort/operation.hpp"

using namespace clsift::core;

namespace {

// Without the true number, a cut list would pass for a whole one.
void require_report_for_hits(const clsift_report* report) {
  if (report == nullptr)
    reject("report", " is null; a list of hits needs one, for their true number");
}

outliers::Job outliers_job(const CallersLayouts& given, const clsift_outliers_options& options) {
  return outliers::make_job(given, options, read_struct("baseline", options.baseline));
}

CallersArrays in_order(const clsift_outliers_arrays& all) {
  return {all.input,  all.hits,       nullptr,  all.scores,  all.centers,
          all.scales, all.deviations, all.mask, all.cleaned, all.difference_scales,
          all.counts};
}

CallersArrays in_order(const clsift_clip_arrays& all) {
  return {all.input, all.mean, all.median, all.std, all.count, all.low, all.high, all.mask};
}

// For a function whose arrays come in a struct: `use` gets that, and gives a status.
template <class Struct, class Use>
clsift_status with_struct(const char* name, const Struct* given, Use use) {
  Struct known{};
  const clsift_status status = guarded([&] { known = read_struct(name, given); });
  return status == CLSIFT_OK ? use(known) : status;
}

clsift_status call_outliers(clsift_context* context, const CallersArrays& given,
                            const clsift_outliers_options* options, clsift_report* report,
                            decltype(&outliers_job) make_job) {
  const auto call = [&](const Runtime& runtime, const outliers::Job& job,
                        const HostArrays& arrays) {
    if (job.has(outliers::kHits)) require_report_for_hits(report);
    return outliers::call(runtime, job, arrays);
  };
  return export_call(context, given, options, report, make_job, call);
}

outliers::Job listing_job(const CallersLayouts& given, const clsift_outliers_options& options) {
  required("hits", given[outliers::kHits]);
  return outliers_job(given, options);
}

// These three serve filter2d and filter3d.
template <class Options>
clsift_status footprint_layout(const clsift_layout* input, const Options* options,
                               clsift_layout* output) {
  return guarded([&] {
    required("output", output) = filter2d::checked_request(required("input", input), nullptr,
                                                           read_struct("options", options))
                                     .output;
  });
}

template <class Options>
clsift_status call_footprint(clsift_context* context, const clsift_filter2d_arrays* arrays,
                             const Options* options, clsift_report* report) {
  return with_struct("arrays", arrays, [&](const clsift_filter2d_arrays& all) {
    return export_call(context, {all.input, all.output}, options, report, filter2d::make_job,
                       filter2d::call);
  });
}

template <class Options>
clsift_status plan_footprint(clsift_context* context, const clsift_filter2d_arrays* arrays,
                             const Options* options, clsift_plan** plan) {
  if (plan != nullptr) *plan = nullptr;
  return with_struct("arrays", arrays, [&](const clsift_filter2d_arrays& all) {
    return export_plan("filter2d", context, layouts_of({all.input, all.output}), options, plan,
                       filter2d::make_job, filter2d::plan);
  });
}

}  // namespace

clsift_status clsift_filter_output_layout(const clsift_layout* input,
                                          const clsift_filter_options* options,
                                          clsift_layout* output) {
  return guarded([&] {
    const auto known = read_struct("options", options);
    const filter::Job job = filter::dense_job(required("input", input), known);
    required("output", output) = filter::output_layout(job, known.axis);
  });
}

clsift_status clsift_filter(clsift_context* context, const clsift_array* input,
                            const clsift_array* output, const clsift_filter_options* options,
                            clsift_report* report) {
  return export_call(context, {input, output}, options, report, filter::make_job, filter::call);
}

clsift_status clsift_filter_plan(clsift_context* context, const clsift_layout* input,
                                 const clsift_layout* output, const clsift_filter_options* options,
                                 clsift_plan** plan) {
  return export_plan("filter", context, {input, output}, options, plan, filter::make_job,
                     filter::plan);
}

clsift_status clsift_filter_enqueue(const clsift_plan* plan, clsift_mem input, clsift_mem output,
                                    const clsift_launch* launch) {
  return export_launch("filter", filter::Job::kRoles, plan, {input, output}, launch);
}

clsift_status clsift_time_ranges(const clsift_array* times, const clsift_array* ranges,
                                 const clsift_time_window* window) {
  return guarded([&] {
    filter::write_time_ranges(required("times", times), required("ranges", ranges),
                              read_struct("window", window));
  });
}

clsift_status clsift_parse_span(const char* text, int64_t* seconds, int64_t* attoseconds) {
  return guarded([&] {
    std::tie(required("seconds", seconds), required("attoseconds", attoseconds)) =
        filter::parse_span(&required("text", text));
  });
}

clsift_status clsift_filter2d_output_layout(const clsift_layout* input,
                                            const clsift_filter2d_options* options,
                                            clsift_layout* output) {
  return footprint_layout(input, options, output);
}

clsift_status clsift_filter2d(clsift_context* context, const clsift_filter2d_arrays* arrays,
                              const clsift_filter2d_options* options, clsift_report* report) {
  return call_footprint(context, arrays, options, report);
}

clsift_status clsift_filter2d_plan(clsift_context* context, const clsift_filter2d_arrays* arrays,
                                   const clsift_filter2d_options* options, clsift_plan** plan) {
  return plan_footprint(context, arrays, options, plan);
}

clsift_status clsift_filter2d_enqueue(const clsift_plan* plan,
                                      const clsift_filter2d_buffers* buffers,
                                      const clsift_launch* launch) {
  return with_struct("buffers", buffers, [&](const clsift_filter2d_buffers& all) {
    return export_launch("filter2d", filter2d::Job::kRoles, plan, {all.input, all.output}, launch);
  });
}

clsift_status clsift_filter3d_output_layout(const clsift_layout* input,
                                            const clsift_filter3d_options* options,
                                            clsift_layout* output) {
  return footprint_layout(input, options, output);
}

clsift_status clsift_filter3d(clsift_context* context, const clsift_filter3d_arrays* arrays,
                              const clsift_filter3d_options* options, clsift_report* report) {
  return call_footprint(context, arrays, options, report);
}

clsift_status clsift_filter3d_plan(clsift_context* context, const clsift_filter3d_arrays* arrays,
                                   const clsift_filter3d_options* options, clsift_plan** plan) {
  return plan_footprint(context, arrays, options, plan);
}

clsift_status clsift_filter3d_enqueue(const clsift_plan* plan,
                                      const clsift_filter3d_buffers* buffers,
                                      const clsift_launch* launch) {
  return clsift_filter2d_enqueue(plan, buffers, launch);
}

clsift_status clsift_stats(clsift_context* context, const clsift_array* input,
                           const clsift_array* output, const clsift_stats_options* options,
                           clsift_report* report) {
  return export_call(context, {input, output}, options, report, stats::make_job, stats::call);
}

clsift_status clsift_stats_plan(clsift_context* context, const clsift_layout* input,
                                const clsift_layout* output, const clsift_stats_options* options,
                                clsift_plan** plan) {
  return export_plan("stats", context, {input, output}, options, plan, stats::make_job,
                     stats::plan);
}

clsift_status clsift_stats_enqueue(const clsift_plan* plan, clsift_mem input, clsift_mem output,
                                   const clsift_launch* launch) {
  return export_launch("stats", stats::Job::kRoles, plan, {input, output}, launch);
}

clsift_status clsift_clip(clsift_context* context, const clsift_clip_arrays* arrays,
                          const clsift_clip_options* options, clsift_report* report) {
  return with_struct("arrays", arrays, [&](const clsift_clip_arrays& all) {
    return export_call(context, in_order(all), options, report, clip::make_job, clip::call);
  });
}

clsift_status clsift_clip_plan(clsift_context* context, const clsift_clip_arrays* arrays,
                               const clsift_clip_options* options, clsift_plan** plan) {
  if (plan != nullptr) *plan = nullptr;
  return with_struct("arrays", arrays, [&](const clsift_clip_arrays& all) {
    return export_plan("clip", context, layouts_of(in_order(all)), options, plan, clip::make_job,
                       clip::plan);
  });
}

clsift_status clsift_clip_enqueue(const clsift_plan* plan, const clsift_clip_buffers* buffers,
                                  const clsift_launch* launch) {
  return with_struct("buffers", buffers, [&](const clsift_clip_buffers& all) {
    return export_launch(
        "clip", clip::Job::kRoles, plan,
        {all.input, all.mean, all.median, all.std, all.count, all.low, all.high, all.mask}, launch);
  });
}

clsift_status clsift_sort(clsift_context* context, const clsift_array* keys,
                          const clsift_array* values, const clsift_array* sorted_keys,
                          const clsift_array* sorted_values, const clsift_array* indices,
                          const clsift_sort_options* options, clsift_report* report) {
  return export_call(context, {keys, values, sorted_keys, sorted_values, indices}, options, report,
                     sort::make_job, sort::call);
}

clsift_status clsift_sort_plan(clsift_context* context, const clsift_layout* keys,
                               const clsift_layout* values, const clsift_layout* sorted_keys,
                               const clsift_layout* sorted_values, const clsift_layout* indices,
                               const clsift_sort_options* options, clsift_plan** plan) {
  return export_plan("sort", context, {keys, values, sorted_keys, sorted_values, indices}, options,
                     plan, sort::make_job, sort::plan);
}

clsift_status clsift_sort_enqueue(const clsift_plan* plan, clsift_mem keys, clsift_mem values,
                                  clsift_mem sorted_keys, clsift_mem sorted_values,
                                  clsift_mem indices, const clsift_launch* launch) {
  return export_launch("sort", sort::Job::kRoles, plan,
                       {keys, values, sorted_keys, sorted_values, indices}, launch);
}

clsift_status clsift_detect(clsift_context* context, const clsift_array* input,
                            const clsift_array* above, const clsift_array* below,
                            const clsift_array* output, const clsift_detect_options* options,
                            clsift_report* report) {
  const auto call = [&](const Runtime& runtime, const detect::Job& job, const HostArrays& arrays) {
    if (job.output == clsift::Output::hits) require_report_for_hits(report);
    return detect::call(runtime, job, arrays);
  };
  return export_call(context, {input, above, below, output}, options, report, detect::make_job,
                     call);
}

clsift_status clsift_detect_plan(clsift_context* context, const clsift_layout* input,
                                 const clsift_layout* above, const clsift_layout* below,
                                 const clsift_layout* output, const clsift_detect_options* options,
                                 clsift_plan** plan) {
  return export_plan("detect", context, {input, above, below, output}, options, plan,
                     detect::make_job, detect::plan);
}

clsift_status clsift_detect_enqueue(const clsift_plan* plan, clsift_mem input, clsift_mem above,
                                    clsift_mem below, clsift_mem output, clsift_mem total,
                                    const clsift_launch* launch) {
  return export_launch("detect", detect::Job::kRoles, plan, {input, above, below, output, total},
                       launch);
}

clsift_status clsift_outliers(clsift_context* context, const clsift_array* input,
                              const clsift_array* hits, const clsift_array* scores,
                              const clsift_array* centers, const clsift_array* scales,
                              const clsift_outliers_options* options, clsift_report* report) {
  return call_outliers(context, {input, hits, nullptr, scores, centers, scales}, options, report,
                       listing_job);
}

clsift_status clsift_outliers_plan(clsift_context* context, const clsift_layout* input,
                                   const clsift_layout* hits, const clsift_layout* scores,
                                   const clsift_layout* centers, const clsift_layout* scales,
                                   const clsift_outliers_options* options, clsift_plan** plan) {
  return export_plan("outliers", context, {input, hits, nullptr, scores, centers, scales}, options,
                     plan, listing_job, outliers::plan);
}

clsift_status clsift_outliers_enqueue(const clsift_plan* plan, clsift_mem input, clsift_mem hits,
                                      clsift_mem total, clsift_mem scores, clsift_mem centers,
                                      clsift_mem scales, const clsift_launch* launch) {
  return export_launch("outliers", outliers::Job::kRoles, plan,
                       {input, hits, total, scores, centers, scales}, launch);
}

clsift_status clsift_outliers_with(clsift_context* context, const clsift_outliers_arrays* arrays,
                                   const clsift_outliers_options* options, clsift_report* report) {
  return with_struct("arrays", arrays, [&](const clsift_outliers_arrays& all) {
    return call_outliers(context, in_order(all), options, report, outliers_job);
  });
}

clsift_status clsift_outliers_plan_with(clsift_context* context,
                                        const clsift_outliers_arrays* arrays,
                                        const clsift_outliers_options* options,
                                        clsift_plan** plan) {
  if (plan != nullptr) *plan = nullptr;
  return with_struct("arrays", arrays, [&](const clsift_outliers_arrays& all) {
    return export_plan("outliers", context, layouts_of(in_order(all)), options, plan, outliers_job,
                       outliers::plan);
  });
}

clsift_status clsift_outliers_enqueue_with(const clsift_plan* plan,
                                           const clsift_outliers_buffers* buffers,
                                           const clsift_launch* launch) {
  return with_struct("buffers", buffers, [&](const clsift_outliers_buffers& all) {
    return export_launch("outliers", outliers::Job::kRoles, plan,
                         {all.input, all.hits, all.total, all.scores, all.centers, all.scales,
                          all.deviations, all.mask, all.cleaned, all.difference_scales, all.counts},
                         launch);
  });
}

clsift_status clsift_match(clsift_context* context, const clsift_array* rows,
                           const clsift_array* queries, const clsift_array* ranges,
                           const clsift_array* output, const clsift_match_options* options,
                           clsift_report* report) {
  return export_call(context, {rows, queries, ranges, output}, options, report, match::make_job,
                     match::call);
}

clsift_status clsift_match_plan(clsift_context* context, const clsift_layout* rows,
                                clsift_mem row_data, const clsift_layout* queries,
                                const clsift_layout* ranges, const clsift_layout* output,
                                const clsift_match_options* options, clsift_plan** plan) {
  const auto make_plan = [&](const Runtime& runtime, const match::Job& job) {
    check_buffers(runtime, std::array{reads("row_data", Cut::whole)}, {job.rows()},
                  {from_c(row_data)});
    return match::plan(runtime, job, from_c(row_data));
  };
  return export_plan("match", context, {rows, queries, ranges, output}, options, plan,
                     match::make_job, make_plan);
}

clsift_status clsift_match_enqueue(const clsift_plan* plan, int64_t query_count, clsift_mem queries,
                                   clsift_mem ranges, clsift_mem output,
                                   const clsift_launch* launch) {
  return guarded([&] {
    const Plan& planned = plan_of("match", plan);
    Layouts layouts = planned.layouts;
    const std::int64_t most = layouts[match::kQueries]->count();
    if (query_count < 0 || query_count > most)
      reject("query_count", " is ", query_count, "; this plan takes 0 to ", most);
    layouts[match::kRows].reset();
    for (std::optional<Rows>& rows : layouts) {
      if (rows) rows = match::first_rows(*rows, query_count);
    }
    const auto& launcher = static_cast<const match::BatchLauncher&>(*planned.launcher);
    launch_checked(planned, match::Job::kRoles, layouts, {clsift_mem{}, queries, ranges, output},
                   launch, [&](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
                     launcher.enqueue_batch(chain, buffers, workspace, query_count);
                   });
  });
}
