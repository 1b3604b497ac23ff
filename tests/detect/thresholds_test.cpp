// How thresholds of one type meet values of another.
#include <doctest/doctest.h>

#include <cmath>
#include <limits>

#include "cases.hpp"

namespace clsift::test {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <class T>
std::int64_t count_of(const std::vector<T>& values, DetectOptions options) {
  std::array<std::int64_t, 1> count{};
  options.output = Output::count;
  detect(targets().front().context, view(values), view(count), options);
  return count[0];
}

// Each threshold gets a row of all the values, and is tried as the upper and as the lower one.
void check_pairs(const Context& context, DType dtype, const std::vector<Number>& values,
                 DType threshold_type, const std::vector<Number>& thresholds) {
  Array input(dtype, {thresholds.size(), values.size()});
  for (std::int64_t i = 0; i < input.size(); ++i) input.set(i, values[i % values.size()]);
  const Array by_row = Array::of(threshold_type, thresholds);
  for (const Route route : {Route::host, Route::plan}) {
    check_detect({context, route}, {input, {.output = Output::count}, by_row});
    check_detect({context, route}, {input, {.output = Output::count}, {}, by_row});
  }
}

}  // namespace

TEST_CASE("a threshold is rounded to a floating-point input's type") {
  CHECK(count_of<float>({0.1F}, {.above = 0.1}) == 0);
  CHECK(count_of<float>({0.7F}, {.below = 0.7}) == 0);
  CHECK(count_of<float>({HUGE_VALF, 3e38F}, {.above = 1e300}) == 0);
  CHECK(count_of<float>({-0.0F, 0.0F}, {.above = -0.0, .below = 0.0}) == 0);
}

TEST_CASE("integers are compared exactly") {
  constexpr std::int64_t kLarge = std::int64_t{1} << 62;
  CHECK(count_of<std::int64_t>({kLarge, kLarge + 1, kLarge + 2},
                               {.above = kLarge + 1, .below = 0}) == 1);
  CHECK(count_of<std::int64_t>({INT64_MAX, INT64_MIN}, {.below = 0x1p63}) == 2);
  CHECK(count_of<std::int64_t>({INT64_MAX, INT64_MIN}, {.above = UINT64_MAX, .below = 0}) == 1);
  CHECK(count_of<std::int64_t>({-3, -2, 2}, {.above = -2.5}) == 2);
  CHECK(count_of<std::uint8_t>({0, 1, 255}, {.above = -1}) == 3);
  CHECK(count_of<std::uint8_t>({0, 1, 255}, {.above = 254.5, .below = 0.5}) == 2);
  CHECK(count_of<std::uint8_t>({0, 1, 255}, {.above = 255, .below = -7}) == 0);
}

TEST_CASE("a NaN is no hit and hides none, with one threshold") {
  on_each_target([](const Target& target) {
    for (const char* variant : {"branch", "fmax", "select", "fmax-serial"}) {
      Array input(DType::float32, {41, 40});
      for (std::int64_t i = 0; i < input.size(); ++i) input.set(i, i / 40 == i % 40 ? -1 : NAN);
      for (const Output output : {Output::any, Output::first}) {
        check_detect(target.context, {input, {.above = -2, .output = output, .variant = variant}});
      }
    }
  });
}

TEST_CASE("thresholds by row may have any type") {
  const Context& context = targets().front().context;
  const std::vector<Number> reals{-kInfinity, -0x1p63, -129, -0.5,   0,      0.1,      0.5,
                                  254.5,      255,     256,  0x1p63, 0x1p64, kInfinity};
  check_pairs(context, DType::uint8, {0, 1, 255}, DType::float32, reals);
  check_pairs(context, DType::uint8, {0, 1, 255}, DType::int64, {INT64_MIN, -1, 0, 255, 256});
  check_pairs(context, DType::int64, {INT64_MIN, 0, INT64_MAX}, DType::uint64,
              {0, INT64_MAX - 1, INT64_MAX, 0x1p63, UINT64_MAX});
  if (skips_type(context, DType::float64)) return;
  check_pairs(context, DType::int64, {INT64_MIN, 0, INT64_MAX}, DType::float64, reals);
  check_pairs(context, DType::float32, {-kInfinity, 0.1, 255}, DType::float64, reals);
}

TEST_CASE("one threshold that every integer passes holds beside thresholds by row") {
  const DetectCase job{Array::of(DType::uint8, {0, 7, 255}),
                       {.below = 300, .output = Output::count},
                       Array::of(DType::float32, {255})};
  for (const Route route : {Route::host, Route::plan}) {
    check_detect({targets().front().context, route}, job);
  }
}

TEST_CASE("float64 thresholds on the host need no float64 on the device") {
  const Context context = targets().front().new_context({}, "no_float64");
  const DetectCase job{Array::of(DType::float32, {0.1, 0.2}),
                       {.output = Output::count},
                       Array::of(DType::float64, {0.1})};
  check_detect(context, job);
  const Caller planned(context, Route::plan);
  check_refused([&] { check_detect(planned, job); }, "needs float64", Status::unsupported);
  const DetectCase wide{Array::of(DType::float64, {1}), {.above = 0}};
  check_refused([&] { check_detect(context, wide); }, "needs float64", Status::unsupported);
}

}  // namespace clsift::test
