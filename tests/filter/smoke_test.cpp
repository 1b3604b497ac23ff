// The kernels of `insertion` and `network`, on little data.
#include <doctest/doctest.h>

#include "support/filter.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

TEST_CASE("the kernels for complete windows run" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    Random random(4);
    for (const char* variant : {"insertion", "network"}) {
      for (const int axis : {0, 1}) {
        const Array input = random_floats({24, 30}, random, {.nans = 0.01, .spikes = 0.01});
        check_filter(target.context, input,
                     {.window = 5,
                      .axis = axis,
                      .edge = axis == 0 ? Edge::hold : Edge::reflect,
                      .residual = axis == 0,
                      .variant = variant},
                     random);
      }
    }
  });
}

TEST_CASE("the network for gaps runs" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    Random random(5);
    const Array input = random_floats({5, 70}, random, {.nans = 0.2, .spikes = 0.01});
    check_filter(target.context, input,
                 {.window = 5, .nan = NanRule::omit, .residual = true, .variant = "network"},
                 random);
    const ScopedTuning two_pipes(target.context, "filter", {{"network.second_pipe", "3"}});
    check_filter(
        target.context, input,
        {.window = 7, .statistic = TrimmedMean{0.2}, .nan = NanRule::omit, .variant = "network"},
        random);
  });
}
