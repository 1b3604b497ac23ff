#include "api/boundary.hpp"
#include "detect/host.hpp"
#include "detect/variants.hpp"

using namespace clsift::core;

clsift_status clsift_detect(clsift_context* context, const clsift_array* input,
                            const clsift_array* above, const clsift_array* below,
                            const clsift_array* output, const clsift_detect_options* options,
                            clsift_report* report) {
  return guarded([&] {
    Runtime& runtime = runtime_of(context);
    const auto given = read_struct("options", options);
    const DetectJob job =
        make_detect_job(required("input", input).layout, layout_or_null(above),
                        layout_or_null(below), required("output", output).layout, given);
    if (job.output == clsift::Output::hits && report == nullptr) {
      reject("report is null; a list of hits needs one, for their true number");
    }
    check_host_call({{reads("input"), input, &job.input},
                     {reads("above"), above, pointer_to(job.above)},
                     {reads("below"), below, pointer_to(job.below)},
                     {writes("output"), output, &job.result}},
                    report);
    DetectArrays arrays{host_rows(input, job.input), {}, host_rows(output, job.result)};
    if (job.above) arrays.thresholds.above = host_rows(above, *job.above);
    if (job.below) arrays.thresholds.below = host_rows(below, *job.below);
    write_report(detect_on_host(runtime, job, arrays, text_or_empty(given.variant)), report);
  });
}

clsift_status clsift_detect_plan(clsift_context* context, const clsift_layout* input,
                                 const clsift_layout* above, const clsift_layout* below,
                                 const clsift_layout* output, const clsift_detect_options* options,
                                 clsift_plan** plan) {
  return export_plan(plan, [&] {
    Runtime& runtime = runtime_of(context);
    const auto given = read_struct("options", options);
    const DetectJob job =
        make_detect_job(required("input", input), above, below, required("output", output), given);
    return make_plan(runtime, detect_operation(), job, text_or_empty(given.variant));
  });
}

clsift_status clsift_detect_enqueue(const clsift_plan* plan, clsift_mem input, clsift_mem above,
                                    clsift_mem below, clsift_mem output, clsift_mem total,
                                    const clsift_launch* launch) {
  return guarded([&] {
    const auto& detect = plan_of<DetectJob, DetectBuffers>("detect", plan);
    const DetectJob& job = detect.job;
    const DetectBuffers buffers{from_c(input), from_c(above), from_c(below), from_c(output),
                                from_c(total)};
    const Rows one_number{clsift::DType::int64, 1};
    launch_plan(detect, launch, buffers,
                {{reads("input"), buffers.input, &job.input},
                 {reads("above"), buffers.above, pointer_to(job.above)},
                 {reads("below"), buffers.below, pointer_to(job.below)},
                 {writes("output"), buffers.output, &job.result},
                 {writes("total"), buffers.total,
                  job.output == clsift::Output::hits ? &one_number : nullptr}});
  });
}
