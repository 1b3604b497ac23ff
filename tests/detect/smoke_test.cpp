// Every kernel once, on little data. The differential run has the random jobs.
#include <doctest/doctest.h>

#include "cases.hpp"

namespace clsift::test {

TEST_CASE("each kernel of detect runs" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    Random random(6);
    const auto search_of = [&](const Extents& shape, int axis, const std::string& variant) {
      const bool is_finite = variant == "max";
      DetectCase search{Array(DType::float32, shape),
                        {.above = 1290,
                         .below = -680,
                         .axis = axis,
                         .assume_finite = is_finite,
                         .variant = variant}};
      fill_randomly(search.input, random, {.nans = is_finite ? 0 : 0.03, .spikes = 0.01});
      return search;
    };
    for (const char* variant : {"branch", "fmax", "max", "select"})
      check_detect(target.context, search_of({3, 37}, 1, variant));
    DetectCase interleaved = search_of({530, 2}, 0, "branch");
    interleaved.options.above = {};
    interleaved.above = Array::of(DType::float32, {0.5, 1290});
    DetectCase long_row = search_of({4200}, 0, "branch");
    for (const Output output : kAllOutputs) {
      interleaved.options.output = long_row.options.output = output;
      check_detect({target.context, Route::plan}, interleaved);
      check_detect(target.context, long_row);
    }
  });
}

}  // namespace clsift::test
