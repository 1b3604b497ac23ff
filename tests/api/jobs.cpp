#include "api/jobs.hpp"

#include <numbers>

namespace clsift::test {
namespace {

using Use = Operand::Use;
using Arrays = std::vector<const clsift_array*>;
using Places = std::vector<clsift_mem>;
using Values = std::vector<Number>;

Operand input(const char* name, DType dtype, const Extents& shape, const Values& values,
              Use use = Use::everywhere) {
  return {name, Array::generated(dtype, shape, [&](std::int64_t i) { return values[i]; }), {}, use};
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

// A struct of arrays or of buffers, as the test wants it passed.
template <class Struct>
class Passed {
 public:
  Passed(const Struct& fields, const Arguments& arguments) : bytes_(struct_bytes(fields)) {
    arguments.alter_struct(bytes_);
  }

  [[nodiscard]] const Struct* get() const {
    return bytes_.empty() ? nullptr : reinterpret_cast<const Struct*>(bytes_.data());
  }

 private:
  std::vector<std::byte> bytes_;
};

// For the calls that take those. Their plans get arrays without data.
template <class Options, auto arrays_of, auto buffers_of, auto call, auto plan, auto enqueue>
Job with_struct_calls(Job job) {
  job.takes_structs = true;
  job.call = [](const Arguments& a, clsift_report* report) {
    return call(a.context, Passed(arrays_of(a.arrays), a).get(), options_of<Options>(a), report);
  };
  job.plan = [](const Arguments& a, clsift_plan** made) {
    std::vector<clsift_array> bare(a.layouts.size());
    Arrays arrays(bare.size());
    for (std::size_t i = 0; i < bare.size(); ++i) {
      if (a.layouts[i] != nullptr) arrays[i] = &(bare[i] = {nullptr, *a.layouts[i]});
    }
    return plan(a.context, Passed(arrays_of(arrays), a).get(), options_of<Options>(a), made);
  };
  job.enqueue = [](const clsift_plan* made, const Arguments& a, const clsift_launch* launch) {
    return enqueue(made, Passed(buffers_of(a.places), a).get(), launch);
  };
  return job;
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

clsift_filter2d_arrays image_arrays(const Arrays& a) { return {0, a[0], a[1]}; }
clsift_filter2d_buffers image_buffers(const Places& p) { return {0, p[0], p[1]}; }

Job filter2d_job() {
  using Options = clsift_filter2d_options;
  const Values medians{7, 6, 3, 3, 4, 5, 5, 5, 8, 7, 6, 4, 4, 4, 4, 3};
  return with_struct_calls<Options, image_arrays, image_buffers, clsift_filter2d,
                           clsift_filter2d_plan, clsift_filter2d_enqueue>(
      {"filter2d",
       {signals(), {"output", Array(DType::float32, {2, 8}), medians}},
       struct_bytes(Options{.window = {3, 3}}),
       offsetof(Options, statistic),
       {{"statistic", offsetof(Options, statistic.kind)},
        {"edge", offsetof(Options, edge)},
        {"nan", offsetof(Options, nan)},
        {"method", offsetof(Options, method)}}});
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

clsift_clip_arrays clip_arrays(const Arrays& a) {
  return {0, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]};
}
clsift_clip_buffers clip_buffers(const Places& p) {
  return {0, p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7]};
}

// Each row loses its spike, and nothing else.
Job clip_job() {
  using Options = clsift_clip_options;
  const auto result = [](const char* name, DType dtype, const Extents& shape, const Values& values,
                         double tolerance = 0) -> Operand {
    return {name, Array(dtype, shape), values, Use::everywhere, true, tolerance};
  };
  constexpr double kClose = 1e-5;
  return with_struct_calls<Options, clip_arrays, clip_buffers, clsift_clip, clsift_clip_plan,
                           clsift_clip_enqueue>(
      {"clip",
       {signals(), result("mean", DType::float32, {2}, {30.0 / 7, 5}, kClose),
        result("median", DType::float32, {2}, {4, 5}),
        result("std", DType::float32, {2}, {2.4907994, 2}, kClose),
        result("count", DType::int64, {2}, {7, 7}), result("low", DType::float32, {2}, {1, 2}),
        result("high", DType::float32, {2}, {9, 8}),
        result("mask", DType::uint8, {2, 8}, {0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0})},
       struct_bytes(Options{.sigma = 2.5, .axis = 1}),
       offsetof(Options, axes),
       {{"center", offsetof(Options, center)}, {"spread", offsetof(Options, spread)}}});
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
          {{"side", offsetof(Options, side)}, {"noise", offsetof(Options, noise)}},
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

clsift_outliers_arrays outliers_arrays(const Arrays& a) {
  return {0, a[0], a[1], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10]};
}
clsift_outliers_buffers outliers_buffers(const Places& p) {
  return {0, p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9], p[10]};
}

// The same job with all its results, through the calls that end in `_with`.
Job outliers_with_job() {
  Job job = outliers_job();
  const auto add = [&](const char* name, DType dtype, const Extents& shape, const Values& values,
                       double tolerance = 0) {
    job.operands.push_back({name, Array(dtype, shape), values, Use::everywhere, true, tolerance});
  };
  // The steps of the two rows have the medians 7 and 1.
  constexpr double kLevel = 1.4826 / std::numbers::sqrt2, kClose = 1e-4;
  add("scores", DType::float32, {3}, {1 / kLevel, 45 / (7 * kLevel), 1 / kLevel}, kClose);
  add("centers", DType::float32, {2}, {0, 0});
  add("scales", DType::float32, {2}, {7 * kLevel, kLevel}, kClose);
  add("deviations", DType::float32, {3}, {7, 45, 1});
  add("mask", DType::uint8, {2, 8}, {0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0});
  add("cleaned", DType::float32, {2, 8}, {1, 2, 2, 3, 4, 5, 5, 6, 8, 7, 6, -40, 4, 4, 3, 2});
  add("difference_scales", DType::float32, {2}, {7 * kLevel, kLevel}, kClose);
  add("counts", DType::int64, {2}, {8, 8});
  return with_struct_calls<clsift_outliers_options, outliers_arrays, outliers_buffers,
                           clsift_outliers_with, clsift_outliers_plan_with,
                           clsift_outliers_enqueue_with>(job);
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
  return {filter_job(), stats_job(),    detect_job(),        outliers_job(), sort_job(),
          match_job(),  filter2d_job(), outliers_with_job(), clip_job()};
}

}  // namespace clsift::test
