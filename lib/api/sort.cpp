#include "api/boundary.hpp"
#include "sort/host.hpp"
#include "sort/operation.hpp"

using namespace clsift::core;

namespace {

std::byte* data_of(const clsift_array* array) {
  return array != nullptr ? static_cast<std::byte*>(array->data) : nullptr;
}

}  // namespace

clsift_status clsift_sort(clsift_context* context, const clsift_array* keys,
                          const clsift_array* values, const clsift_array* sorted_keys,
                          const clsift_array* sorted_values, const clsift_array* indices,
                          const clsift_sort_options* options, clsift_report* report) {
  return guarded([&] {
    Runtime& runtime = runtime_of(context);
    const clsift_sort_options given = read_struct("options", options);
    const SortJob job =
        make_sort_job({layout_or_null(keys), layout_or_null(values), layout_or_null(sorted_keys),
                       layout_or_null(sorted_values), layout_or_null(indices)},
                      given);
    check_host_call(
        {{reads("keys"), keys, &job.keys},
         {reads("values"), values, pointer_to(job.values)},
         {writes("sorted_keys", "keys"), sorted_keys, pointer_to(job.sorted_keys)},
         {writes("sorted_values", "values"), sorted_values, pointer_to(job.sorted_values)},
         {writes("indices"), indices, pointer_to(job.indices)}},
        report);
    const SortPointers data{data_of(keys), data_of(values), data_of(sorted_keys),
                            data_of(sorted_values), data_of(indices)};
    write_report(sort_on_host(runtime, job, data, text_or_empty(given.variant)), report);
  });
}

clsift_status clsift_sort_plan(clsift_context* context, const clsift_layout* keys,
                               const clsift_layout* values, const clsift_layout* sorted_keys,
                               const clsift_layout* sorted_values, const clsift_layout* indices,
                               const clsift_sort_options* options, clsift_plan** plan) {
  return export_plan(plan, [&] {
    Runtime& runtime = runtime_of(context);
    const clsift_sort_options given = read_struct("options", options);
    const SortJob job = make_sort_job({keys, values, sorted_keys, sorted_values, indices}, given);
    return make_plan(runtime, sort_operation(), job, text_or_empty(given.variant));
  });
}

clsift_status clsift_sort_enqueue(const clsift_plan* plan, clsift_mem keys, clsift_mem values,
                                  clsift_mem sorted_keys, clsift_mem sorted_values,
                                  clsift_mem indices, const clsift_launch* launch) {
  return guarded([&] {
    const auto& sort = plan_of<SortJob, SortMemory>("sort", plan);
    const SortJob& job = sort.job;
    const SortMemory memory{from_c(keys), from_c(values), from_c(sorted_keys),
                            from_c(sorted_values), from_c(indices)};
    launch_plan(
        sort, launch, memory,
        {{reads("keys"), memory.keys, &job.keys},
         {reads("values"), memory.values, pointer_to(job.values)},
         {writes("sorted_keys", "keys"), memory.sorted_keys, pointer_to(job.sorted_keys)},
         {writes("sorted_values", "values"), memory.sorted_values, pointer_to(job.sorted_values)},
         {writes("indices"), memory.indices, pointer_to(job.indices)}});
  });
}
