#include <doctest/doctest.h>

#include "cases.hpp"

namespace clsift::test {

TEST_CASE("a wrong call names its cause, and writes nothing") {
  const Context& context = targets().front().context;
  Array keys(DType::float32, {4, 40});
  Array values(DType::int32, {4, 40});
  Array sorted_keys(DType::float32, {4, 40});
  Array sorted_values(DType::int32, {4, 40});
  Array other_shape(DType::int32, {40, 4});
  Array narrow(DType::int16, {4, 40});
  const auto refused = [&](const SortArrays<ConstView, View>& arrays, const char* words,
                           const SortOptions& options = {},
                           Status status = Status::invalid_argument) {
    check_refused([&] { sort(context, arrays, options); }, words, status);
  };
  const SortArrays<ConstView, View> plain{.keys = keys.view(), .sorted_keys = sorted_keys.view()};

  refused({keys.view()}, "there is no output");
  refused({keys.view(), values.view(), sorted_keys.view()},
          "values is given without sorted_values");
  refused({.keys = keys.view(), .sorted_values = sorted_values.view()}, "without values");
  refused({keys.view(), other_shape.view(), sorted_keys.view(), sorted_values.view()},
          "values has the shape 40x4; it must be 4x40");
  refused({keys.view(), narrow.view(), sorted_keys.view(), narrow.view()}, "4 or 8 bytes");
  refused({keys.view(), values.view(), {}, sorted_keys.view()},
          "sorted_values has the type float32");
  refused({.keys = keys.view(), .sorted_keys = sorted_values.view()}, "it must be float32");
  refused({.keys = keys.view(), .indices = sorted_values.view()}, "it must be int64");
  refused(plain, "axis is 2", {.axis = 2});
  refused(plain, "sort has auto, odd-even, bitonic, merge", {.variant = "quick"});
  refused(plain, "rows of up to 32, not 40", {.variant = "odd-even"}, Status::unsupported);

  auto* const data = static_cast<float*>(keys.view().data());
  refused({.keys = view(data, {100}), .sorted_keys = view(data + 1, {100})},
          "sorted_keys overlaps keys");
  refused({keys.view(), sorted_keys.view(), sorted_keys.view(), keys.view()}, "overlaps");
  refused({.keys = view(data, {4, 4}), .sorted_keys = view(data + 16, {4, 4}, {0, 1})},
          "overlap itself");

  for (const Array* array : {&keys, &sorted_keys, &sorted_values, &narrow})
    CHECK(array->untouched());
}

TEST_CASE("bitonic refuses a row that it cannot hold") {
  const Layout layout(DType::float32, {1 << 20});
  check_refused(
      [&] {
        SortPlan(targets().front().context, {.keys = layout, .sorted_keys = layout},
                 {.variant = "bitonic"});
      },
      "not 1048576", Status::unsupported);
}

}  // namespace clsift::test
