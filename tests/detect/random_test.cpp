// Random jobs against the reference. Each kind of job costs a program, so the kinds are listed.
#include <doctest/doctest.h>

#include "cases.hpp"
#include "catalog.hpp"
#include "support/tuning.hpp"

namespace clsift::test {
namespace {

Route any_route(Random& random) { return random.one_of({Route::host, Route::plan}); }

void check_shape(const Context& context, DType dtype, const Extents& shape, int axis,
                 const std::string& variant, Random& random) {
  check_all_outputs(context, random_case(Array(dtype, shape), axis, variant, random),
                    any_route(random), random);
}

// Both layouts, with several segments in a row and with lengths that end inside a vector.
void check_both_layouts(const Context& context, DType dtype, const std::string& variant,
                        Random& random) {
  check_shape(context, dtype, {random.between(2, 40), random.between(16, 300)}, 1, variant, random);
  check_shape(context, dtype, {random.between(5000, 12000)}, 0, variant, random);
  check_shape(context, dtype, {random.between(4, 200), random.between(16, 70)}, 0, variant, random);
  check_shape(context, dtype, {random.between(1100, 2500), random.between(2, 7)}, 0, variant,
              random);
}

}  // namespace

TEST_CASE("every variant of detect agrees with the reference") {
  on_each_target([](const Target& target) {
    Random random(1);
    for (const core::VariantInfo& variant : core::variants_of("detect")) {
      for (int round = 0; round < 3; ++round) {
        check_both_layouts(target.context, DType::float32, variant.name, random);
      }
    }
  });
}

TEST_CASE("detect takes every element type") {
  on_each_target([](const Target& target) {
    Random random(2);
    const std::array variants{"branch", "fmax", "select", "max"};
    for (std::size_t i = 1; i < kAllTypes.size(); ++i) {
      const DType dtype = kAllTypes.at(i);
      if (skips_type(target.context, dtype)) continue;
      // Layouts and targets take turns, so that each type meets a kernel of each shape.
      const int axis = (i + (target.emulation.empty() ? 0 : 1)) % 2 == 0 ? 0 : 1;
      for (int round = 0; round < 4; ++round) {
        DetectCase job = random_case(Array(dtype, {random.between(16, 90), random.between(16, 90)}),
                                     axis, variants.at(i % variants.size()), random);
        for (const Output output : {Output::any, Output::count, Output::first}) {
          job.options.output = output;
          check_detect(target.context, job, Route::host, random);
        }
      }
    }
  });
}

TEST_CASE("detect takes any strides, dimensions and lengths") {
  on_each_target([](const Target& target) {
    Random random(3);
    for (int round = 0; round < 60; ++round) {
      Extents shape;
      for (std::int64_t d = random.between(1, 4); d > 0; --d) shape.push_back(random.between(1, 4));
      shape[random.between(0, std::ssize(shape) - 1)] = random.one_of({0, 1, 3, 16, 17, 65, 300});
      const auto axis = static_cast<int>(random.between(-std::ssize(shape), std::ssize(shape) - 1));
      const Array input = Array::with_random_strides(DType::float32, shape, random);
      check_all_outputs(target.context, random_case(input, axis, "auto", random), any_route(random),
                        random);
    }
    // More rows side by side than a tile holds, with a last tile narrower than a vector.
    check_shape(target.context, DType::float32, {2, 5, 1027}, 1, "auto", random);
    // More units than one work-group numbers.
    check_shape(target.context, DType::float32, {5000, 2}, 1, "auto", random);
    // Rows so many that they get a program of their own.
    for (const int axis : {0, 1}) {
      DetectCase job =
          random_case(Array(DType::float32, axis == 0 ? Extents{2, 66000} : Extents{66000, 2}),
                      axis, "auto", random);
      job.options.output = axis == 0 ? Output::any : Output::first;
      check_detect(target.context, job, Route::plan, random);
    }
    const Array broadcast(Layout(DType::float32, {7, 40}, {0, 1}));
    for (const int axis : {0, 1}) {
      check_all_outputs(target.context, random_case(broadcast, axis, "auto", random), Route::host,
                        random);
    }
  });
}

TEST_CASE("detect is right at the extremes of its tuning") {
  on_each_target([](const Target& target) {
    Random random(4);
    for (const bool largest : {false, true}) {
      const core::VariantInfo variant = core::variants_of("detect").back();
      const ScopedTuning tuning(target.context, "detect", extreme_tuning(variant, largest));
      check_both_layouts(target.context, DType::float32, variant.name, random);
    }
  });
}

TEST_CASE("detect runs where a work-group holds one item") {
  Random random(5);
  const Context context = targets().back().new_context({}, "work_group=1");
  check_shape(context, DType::float32, {3, 5000}, 1, "auto", random);
}

TEST_CASE("each kernel of detect runs" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    Random random(6);
    for (const char* variant : {"branch", "fmax", "max", "select"}) {
      check_detect(target.context, random_case(Array(DType::float32, {3, 37}), 1, variant, random),
                   Route::host, random);
    }
    DetectCase job = random_case(Array(DType::float32, {530, 2}), 0, "branch", random);
    job.options.above = {};
    job.above = Array::of(DType::float32, {0.5, 0.9});
    check_all_outputs(target.context, job, Route::plan, random);
    check_shape(target.context, DType::float32, {4200}, 0, "branch", random);
  });
}

}  // namespace clsift::test
