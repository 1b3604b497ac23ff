// The released binary interface, as literals. Programs that were compiled against it rely on each
// of these numbers, so fields are added here, and none is ever changed.
#include <clsift/clsift.h>
#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <string>

#include "support/targets.hpp"

namespace {

struct Field {
  const char* name;
  std::size_t offset;
  std::size_t size;
  std::size_t released_offset;
  std::size_t released_size;
};

#define FIELD(name, offset, size) \
  Field { #name, offsetof(Struct, name), sizeof(Struct::name), offset, size }

// `fields` are the released ones, in order. Only a struct with `struct_size` may have more.
template <class Struct>
void check_struct(const std::string& name, std::size_t released_size,
                  std::initializer_list<Field> fields) {
  constexpr std::size_t kAlignment = 8;
  INFO(name);
  CHECK(alignof(Struct) == kAlignment);
  std::size_t end = 0;
  for (const Field& field : fields) {
    INFO("field ", doctest::String(field.name));
    CHECK(field.offset == field.released_offset);
    CHECK(field.size == field.released_size);
    end = field.offset + field.size;
  }
  CHECK((end + kAlignment - 1) / kAlignment * kAlignment == released_size);
  if constexpr (!requires { &Struct::struct_size; }) CHECK(sizeof(Struct) == released_size);
}

#define CHECK_STRUCT(Type, size, ...) \
  []<class Struct>(const Struct&) { check_struct<Struct>(#Type, size, {__VA_ARGS__}); }(Type{})

// `values` are in their released order, and count up from `first`.
template <class Enum>
void check_enum(const std::string& name, int first, std::initializer_list<int> values) {
  INFO(name);
  CHECK(sizeof(Enum) == 4);
  for (int released = first; const int value : values) CHECK(value == released++);
}

#define CHECK_ENUM(Type, first, ...) check_enum<Type>(#Type, first, {__VA_ARGS__})

}  // namespace

// The numbers are those of 64-bit targets.
TEST_CASE("the structs keep their layouts" * doctest::skip(sizeof(void*) != 8)) {
  CHECK_STRUCT(clsift_layout, 136, FIELD(dtype, 0, 4), FIELD(ndim, 4, 4), FIELD(shape, 8, 64),
               FIELD(strides, 72, 64));
  CHECK_STRUCT(clsift_array, 144, FIELD(data, 0, 8), FIELD(layout, 8, 136));
  CHECK_STRUCT(clsift_mem, 16, FIELD(buffer, 0, 8), FIELD(offset, 8, 8));
  CHECK_STRUCT(clsift_device_info, 1072, FIELD(struct_size, 0, 8), FIELD(id, 8, 8),
               FIELD(kind, 16, 4), FIELD(has_float64, 20, 4), FIELD(compute_units, 24, 8),
               FIELD(memory_bytes, 32, 8), FIELD(max_allocation_bytes, 40, 8), FIELD(name, 48, 256),
               FIELD(platform, 304, 256), FIELD(driver_version, 560, 256),
               FIELD(problem, 816, 256));
  CHECK_STRUCT(clsift_context_options, 72, FIELD(struct_size, 0, 8), FIELD(device, 8, 8),
               FIELD(queue, 16, 8), FIELD(max_memory, 24, 8), FIELD(cache_dir, 32, 8),
               FIELD(tuning_file, 40, 8), FIELD(progress, 48, 8), FIELD(progress_data, 56, 8),
               FIELD(threads, 64, 8));
  CHECK_STRUCT(clsift_report, 56, FIELD(struct_size, 0, 8), FIELD(variant, 8, 8),
               FIELD(pieces, 16, 8), FIELD(device_bytes, 24, 8), FIELD(hits, 32, 8),
               FIELD(kernel, 40, 8), FIELD(device, 48, 8));
  CHECK_STRUCT(clsift_launch, 72, FIELD(struct_size, 0, 8), FIELD(queue, 8, 8),
               FIELD(workspace, 16, 16), FIELD(wait_count, 32, 8), FIELD(wait_list, 40, 8),
               FIELD(done, 48, 8), FIELD(on_command, 56, 8), FIELD(command_data, 64, 8));
  CHECK_STRUCT(clsift_statistic, 32, FIELD(kind, 0, 4), FIELD(fraction, 8, 8),
               FIELD(first_rank, 16, 8), FIELD(last_rank, 24, 8));
  CHECK_STRUCT(clsift_filter_options, 144, FIELD(struct_size, 0, 8), FIELD(window, 8, 8),
               FIELD(statistic, 16, 32), FIELD(axis, 48, 4), FIELD(alignment, 52, 4),
               FIELD(before, 56, 8), FIELD(edge, 64, 4), FIELD(nan, 68, 4), FIELD(fill, 72, 8),
               FIELD(min_count, 80, 8), FIELD(residual, 88, 4), FIELD(variant, 96, 8),
               FIELD(ranges, 104, 8), FIELD(quantiles, 112, 8), FIELD(quantile_count, 120, 8),
               FIELD(method, 128, 4), FIELD(ratio, 132, 4), FIELD(keep_type, 136, 8));
  CHECK_STRUCT(clsift_filter2d_options, 128, FIELD(struct_size, 0, 8), FIELD(window, 8, 16),
               FIELD(statistic, 24, 32), FIELD(axes, 56, 8), FIELD(before, 64, 8),
               FIELD(edge, 72, 4), FIELD(nan, 76, 4), FIELD(fill, 80, 8), FIELD(min_count, 88, 8),
               FIELD(method, 96, 4), FIELD(residual, 100, 4), FIELD(variant, 104, 8),
               FIELD(footprint, 112, 8), FIELD(keep_type, 120, 8));
  CHECK_STRUCT(clsift_filter3d_options, 136, FIELD(struct_size, 0, 8), FIELD(window, 8, 24),
               FIELD(statistic, 32, 32), FIELD(axes, 64, 8), FIELD(before, 72, 8),
               FIELD(edge, 80, 4), FIELD(nan, 84, 4), FIELD(fill, 88, 8), FIELD(min_count, 96, 8),
               FIELD(method, 104, 4), FIELD(residual, 108, 4), FIELD(variant, 112, 8),
               FIELD(footprint, 120, 8), FIELD(keep_type, 128, 8));
  CHECK_STRUCT(clsift_filter2d_arrays, 24, FIELD(struct_size, 0, 8), FIELD(input, 8, 8),
               FIELD(output, 16, 8));
  CHECK_STRUCT(clsift_filter2d_buffers, 40, FIELD(struct_size, 0, 8), FIELD(input, 8, 16),
               FIELD(output, 24, 16));
  CHECK_STRUCT(clsift_time_window, 56, FIELD(struct_size, 0, 8), FIELD(span, 8, 16),
               FIELD(closed, 24, 4), FIELD(trailing, 28, 4), FIELD(missing, 32, 8),
               FIELD(most_samples, 40, 8), FIELD(threads, 48, 8));
  CHECK_STRUCT(clsift_stats_options, 88, FIELD(struct_size, 0, 8), FIELD(statistic, 8, 32),
               FIELD(axis, 40, 4), FIELD(nan, 44, 4), FIELD(variant, 48, 8),
               FIELD(quantiles, 56, 8), FIELD(quantile_count, 64, 4), FIELD(method, 68, 4),
               FIELD(axes, 72, 8), FIELD(axis_count, 80, 8));
  CHECK_STRUCT(clsift_clip_options, 72, FIELD(struct_size, 0, 8), FIELD(sigma, 8, 8),
               FIELD(sigma_low, 16, 8), FIELD(sigma_high, 24, 8), FIELD(rounds, 32, 8),
               FIELD(center, 40, 4), FIELD(spread, 44, 4), FIELD(variant, 48, 8),
               FIELD(axis, 56, 4), FIELD(axis_count, 60, 4), FIELD(axes, 64, 8));
  CHECK_STRUCT(clsift_clip_arrays, 72, FIELD(struct_size, 0, 8), FIELD(input, 8, 8),
               FIELD(mean, 16, 8), FIELD(median, 24, 8), FIELD(std, 32, 8), FIELD(count, 40, 8),
               FIELD(low, 48, 8), FIELD(high, 56, 8), FIELD(mask, 64, 8));
  CHECK_STRUCT(clsift_clip_buffers, 136, FIELD(struct_size, 0, 8), FIELD(input, 8, 16),
               FIELD(mean, 24, 16), FIELD(median, 40, 16), FIELD(std, 56, 16), FIELD(count, 72, 16),
               FIELD(low, 88, 16), FIELD(high, 104, 16), FIELD(mask, 120, 16));
  CHECK_STRUCT(clsift_scalar, 16, FIELD(dtype, 0, 4), FIELD(value, 8, 8),
               FIELD(value.float64, 8, 8), FIELD(value.int64, 8, 8), FIELD(value.uint64, 8, 8));
  CHECK_STRUCT(clsift_detect_options, 72, FIELD(struct_size, 0, 8), FIELD(above, 8, 16),
               FIELD(below, 24, 16), FIELD(output, 40, 4), FIELD(axis, 44, 4),
               FIELD(carry_flags, 48, 4), FIELD(assume_finite, 52, 4), FIELD(variant, 56, 8),
               FIELD(merge_gap, 64, 8));
  CHECK_STRUCT(clsift_outliers_options, 48, FIELD(struct_size, 0, 8), FIELD(baseline, 8, 8),
               FIELD(sigma, 16, 8), FIELD(side, 24, 4), FIELD(merge_gap, 32, 8),
               FIELD(noise, 40, 4), FIELD(events, 44, 4));
  CHECK_STRUCT(clsift_outliers_arrays, 88, FIELD(struct_size, 0, 8), FIELD(input, 8, 8),
               FIELD(hits, 16, 8), FIELD(scores, 24, 8), FIELD(centers, 32, 8),
               FIELD(scales, 40, 8), FIELD(deviations, 48, 8), FIELD(mask, 56, 8),
               FIELD(cleaned, 64, 8), FIELD(difference_scales, 72, 8), FIELD(counts, 80, 8));
  CHECK_STRUCT(clsift_outliers_buffers, 184, FIELD(struct_size, 0, 8), FIELD(input, 8, 16),
               FIELD(hits, 24, 16), FIELD(total, 40, 16), FIELD(scores, 56, 16),
               FIELD(centers, 72, 16), FIELD(scales, 88, 16), FIELD(deviations, 104, 16),
               FIELD(mask, 120, 16), FIELD(cleaned, 136, 16), FIELD(difference_scales, 152, 16),
               FIELD(counts, 168, 16));
  CHECK_STRUCT(clsift_sort_options, 24, FIELD(struct_size, 0, 8), FIELD(axis, 8, 4),
               FIELD(descending, 12, 4), FIELD(variant, 16, 8));
  CHECK_STRUCT(clsift_match_options, 48, FIELD(struct_size, 0, 8), FIELD(at_least, 8, 8),
               FIELD(output, 16, 4), FIELD(has_range, 20, 4), FIELD(range_begin, 24, 8),
               FIELD(range_end, 32, 8), FIELD(variant, 40, 8));
}

TEST_CASE("the limits keep their values") {
  CHECK(CLSIFT_MAX_DIMENSIONS == 8);
  CHECK(CLSIFT_MAX_WINDOW == 1048576);
  CHECK(CLSIFT_MAX_WINDOW_SIDE == 255);
  CHECK(CLSIFT_MAX_QUANTILES == 16);
  CHECK(CLSIFT_MAX_MATCH_VALUES == 64);
  CHECK(CLSIFT_NAME_SIZE == 256);
}

TEST_CASE("the enums keep their sizes and values") {
  CHECK_ENUM(clsift_status, 0, CLSIFT_OK, CLSIFT_INVALID_ARGUMENT, CLSIFT_UNSUPPORTED,
             CLSIFT_NO_DEVICE, CLSIFT_OUT_OF_MEMORY, CLSIFT_BUILD_FAILED, CLSIFT_DRIVER_ERROR,
             CLSIFT_CANCELLED, CLSIFT_INTERNAL_ERROR);
  CHECK_ENUM(clsift_reason, 0, CLSIFT_REASON_OTHER, CLSIFT_REASON_NEEDS_FLOAT64,
             CLSIFT_REASON_LARGE_INTEGER, CLSIFT_REASON_UNORDERED_TIMES);
  CHECK_ENUM(clsift_dtype, 1, CLSIFT_FLOAT32, CLSIFT_FLOAT64, CLSIFT_INT8, CLSIFT_INT16,
             CLSIFT_INT32, CLSIFT_INT64, CLSIFT_UINT8, CLSIFT_UINT16, CLSIFT_UINT32, CLSIFT_UINT64);
  CHECK_ENUM(clsift_device_kind, 1, CLSIFT_DEVICE_CPU, CLSIFT_DEVICE_GPU, CLSIFT_DEVICE_OTHER);
  CHECK_ENUM(clsift_stage, 1, CLSIFT_STAGE_COMPILING, CLSIFT_STAGE_RUNNING);
  CHECK_ENUM(clsift_statistic_kind, 0, CLSIFT_MEDIAN, CLSIFT_QUANTILE, CLSIFT_TRIMMED_MEAN,
             CLSIFT_RANK_MEAN, CLSIFT_MAD, CLSIFT_BIWEIGHT, CLSIFT_OWN_RANK);
  CHECK_ENUM(clsift_ties, 0, CLSIFT_TIES_AVERAGE, CLSIFT_TIES_MIN, CLSIFT_TIES_MAX);
  CHECK_ENUM(clsift_center, 0, CLSIFT_CENTER_MEDIAN, CLSIFT_CENTER_MEAN);
  CHECK_ENUM(clsift_spread, 0, CLSIFT_SPREAD_STD, CLSIFT_SPREAD_MAD);
  CHECK_ENUM(clsift_nan_rule, 0, CLSIFT_NAN_PROPAGATE, CLSIFT_NAN_OMIT);
  CHECK_ENUM(clsift_edge, 0, CLSIFT_EDGE_DEFAULT, CLSIFT_EDGE_REFLECT, CLSIFT_EDGE_MIRROR,
             CLSIFT_EDGE_NEAREST, CLSIFT_EDGE_WRAP, CLSIFT_EDGE_CONSTANT, CLSIFT_EDGE_SHRINK,
             CLSIFT_EDGE_VALID, CLSIFT_EDGE_HOLD);
  CHECK_ENUM(clsift_alignment, 0, CLSIFT_ALIGN_CENTERED, CLSIFT_ALIGN_TRAILING,
             CLSIFT_ALIGN_BEFORE);
  CHECK_ENUM(clsift_output, 0, CLSIFT_OUTPUT_ANY, CLSIFT_OUTPUT_COUNT, CLSIFT_OUTPUT_FIRST,
             CLSIFT_OUTPUT_HITS, CLSIFT_OUTPUT_EVENTS);
  CHECK_ENUM(clsift_quantile_method, 0, CLSIFT_METHOD_LINEAR, CLSIFT_METHOD_LOWER,
             CLSIFT_METHOD_HIGHER, CLSIFT_METHOD_NEAREST, CLSIFT_METHOD_MIDPOINT,
             CLSIFT_METHOD_HAZEN, CLSIFT_METHOD_WEIBULL, CLSIFT_METHOD_MEDIAN_UNBIASED,
             CLSIFT_METHOD_NORMAL_UNBIASED, CLSIFT_METHOD_INTERPOLATED_INVERTED_CDF);
  CHECK_ENUM(clsift_closed, 0, CLSIFT_CLOSED_RIGHT, CLSIFT_CLOSED_LEFT, CLSIFT_CLOSED_BOTH,
             CLSIFT_CLOSED_NEITHER);
  CHECK_ENUM(clsift_noise, 0, CLSIFT_NOISE_RESIDUAL, CLSIFT_NOISE_DIFFERENCE, CLSIFT_NOISE_WINDOW);
  CHECK_ENUM(clsift_side, 0, CLSIFT_SIDE_ABOVE, CLSIFT_SIDE_BELOW, CLSIFT_SIDE_BOTH);
}

// So a later kind can give the fields its own meaning, and this release cannot misread it.
TEST_CASE("a statistic's kind alone says which of its fields count") {
  const std::array values{1.0F, 2.0F, 4.0F, 8.0F, 64.0F};
  std::array result{0.0F};
  const auto status_of = [&](clsift_statistic_kind kind, double fraction) {
    clsift_stats_options options{};
    options.struct_size = sizeof options;
    std::memset(&options.statistic, 0xA5, sizeof options.statistic);
    options.statistic.kind = kind;
    options.statistic.fraction = fraction;
    return clsift_stats(clsift::test::targets().front().context.get(), clsift::view(values).get(),
                        clsift::view(result).get(), &options, nullptr);
  };
  CHECK(status_of(CLSIFT_MEDIAN, NAN) == CLSIFT_OK);
  CHECK(result[0] == 4);
  CHECK(status_of(CLSIFT_MAD, NAN) == CLSIFT_OK);
  CHECK(result[0] == 3);
  CHECK(status_of(CLSIFT_QUANTILE, 0.75) == CLSIFT_OK);
  CHECK(result[0] == 8);
  CHECK(status_of(CLSIFT_OWN_RANK + 1, 0.25) == CLSIFT_INVALID_ARGUMENT);
  CHECK(result[0] == 8);
}
