#include "api/boundary.hpp"
#include "filter/choice.hpp"
#include "filter/host.hpp"
#include "filter/launcher.hpp"
#include "filter/variants.hpp"
#include "runtime/arrays/layouts.hpp"

using namespace clsift::core;

clsift_status clsift_filter_output_layout(const clsift_layout* input,
                                          const clsift_filter_options* options,
                                          clsift_layout* output) {
  return guarded([&] {
    const auto known = read_struct("options", options);
    const FilterJob job = filter_job(required("input", input), nullptr, known);
    required("output", output) = layout_of(job.output, known.axis);
  });
}

clsift_status clsift_filter(clsift_context* context, const clsift_array* input,
                            const clsift_array* output, const clsift_filter_options* options,
                            clsift_report* report) {
  return guarded([&] {
    Runtime& runtime = runtime_of(context);
    const auto known = read_struct("options", options);
    const FilterJob job =
        filter_job(required("input", input).layout, &required("output", output).layout, known);
    check_host_call(
        {{reads("input"), input, &job.sliding.input}, {writes("output"), output, &job.output}},
        report);
    write_report(filter_on_host(runtime, job, host_rows(input, job.sliding.input),
                                host_rows(output, job.output), text_or_empty(known.variant)),
                 report);
  });
}

clsift_status clsift_filter_plan(clsift_context* context, const clsift_layout* input,
                                 const clsift_layout* output, const clsift_filter_options* options,
                                 clsift_plan** plan) {
  return export_plan(plan, [&] {
    Runtime& runtime = runtime_of(context);
    const auto known = read_struct("options", options);
    const FilterJob job = filter_job(required("input", input), &required("output", output), known);
    const FilterVariant& variant =
        choose_filter(runtime, job.sliding, text_or_empty(known.variant), Use::plan);
    return make_plan(runtime, {"filter", filter_operation().job_class(job.sliding)},
                     variant.info.name, job, make_filter_launcher(runtime, variant, job));
  });
}

clsift_status clsift_filter_enqueue(const clsift_plan* plan, clsift_mem input, clsift_mem output,
                                    const clsift_launch* launch) {
  return guarded([&] {
    const auto& filter = plan_of<FilterJob, FilterBuffers>("filter", plan);
    const FilterBuffers buffers{from_c(input), from_c(output)};
    launch_plan(filter, launch, buffers,
                {{reads("input"), buffers.input, &filter.job.sliding.input},
                 {writes("output"), buffers.output, &filter.job.output}});
  });
}
