#include "api/jobs.hpp"

namespace clsift::test {
namespace {

using Use = Operand::Use;
using Values = std::vector<Number>;

Operand input(const char* name, DType dtype, const Extents& shape, const Values& values,
              Use use = Use::everywhere) {
  Array array(dtype, shape);
  for (std::size_t i = 0; i < values.size(); ++i) array.set(std::int64_t(i), values[i]);
  return {name, array, {}, use};
}

Operand signals(const char* name = "input") {
  return input(name, DType::float32, {2, 8}, {1, 9, 2, 3, 4, 50, 5, 6, 8, 7, 6, -40, 5, 4, 3, 2});
}

Operand total(Number count) {
  return {"total", Array(DType::int64, {1}), {count}, Use::launch_only};
}

template <class Options>
std::vector<std::byte> struct_bytes(Options options) {
  options.struct_size = sizeof options;
  const auto* first = reinterpret_cast<const std::byte*>(&options);
  return {first, first + sizeof options};
}

template <class Options>
const Options* options_of(const Arguments& arguments) {
  return static_cast<const Options*>(arguments.options);
}

// For the operations that take one input and one output.
template <class Options, auto call, auto plan, auto enqueue>
Job with_plain_calls(Job job) {
  job.call = [](const Arguments& a, clsift_report* report) {
    return call(a.context, a.arrays[0], a.arrays[1], options_of<Options>(a), report);
  };
  job.plan = [](const Arguments& a, clsift_plan** made) {
    return plan(a.context, a.layouts[0], a.layouts[1], options_of<Options>(a), made);
  };
  job.enqueue = [](const clsift_plan* made, const Arguments& a, const clsift_launch* launch) {
    return enqueue(made, a.places[0], a.places[1], launch);
  };
  return job;
}

constexpr clsift_filter_options kMedianOfThree{
    .struct_size = sizeof(clsift_filter_options), .window = 3, .axis = 1};

Job filter_job() {
  using Options = clsift_filter_options;
  const Values medians{1, 2, 3, 3, 4, 5, 6, 6, 8, 7, 6, 5, 4, 4, 3, 2};
  return with_plain_calls<Options, clsift_filter, clsift_filter_plan, clsift_filter_enqueue>(
      {"filter",
       {signals(), {"output", Array(DType::float32, {2, 8}), medians}},
       struct_bytes(kMedianOfThree),
       offsetof(Options, alignment),
       {{"statistic", offsetof(Options, statistic.kind)},
        {"alignment", offsetof(Options, alignment)},
        {"edge", offsetof(Options, edge)},
        {"nan", offsetof(Options, nan)}}});
}

Job filter2d_job() {
  using Options = clsift_filter2d_options;
  const Values medians{7, 6, 3, 3, 4, 5, 5, 5, 8, 7, 6, 4, 4, 4, 4, 3};
  return {"filter2d",
          {signals(), {"output", Array(DType::float32, {2, 8}), medians}},
          struct_bytes(Options{.window = {3, 3}}),
          offsetof(Options, statistic),
          {{"statistic", offsetof(Options, statistic.kind)},
           {"edge", offsetof(Options, edge)},
           {"nan", offsetof(Options, nan)},
           {"method", offsetof(Options, method)}},
          [](const Arguments& a, clsift_report* report) {
            const clsift_filter2d_arrays arrays{sizeof arrays, a.arrays[0], a.arrays[1]};
            return clsift_filter2d(a.context, &arrays, options_of<Options>(a), report);
          },
          [](const Arguments& a, clsift_plan** plan) {
            std::array<clsift_array, 2> all{};
            const auto holding = [&](std::size_t id) -> const clsift_array* {
              if (a.layouts[id] == nullptr) return nullptr;
              return &(all.at(id) = {nullptr, *a.layouts[id]});
            };
            const clsift_filter2d_arrays arrays{sizeof arrays, holding(0), holding(1)};
            return clsift_filter2d_plan(a.context, &arrays, options_of<Options>(a), plan);
          },
          [](const clsift_plan* plan, const Arguments& a, const clsift_launch* launch) {
            const clsift_filter2d_buffers buffers{sizeof buffers, a.places[0], a.places[1]};
            return clsift_filter2d_enqueue(plan, &buffers, launch);
          }};
}

Job stats_job() {
  using Options = clsift_stats_options;
  return with_plain_calls<Options, clsift_stats, clsift_stats_plan, clsift_stats_enqueue>(
      {"stats",
       {signals(), {"output", Array(DType::float32, {2}), {4.5, 4.5}}},
       struct_bytes(Options{.axis = 1}),
       offsetof(Options, nan),
       {{"statistic", offsetof(Options, statistic.kind)}, {"nan", offsetof(Options, nan)}}});
}

Job detect_job() {
  using Options = clsift_detect_options;
  return {"detect",
          {signals(), {"output", Array(DType::int64, {3, 2}), {0, 1, 0, 5, 1, 0}}, total(3)},
          struct_bytes(
              Options{.above = {CLSIFT_FLOAT64, {7.5}}, .output = CLSIFT_OUTPUT_HITS, .axis = 1}),
          offsetof(Options, carry_flags),
          {{"above", offsetof(Options, above.dtype)},
           {"below", offsetof(Options, below.dtype)},
           {"output", offsetof(Options, output)}},
          [](const Arguments& a, clsift_report* report) {
            return clsift_detect(a.context, a.arrays[0], nullptr, nullptr, a.arrays[1],
                                 options_of<Options>(a), report);
          },
          [](const Arguments& a, clsift_plan** plan) {
            return clsift_detect_plan(a.context, a.layouts[0], nullptr, nullptr, a.layouts[1],
                                      options_of<Options>(a), plan);
          },
          [](const clsift_plan* plan, const Arguments& a, const clsift_launch* launch) {
            return clsift_detect_enqueue(plan, a.places[0], {}, {}, a.places[1], a.places[2],
                                         launch);
          }};
}

Job outliers_job() {
  using Options = clsift_outliers_options;
  return {"outliers",
          {signals(), {"hits", Array(DType::int64, {3, 2}), {0, 1, 0, 5, 1, 4}}, total(3)},
          struct_bytes(Options{.baseline = &kMedianOfThree, .sigma = 0.5}),
          offsetof(Options, side),
          {{"side", offsetof(Options, side)}},
          [](const Arguments& a, clsift_report* report) {
            return clsift_outliers(a.context, a.arrays[0], a.arrays[1], nullptr, nullptr, nullptr,
                                   options_of<Options>(a), report);
          },
          [](const Arguments& a, clsift_plan** plan) {
            return clsift_outliers_plan(a.context, a.layouts[0], a.layouts[1], nullptr, nullptr,
                                        nullptr, options_of<Options>(a), plan);
          },
          [](const clsift_plan* plan, const Arguments& a, const clsift_launch* launch) {
            return clsift_outliers_enqueue(plan, a.places[0], a.places[1], a.places[2], {}, {}, {},
                                           launch);
          }};
}

Job sort_job() {
  using Options = clsift_sort_options;
  const Values sorted{1, 2, 3, 4, 5, 6, 9, 50, -40, 2, 3, 4, 5, 6, 7, 8};
  return {"sort",
          {signals("keys"), {"sorted_keys", Array(DType::float32, {2, 8}), sorted}},
          struct_bytes(Options{.axis = 1}),
          offsetof(Options, descending),
          {},
          [](const Arguments& a, clsift_report* report) {
            return clsift_sort(a.context, a.arrays[0], nullptr, a.arrays[1], nullptr, nullptr,
                               options_of<Options>(a), report);
          },
          [](const Arguments& a, clsift_plan** plan) {
            return clsift_sort_plan(a.context, a.layouts[0], nullptr, a.layouts[1], nullptr,
                                    nullptr, options_of<Options>(a), plan);
          },
          [](const clsift_plan* plan, const Arguments& a, const clsift_launch* launch) {
            return clsift_sort_enqueue(plan, a.places[0], {}, a.places[1], {}, {}, launch);
          }};
}

Job match_job() {
  using Options = clsift_match_options;
  return {"match",
          {input("rows", DType::uint32, {3, 3}, {1, 2, 3, 3, 4, 5, 2, 3, 9}, Use::not_in_launch),
           input("queries", DType::uint32, {2, 3}, {2, 3, 7, 5, 4, 3}),
           {"output", Array(DType::int64, {2}), {2, 1}}},
          struct_bytes(Options{.at_least = 2, .output = CLSIFT_OUTPUT_COUNT}),
          offsetof(Options, has_range),
          {{"output", offsetof(Options, output)}},
          [](const Arguments& a, clsift_report* report) {
            return clsift_match(a.context, a.arrays[0], a.arrays[1], nullptr, a.arrays[2],
                                options_of<Options>(a), report);
          },
          [](const Arguments& a, clsift_plan** plan) {
            return clsift_match_plan(a.context, a.layouts[0], a.places[0], a.layouts[1], nullptr,
                                     a.layouts[2], options_of<Options>(a), plan);
          },
          [](const clsift_plan* plan, const Arguments& a, const clsift_launch* launch) {
            return clsift_match_enqueue(plan, 2, a.places[1], {}, a.places[2], launch);
          }};
}

}  // namespace

std::vector<Job> jobs() {
  return {filter_job(), stats_job(), detect_job(),  outliers_job(),
          sort_job(),   match_job(), filter2d_job()};
}

}  // namespace clsift::test
