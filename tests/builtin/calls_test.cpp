#include <doctest/doctest.h>

#include <cfenv>
#include <clsift/clsift.hpp>
#include <clsift/program.hpp>

#include "support/filter.hpp"
#include "support/system.hpp"
#include "support/targets.hpp"

namespace clsift::test {

TEST_CASE("the built-in device refuses plans, buffers and programs") {
  for (const Target& target : builtin_targets()) {
    const Layout layout(DType::float32, {9});
    const Context& context = target.context;
    check_refused([&] { const FilterPlan plan(context, layout, layout, {.window = 3}); },
                  "need an OpenCL device", Status::unsupported);
    check_refused([&] { const Buffer buffer(context, 4); }, "builtin", Status::unsupported);
    check_refused([&] { const Program program(context, "kernel void a() {}"); }, "builtin",
                  Status::unsupported);
  }
}

TEST_CASE("the very first call gets a network, for any type") {
  Random random(1);
  for (const Target& target : builtin_targets()) {
    for (const DType dtype : {DType::float32, DType::float64, DType::uint8}) {
      Array image(dtype, {20, 30}), medians(working_dtype(dtype), {20, 30});
      fill_randomly(image, random, {});
      for (const std::int64_t side : {3, 5, 7}) {
        CHECK(filter(target.context, image.view(), medians.view(), {.window = side + 1}).variant ==
              "network");
        CHECK(filter2d(target.context, image.view(), medians.view(), {.window = {side, side}})
                  .variant == "network");
      }
    }
  }
}

TEST_CASE("the caller's rounding mode changes no result, and is kept") {
  const std::vector<float> signal{1, 1 + 0x1p-23F};
  for (const Target& target : builtin_targets()) {
    float median = 0;
    std::fesetround(FE_UPWARD);
    stats(target.context, view(signal), view(&median, {}));
    const int mode = std::fegetround();
    std::fesetround(FE_TONEAREST);
    CHECK(median == 1);
    CHECK(mode == FE_UPWARD);
  }
}

TEST_CASE(
    "the threads come from the option, else from CLSIFT_THREADS, and a bad number is refused") {
  if (builtin_targets().empty()) return;
  const auto threads_for = [](std::uint64_t option) {
    return Context({.device = "builtin", .threads = option}).device().compute_units;
  };
  set_environment("CLSIFT_THREADS", "7");
  CHECK(threads_for(0) == 7);
  CHECK(threads_for(2) == 2);
  check_refused([&] { threads_for(5000); }, "threads is 5000");
  for (const char* bad : {"0", "-1", "two", "2 "}) {
    set_environment("CLSIFT_THREADS", bad);
    check_refused([&] { threads_for(0); }, "CLSIFT_THREADS is");
  }
  set_environment("CLSIFT_THREADS", "");
}

}  // namespace clsift::test
